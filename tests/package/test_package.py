"""The shape of the package: what it promises to callers, and which way its imports go."""

import ast
import inspect
import pydoc
import re
from pathlib import Path

import pytest

import wordsolver
from wordsolver.cli import main

# Programs are written against everything here. An entry may be added, or gain an option, but none be removed.
CALLS = {
    "Grid": "(rows)",
    "Grid.from_file": "(path, *, encoding=None)",
    "Grid.parse": "(text)",
    "Lexicon": "(words, *, case_sensitive=False, ignore_accents=False, language=None)",
    "Lexicon.definition": "(self, word)",
    "Lexicon.english": "(*, common=False)",
    "Lexicon.from_file": "(*paths, case_sensitive=None, ignore_accents=None, language=None, encoding=None)",
    "Lexicon.has_prefix": "(self, text)",
    "Lexicon.rank": "(self, word)",
    "Lexicon.rude": "()",
    "Lexicon.save": "(self, path)",
    "Lexicon.where": "(self, *, min_length=None, max_length=None, pattern=None, commonest=None, names=True, "
    "test=None)",
    "Rules": "(*, min_length=3, points=None, extra_per_letter=0, q='qu', diagonals=True, wrap=False, "
    "values=(), multipliers=(1,), shared_times=0, unique_times=1, marks=False)",
    "Rules.named": "(name)",
    "Solution.cell_counts": "(self, *, time_limit=None)",
    "Solution.lengths": "(self)",
    "Solution.paths": "(self, word, *, time_limit=None)",
    "Solution.starting_at": "(self, cell, *, time_limit=None)",
    "Solution.swaps": "(self, entry)",
    "Solution.through": "(self, *cells, time_limit=None)",
    "Solution.wildcards": "(self, entry)",
    "audit": "(grid, words, *, forbid=None, directions=None, wrap=False, min_length=1, threads=None)",
    "explain": "(matches)",
    "find_snakes": "(grid, words=None, *, diagonals=True, wrap=False, min_length=1, threads=None)",
    "find_words": "(grid, words=None, *, directions=None, wrap=False, min_length=1, threads=None, "
    "stream=False)",
    "guess_words": "(grid, words=None, *, count=None, directions=None, wrap=False, min_length=1)",
    "is_valid_guess": "(board, guess, *, rules=None, case_sensitive=False, ignore_accents=False, "
    "language=None, time_limit=None)",
    "judge": "(board, guess, words=None, *, rules='classic', time_limit=None)",
    "make_board": "(shape=(4, 4), words=None, *, rules='classic', include=(), forbid=None, min_words=None, "
    "max_words=None, seed=None, time_limit=None)",
    "make_search": "(words, *, shape=None, level='medium', directions=None, count=None, message=None, "
    "title=None, forbid=None, language=None, seed=None, time_limit=None)",
    "make_strands": "(words, spangram, *, shape=(8, 6), seed=None, time_limit=None)",
    "mend": "(grid, words, *, forbid=None, directions=None, wrap=False, min_length=1, threads=None)",
    "optimize": "(shape=(4, 4), words=None, *, rules='classic', seed=None, restarts=24, time_limit=None, "
    "threads=None, executor=None, start=None)",
    "prove": "(shape, words=None, *, at_least=None, letters=None, rules='classic', time_limit=None, "
    "threads=None, executor=None, checkpoint=None)",
    "read_puzzle": "(path, words_path=None, *, encoding=None)",
    "read_puzzles": "(source, words=None, *, encoding=None, layout=None, language=None, rules=None)",
    "roll": "(dice='classic', *, seed=None, words=None, rules=None, min_words=None, max_words=None, "
    "include=(), forbid=(), shape=None, time_limit=None)",
    "roll_many": "(count, dice='classic', *, seed=None, words=None, rules=None, min_words=None, "
    "max_words=None, include=(), forbid=(), shape=None, time_limit=None)",
    "save": "(result, path, *, title=None, paper='a4', per_page=1, margin=None, gutter=None, "
    "large_print=False, ink='colour', with_puzzles=False, top=None, all=False, counts=False, "
    "define=False, hide_answers=False, puzzle=None)",
    "score_boards": "(boards, words=None, *, rules='classic', threads=None, executor=None)",
    "score_round": "(board, guesses, words=None, *, rules='classic', time_limit=None)",
    "search": "(grid, word, *, case_sensitive=False, ignore_accents=False, language=None)",
    "solve_boggle": "(board, words=None, *, rules='classic', time_limit=None, threads=None, swaps=0, "
    "top=None, through=(), starting_at=None)",
    "solve_strands": "(board, words=None, *, count=None, time_limit=None, threads=None)",
    "survey": "(boards, words=None, *, rules='classic', threads=None, executor=None)",
    "trace": "(board, guess, *, rules=None, case_sensitive=False, ignore_accents=False, language=None, "
    "time_limit=None)",
}
MEMBERS = {
    "Audit": "directions faults forbidden_in_answers leftover ok palindromes",
    "Change": "after before cell message words",
    "Direction": "DIAGONAL_DOWN_LEFT DIAGONAL_DOWN_RIGHT DIAGONAL_UP_LEFT DIAGONAL_UP_RIGHT HORIZONTAL_LEFT "
    "HORIZONTAL_RIGHT VERTICAL_DOWN VERTICAL_UP",
    "Doubt": "cell col others row",
    "Entry": "path points word",
    "Fault": "cell hints kind matches message word",
    "Grid": "from_file parse shape",
    "Guesses": "answers grid leftover missing",
    "Hint": "direction end flag kind message remedies spelling start word",
    "Lexicon": "definition english from_file has_prefix rank rude save where",
    "Match": "cells direction end start word",
    "Matches": "answers grid leftover missing",
    "Mending": "audit changes grid warnings words",
    "Note": "kind line message remedies",
    "Play": "fate guess path points",
    "Proof": "",
    "Puzzle": "doubts grid notes sure title words",
    "Remedy": "also option purpose value",
    "Round": "plays",
    "Rules": "diagonals extra_per_letter marks min_length multipliers named points q shared_times "
    "unique_times values wrap",
    "Snake": "cells end start word",
    "Snakes": "answers grid leftover missing",
    "Solution": "board cell_counts lengths paths score starting_at swaps through wildcards words",
    "Strands": "guessed words",
    "Survey": "frequency",
    "Verdict": "guess message path points reason remedies valid wildcards",
}
ERRORS = {
    "WordSolverError": "Exception",
    "InputError": "WordSolverError ValueError",
    "LimitError": "InputError",
    "TimeLimitError": "WordSolverError TimeoutError",
}
LISTS = (
    "add case-sensitive common commonest encoding exclude ignore-accents language max-length no-names pattern"
)
SOLVING = f"{LISTS} format save threads words"
BOOK, PRINT = "layout puzzle strict", "gutter hide-answers ink large-print margin paper per-page with-puzzles"
LINES = f"{SOLVING} {BOOK} {PRINT} directions min-length word wrap"
GAME = f"{SOLVING} extra-per-letter game min-length no-diagonals points q values wrap"
MAKING, FORBID = "count format save seed shape time-limit words", "allow forbid rude"
FLAGS = {
    "search": f"{LINES} all count define guess leftover no-diagonals snake",
    "read": f"{BOOK} {PRINT} encoding format game language save words",
    "audit": f"{LINES} fix forbid rude",
    "boggle": f"{GAME} {BOOK} {PRINT} bonus counts define from swaps through time-limit top",
    "check": f"{GAME} {BOOK} bonus time-limit",
    "strands": f"{SOLVING} {BOOK} {PRINT} count time-limit word",
    "score": f"{GAME} dask frequency survey",
    "roll": f"{GAME} count dice forbid include max-words min-words rude seed shape time-limit",
    "make search": f"{LISTS} {PRINT} {MAKING} {FORBID} directions layout level message min-length title word",
    "make board": f"{GAME.replace('threads', '')} {PRINT} {MAKING} {FORBID} include max-words min-words",
    "make strands": f"{PRINT} {MAKING} encoding ignore-accents language layout spangram title word",
    "optimize": f"{GAME} {PRINT} dask restarts seed start time-limit top",
    "prove": f"{GAME} at-least checkpoint dask letters time-limit",
    "compile": f"{LISTS} min-length output",
    "serve": "host no-browser port",
    "completion": "",
}

