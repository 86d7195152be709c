"""The words on a board."""

import functools
from collections.abc import Iterator
from typing import Any, NamedTuple

from wordsolver._core.paths.finds import Finds
from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import Cell, Path, PathFinder, wildcards_on
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid
from wordsolver.model.rules import Rules


class Entry(NamedTuple):
    """A word, its points, and one path that spells it, as `(row, col)` cells from 0."""

    word: str
    points: int
    path: Path


_ENTRIES_AT_ONCE = 64
_new_entry = functools.partial(tuple.__new__, Entry)  # without a call in Python


class Solution:
    """The distinct words on a board: most points first, then alphabetical. Iterating gives each `Entry`."""

    __slots__ = ("_board", "_finds", "_folding", "_rules", "_words")

    def __init__(self, board: Grid, rules: Rules, folding: Folding, finds: Finds | list[Entry]) -> None:
        self._board, self._rules, self._folding, self._finds = board, rules, folding, finds
        self._words: list[str] | None = None

    @property
    def board(self) -> Grid:
        return self._board

    @property
    def score(self) -> int:
        finds = self._finds
        return sum(entry.points for entry in finds) if isinstance(finds, list) else finds.score

    @property
    def words(self) -> list[str]:
        if self._words is None:
            finds = self._finds
            self._words = [entry.word for entry in finds] if isinstance(finds, list) else finds.words()
        return self._words

    def wildcards(self, entry: Entry) -> dict[Cell, str]:
        """The letter that each wildcard on an entry's path stands for, by cell."""
        return wildcards_on(self._board, entry.path, entry.word, self._folding, self._rules.q)

    def __len__(self) -> int:
        return len(self._finds)

    def __iter__(self) -> Iterator[Entry]:
        if isinstance(self._finds, list):
            yield from self._finds
            return
        finder = None
        for first in range(0, len(self._finds), _ENTRIES_AT_ONCE):
            for entry in self._finds.entries(
                first, first + _ENTRIES_AT_ONCE, self._board.shape[1], _new_entry
            ):
                if entry.path:
                    yield entry
                else:
                    # The small-board kernel keeps no paths, as most callers never ask for them.
                    finder = finder or PathFinder(self._board, self._rules, self._folding)
                    yield Entry(
                        entry.word, entry.points, finder.find(finder.letters(entry.word), Watch()) or ()
                    )

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str):
            return self._folding.letters(item) in map(self._folding.letters, self.words)
        return any(item == entry for entry in self)

    def __repr__(self) -> str:
        return f"<Solution: {len(self):,} words, {self.score:,} points>"

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display_solution

        return display_solution(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._board, self._rules, self._folding, list(self))


def rules_of(solution: Solution) -> Rules:
    return solution._rules


def matching_of(solution: Solution) -> Folding:
    """The folding of the lexicon that the board was solved with."""
    return solution._folding
