"""What the results of `find_snakes` and `guess_words` share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

from wordsolver.model.grid import Grid, leftover_of
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.topology import Path


class FoundWord(Protocol):
    @property
    def word(self) -> str: ...
    @property
    def cells(self) -> Path: ...


Word = TypeVar("Word", bound=FoundWord)


class FoundWords(list[Word]):
    """A list with one answer for each word that was found. `Guesses` and `Snakes` are such lists.

    It has the same methods as `Matches`, so one program can serve all three.
    """

    def __init__(
        self, grid: Grid, lexicon: Lexicon | None, found: Iterable[Word], missing: Iterable[str] = ()
    ) -> None:
        super().__init__(found)
        self._grid, self._lexicon, self._missing = grid, lexicon, list(missing)

    @property
    def grid(self) -> Grid:
        """The grid that was searched."""
        return self._grid

    def answers(self) -> list[Word]:
        """Give the answers, as `Matches.answers` does.

        Returns:
            The same items, as a plain list.
        """
        return list(self)

    def missing(self) -> list[str]:
        """List the words that were not found.

        Returns:
            The words in list order. A dictionary's words never count.
        """
        return self._missing.copy()

    def leftover(self) -> str:
        """Read the cells that no answer uses, which may hide a message.

        Returns:
            Their letters and digits, row by row.
        """
        return leftover_of(self._grid, (each.cells for each in self))

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display

        return display(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._grid, None, list(self), self._missing)  # the lexicon may be huge


def lexicon_searched(found: FoundWords[Any]) -> Lexicon | None:
    """None once it has been pickled."""
    return found._lexicon
