"""The layout of a list's lines, and how a line splits into fields."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver.reading.dictionaries.counts import Count, names_counts
from wordsolver.reading.dictionaries.roles import DEFINITION_NAME, NUMBER, has_article, names_words
from wordsolver.reading.layout.vocabulary import OTHER_COLUMNS

# The number or bullet before an entry.
LEADER = re.compile(r"(?m)^ *(?:[0-9]+[.)]|[-*•]) +")
_OTHER_NAME = re.compile(r"(?i)pos|tag|type|class|speech|example|sentence|means")


class Layout(NamedTuple):
    """Where the parts of an entry are among the fields of its line."""

    separator: str
    word: slice
    counts: Count | None = None
    definition: slice | None = None
    marks: str = ""  # characters that are read as spaces
    start: int = 0  # lines before this one are a title or the columns' names
    is_guess: bool = False  # the lines could be phrases, or another column could be the words
    is_named: bool = False  # a heading says which column has the words
    has_tags: bool = False  # such as parts of speech
    has_leaders: bool = False  # each line starts with a number or bullet, which is no field

    @property
    def has_counts(self) -> bool:
        """Whether the lines say how common their words are, and are not just numbered."""
        return self.counts is not None and self.counts.scale != "place"


class Table(NamedTuple):
    """All the lines of a list, and their layout."""

    name: str  # what messages call it
    lines: Sequence[str]
    layout: Layout
    has_own_heading: bool = True  # False if the heading was made from the keys of JSON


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
    return [""] * width if len(heading) < width or not may_be_heading(heading) else heading[:width]


def may_be_heading(fields: Sequence[str]) -> bool:
    """`word,count` may name the columns, while `word,5120` and `answer,a reply` are entries."""
    phrases = [field for field in fields if " " in field]
    if any(map(NUMBER.fullmatch, fields)) or any(map(has_article, phrases)):
        return False
    return not phrases or sum(map(is_column_name, fields)) > 1 or not any(map(names_words, fields))


def is_column_name(text: str) -> bool:
    """Whether it has a word that usually names a column."""
    return names_counts(text) or any(
        names_words(term)
        or term in OTHER_COLUMNS
        or DEFINITION_NAME.fullmatch(term)
        or _OTHER_NAME.fullmatch(term)
        for term in re.findall(r"[^\W_]+", text[:100].lower())
    )
