"""The words on a board."""

from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from wordsolver._core.paths.finds import Finds
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import WILDCARDS
from wordsolver.model.topology import Cell, Path


class Entry(NamedTuple):
    """A word, its points, and the best path that spells it, as `(row, col)` cells from 0."""

    word: str
    points: int
    path: Path


class Solution:
    """The distinct words on a board: most points first, then alphabetical. Iterating gives each `Entry`."""

    __slots__ = (
        "__weakref__",
        "_board",
        "_entries",
        "_folding",
        "_has_wildcards",
        "_numbers",
        "_rules",
        "_words",
    )

    def __init__(self, board: Grid, rules: Rules, folding: Folding, finds: Finds | list[Entry]) -> None:
        self._board = board
        self._rules = rules
        self._folding = folding
        self._entries = finds
        self._words: list[str] | None = None
        self._numbers: dict[str, int] | None = None  # each entry's place, by its folded letters
        self._has_wildcards: bool | None = None

    @property
    def board(self) -> Grid:
        return self._board

    @property
    def score(self) -> int:
        entries = self._entries
        return entries.score if isinstance(entries, Finds) else sum(entry.points for entry in entries)

    @property
    def words(self) -> list[str]:
        if self._words is None:
            entries = self._entries
            self._words = entries.words() if isinstance(entries, Finds) else [entry.word for entry in entries]
        return self._words.copy()

    def wildcards(self, entry: Entry) -> dict[Cell, str]:
        """The letter that each wildcard on an entry's path stands for, by cell."""
        if self._has_wildcards is None:
            self._has_wildcards = _has_wildcards(self._board)
        if not self._has_wildcards:
            return {}
        from wordsolver.boggle.readings import wildcards_on

        return wildcards_on(self._board, entry.path, entry.word, self._folding, self._rules.q)

    def swaps(self, entry: Entry) -> dict[Cell, str]:
        """The letter that each swapped cell on an entry's path becomes, by cell."""
        if isinstance(self._entries, Finds):  # which the search without swaps gives
            return {}
        from wordsolver.boggle.readings import swaps_on

        return swaps_on(self._board, entry.path, entry.word, self._folding, self._rules.q)

    def __len__(self) -> int:
        return len(self._entries)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries)

    def __contains__(self, item: object) -> bool:
        if isinstance(item, str):
            return self._folding.letters(item) in (self._numbers or self._number_words())
        return any(item == entry for entry in self)

    def __getitem__(self, word: str) -> Entry:
        if not isinstance(word, str):
            raise TypeError(f"a solution is indexed by a word, not by {type(word).__name__}; or use list()")
        number = (self._numbers or self._number_words()).get(self._folding.letters(word))
        if number is None:
            raise KeyError(word)
        return self._entries[number]

    def _number_words(self) -> dict[str, int]:
        letters = self._folding.lines("\n".join(self.words)).replace(" ", "").split("\n")
        self._numbers = dict(zip(letters, range(len(self)), strict=False))
        return self._numbers

    def __repr__(self) -> str:
        return f"<Solution: {len(self):,} words, {self.score:,} points>"

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display_solution

        return display_solution(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Solution, (self._board, self._rules, self._folding, list(self))


def _has_wildcards(board: Grid) -> bool:
    _, _, kinds, numbers = cells_of(board)
    text = numbers.decode("latin-1") if kinds is LATIN1 else "".join(kinds)
    return any(wildcard in text for wildcard in WILDCARDS)


rules_of: Callable[[Solution], Rules] = attrgetter("_rules")
matching_of: Callable[[Solution], Folding] = attrgetter("_folding")  # that of the lexicon it was solved with
