"""From the command line to a command's name and the options that were given."""

import os
import re
import sys
from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import Any, NamedTuple, NoReturn

from wordsolver import __version__, feedback
from wordsolver.cli.options import ARGUMENTS, COMMANDS
from wordsolver.errors import InputError, Remedy
from wordsolver.rendering.escaping import printable

RESULTS_FILE = "word_search_results.txt"

_CREDIT = """\
The bundled word lists come from SCOWL, Copyright 2000-2018 by Kevin Atkinson,
and include the UK Advanced Cryptics Dictionary, Copyright (c) J Ross Beresford
1993-1999. All Rights Reserved. The package's data/SCOWL-NOTICES.txt has their
terms."""


class Command(NamedTuple):
    name: str
    given: dict[str, Any]  # by the names that the jobs use, and without those that were left out

    @property
    def inputs(self) -> list[str]:
        """Every file that may be read."""
        named = (
            self.given.get(name, [])
            for name in ("source", "words", "add", "exclude", "forbid", "dice", "shape")
        )
        return [path for each in named for path in ([each] if isinstance(each, str) else each)]


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.format_usage()}\n{self.epilog}\n\nwordsolver: error: {printable(message)}\n")

    def format_help(self) -> str:
        from wordsolver.model.rules import GAMES

        for action in self._actions:
            if action.dest == "game":
                action.help = ", ".join(GAMES)
        return super().format_help()


class _KeepLast(Action):
    """Stores an option's one value, and tells the user if that replaces another."""

    def __call__(self, parser: ArgumentParser, given: Namespace, value: Any, flag: str | None = None) -> None:
        if getattr(given, self.dest, None) not in (None, value):
            feedback.note(f"{flag} is given more than once, and only the last one counts.", "unused")
        setattr(given, self.dest, value)


def parse(arguments: Sequence[str]) -> Command:
    """Help, the version and a usage error exit here."""
    for words in (1, 2):
        if (name := " ".join(arguments[:words])) in COMMANDS:
            return _parse_command(name, arguments[words:], _command_parser(name))
    if list(arguments[:1]) == ["help"] and " ".join(arguments[1:]) in COMMANDS:
        return parse([*arguments[1:], "--help"])
    if "--version" in arguments:
        from wordsolver.engine import kernels

        print(f"wordsolver {__version__} ({kernels.current_name()} kernel)")
        sys.exit(0)
    if {"-h", "--help"} & set(arguments) or list(arguments) in (["help"], ["help", "make"]):
        print(_overview().format_help(), _CREDIT, sep="\n")
        sys.exit(0)
    return _parse_short_form(arguments)


def _parse_short_form(arguments: Sequence[str]) -> Command:
    if not arguments:
        _overview().error("give a grid and a word list, or a command")
    first = arguments[0]
    if first == "make" and not os.path.isfile(first):
        _overview().error("say what to make: make search, make board or make strands")
    if not first.startswith("-") and not os.path.exists(first):
        import difflib

        for close in difflib.get_close_matches(first, COMMANDS, 1, 0.7):
            _overview().error(f"{first!r} is no command and no file; did you mean {close}?")
    parser = _command_parser("search")
    parser.error = lambda message: _overview().error(message)  # type: ignore[method-assign]
    command = _parse_command("search", arguments, parser)
    if not ("words" in command.given or "typed_words" in command.given):
        grid = command.given["source"]
        parser.error(f"a word list is missing; if {grid} holds one, use: wordsolver search {grid}")
    command.given.setdefault("save", [RESULTS_FILE])
    return command


def _parse_command(name: str, arguments: Sequence[str], parser: _Parser) -> Command:
    given = vars(parser.parse_intermixed_args(_with_guess_count(arguments)))
    given = {key: value for key, value in given.items() if value is not None}
    if listed := given.pop("listed", None):
        _take_words(listed, given, parser)
    if lists := given.pop("lists", None):
        _take_lists(lists, given)
    if name.startswith("make "):
        given["with_puzzles"] = True
    if board := given.pop("board", None):
        _take_board(board, given, parser)
    if "start" in given:
        _take_board([given.pop("start")], given, parser)
    if "frequency" in given:
        given["survey"] = True
    if "fix" in given:
        given["mend"] = True
    command = Command(name, given)
    if command.inputs.count("-") > 1:
        raise InputError("standard input can be read only once; give a file in place of one -")
    return command


def _with_guess_count(arguments: Sequence[str]) -> list[str]:
    """In `--guess grid.txt`, the file is not the optional number."""
    return [
        "--guess=0" if this == "--guess" and not following.lstrip("-").isdecimal() else this
        for this, following in zip(arguments, [*arguments[1:], ""], strict=False)
    ]


