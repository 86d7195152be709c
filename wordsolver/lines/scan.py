"""One straight-line search, from a user's arguments to the core's query."""

import functools
from collections.abc import Iterable
from typing import Any

from wordsolver._core.board import Palette
from wordsolver._core.lines.answers import Answers
from wordsolver._core.lines.query import Query
from wordsolver.engine.phrases import fitted, punctuation_in, respelled
from wordsolver.limits import MAX_LETTERS, MAX_OCCURRENCES
from wordsolver.lines import bands
from wordsolver.lines.directions import DIRECTIONS, parse_directions
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import whole_number
from wordsolver.model.folding import HOLES, Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of

EVERY_DIRECTION = 255  # as the core takes them, a bit each
_BITS = {direction: 1 << number for number, direction in enumerate(DIRECTIONS)}

_folded_cell = functools.lru_cache(maxsize=1 << 13)(Folding.cell)


@functools.lru_cache(maxsize=64)
def _latin1_letters(folding: Folding) -> Palette:
    # None of these joins a neighbour, so they can be folded as one text, which is far quicker.
    cells = ("" if kind in HOLES or kind == "\n" else kind for kind in LATIN1)
    return Palette(None, list(folding.lines("\n".join(cells)).replace(" ", "").split("\n")))


def letters_of_kinds(kinds: tuple[str, ...], folding: Folding) -> Palette:
    """What each kind of cell spells, in code points."""
    if kinds is LATIN1:
        return _latin1_letters(folding)
    return Palette(None, [_folded_cell(folding, kind) for kind in kinds])


class Scan:
    """One search, ready to be counted, streamed or collected.

    `fitted` is the list whose letters are compared: `lexicon`, or a copy whose phrases have lost the
    punctuation that the grid leaves out. With `as_listed`, every mark must be in the grid.
    """

    __slots__ = ("directions", "fitted", "grid", "lexicon", "min_length", "query", "threads", "wrap")

    def __init__(
        self,
        grid: Grid,
        lexicon: Lexicon,
        directions: Iterable[str] | None = None,
        wrap: bool = False,
        min_length: int = 1,
        threads: int | None = None,
        both_ends: bool = False,
        as_listed: bool = False,
    ) -> None:
        # The usual values skip their checks, which would take longer than a small search.
        self.directions, bits = DIRECTIONS, EVERY_DIRECTION
        if directions is not None:
            self.directions = parse_directions(directions)
            bits = sum(map(_BITS.__getitem__, self.directions))
        if type(min_length) is not int or not 1 <= min_length <= MAX_LETTERS:
            min_length = min(whole_number("min_length", min_length, 1), MAX_LETTERS + 1)
        self.threads = None if threads is None else whole_number("threads", threads, 1)
        self.grid, self.lexicon, self.wrap, self.min_length = grid, lexicon, bool(wrap), min_length
        cells = cells_of(grid)
        letters = letters_of_kinds(cells.kinds, folding_of(lexicon))
        self.fitted = lexicon
        listed = trie = trie_of(lexicon)
        if punctuation_in(trie) and not as_listed:
            self.fitted = fitted(lexicon, grid, self._found_as_listed)
            trie = trie_of(self.fitted)
        self.query = Query(trie, cells, letters, bits, wrap, min_length, both_ends, listed)

    def _found_as_listed(self, words: Lexicon) -> set[str]:
        scan = Scan(self.grid, words, self.directions, self.wrap, threads=self.threads, as_listed=True)
        answers = Answers(scan.query)
        for hits in scan.stream():
            answers.add(hits)
        return set(words).difference(answers.missing())

    def as_fitted(self, word: str) -> str:
        """A listed word, without the punctuation that this grid leaves out."""
        return respelled(word, self.lexicon, self.fitted)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scan, (self.grid, self.lexicon, self.directions, self.wrap, self.min_length)

    def count(self) -> int:
        return bands.count(self.query, self.threads)

    def stream(self) -> Iterable[bytes]:
        """The packed occurrences in order, a bounded number at a time."""
        return bands.stream(self.query, self.threads)

    def collect(self) -> bytes:
        return bands.collect(self.query, self.threads, MAX_OCCURRENCES)
