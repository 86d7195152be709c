"""The layout of a list's lines, and how a line splits into fields."""

import re
from typing import NamedTuple

from wordsolver.reading.dictionaries.roles import (
    NUMBER,
    Count,
)


class Layout(NamedTuple):
    """Where the parts of an entry are among the fields of its line."""

    separator: str
    word: slice
    counts: Count | None = None
    definition: slice | None = None
    marks: str = ""  # characters that are read as spaces
    start: int = 0  # lines before this one are a title or the columns' names
    is_guess: bool = False  # the lines could be phrases, or another column could be the words


def split(line: str, layout: Layout) -> list[str]:
    return tokens_of(line, layout.marks) if layout.separator == " " else fields_of(line, layout.separator)


def tokens_of(line: str, marks: str) -> list[str]:
    return line.translate(dict.fromkeys(map(ord, marks), " ")).split()


def fields_of(line: str, separator: str) -> list[str]:
    if separator == "  ":
        return re.split("  +", line)
    if '"' in line and line.count('"') % 2 == 0 and len(separator) == 1:
        import csv

        return [field.strip() for field in next(csv.reader([line[:10_000]], delimiter=separator))]
    return [field.strip() for field in line.split(separator)]


def column_names(heading: list[str], width: int) -> list[str]:
    """The columns' names, which are empty if the first line is an entry."""
    return [""] * width if len(heading) < width or any(map(NUMBER.fullmatch, heading)) else heading[:width]
