"""Runs a query over its grid: at once if that is small, and otherwise a band at a time, on threads."""

import io
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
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
_BAND_HITS = 1 << 22  # a band with more is given up, and scanned in smaller ones
_RESIZING = 4  # the factor by which bands shrink and grow
_CELLS_PER_THREAD = 200_000


Band = tuple[int, int, int, int]
"""The top, bottom, left and right of some consecutive start cells: whole rows, or a part of one row."""


def count(query: Query, threads: int | None) -> int:
    bands = _bands(query, 0, _full_size(query))
    return sum(
        some
        for _, some in _map(lambda scanner, band, watch: scanner.count(*band, watch), query, bands, threads)
    )


def stream(query: Query, threads: int | None) -> Iterable[bytes]:
    """The packed occurrences in order, a bounded number at a time."""
    hits = scan_if_small(query, filter_for(query), kernels.current(), _BAND_CELLS, _BAND_HITS)
    return _stream(query, threads) if hits is None else (hits,)


def collect(query: Query, threads: int | None, most: int) -> bytes:
    """All the packed occurrences, if they are no more than `most`."""
    hits = scan_if_small(query, filter_for(query), kernels.current(), _BAND_CELLS, most)
    if hits is not None:
        return hits
    if _is_small(query):
        raise _too_many(most)
    held = io.BytesIO()
    for hits in _stream(query, threads):
        if held.tell() + len(hits) > most * HIT_SIZE:
            raise _too_many(most)
        held.write(hits)
    return held.getvalue()


def _too_many(most: int) -> LimitError:
    return LimitError(
        f"there are more than {most:,} occurrences, too many to hold at once, though the command "
        "can print or count any number",
        remedies=(Remedy("min_length", None, "to pass over short words"),),
    )


def _is_small(query: Query) -> bool:
    """Whether `scan_if_small` takes the grid, so that its None means too many occurrences."""
    return query.cells.rows * query.cells.cols <= _BAND_CELLS


def _stream(query: Query, threads: int | None) -> Iterator[bytes]:
    """Bands shrink when one overflows, and stay small until the occurrences thin out. So a grid that
    is crowded all over gives up only its first few bands."""

    def scan(scanner: Scanner, band: Band, watch: Watch) -> bytes | None:
        return scanner.scan(*band, _BAND_HITS, watch)

    cols, cells, full_size = query.cells.cols, query.cells.rows * query.cells.cols, _full_size(query)
    done, size = 0, max(1, cells // _RESIZING) if _is_small(query) else full_size
    while done < cells:
        with closing(_map(scan, query, _bands(query, done, size), threads)) as results:
            for (top, bottom, left, right), hits in results:
                if hits is None:
                    size = max(1, (bottom - top) * (right - left) // _RESIZING)
                    break
                yield hits
                done = (bottom - 1) * cols + right
                if size < full_size and len(hits) // HIT_SIZE < _BAND_HITS // _RESIZING**2:
                    size = min(size * _RESIZING, full_size)
                    break


def _map(
    task: Callable[[Scanner, Band, Watch], Result], query: Query, bands: Iterable[Band], threads: int | None
) -> Generator[tuple[Band, Result]]:
    from wordsolver.engine.threads import Pool, map_in_order

    line_filter, kernel = filter_for(query), kernels.current()
    scanners = Pool(lambda: Scanner(query, line_filter, kernel))

    def run(band: Band, watch: Watch) -> tuple[Band, Result]:
        with scanners.borrow() as scanner:
            return band, task(scanner, band, watch)

    rows, cols = query.cells.rows, query.cells.cols
    threads = thread_count(threads, rows * cols // _CELLS_PER_THREAD)
    for band, result in map_in_order(run, bands, threads, Watch()):
        if result is not None:
            _, bottom, _, right = band
            feedback.progress("Searching", (bottom - 1) * cols + right, rows * cols)
        yield band, result


def _full_size(query: Query) -> int:
    """The cells in a band that has not been made smaller."""
    return min(max(BAND_ROWS * query.cells.cols, _BAND_CELLS), _MAX_BAND_CELLS)


def _bands(query: Query, start: int, size: int) -> Iterator[Band]:
    """Bands of at most `size` cells, from the cell numbered `start` to the end of the grid."""
    rows, cols = query.cells.rows, query.cells.cols
    while start < rows * cols:
        top, left = divmod(start, cols)
        bottom = top + 1 if left else min(top + max(1, size // cols), rows)
        right = min(left + size, cols)
        yield top, bottom, left, right
        start = (bottom - 1) * cols + right
