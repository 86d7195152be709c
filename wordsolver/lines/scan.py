"""Runs a straight-line search over a grid, a band at a time."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from wordsolver import feedback
from wordsolver._core.board import PackedGrid
from wordsolver._core.lines.query import Query
from wordsolver._core.lines.scanner import BAND_ROWS, Scanner
from wordsolver._core.lines.sieve import WINDOW_LETTERS, Sieve, sieves_for
from wordsolver._core.watch import Watch
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for
from wordsolver.engine.prepared import prepared
from wordsolver.engine.threads import Pool, map_in_order
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_LETTERS, MAX_OCCURRENCES
from wordsolver.lines.directions import DIRECTIONS, parse_directions
from wordsolver.model.checks import thread_count, whole_number
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, trie_of

Result = TypeVar("Result")

HIT_SIZE = 8  # bytes in a packed occurrence

_BAND_CELLS = 1 << 16  # at least
_MOST_BAND_CELLS = 1 << 22
_BAND_HITS = 1 << 22  # a band with more is split
_CELLS_PER_THREAD = 200_000


class Band(NamedTuple):
    """Consecutive start cells: whole rows, or a part of one row."""

    top: int
    bottom: int
    left: int
    right: int

    def halves(self) -> tuple["Band", "Band"]:
        if self.bottom - self.top > 1:
            middle = (self.top + self.bottom) // 2
            return self._replace(bottom=middle), self._replace(top=middle)
        middle = (self.left + self.right) // 2
        return self._replace(right=middle), self._replace(left=middle)


class Scan:
    """One search, ready to be counted, streamed or collected."""

    def __init__(
        self,
        grid: Grid,
        lexicon: Lexicon,
        directions: Iterable[str] | None = None,
        wrap: bool = False,
        min_length: int = 1,
        threads: int | None = None,
        both_ends: bool = False,
    ) -> None:
        rows, cols, kinds, numbers = cells_of(grid)
        self.grid, self.lexicon, self.wrap = grid, lexicon, bool(wrap)
        self.directions = parse_directions(directions)
        self.min_length = min(whole_number("min_length", min_length, 1), MAX_LETTERS + 1)
        self.threads = thread_count(threads, rows * cols // _CELLS_PER_THREAD)
        packed = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, None), True, self.wrap)
        numbered = [DIRECTIONS.index(direction) for direction in self.directions]
        self.query = Query(trie_of(lexicon), packed, numbered, self.min_length, both_ends)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scan, (self.grid, self.lexicon, self.directions, self.wrap, self.min_length)

    def count(self) -> int:
        return sum(count for _, count in self._map(lambda scanner, band, watch: scanner.count(*band, watch)))

    def stream(self, bands: Iterable[Band] | None = None) -> Iterator[bytes]:
        """The packed occurrences in order, a bounded number at a time."""
        for band, hits in self._map(
            lambda scanner, band, watch: scanner.scan(*band, _BAND_HITS, watch), bands
        ):
            if hits is None:
                yield from self.stream(band.halves())
            else:
                yield hits

    def collect(self) -> bytes:
        held = io.BytesIO()
        for hits in self.stream():
            if held.tell() + len(hits) > MAX_OCCURRENCES * HIT_SIZE:
                raise LimitError(
                    f"there are more than {MAX_OCCURRENCES:,} occurrences, too many to hold at once; "
                    "raise the minimum length, or stream them with `wordsolver search --all` or `--count`"
                )
            held.write(hits)
        return held.getvalue()

    def _map(
        self, task: Callable[[Scanner, Band, Watch], Result], bands: Iterable[Band] | None = None
    ) -> Iterator[tuple[Band, Result]]:
        sieves, kernel = self._sieves(), kernels.current()
        scanners = Pool(lambda: Scanner(self.query, sieves, kernel))

        def run(band: Band, watch: Watch) -> tuple[Band, Result]:
            with scanners.borrow() as scanner:
                return band, task(scanner, band, watch)

        rows, cols = self.grid.shape
        for band, result in map_in_order(run, bands or self._bands(), self.threads, Watch()):
            feedback.progress("Searching", (band.bottom - 1) * cols + band.right, rows * cols)
            yield band, result

    def _sieves(self) -> list[Sieve] | None:
        # A sieve sees only so many letters, so one serves every longer minimum.
        length = min(self.min_length, WINDOW_LETTERS)
        sieves: list[Sieve] | None = prepared(self.lexicon).get((Sieve, length))
        if sieves is None:
            sieves = prepared(self.lexicon)[Sieve, length] = sieves_for(trie_of(self.lexicon), length)
        return sieves

    def _bands(self) -> Iterator[Band]:
        rows, cols = self.grid.shape
        height = max(1, min(max(BAND_ROWS, _BAND_CELLS // cols), _MOST_BAND_CELLS // cols))
        for top in range(0, rows, height):
            for left in range(0, cols, _MOST_BAND_CELLS):
                yield Band(top, min(top + height, rows), left, min(left + _MOST_BAND_CELLS, cols))
