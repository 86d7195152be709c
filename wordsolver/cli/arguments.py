"""The command line's grammar. Only the chosen command's parser is built."""

import os
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, NoReturn

from wordsolver import __version__
from wordsolver.rendering.escaping import printable

RESULTS_FILE = "word_search_results.txt"


def _count(least: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not (text.isdecimal() and len(text) < 19 and int(text) >= least):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} up")
        return int(text)

    return count


def _pair(separator: str, example: str) -> Callable[[str], tuple[int, int]]:
    def pair(text: str) -> tuple[int, int]:
        parts = text.lower().replace("×", "x").split(separator)
        if len(parts) != 2:
            raise ArgumentTypeError(f"{text!r} is not two numbers such as {example}")
        return _count(1)(parts[0].strip()), _count(1)(parts[1].strip())

    return pair


def _flag(help: str) -> dict[str, Any]:
    return {"action": "store_true", "default": None, "help": help}


def _number(help: str, least: int = 1) -> dict[str, Any]:
    return {"type": _count(least), "metavar": "N", "help": help}


def _files(help: str) -> dict[str, Any]:
    return {"action": "append", "default": [], "metavar": "FILE", "help": f"{help} (repeatable)"}


ARGUMENTS: dict[str, dict[str, Any]] = {
    "grid": {"metavar": "GRID", "help": "the puzzle's file, or - for standard input"},
    "word_file": {"metavar": "WORDS", "nargs": "?", "help": "its word list, unless GRID holds that too"},
    "board": {"metavar": "BOARD", "help": "a file, or a string such as pers/latg/sine/ters"},
    "guesses": {"metavar": "GUESS", "nargs": "+", "help": "the words to check"},
    "boards": {"metavar": "BOARDS", "help": "a file with one board a line, or - for standard input"},
    "shape": {"metavar": "ROWSxCOLS", "type": _pair("x", "4x4"), "help": "the board's shape"},
    "lists": {"metavar": "WORDS", "nargs": "+", "help": "the word lists to merge"},
    "-o --output": {"metavar": "FILE", "required": True, "help": "the compiled file to write"},
    "--all": _flag("list every occurrence, not one answer a word"),
    "--count": _flag("print only the number of occurrences"),
    "--leftover": _flag("also print the letters that are in no answer"),
    "--directions": {"metavar": "E,S,SE", "help": "the directions in which words may run (default: all)"},
    "--wrap": _flag("go on at the opposite edge"),
    "--min-length": _number("the fewest letters in a word"),
    "--forbid": _files("words that the grid must not spell"),
    "--game": {"metavar": "NAME", "help": "classic, big, super-big, word-hunt, squaredle or leetcode"},
    "--q": {"choices": ("qu", "q", "either"), "help": "what a lone Q spells"},
    "--no-diagonals": _flag("step in four ways only"),
    "--through": {
        "metavar": "ROW,COL",
        "type": _pair(",", "2,3"),
        "help": "only words that can use this cell",
    },
    "--top": _number("list only the N best words", 0),
    "--time-limit": {"metavar": "SECONDS", "type": float, "help": "stop after this long"},
    "--dice": {"metavar": "NAME", "help": "classic, vintage, big or super-big"},
    "--seed": {"metavar": "N", "type": int, "help": "the same seed gives the same result"},
    "--count=N": _number("how many boards to roll (default: 1)", 0),
    "--min-words": _number("roll until a board has at least N words", 0),
    "--max-words": _number("roll until a board has at most N words", 0),
    "--restarts": _number("how many random boards to start from; more take longer and find better ones"),
    "--words": _files("a word list: text, .gz or compiled"),
    "--exclude": _files("words to take out of the list"),
    "--common": _flag("keep to everyday English words, fit for children"),
    "--ignore-accents": _flag("let e match é"),
    "--case-sensitive": _flag("tell a from A"),
    "--encoding": {"metavar": "NAME", "help": "of the input, if not UTF-8, UTF-16 or Windows-1252"},
    "--threads": _number("default: all cores, when the job is large"),
    "--dask": {"metavar": "ADDRESS", "help": "run on the Dask cluster with this scheduler"},
    "--format": {"choices": ("text", "json", "csv"), "default": "text", "help": "of standard output"},
    "--save": {"metavar": "FILE", "help": "also write a file: .txt, .json or .csv"},
    "--save=picture": {"metavar": "FILE", "help": "also write a file: .txt, .json, .csv, .svg or .html"},
}

_READING = ("--exclude", "--common", "--ignore-accents", "--case-sensitive", "--encoding")
_SHARED = ("--words", *_READING, "--threads", "--format")
_LINES = ("--directions", "--wrap", "--min-length", *_SHARED)
_GAME = ("--game", "--min-length", "--q", "--no-diagonals", "--wrap", *_SHARED)
_INPUTS = ("grid", "word_file", "words", "exclude", "forbid", "board", "boards", "lists")


class Command(NamedTuple):
    summary: str
    example: str
    arguments: tuple[str, ...]


