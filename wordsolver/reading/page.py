"""What every source gives and the layout reads: tokens on a plane."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from wordsolver.errors import InputError
from wordsolver.model.cells import Cells
from wordsolver.model.placement import Placement

if TYPE_CHECKING:
    from wordsolver.model.rules import Rules


class Options(NamedTuple):
    """What the caller knows of a file before it is read."""

    encoding: str | None = None
    rules: Rules | None = None  # the game, if one was named
    board: bool = False  # whether a game's board is wanted, and not a word search
    language: str | None = None
    words_only: bool = False  # whether only a list of words is wanted
    known_words: Sequence[str] = ()  # from a second file; a picture corrects its cells by them
    layout: str | None = None
    wrap: bool = False
    with_words: bool = True  # False if only the grid is wanted from this file


class Box(NamedTuple):
    """In the page's unit, with y growing downwards."""

    left: float
    top: float
    right: float
    bottom: float


# What the format says that a token is. A link is an `<a href>`, and a control is a button, a label or a menu.
Role: TypeAlias = Literal["", "heading", "item", "link", "control"]


class Token(NamedTuple):
    """A piece of text that the source saw as one: a line, a table's cell, a printed phrase, a letter."""

    text: str
    box: Box
    line: int | None = None  # from 1: the line, or the row of a sheet
    others: tuple[str, ...] = ()  # what else it may be, when a picture leaves a doubt
    role: Role = ""
    confidence: float = 1  # from 0 to 1: how well a picture's text was read
    doubt: str = ""  # why it may be misread, as in "ink beside it was not read"


class Page(NamedTuple):
    """One sheet, page, picture or text.

    `tokens` are for the layout to make sense of. A grid that the format marks as one, or that only geometry
    shows, is in `tables` or `grids` instead.

    The unit says what a token is:
    - `character`: one or more whole lines of text. `line` is the first one's number.
    - `cell`: a table's cell, whose box is its column and row. Alone in column 0, it is a line of text.
    - `point`: a phrase that is printed as text.
    - `pixel`: a phrase that was read from a picture. Its box is as high as its tall letters.
    """

    place: str  # what messages call it, such as "book.xlsx, sheet 'One'"
    unit: Literal["character", "cell", "point", "pixel"]
    tokens: Iterable[Token] = ()
    grids: Sequence[Sequence[Sequence[Token]]] = ()  # each is rows of cells, and a hole's text is empty
    title: str | None = None
    placements: Sequence[Placement] = ()  # one for each of `grids`, if the page is a picture
    tables: Sequence[Cells] = ()  # grids that are data, and stand exactly as they are
    entries: Sequence[Sequence[str]] = ()  # lists that are data
    doubts: Sequence[str] = ()  # why its puzzles may be misread: plain sentences that say where to look
    failure: InputError | None = None  # why the page gave nothing, if it is one of several
    is_blank: bool = False  # nothing at all is drawn on it, which is how a damaged page of a PDF looks
    is_one_puzzle: bool = False  # its table is known to be a puzzle, even if another has the same grid
    language: str | None = None  # that the file itself states for its puzzle

    @property
    def is_printed(self) -> bool:
        return self.unit in ("point", "pixel")