# A part may import only from the layers before its own, and from itself.
LAYERS = [
    "errors limits termination",
    "failures feedback",
    "_core writing",
    "model",
    "data",
    "engine _released",
    "boggle lines",
    "making reading rendering",
    "views",
    "jobs",
    "app",
    "cli",
    "__init__ __main__",
]
# These point back: a value's own ways to be opened, saved and shown.
BACKWARD = {
    "model": "data.bundled reading.files reading.lexicons reading.puzzles rendering.notebook",
    "lines": "rendering.notebook",
    "boggle": "rendering.notebook",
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
    inherited = dir(str if name == "Direction" else list if name in ("Guesses", "Snakes") else tuple)
    assert [member for member in public if member not in inherited] == MEMBERS[name].split()


def public_calls():
    for name in wordsolver.__all__:
        value = getattr(wordsolver, name)
        members = [each for each in MEMBERS.get(name, "").split() if name != "Direction"]
        for call in [value, *(inspect.getattr_static(value, each) for each in members)]:
            call = getattr(call, "__func__", getattr(call, "fget", call))
            if inspect.isfunction(call):
                yield pytest.param(call, id=call.__qualname__)


@pytest.mark.parametrize("call", list(public_calls()))
def test_a_signature_is_readable_and_returns_only_exported_types(call):
    signature = inspect.signature(call)
    assert not re.search(r"wordsolver\.|collections\.|typing\.", str(signature))
    names = re.findall(r"[A-Z]\w+", str(signature.return_annotation))
    returned = {name: call.__globals__.get(name) for name in names}
    ours = {
        name for name, each in returned.items() if getattr(each, "__module__", "").startswith("wordsolver")
    }
    assert {name for name in ours if inspect.isclass(returned[name])} <= set(wordsolver.__all__)


@pytest.mark.parametrize("name", MEMBERS)
def test_the_help_of_a_class_shows_plain_types(name):
    assert "ForwardRef" not in pydoc.render_doc(getattr(wordsolver, name))


@pytest.mark.parametrize("name", ERRORS)
def test_the_bases_of_an_error(name):
    assert [base.__name__ for base in getattr(wordsolver, name).__bases__] == ERRORS[name].split()


@pytest.mark.parametrize("command", FLAGS)
def test_the_flags_of_a_command(command, capsys):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    flags = re.findall(r"^  (?:-\w[^,\n]*, )?--([\w-]+)", capsys.readouterr().out, re.MULTILINE)
    assert set(flags) == {"help", *FLAGS[command].split()}


def package_imports():
    """The file, the module and the name of each import from the package itself."""
    package = Path(wordsolver.__file__).parent
    for source in package.rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("wordsolver"):
                for alias in node.names:
                    yield source.relative_to(package), node.module.partition(".")[2] or alias.name, alias.name


def test_imports_go_one_way():
    layer = {part: number for number, parts in enumerate(LAYERS) for part in parts.split()}
    backward = set()
    for source, module, _ in package_imports():
        part, target = source.parts[0].removesuffix(".py"), module.partition(".")[0]
        if target not in (part, "__version__") and layer[target] >= layer[part]:
            backward.add((part, module))
    assert backward <= {(part, module) for part, modules in BACKWARD.items() for module in modules.split()}


def test_no_module_imports_a_private_name():
    private = {source.parts[0] for source, _, name in package_imports() if re.match("_[^_]", name)}
    assert private == {"_released"}  # old pickles name the functions that rebuild them
