"""What every source gives and the layout reads: tokens on a plane."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wordsolver.model.placement import Placement


class Box(NamedTuple):
    """In the page's unit, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float


class Token(NamedTuple):
    """A piece of text that the source saw as one: a line, a table's cell, a printed phrase, a letter."""

    text: str
    box: Box
    line: int | None = None  # from 1: the line, or the row of a sheet
    others: tuple[str, ...] = ()  # what else it may be, when a picture leaves a doubt


class Page(NamedTuple):
    """One sheet, page, picture or text.

    `tokens` are for the layout to make sense of. What the format itself marks as a grid or a list, and
    what only a picture's geometry shows to be one, is in `grids` and `lists` instead.
    """

    place: str  # what messages call it, such as "book.xlsx, sheet 'One'"
    unit: Literal["character", "cell", "point"]
    tokens: Sequence[Token] = ()
    grids: Sequence[Sequence[Sequence[Token]]] = ()  # each is rows of cells, and a hole's text is empty
    lists: Sequence[Sequence[Token]] = ()
    title: str | None = None
    placements: Sequence[Placement] = ()  # one for each of `grids`, if the page is a picture
