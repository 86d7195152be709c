"""A remedy is data. The command words it as a flag, and Python as an argument."""

import ast
import json
import pickle
import re
import traceback
from pathlib import Path

import pytest

import wordsolver
from wordsolver import InputError, LimitError, TimeLimitError, explain, feedback, find_words, jobs, judge
from wordsolver.cli.options import ARGUMENTS, COMMANDS
from wordsolver.cli.remedies import with_flags
from wordsolver.errors import Remedy
from wordsolver.feedback import Note
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.reading.puzzles import load_puzzles

LAYOUTS = (
    Remedy("layout", "rows", "to ignore the indents"),
    Remedy("layout", "shape", "to read them as holes"),
)

# The parts that only the command shows.
MAY_NAME_FLAGS = "cli/", "rendering/terminal/"


@pytest.mark.parametrize(
    ("remedies", "ending"),
    [
        ((), ""),
        (LAYOUTS, "; use --layout rows to ignore the indents, or --layout shape to read them as holes"),
        ([Remedy("encoding")], "; use --encoding"),
        ([Remedy("rules", "big")], "; use --game big"),
        (
            [Remedy("ignore_accents", True), Remedy("language", "es")],
            "; use --ignore-accents or --language es",
        ),
        ([Remedy("ignore_accents"), Remedy("wrap", also=True)], "; use --ignore-accents --wrap"),
        ([Remedy("common", False), Remedy("wrap", also=True)], "; drop --common and use --wrap"),
    ],
)
def test_the_wording(remedies, ending):
    assert with_flags("it is wrong", remedies) == f"it is wrong{ending}"
    assert with_flags("It is wrong.", remedies) == f"It is wrong{ending}."


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("search grid.txt", "; use --guess to pick the words"),
        ("search grid.txt --guess --all", "once each; drop --all\n"),
        ("search grid.txt words.txt --snake --all --directions E", "; drop --all --directions\n"),
        ("search grid.txt --word ATSC", "over the edge; use --wrap\n"),
        ("audit grid.txt --word ATSC", "over the edge; use --wrap\n"),
        ("audit grid.txt words.txt --common", "as it is; drop --common.\n"),
        ("boggle t,e$/a,s", "; use --game spellcast for SpellCast's marks\n"),
        ("check qi/at qat --game classic --format json", "; use --q q to read it as Q\n"),
        ("roll --include jazz", "; use --dice letters to draw"),
    ],
)
def test_the_command_names_the_flag(run, line, said):
    ran = run(line)
    assert said in ran.out + ran.err


def test_python_gets_the_remedy_as_data():
    (hint,) = explain(find_words(["TERXOT"], ["otter"]))
    assert (hint.remedies, hint.flag, "--" in hint.message) == ((Remedy("wrap", True),), "--wrap", False)
    assert pickle.loads(pickle.dumps(hint)).remedies == hint.remedies
    verdict = judge("qi/at", "qat")
    assert ([each[:2] for each in verdict.remedies], "--" in verdict.message) == ([("q", "q")], False)
    failure = jobs.run("roll", ListOptions(), RuleOptions(), include=["café"]).failure
    assert ([each[:2] for each in failure.remedies], "--" in failure.message) == (
        [("dice", "letters")],
        False,
    )


@pytest.mark.parametrize("kind", [InputError, LimitError, TimeLimitError])
def test_an_error_shows_its_remedies_in_a_traceback_and_pickles(kind):
    error = pickle.loads(pickle.dumps(kind("the rows are indented", remedies=LAYOUTS)))
    assert (str(error), error.remedies) == ("the rows are indented", LAYOUTS)
    assert traceback.format_exception_only(error)[1:] == [
        "use layout='rows' to ignore the indents, or layout='shape' to read them as holes\n"
    ]


def test_a_note_is_logged_with_its_remedies_and_keeps_them(caplog):
    note = Note("note", 3, "it is not UTF-8", remedies=(Remedy("encoding", None, "to name another"),))
    feedback.tell(note)
    assert caplog.messages == ["it is not UTF-8; use encoding=... to name another"]
    assert tuple(note) == ("note", 3, "it is not UTF-8")
    assert pickle.loads(pickle.dumps(note)).remedies == note._replace(line=4).remedies == note.remedies


def test_notes_and_errors_that_were_pickled_without_remedies_have_none():
    assert pickle.loads(b"cwordsolver.errors\nInputError\n(Vbad\ntR.").remedies == ()
    note = pickle.loads(b"\x80\x02cwordsolver.feedback\nNote\nVnote\nNVtext\n\x87\x81.")
    assert (note, note.remedies) == (("note", None, "text"), ())


def test_a_note_in_json_has_its_remedies(run, monkeypatch):
    notes = Note("note", 1, "plain"), Note("note", 2, "indented", remedies=LAYOUTS[:1])
    monkeypatch.setattr("wordsolver.jobs.puzzles.PuzzleInput.read", lambda *_, **__: [loaded_with(notes)])
    plain, indented = json.loads(run("read grid.txt --format json").out)["puzzles"][0]["notes"]
    assert plain == {"kind": "note", "line": 1, "message": "plain"}
    assert indented["message"] == "indented; use --layout rows to ignore the indents"
    assert indented["remedies"] == [
        {"option": "layout", "value": "rows", "purpose": "to ignore the indents", "also": False}
    ]


def loaded_with(notes):
    (loaded,) = load_puzzles("grid.txt")
    return loaded._replace(puzzle=loaded.puzzle._replace(notes=notes))


def test_no_string_of_the_library_names_a_flag_or_a_command():
    flags = {key.partition("=")[0] for key in ARGUMENTS if key.startswith("--")}
    named = re.compile(rf"(?:{'|'.join(flags)}|`wordsolver (?:{'|'.join(COMMANDS)}))(?![\w-])")
    package, found = Path(wordsolver.__file__).parent, []
    for source in package.rglob("*.py"):
        if not source.relative_to(package).as_posix().startswith(MAY_NAME_FLAGS):
            nodes = list(ast.walk(ast.parse(source.read_bytes())))
            docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
            strings = [node for node in nodes if isinstance(node, ast.Constant) and node not in docstrings]
            found += [f"{source.name}:{each.lineno}" for each in strings if named.search(str(each.value))]
    assert found == []
