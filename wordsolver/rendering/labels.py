"""The short texts that the terminal, the pictures and the page have in common."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING

from wordsolver.lines.directions import Direction
from wordsolver.model.folding import HOLES
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.boggle.guess import Cell
    from wordsolver.boggle.solution import Solution

_LONGEST_CELL = 12
_LONGEST_WORD = 48


def cell_label(cell: str) -> str:
    """What to write in a cell: nothing for a hole."""
    return "" if cell in HOLES else _shortened(cell, _LONGEST_CELL)


def word_label(word: str, wildcards: dict[Cell, str] | None = None) -> str:
    """A word, and the letters that its wildcards stand for, as in `zebra (?=z)`."""
    label = _shortened(word, _LONGEST_WORD)
    return f"{label} ({wildcard_label(wildcards)})" if wildcards else label


def wildcard_label(wildcards: dict[Cell, str]) -> str:
    return "?=" + _shortened(",".join(wildcards.values()), _LONGEST_WORD)


def _shortened(text: str, longest: int) -> str:
    # One long text would otherwise set the width of every column.
    return printable(text if len(text) <= longest else text[: longest - 3] + "...")


def ems(text: str) -> float:
    """A generous guess at a text's width, in units of the font size. The font is the viewer's choice."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw":
        return 1
    return 0.74 if character.isupper() else 0.6


def font_scale(label: str) -> float:
    """How much smaller than a single letter a cell's label must be set, to fit inside a stroke."""
    return round(1.15 / max(ems(label), 1.15), 2)


def heading(direction: Direction) -> str:
    """A direction in plain words, as in `down left`."""
    return direction.partition("_")[2].replace("_", " ")


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def found(words: list[str]) -> str:
    """How many answers there are, given the word of each."""
    distinct = counted(len(set(words)), "word")
    return distinct if len(set(words)) == len(words) else f"{len(words):,} occurrences of {distinct}"


def totals(solution: Solution) -> str:
    return f"{counted(len(solution), 'word')}, {counted(solution.score, 'point')}"
