"""The words on a board."""

from __future__ import annotations

import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from operator import attrgetter
from typing import Any, NamedTuple

from wordsolver._core.paths.finds import Finds
from wordsolver._core.words.trie import Trie
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import text, watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, files_of, is_bundled, lexicon_of, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import WILDCARDS
from wordsolver.model.topology import Cell, Path, Topology


class Entry(NamedTuple):
    """One word of a `Solution`.

    Attributes:
        word: The word, as its list spells it.
        points: What it scores on `path`.
        path: The `(row, col)` cells of its best path: the one with the most points, then the fewest swaps,
            then the fewest wildcards, then the most gems.
    """

    word: str
    points: int
    path: Path


class Scope(NamedTuple):
    """Which paths a solution is about, and whether it has all the words that they spell."""

    swaps: int = 0
    through: tuple[Cell, ...] = ()
    start: Cell | None = None
    is_whole: bool = True


class SolvedWith(NamedTuple):
    """The list that a board was solved with.

    The reference is weak, so that a kept solution does not keep the list's scratch memory alive.
    """

    lexicon: Callable[[], Lexicon | None]
    trie: Trie
    is_bundled: bool
    files: tuple[str, ...]

    @classmethod
    def of(cls, lexicon: Lexicon) -> SolvedWith:
        return cls(weakref.ref(lexicon), trie_of(lexicon), is_bundled(lexicon), files_of(lexicon))


ALL_PATHS = Scope()


class Solution:
    """The distinct words on a board: most points first, then alphabetical. `solve_boggle` makes one.

    Iterating gives an `Entry` for each word, and `len` counts them. `word in solution` and `solution[word]`
    look a word up under the list's matching rules; the second raises `KeyError` if it is absent.
    Alphabetical order is the code-point order of the folded letters. A solution pickles.

    Its methods answer for its own words, and for all of their paths that count. With `swaps`, a path may
    swap that many cells. After `through` or `starting_at`, only paths that use those cells count.

    >>> from wordsolver import solve_boggle
    >>> solution = solve_boggle("tea/xtn", ["tea", "ten", "net"])
    >>> solution["tea"]
    Entry(word='tea', points=1, path=((0, 0), (0, 1), (0, 2)))
    >>> list(solution.paths("tea"))
    [((0, 0), (0, 1), (0, 2)), ((1, 1), (0, 1), (0, 2))]
    >>> solution.starting_at((1, 1)).words, solution.cell_counts()[1, 1]
    (['tea', 'ten'], (2, 3))
    """

    __slots__ = (
        "__weakref__",
        "_board",
        "_entries",
        "_folding",
        "_has_wildcards",
        "_numbers",
        "_origin",
        "_rules",
        "_scope",
        "_words",
    )

    def __init__(
        self,
        board: Grid,
        rules: Rules,
        folding: Folding,
        finds: Finds | list[Entry],
        scope: Scope | None = None,
        origin: SolvedWith | None = None,
    ) -> None:
        self._board = board
        self._rules = rules
        self._folding = folding
        self._entries = finds
        self._scope = scope
        self._origin = origin
        self._words: list[str] | None = None
        self._numbers: dict[str, int] | None = None  # each entry's place, by its folded letters
        self._has_wildcards: bool | None = None

    @property
    def board(self) -> Grid:
        """The board that was solved."""
        return self._board

    @property
    def score(self) -> int:
        """The points of all the words together."""
        entries = self._entries
        return entries.score if isinstance(entries, Finds) else sum(entry.points for entry in entries)

    @property
    def words(self) -> list[str]:
        """The words, in the solution's order, as a new list."""
        if self._words is None:
            entries = self._entries
            self._words = entries.words() if isinstance(entries, Finds) else [entry.word for entry in entries]
        return self._words.copy()

    def paths(self, word: str, *, time_limit: float | None = None) -> Iterator[Path]:
        """Iterate every path of a word, each once. The first is its entry's, and comes with no search.

        There may be astronomically many, so each is found only when it is asked for.

        Args:
            word: One of the solution's words. Any other word has no paths.
            time_limit: Seconds from this call, after which the iterator raises `TimeLimitError`.

        Returns:
            An iterator of paths, each a tuple of `(row, col)` cells.
        """
        from wordsolver.boggle.queries import paths_of

        watch = watch_for(time_limit)
        return paths_of(self, self[word], watch) if text("the word", word) in self else iter(())

    def through(self, *cells: Cell, time_limit: float | None = None) -> Solution:
        """The words that have one path through all of these cells.

        Calls can be chained: `solution.through(a).through(b)` is `solution.through(a, b)`.

        Args:
            *cells: Each a `(row, col)` pair, from 0.
            time_limit: Seconds, after which the call raises `TimeLimitError`.

        Returns:
            A solution in which each word has its best such path, and that path's points.

        Raises:
            InputError: A cell is outside the board.
        """
        from wordsolver.boggle.queries import narrowed

        return narrowed(
            self, tuple(map(Topology(*self._board.shape).checked, cells)), None, watch_for(time_limit)
        )

    def starting_at(self, cell: Cell, *, time_limit: float | None = None) -> Solution:
        """The words that have a path that begins on this cell. It can be chained with `through`.

        Args:
            cell: A `(row, col)` pair, from 0.
            time_limit: Seconds, after which the call raises `TimeLimitError`.

        Returns:
            A solution in which each word has its best such path, and that path's points.

        Raises:
            InputError: The cell is outside the board.
        """
        from wordsolver.boggle.queries import narrowed

        return narrowed(self, (), Topology(*self._board.shape).checked(cell), watch_for(time_limit))

    def cell_counts(self, *, time_limit: float | None = None) -> dict[Cell, tuple[int, int]]:
        """For each cell, how many words can start there, and how many can use it, on any of their paths.

        The two numbers are the lengths of `starting_at(cell)` and of `through(cell)`, found much sooner.

        Args:
            time_limit: Seconds, after which the call raises `TimeLimitError`.

        Returns:
            `{(row, col): (starting, using)}` for every cell, row by row. A hole has `(0, 0)`.
        """
        from wordsolver.boggle.queries import count_cells

        return count_cells(self, watch_for(time_limit))

    def lengths(self) -> dict[int, int]:
        """How many words have each length. `Qu` is two letters, and a space or a hyphen is none.

        Returns:
            `{letters: words}`, from the shortest up, with only the lengths that some word has.
        """
        if isinstance(self._entries, Finds):
            return self._entries.lengths()
        return dict(sorted(Counter(map(len, letters_in(self))).items()))

    def wildcards(self, entry: Entry) -> dict[Cell, str]:
        """The letter that each wildcard on an entry's path stands for.

        Args:
            entry: One of the solution's entries.

        Returns:
            `{(row, col): letter}`, which is empty if the path has no wildcard.
        """
        if self._has_wildcards is None:
            self._has_wildcards = _has_wildcards(self._board)
        if not self._has_wildcards:
            return {}
        from wordsolver.boggle.readings import wildcards_on

        return wildcards_on(self._board, entry.path, entry.word, self._folding, self._rules.q)

    def swaps(self, entry: Entry) -> dict[Cell, str]:
        """The letter that each swapped cell on an entry's path becomes.

        Args:
            entry: One of the solution's entries.

        Returns:
            `{(row, col): letter}`, which is empty if the path needs no swap.
        """
        if self._scope is not None and not self._scope.swaps:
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
        return Solution, (self._board, self._rules, self._folding, list(self), self._scope)


