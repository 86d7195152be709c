"""A puzzle as it was read."""

from __future__ import annotations

from typing import NamedTuple

from wordsolver.feedback import Note
from wordsolver.model.grid import Grid


class Doubt(NamedTuple):
    """A cell of a picture that may have been misread.

    Attributes:
        row: Its row, from 0.
        col: Its column, from 0.
        cell: What it was read as.
        others: What else it may be, the likeliest first.
    """

    row: int
    col: int
    cell: str
    others: tuple[str, ...]


class Puzzle(NamedTuple):
    """A grid and the words to find in it, as `read_puzzles` gives them. Check `sure` before you rely on it.

    Attributes:
        grid: The grid.
        words: The words in their order and spelling, each once. There may be none.
        title: The title, or `None`.
        notes: What was guessed or skipped.
        doubts: The cells of a picture that may have been misread.
    """

    grid: Grid
    words: tuple[str, ...] = ()
    title: str | None = None
    notes: tuple[Note, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def sure(self) -> bool:
        """False if the reading may be wrong in a way that changes the answers.

        One of the `doubts`, or a note of the kind `unsure`, then says where to look.
        """
        return not self.doubts and all(note.kind != "unsure" for note in self.notes)
