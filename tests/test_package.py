"""The shape of the package: what it promises to callers."""

import inspect
import re

import pytest

import wordsolver
from wordsolver.cli import main

# Programs are written against everything here. An entry may be added, but none changed or removed.
CALLS = {
    "Grid": "(rows)",
    "Grid.from_file": "(path, *, encoding=None)",
    "Grid.parse": "(text)",
    "Lexicon": "(words, *, case_sensitive=False, ignore_accents=False)",
    "Lexicon.english": "(*, common=False)",
    "Lexicon.from_file": "(*paths, case_sensitive=None, ignore_accents=None, encoding=None)",
    "Lexicon.save": "(self, path)",
    "Rules": "(*, min_length=3, points=(1, 1, 1, 1, 2, 3, 5, 11), extra_per_letter=0, q='qu', "
    "diagonals=True, wrap=False)",
    "Rules.named": "(name)",
    "Solution.wildcards": "(self, entry)",
    "audit": "(grid, words, *, forbid=None, directions=None, wrap=False, min_length=1, threads=None)",
    "explain": "(matches)",
    "find_words": "(grid, words=None, *, directions=None, wrap=False, min_length=1, threads=None)",
    "is_valid_guess": "(board, guess, *, rules=None, case_sensitive=False, ignore_accents=False, "
    "time_limit=None)",
    "optimize": "(shape=(4, 4), words=None, *, rules='classic', seed=None, restarts=24, time_limit=None, "
    "threads=None, executor=None)",
    "read_puzzle": "(path, words_path=None, *, encoding=None)",
    "roll": "(dice='classic', *, seed=None, words=None, rules=None, min_words=None, max_words=None)",
    "score_boards": "(boards, words=None, *, rules='classic', threads=None, executor=None)",
    "search": "(grid, word, *, case_sensitive=False, ignore_accents=False)",
    "solve_boggle": "(board, words=None, *, rules='classic', time_limit=None, threads=None)",
    "trace": "(board, guess, *, rules=None, case_sensitive=False, ignore_accents=False, time_limit=None)",
}
MEMBERS = {
    "Audit": "directions faults forbidden_in_answers leftover ok palindromes",
    "Direction": "DIAGONAL_DOWN_LEFT DIAGONAL_DOWN_RIGHT DIAGONAL_UP_LEFT DIAGONAL_UP_RIGHT "
    "HORIZONTAL_LEFT HORIZONTAL_RIGHT VERTICAL_DOWN VERTICAL_UP",
    "Entry": "path points word",
    "Fault": "cell hints kind matches message word",
    "Grid": "from_file parse shape",
    "Hint": "direction end flag kind message spelling start word",
    "Lexicon": "english from_file save",
    "Match": "cells direction end start word",
    "Matches": "answers leftover missing",
    "Rules": "diagonals extra_per_letter min_length named points q wrap",
    "Solution": "board score wildcards words",
}
ERRORS = {
    "WordSolverError": "Exception",
    "InputError": "WordSolverError ValueError",
    "LimitError": "InputError",
    "TimeLimitError": "WordSolverError TimeoutError",
}
LISTS = "case-sensitive common encoding exclude ignore-accents"
SOLVING = f"{LISTS} format min-length save threads words wrap"
GAME = f"{SOLVING} game no-diagonals q"
FLAGS = {
    "search": f"{SOLVING} all count directions leftover",
    "audit": f"{SOLVING} directions forbid",
    "boggle": f"{GAME} through time-limit top",
    "check": f"{GAME} time-limit",
    "score": f"{GAME} dask",
    "roll": f"{GAME} count dice max-words min-words seed",
    "optimize": f"{GAME} dask restarts seed time-limit top",
    "compile": f"{LISTS} output",
}


def test_the_public_names():
    assert set(wordsolver.__all__) == {name.split(".")[0] for name in CALLS | MEMBERS | ERRORS}


@pytest.mark.parametrize("name", CALLS)
def test_a_signature(name):
    owner, _, method = name.partition(".")
    call = getattr(wordsolver, owner)
    parameters = inspect.signature(getattr(call, method) if method else call).parameters.values()
    assert str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters])) == CALLS[name]


@pytest.mark.parametrize("name", MEMBERS)
def test_the_members_of_a_class(name):
    public = [member for member in dir(getattr(wordsolver, name)) if not member.startswith("_")]
    assert [member for member in public if not hasattr(str, member)] == MEMBERS[name].split()


@pytest.mark.parametrize("name", ERRORS)
def test_the_bases_of_an_error(name):
    assert [base.__name__ for base in getattr(wordsolver, name).__bases__] == ERRORS[name].split()


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_of_a_command(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    flags = re.findall(r"^  (?:-\w[^,\n]*, )?--([\w-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(flags) == {"help", *FLAGS[command].split()}
