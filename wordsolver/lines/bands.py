"""Runs a query over its grid: at once if that is small, and otherwise a band at a time, on threads."""

import io
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from wordsolver import feedback
from wordsolver._core.lines.query import Query
from wordsolver._core.lines.scanner import BAND_ROWS, Scanner, filter_for, scan_if_small
from wordsolver._core.watch import Watch
from wordsolver.engine import kernels
from wordsolver.errors import LimitError, Remedy
from wordsolver.model.checks import thread_count

Result = TypeVar("Result")

HIT_SIZE = 8  # bytes in a packed occurrence

_BAND_CELLS = 1 << 16  # at least
_MAX_BAND_CELLS = 1 << 22
_BAND_HITS = 1 << 22  # a band with more is split
_CELLS_PER_THREAD = 200_000


Band = tuple[int, int, int, int]
"""The top, bottom, left and right of some consecutive start cells: whole rows, or a part of one row."""


def count(query: Query, threads: int | None) -> int:
    counts = _map(lambda scanner, band, watch: scanner.count(*band, watch), query, _bands(query), threads)
    return sum(some for _, some in counts)


def stream(query: Query, threads: int | None) -> Iterable[bytes]:
    """The packed occurrences in order, a bounded number at a time."""
    hits = scan_if_small(query, filter_for(query), kernels.current(), _BAND_CELLS, _BAND_HITS)
    return _stream(query, _bands(query), threads) if hits is None else (hits,)


def collect(query: Query, threads: int | None, most: int) -> bytes:
    """All the packed occurrences, if they are no more than `most`."""
    hits = scan_if_small(query, filter_for(query), kernels.current(), _BAND_CELLS, most)
    if hits is not None:
        return hits
    held = io.BytesIO()
    for hits in _stream(query, _bands(query), threads):
        if held.tell() + len(hits) > most * HIT_SIZE:
            raise LimitError(
                f"there are more than {most:,} occurrences, too many to hold at once, though the command "
                "can print or count any number",
                remedies=(Remedy("min_length", None, "to pass over short words"),),
            )
        held.write(hits)
    return held.getvalue()


def _stream(query: Query, bands: Iterable[Band], threads: int | None) -> Iterator[bytes]:
    def scan(scanner: Scanner, band: Band, watch: Watch) -> bytes | None:
        return scanner.scan(*band, _BAND_HITS, watch)

    for band, hits in _map(scan, query, bands, threads):
        if hits is None:
            yield from _stream(query, _halves(band), threads)
        else:
            yield hits


def _map(
    task: Callable[[Scanner, Band, Watch], Result], query: Query, bands: Iterable[Band], threads: int | None
) -> Iterator[tuple[Band, Result]]:
    from wordsolver.engine.threads import Pool, map_in_order

    line_filter, kernel = filter_for(query), kernels.current()
    scanners = Pool(lambda: Scanner(query, line_filter, kernel))

    def run(band: Band, watch: Watch) -> tuple[Band, Result]:
        with scanners.borrow() as scanner:
            return band, task(scanner, band, watch)

    rows, cols = query.cells.rows, query.cells.cols
    threads = thread_count(threads, rows * cols // _CELLS_PER_THREAD)
    for band, result in map_in_order(run, bands, threads, Watch()):
        _, bottom, _, right = band
        feedback.progress("Searching", (bottom - 1) * cols + right, rows * cols)
        yield band, result


def _bands(query: Query) -> Iterator[Band]:
    rows, cols = query.cells.rows, query.cells.cols
    height = max(1, min(max(BAND_ROWS, _BAND_CELLS // cols), _MAX_BAND_CELLS // cols))
    for top in range(0, rows, height):
        for left in range(0, cols, _MAX_BAND_CELLS):
            yield top, min(top + height, rows), left, min(left + _MAX_BAND_CELLS, cols)


def _halves(band: Band) -> tuple[Band, Band]:
    top, bottom, left, right = band
    if bottom - top > 1:
        return (top, (top + bottom) // 2, left, right), ((top + bottom) // 2, bottom, left, right)
    return (top, bottom, left, (left + right) // 2), (top, bottom, (left + right) // 2, right)
