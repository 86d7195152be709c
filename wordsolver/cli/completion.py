"""The script that lets a shell complete the command's names, options and files."""

from argparse import ArgumentParser
from collections.abc import Iterable

import shtab

from wordsolver.boggle.dice import DICE
from wordsolver.cli.arguments import add_arguments
from wordsolver.cli.options import COMMANDS
from wordsolver.making.search import LEVELS
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.rules import GAMES
from wordsolver.reading.puzzles import LAYOUTS

_FILES = {"FILE", "GRID", "WORDS", "BOARD", "BOARDS", "LIST"}  # by the name that the help gives an argument
_NAMES: dict[str, Iterable[str]] = {
    "game": GAMES,
    "dice": DICE,
    "language": LANGUAGES,
    "layout": LAYOUTS,
    "level": LEVELS,
}


def script_for(shell: str) -> str:
    whole = ArgumentParser(prog="wordsolver")
    whole.add_argument("--version", action="store_true", help="show the version and the kernel in use")
    commands = whole.add_subparsers(dest="command")
    makers = commands.add_parser("make", help="make a puzzle").add_subparsers(dest="kind")
    for name, grammar in COMMANDS.items():
        parser = (makers if " " in name else commands).add_parser(name.split()[-1], help=grammar.summary)
        for action in add_arguments(parser, name, plain=True):
            if action.metavar in _FILES:
                vars(action)["complete"] = shtab.FILE
            elif action.dest in _NAMES:
                action.choices = list(_NAMES[action.dest])
    return shtab.complete(whole, shell)
