"""A puzzle as it was read."""

from typing import NamedTuple

from wordsolver.feedback import Note
from wordsolver.model.grid import Grid


class Doubt(NamedTuple):
    """A cell of a picture that may have been misread, and what else it may be, the likeliest first."""

    row: int
    col: int
    cell: str
    others: tuple[str, ...]


class Puzzle(NamedTuple):
    """A grid and the words to find in it, with what the reader has to say about them."""

    grid: Grid
    words: tuple[str, ...] = ()
    title: str | None = None
    notes: tuple[Note, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        """False if it may have been misread. A doubt, or a note of the kind `unsure`, says where to look."""
        return not self.doubts and all(note.kind != "unsure" for note in self.notes)
