"""The tags in our own PDFs, which say what each text is. The writer sets them and the reader checks them."""

from typing import Literal, NamedTuple

TAG = "WordSolver"  # the name of the marked content, and of its one property: a `Part` as JSON


class Part(NamedTuple):
    """Text that is no part of a puzzle, such as a page number, has the defaults."""

    role: Literal["title", "cell", "word", ""] = ""
    text: str = ""
    place: int = 0  # of a cell in its grid, row by row, or of a word in its list
    puzzle: str = ""  # tells the puzzles of a file apart
    rows: int = 0
    cols: int = 0
    hole: str = ""  # how the grid writes one
    total: int = 0  # of the puzzle's parts, so that a lost one is noticed
    language: str = ""  # by whose rules its words match its grid
