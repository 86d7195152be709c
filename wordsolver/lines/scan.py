"""Runs a straight-line search over a grid, a band at a time."""

import functools
import io
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

from wordsolver import feedback
from wordsolver._core.board import Palette
from wordsolver._core.lines.query import Query
from wordsolver._core.lines.scanner import BAND_ROWS, Scanner, filter_for
from wordsolver._core.watch import Watch
from wordsolver.engine import kernels
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_LETTERS, MAX_OCCURRENCES
from wordsolver.lines.directions import DIRECTIONS, parse_directions
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import thread_count, whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of

Result = TypeVar("Result")

HIT_SIZE = 8  # bytes in a packed occurrence

_BAND_CELLS = 1 << 16  # at least
_MAX_BAND_CELLS = 1 << 22
_BAND_HITS = 1 << 22  # a band with more is split
_CELLS_PER_THREAD = 200_000

_folded_cell = functools.lru_cache(maxsize=1 << 13)(Folding.cell)


@functools.lru_cache(maxsize=64)
def _latin1_letters(folding: Folding) -> Palette:
    return Palette(None, list(map(folding.cell, LATIN1)))


def letters_of_kinds(kinds: tuple[str, ...], folding: Folding) -> Palette:
    """What each kind of cell spells, in code points."""
    if kinds is LATIN1:
        return _latin1_letters(folding)
    return Palette(None, [_folded_cell(folding, kind) for kind in kinds])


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

    __slots__ = ("_shape", "directions", "grid", "lexicon", "min_length", "query", "threads", "wrap")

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
        cells = cells_of(grid)
        self.grid, self.lexicon, self.wrap = grid, lexicon, bool(wrap)
        self._shape = rows, cols = cells.rows, cells.cols
        # The defaults need no checks, which would take longer than a small search.
        self.directions, bits = DIRECTIONS, 255
        if directions is not None:
            self.directions = parse_directions(directions)
            bits = sum(1 << DIRECTIONS.index(direction) for direction in self.directions)
        if type(min_length) is not int or not 1 <= min_length <= MAX_LETTERS:
            min_length = min(whole_number("min_length", min_length, 1), MAX_LETTERS + 1)
        if threads is not None or rows * cols > _CELLS_PER_THREAD:
            threads = thread_count(threads, rows * cols // _CELLS_PER_THREAD)
        self.min_length, self.threads = min_length, threads or 1
        letters = letters_of_kinds(cells.kinds, folding_of(lexicon))
        self.query = Query(trie_of(lexicon), cells, letters, bits, self.wrap, min_length, both_ends)

    def __reduce__(self) -> tuple[Any, ...]:
        return Scan, (self.grid, self.lexicon, self.directions, self.wrap, self.min_length)

    def count(self) -> int:
        return sum(count for _, count in self._map(lambda scanner, band, watch: scanner.count(*band, watch)))

    def stream(self) -> Iterable[bytes]:
        """The packed occurrences in order, a bounded number at a time."""
        hits = self._at_once()
        return self._stream(self._bands()) if hits is None else (hits,)

    def collect(self) -> bytes:
        hits = self._at_once()
        if hits is not None and len(hits) <= MAX_OCCURRENCES * HIT_SIZE:
            return hits
        held = io.BytesIO()
        for hits in self._stream(self._bands()):
            if held.tell() + len(hits) > MAX_OCCURRENCES * HIT_SIZE:
                raise LimitError(
                    f"there are more than {MAX_OCCURRENCES:,} occurrences, too many to hold at once; "
                    "raise the minimum length, or stream them with `wordsolver search --all` or `--count`"
                )
            held.write(hits)
        return held.getvalue()

    def _at_once(self) -> bytes | None:
        """The occurrences, if the whole grid is one band. That needs no threads and no progress."""
        rows, cols = self._shape
        if rows * cols > _BAND_CELLS:
            return None
        scanner = Scanner(self.query, filter_for(self.query), kernels.current())
        return scanner.scan(0, rows, 0, cols, _BAND_HITS, Watch())

    def _stream(self, bands: Iterable[Band]) -> Iterator[bytes]:
        for band, hits in self._map(
            lambda scanner, band, watch: scanner.scan(*band, _BAND_HITS, watch), bands
        ):
            if hits is None:
                yield from self._stream(band.halves())
            else:
                yield hits

    def _map(
        self, task: Callable[[Scanner, Band, Watch], Result], bands: Iterable[Band] | None = None
    ) -> Iterator[tuple[Band, Result]]:
        from wordsolver.engine.threads import Pool, map_in_order

        line_filter, kernel = filter_for(self.query), kernels.current()
        scanners = Pool(lambda: Scanner(self.query, line_filter, kernel))

        def run(band: Band, watch: Watch) -> tuple[Band, Result]:
            with scanners.borrow() as scanner:
                return band, task(scanner, band, watch)

        rows, cols = self._shape
        for band, result in map_in_order(run, bands or self._bands(), self.threads, Watch()):
            feedback.progress("Searching", (band.bottom - 1) * cols + band.right, rows * cols)
            yield band, result

    def _bands(self) -> Iterator[Band]:
        rows, cols = self._shape
        height = max(1, min(max(BAND_ROWS, _BAND_CELLS // cols), _MAX_BAND_CELLS // cols))
        for top in range(0, rows, height):
            for left in range(0, cols, _MAX_BAND_CELLS):
                yield Band(top, min(top + height, rows), left, min(left + _MAX_BAND_CELLS, cols))