def _has_wildcards(board: Grid) -> bool:
    _, _, kinds, numbers = cells_of(board)
    text = numbers.decode("latin-1") if kinds is LATIN1 else "".join(kinds)
    return any(wildcard in text for wildcard in WILDCARDS)


rules_of: Callable[[Solution], Rules] = attrgetter("_rules")
matching_of: Callable[[Solution], Folding] = attrgetter("_folding")  # that of the lexicon it was solved with
origin_of: Callable[[Solution], SolvedWith | None] = attrgetter("_origin")


def scope_of(solution: Solution) -> Scope:
    if solution._scope is None:
        # An old pickle does not say how many swaps were allowed. The most that a word needs stands for that.
        solution._scope = Scope(max(map(len, map(solution.swaps, solution)), default=0))
    return solution._scope


def letters_in(solution: Solution) -> dict[str, int]:
    """Each word's folded letters, and its place in the solution."""
    return solution._numbers or solution._number_words()


def lexicon_of_solution(solution: Solution) -> Lexicon | None:
    """The list that it was solved with. None once it has been pickled."""
    if (origin := solution._origin) is None:
        return None
    lexicon = origin.lexicon()
    return lexicon_of(origin.trie, origin.is_bundled, files=origin.files) if lexicon is None else lexicon


def is_whole(solution: Solution) -> bool:
    """False if `top` may have left words out, so that its totals are not the board's."""
    return solution._scope is None or solution._scope.is_whole
