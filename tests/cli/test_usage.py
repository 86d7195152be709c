import inspect
import shutil
import subprocess
import sys
from argparse import ArgumentParser

import pytest

import wordsolver
from wordsolver import jobs
from wordsolver._core.cpu import KERNELS, runnable_kernels
from wordsolver.boggle.dice import DICE
from wordsolver.cli.arguments import add_arguments, parse
from wordsolver.cli.options import COMMANDS
from wordsolver.engine import kernels
from wordsolver.jobs import boggle
from wordsolver.model.rules import GAMES
from wordsolver.views import Settings


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_every_help_has_an_example(run, command):
    status, out, err = ran = run(f"{command} --help")
    assert (status, err) == (0, "")
    assert f"example:\n  wordsolver {command}" in out
    assert run(f"help {command}") == ran


@pytest.mark.parametrize("command", COMMANDS)
def test_every_example_parses(command):
    assert parse(COMMANDS[command].example.split()).name == command


@pytest.mark.parametrize("command", [name for name in COMMANDS if name not in ("serve", "completion")])
def test_every_option_reaches_the_job_or_the_output(command):
    taken = {
        "format",
        "save",
        "fix",
        "frequency",
        "output",
        "count_only",
        "listed",
        "lists",
        "board",
        "start",
    }
    for name, parameter in inspect.signature(jobs.named(command), eval_str=True).parameters.items():
        taken.update([name] if parameter.kind is parameter.KEYWORD_ONLY else parameter.annotation._fields)
    options = {action.dest for action in add_arguments(ArgumentParser(), command)}
    ignored = {"threads"} if command in ("check", "roll") else set()  # one thread does their work
    assert options - taken - set(Settings._fields) == ignored


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "tcsh"])
def test_a_completion_script_knows_the_commands_and_options(run, shell):
    status, script, _ = run(f"completion {shell}")
    names = [*" ".join(COMMANDS).split(), "commonest", "word-hunt", "spangram"]
    assert (status, [name for name in names if name not in script]) == (0, [])


@pytest.mark.skipif(not shutil.which("bash") or sys.platform == "win32", reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("bog", "boggle"),
        ("boggle --no-n", "--no-names"),
        ("roll --game spell", "spellcast"),
        ("make search --level e", "easy"),
        ("read gri", "grid.txt"),
    ],
)
def test_bash_completes(run, typed, offered):
    ask = f"""COMP_WORDS=(wordsolver {typed}); COMP_CWORD={len(typed.split())}
        $(complete -p wordsolver | grep -o '_[a-z_]*'); echo "${{COMPREPLY[@]}}" """
    script = run("completion bash").out + ask
    assert subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout.split() == [offered]


def test_the_help_names_every_game_and_set_of_dice(run):
    out = run("roll --help").out
    assert [name for name in [*GAMES, *DICE] if name not in out] == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "give a grid and a word list"),
        ("grid.txt", "use: wordsolver search grid.txt"),
        ("grid.txt words.txt more.txt", "unrecognized arguments: more.txt"),
        ("serach grid.txt", "did you mean search?"),
        ("boggle", "required: BOARD"),
        ("check teas", "required: GUESS"),
        ("compile list.txt", "required: -o"),
        ("boggle pers/latg/sine/ters list.txt", "after --words"),
        ("search grid.txt CAT words.txt", "unrecognized arguments: words.txt"),
        ("boggle teas --to 3", "unrecognized"),
        ("boggle teas --through 1", "two numbers such as 2,3"),
        ("boggle teas --through 0,0", "from 1 up"),
        ("boggle teas --threads 0", "from 1 up"),
        ("boggle teas --format xml", "invalid choice"),
    ],
)
def test_wrong_arguments_get_the_usage_and_an_example(run, line, says):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert err.startswith("usage: wordsolver")
    assert "example:\n  wordsolver " in err
    assert says in err.splitlines()[-1]


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("grid.txt absent.txt", "absent.txt: no such file"),
        ("boggle absent.txt", "absent.txt: no such file"),
        ("score absent.txt --words list.txt", "absent.txt: no such file"),
        ("search . words.txt", ".: "),
        ("search - words.txt", "standard input"),
        ("search grid.txt words.txt --directions up", "unknown direction 'up'"),
        ("search grid.txt words.txt --encoding runes", "not a known text encoding"),
        ("boggle abcdefghijklmno", "15 letters"),
        ("boggle abc/de", "row 2 has 2 cells"),
        ("boggle teas --game chess", "unknown game 'chess'"),
        ("boggle teas --through 3,1", "row 3, column 1 is outside"),
        ("boggle teas --time-limit nan", "number of seconds"),
        ("optimize 2x2 --time-limit -1", "number of seconds"),
        ("optimize 4", "4x4"),
        ("optimize 99999x99999", "cells"),
        ("roll --dice fuzzy", "unknown set of dice"),
        ("roll --min-words 5 --max-words 4", "swap"),
        ("boggle - --words -", "only once"),
        ("score - --exclude -", "only once"),
    ],
)
def test_bad_input_gets_one_line(run, line, says):
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("wordsolver: error: ")
    assert says in err
    assert "a bug" not in err


@pytest.mark.parametrize(
    ("error", "status", "says"),
    [(KeyboardInterrupt, 130, ""), (MemoryError, 2, "out of memory"), (KeyError, 2, "a bug in wordsolver")],
)
def test_no_exception_gets_out(run, monkeypatch, error, status, says):
    def fail(*_, **__):
        raise error

    monkeypatch.setattr(boggle, "solve_boggle", fail)
    ran = run("boggle teas")
    assert ran.status == status
    assert says in ran.err if says else not ran.err


def test_the_version_names_the_kernel(spawn):
    assert spawn("--version") == (
        0,
        f"wordsolver {wordsolver.__version__} ({kernels.current_name()} kernel)\n",
        "",
    )


@pytest.mark.parametrize("name", [*KERNELS, "quantum"])
def test_a_kernel_can_be_forced_if_it_can_run(spawn, name):
    status, out, err = spawn("--version", env={"WORDSOLVER_KERNEL": name})
    if name in runnable_kernels():
        assert (status, out.split("(")[1]) == (0, f"{name} kernel)\n")
    else:
        assert status == 2
        assert f"WORDSOLVER_KERNEL is {name!r}" in err


def test_a_bad_kernel_is_an_error_even_where_none_is_used(spawn):
    assert spawn("check teas tea", env={"WORDSOLVER_KERNEL": "quantum"}).status == 2