def _take_words(listed: list[str], given: dict[str, Any], parser: _Parser) -> None:
    """One argument after the grid is a file, and several are words."""
    if len(listed) == 1:
        if listed[0].isalpha() and not os.path.exists(listed[0]):
            raise InputError(
                f"{listed[0]}: no such file or folder; to find this one word, use --word {listed[0]}"
            )
        if re.fullmatch(r"[\w?*]*[?*][\w?*]*", listed[0]) and not os.path.exists(listed[0]):
            fitting = Remedy("pattern", listed[0], "to find the words that fit it")
            raise InputError(f"{listed[0]}: no such file or folder", remedies=(fitting,))
        given["words"] = [*listed, *given.get("words", ())]
    elif files := [each for each in listed if _names_a_file(each)]:
        extra = listed[1:] if files[0] == listed[0] else files
        parser.error(f"unrecognized arguments: {' '.join(extra)}; put each further list after --words")
    else:
        given["typed_words"] = [*listed, *given.get("typed_words", ())]


def _take_lists(lists: list[str], given: dict[str, Any]) -> None:
    """Each argument is a file or a folder of them, unless there are several and none looks like one."""
    from wordsolver.reading.theme_lists import files_in

    is_path = any(_names_a_file(each) or each.endswith(os.sep) for each in lists) or all(
        map(os.path.exists, lists)
    )
    if not is_path and (len(lists) > 1 or "," in lists[0]):
        given["typed_words"] = [*lists, *given.get("typed_words", ())]
    else:
        files = [file for each in lists for file in (files_in(each) if os.path.isdir(each) else [each])]
        given["words"] = [*files, *given.get("words", ())]


def _take_board(board: list[str], given: dict[str, Any], parser: _Parser) -> None:
    from wordsolver.model.notation import looks_like_file  # which loads the core

    first = board[0]
    is_file = os.path.exists(first) and not os.path.isdir(first)
    if len(board) > 1 and any(_names_a_file(each) or "/" in each.strip("/")[1:-1] for each in board):
        parser.error(f"unrecognized arguments: {' '.join(board[1:])}; put a word list after --words")
    if len(board) == 1 and (first == "-" or is_file or looks_like_file(first)):
        given["source"] = first
    else:
        given["typed_rows"] = board


def _names_a_file(argument: str) -> bool:
    """A word may have a full stop, as in St.Louis, and a file may happen to be called `cat`."""
    extension = os.path.splitext(argument)[1].lower()
    return (
        argument == "-"
        or extension in (".txt", ".csv", ".json")
        or (bool(extension) and os.path.isfile(argument))
    )


def add_arguments(parser: ArgumentParser, name: str, *, plain: bool = False) -> list[Action]:
    """Give a parser one command's arguments. A `plain` one has only the standard actions."""
    actions = []
    for key in COMMANDS[name].arguments.split():
        names = key.partition("=")[0].split(",")
        usual: dict[str, Any] = {"action": _KeepLast} if names[0].startswith("-") and not plain else {}
        actions.append(parser.add_argument(*names, default=None, **usual | ARGUMENTS[key]))
    return actions


def _command_parser(name: str) -> _Parser:
    grammar = COMMANDS[name]
    sentence = f"{grammar.summary[0].upper()}{grammar.summary[1:]}."  # capitalize() would give "boggle"
    parser = _new_parser(f"wordsolver {name}", sentence, [grammar.example])
    usage = [parser.prog]
    for action in add_arguments(parser, name):
        if not action.option_strings:
            usage.append({"*": "[{}]", "+": "{}..."}.get(str(action.nargs), "{}").format(action.metavar))
            action.required = action.nargs != "*"
        elif action.required:
            usage.append(f"{action.option_strings[0]} {action.metavar}")
    parser.usage = " ".join([*usage, "[options]"])
    return parser


def _overview() -> _Parser:
    listing = "".join(f"\n  {name:<14}{grammar.summary}" for name, grammar in COMMANDS.items())
    examples = [COMMANDS[name].example for name in ("search", "boggle", "check")]
    parser = _new_parser(
        "wordsolver",
        "Solve word searches and Boggle boards, from text, photos and PDFs, and make new ones.\n\n"
        f"The first form solves a word search and saves {RESULTS_FILE}.\n\ncommands:{listing}",
        ["grid.txt words.txt", *examples, "boggle --help"],
    )
    parser.usage = "wordsolver GRID WORDS\n       wordsolver COMMAND ..."
    parser.add_argument("--version", action="store_true", help="show the version and the kernel in use")
    return parser


def _new_parser(prog: str, description: str, examples: Sequence[str]) -> _Parser:
    return _Parser(
        prog=prog,
        description=description,
        epilog="example:" + "".join(f"\n  wordsolver {example}" for example in examples),
        formatter_class=lambda prog: RawDescriptionHelpFormatter(prog, width=80, max_help_position=26),
        allow_abbrev=False,  # an abbreviation would break when a later release adds a flag
    )