COMMANDS = {
    "search": Command(
        "solve a word search",
        "search grid.txt words.txt --leftover --save answers.svg",
        ("grid", "word_file", "--all", "--count", "--leftover", *_LINES, "--save=picture"),
    ),
    "audit": Command(
        "find the faults of a word search before it is printed",
        "audit grid.txt words.txt --forbid rude.txt",
        ("grid", "word_file", "--forbid", *_LINES, "--save"),
    ),
    "boggle": Command(
        "list every word on a board",
        "boggle pers/latg/sine/ters --top 10",
        ("board", "--through", "--top", "--time-limit", *_GAME, "--save=picture"),
    ),
    "check": Command(
        "check guesses on a board",
        "check ilaw/bnge/iuao/asrl BINGO SINUS",
        ("board", "guesses", "--time-limit", *_GAME, "--save"),
    ),
    "score": Command(
        "score many boards, one a line",
        "score boards.txt --game big",
        ("boards", *_GAME, "--dask", "--save"),
    ),
    "roll": Command(
        "throw the dice",
        "roll --dice big --min-words 300 --count 5",
        ("--dice", "--seed", "--count=N", "--min-words", "--max-words", *_GAME, "--save"),
    ),
    "optimize": Command(
        "search for the highest-scoring board",
        "optimize 3x3 --seed 1 --top 10",
        ("shape", "--seed", "--restarts", "--time-limit", "--top", *_GAME, "--dask", "--save=picture"),
    ),
    "compile": Command(
        "save word lists in a form that opens at once",
        "compile words.txt -o words.lex",
        ("lists", "-o --output", *_READING),
    ),
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}\n{self.epilog}\n\nwordsolver: error: {printable(message)}\n")


def parse(arguments: Sequence[str]) -> Namespace:
    """The options, with the name of the `command`. Help, the version and a usage error exit here."""
    if arguments and arguments[0] in COMMANDS:
        return _parse_command(arguments[0], arguments[1:])
    if len(arguments) == 2 and arguments[0] == "help" and arguments[1] in COMMANDS:
        return parse([arguments[1], "--help"])
    if "--version" in arguments:
        from wordsolver.engine import kernels

        print(f"wordsolver {__version__} ({kernels.current_name()} kernel)")
        sys.exit(0)
    if {"-h", "--help"} & set(arguments) or list(arguments) == ["help"]:
        _overview().print_help()
        sys.exit(0)
    if not arguments:
        _overview().error("give a grid and a word list, or a command")
    first = arguments[0]
    if not first.startswith("-") and not os.path.exists(first):
        import difflib

        for close in difflib.get_close_matches(first, COMMANDS, 1, 0.7):
            _overview().error(f"{first!r} is no command and no file; did you mean {close}?")
    parser = _command_parser("search")
    parser.set_defaults(save=RESULTS_FILE)
    parser.error = _overview().error  # type: ignore[method-assign]
    options = parser.parse_intermixed_args(arguments)
    if options.word_file is None and not options.words:
        parser.error(
            f"a word list is missing; if {options.grid} holds one, use: wordsolver search {options.grid}"
        )
    return options


def input_files(options: Namespace) -> list[str]:
    """Every argument that may name a file to read."""
    values = (getattr(options, name, None) or [] for name in _INPUTS)
    return [each for value in values for each in ([value] if isinstance(value, str) else value)]


def _parse_command(name: str, arguments: Sequence[str]) -> Namespace:
    parser = _command_parser(name)
    options, extra = parser.parse_known_intermixed_args(arguments)
    if extra:
        is_board = name == "boggle" and not extra[0].startswith("-")
        advice = "; put a board with spaces in quotes, and a word list after --words" * is_board
        parser.error(f"unrecognized arguments: {' '.join(extra)}{advice}")
    return options


def _command_parser(name: str) -> _Parser:
    command = COMMANDS[name]
    parser = _new_parser(f"wordsolver {name}", command.summary.capitalize() + ".", [command.example])
    parser.set_defaults(command=name)
    usage = [parser.prog]
    for key in command.arguments:
        action = parser.add_argument(*key.partition("=")[0].split(), **ARGUMENTS[key])
        if not action.option_strings:
            usage.append({"?": "[{}]", "+": "{}..."}.get(str(action.nargs), "{}").format(action.metavar))
        elif action.required:
            usage.append(f"{action.option_strings[0]} {action.metavar}")
    parser.usage = " ".join([*usage, "[options]"])
    return parser


def _overview() -> _Parser:
    listing = "".join(f"\n  {name:<10}{command.summary}" for name, command in COMMANDS.items())
    parser = _new_parser(
        "wordsolver",
        "Solve word searches and Boggle boards.\n\n"
        f"The first form solves a word search and saves {RESULTS_FILE}.\n\ncommands:{listing}",
        ["grid.txt words.txt", *(COMMANDS[name].example for name in ("boggle", "check")), "boggle --help"],
    )
    parser.usage = "wordsolver GRID WORDS\n       wordsolver COMMAND ..."
    parser.add_argument("--version", action="store_true", help="show the version and the kernel in use")
    return parser


def _new_parser(prog: str, description: str, examples: Sequence[str]) -> _Parser:
    return _Parser(
        prog=prog,
        description=description,
        epilog="example:" + "".join(f"\n  wordsolver {example}" for example in examples),
        # A fixed width, since asking for the terminal's imports shutil and the compression modules.
        formatter_class=lambda prog: RawDescriptionHelpFormatter(prog, width=80, max_help_position=26),
        allow_abbrev=False,  # an abbreviation would break when a later release adds a flag
    )
