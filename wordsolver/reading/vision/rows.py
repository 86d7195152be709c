"""A grid that was typed in a proportional face. Its rows are straight, but its columns wander."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from wordsolver.reading.vision.ink import Blobs
from wordsolver.reading.vision.lattice import PointLattice
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.phrases import lines_of

_LEAST = 5  # rows, and letters in each


def typed_rows(blobs: Blobs) -> Iterator[PointLattice]:
    """Runs of level lines that have the same number of letters."""
    if not _LEAST**2 <= len(blobs.boxes) <= 3000:
        return
    tall = np.flatnonzero(blobs.boxes[:, 3] > 0.5 * np.median(blobs.boxes[:, 3]))
    points = blobs.centres @ np.array([1, 1j])
    lines = [tall[line] for line in lines_of(blobs.boxes[tall], 2.2) if len(line) >= _LEAST]
    # A cell's frame has the same centre as its letter, and is not a second one.
    apart = [np.percentile(np.diff(points[line].real), 25) / blobs.boxes[line, 3].min() for line in lines]
    lines = [line for line, step in zip(lines, apart, strict=True) if step > 0.2]
    lines.sort(key=lambda line: points[line].imag.mean())
    for _, run in groupby(lines, key=len):
        rows = list(run)
        if len(rows) >= _LEAST and _stand_alone(points[np.array(rows)], [points[line] for line in lines]):
            yield PointLattice(
                {(r, c): int(n) for r, row in enumerate(rows) for c, n in enumerate(row)}, points
            )


def _stand_alone(block: Array, lines: list[Array]) -> bool:
    """Whether rows are evenly spaced, with none just before or after whose letters were miscounted."""
    middles = block.mean(axis=1)
    step = (middles[-1] - middles[0]).imag / (len(block) - 1)
    width = np.ptp(block.real)
    if np.ptp(np.diff(middles.imag)) > 0.3 * step or np.ptp(middles.real) > 0.25 * width:
        return False
    beside = (middles[0].imag - step, middles[-1].imag + step)
    return not any(
        abs(line.imag.mean() - y) < 0.3 * step and np.ptp(line.real) > 0.6 * width
        for line in lines
        for y in beside
    )
