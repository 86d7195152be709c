"""Finds the things on a picture that stand in rows and columns, however the page is tilted or bent.

A point is the complex number x + yj, so that a step or a turn is plain arithmetic.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import cv2
import numpy as np

from wordsolver.reading.vision.letters import Array

Cell = tuple[int, int]

_POWERS = np.array([(down, across) for down in range(5) for across in range(5 - down)])
# How strongly a term of each degree is held to 0, so that a few points give a flat page and many a bent one.
_STIFFNESS = np.array([1e-6, 1e-6, 30, 1e4, 1e7])[_POWERS.sum(axis=1)]
_AROUND = [(row, col) for row in (-1, 0, 1) for col in (-1, 0, 1)]
_TOLERANCE = 0.3  # how far from its cell's centre a member may lie, in cells
_SCATTER = 0.17  # past which it is running text or a texture, whose points fall anywhere
_SIZE_RATIO = 1.75
_NEIGHBOURS = 14
_SEEDS = 40


class PointLattice:
    """Which point is in each cell, and a smooth map from rows and columns to the picture."""

    def __init__(self, members: dict[Cell, int], points: Array) -> None:
        self.members = members
        self.cells = np.array(list(members))
        # What lies across a gap may be a list in the same type. It has little say in the map.
        corner = self.cells.min(axis=0)
        marks = np.zeros(self.cells.max(axis=0) - corner + 1, bool)
        marks[tuple((self.cells - corner).T)] = True
        is_main = largest_piece(marks)[tuple((self.cells - corner).T)]
        self._middle = self.cells[is_main].mean(axis=0)
        terms = self._terms(*self.cells.T)
        weighed = terms.T * np.where(is_main, 1, 0.01)
        found = points[list(members.values())]
        self._weights = np.linalg.solve(weighed @ terms + np.diag(_STIFFNESS), weighed @ found)
        misses = np.hypot(*in_steps(found - terms @ self._weights, *self.steps(*self.cells.T)))
        self.scatter = float(misses[is_main].mean())  # of members about their cells' centres, in cells

    @property
    def shape(self) -> Cell:
        rows, cols = self.cells.max(axis=0) + 1
        return int(rows), int(cols)

    def place(self, rows: Any, cols: Any) -> Array:
        """Where cells lie. They need not be whole numbers, or members."""
        return np.asarray(self._terms(rows, cols) @ self._weights)

    def steps(self, rows: Any, cols: Any) -> tuple[Array, Array]:
        """The steps to the next row and to the next column."""
        down = self.place(rows + 0.5, cols) - self.place(rows - 0.5, cols)
        return down, self.place(rows, cols + 0.5) - self.place(rows, cols - 0.5)

    def _terms(self, rows: Any, cols: Any) -> Array:
        rows, cols = np.asarray(rows)[..., None], np.asarray(cols)[..., None]
        down, across = (rows - self._middle[0]) ** np.arange(5), (cols - self._middle[1]) ** np.arange(5)
        return np.asarray(down[..., _POWERS[:, 0]] * across[..., _POWERS[:, 1]])


def largest_piece(marks: Array) -> Array:
    """The largest group of marks that touch, if only by a corner."""
    count, pieces = cv2.connectedComponents(marks.astype(np.uint8), connectivity=8)
    return np.asarray(pieces == 1 + np.bincount(pieces.flat)[1:].argmax()) if count > 1 else marks


def in_steps(offsets: Array, down: Any, across: Any) -> tuple[Array, Array]:
    """Offsets on the picture as so many steps down and so many across."""
    area = (np.conj(across) * down).imag
    return (np.conj(across) * offsets).imag / area, -(np.conj(down) * offsets).imag / area


def find_lattices(points: Array, sizes: Array, least: int = 9) -> list[PointLattice]:
    """The lattices of `least` or more things of about one size, the largest first.

    `points` are pairs of x and y. Rows and columns count from 0, along the axes that are nearest to upright.
    """
    if len(points) < least:
        return []
    places = np.asarray(points, float) @ np.array([1, 1j])
    sizes = np.asarray(sizes, float)
    taken = np.zeros(len(places), bool)
    found = []
    for seed in islice(_seeds(places, sizes, taken), _SEEDS):
        members = _grown(seed, places, sizes)
        indices = list(members.values())
        if len(members) >= least and taken[indices].mean() < 0.8:
            top, left = np.min(list(members), axis=0).tolist()
            found.append(PointLattice({(r - top, c - left): n for (r, c), n in members.items()}, places))
        taken[indices] = True
    return sorted(found, key=lambda lattice: -len(lattice.members))


def _neighbours(points: Array, sizes: Array) -> tuple[Array, Array]:
    """Each point's nearest others of about its size, and the steps to them: NaN where there are few."""
    order = np.argsort(points.imag)
    xs, ys, scales = (each[order].astype(np.float32) for each in (points.real, points.imag, np.log(sizes)))
    indices = np.zeros((len(points), _NEIGHBOURS), int)
    steps = np.full(indices.shape, np.nan, complex)
    for start in range(0, len(points), 128):
        some = slice(start, start + 128)
        reach = 7 * sizes[order[some]]
        band = slice(*np.searchsorted(ys, [(ys[some] - reach).min(), (ys[some] + reach).max()]))
        apart = (xs[band] - xs[some, None]) ** 2 + (ys[band] - ys[some, None]) ** 2
        unlike = abs(scales[band] - scales[some, None]) > np.log(_SIZE_RATIO)
        apart[unlike | (apart < (reach[:, None] / 14) ** 2)] = np.inf
        count = min(_NEIGHBOURS, apart.shape[1])
        nearest = np.argpartition(apart, count - 1, axis=1)[:, :count]
        near = np.take_along_axis(apart, nearest, 1) < reach[:, None] ** 2
        indices[order[some], :count] = others = order[band][nearest]
        steps[order[some], :count] = np.where(near, points[others] - points[order[some], None], np.nan)
    return indices, steps


def _seeds(points: Array, sizes: Array, taken: Array) -> Iterator[dict[Cell, int]]:
    """Blocks of 3×3 that are nearly whole, the most regular first, and none about a point that is taken."""
    indices, steps = _neighbours(points, sizes)
    each = np.arange(len(points))
    with np.errstate(all="ignore"):
        lengths = np.nan_to_num(abs(steps), nan=np.inf)
        first = steps[each, lengths.argmin(axis=1)]
        square = abs(np.sin(np.angle(steps / first[:, None]))) > 0.8
        second = steps[each, np.where(square, lengths, np.inf).argmin(axis=1)]
        is_level = abs(first.real / abs(first)) > abs(second.real / abs(second))
        down, across = np.where(is_level, second, first), np.where(is_level, first, second)
        down, across = down * np.sign(down.imag), across * np.sign(across.real)
        rows, cols = in_steps(steps, down[:, None], across[:, None])
        around = [cell for cell in _AROUND if any(cell)]
        errors = np.nan_to_num([np.hypot(rows - row, cols - col) for row, col in around], nan=1)
    misses = errors.min(axis=2).clip(max=_TOLERANCE)
    usable = np.flatnonzero((misses < _TOLERANCE).sum(axis=0) >= 6)
    for n in usable[np.argsort(misses.sum(axis=0)[usable], kind="stable")]:
        if not taken[n]:
            near = [k for k in range(len(around)) if misses[k, n] < _TOLERANCE]
            yield {(0, 0): int(n)} | {around[k]: int(indices[n, errors[k, n].argmin()]) for k in near}


def _grown(members: dict[Cell, int], points: Array, sizes: Array) -> dict[Cell, int]:
    """Adds a ring of cells at a time, each where the map so far expects it. Gaps of one are crossed."""
    reach = 1
    while reach <= 2:
        lattice = PointLattice(members, points)
        area = np.prod(np.ptp(lattice.cells, axis=0) + 1)
        if len(members) > 25 and (lattice.scatter > _SCATTER or area > 4 * len(members)):
            break
        corner = lattice.cells.min(axis=0) - reach
        inside = np.zeros(lattice.cells.max(axis=0) - corner + reach + 1, bool)
        inside[tuple((lattice.cells - corner).T)] = True
        near = inside
        for _ in range(reach):
            near = np.any([np.roll(near, shift, (0, 1)) for shift in _AROUND], axis=0)
        added = _occupants(np.argwhere(near & ~inside) + corner, lattice, points, sizes)
        members = members | added
        reach = 1 if added else reach + 1
    return members


def _occupants(cells: Array, lattice: PointLattice, points: Array, sizes: Array) -> dict[Cell, int]:
    """The point in each of `cells` that holds just one. The letters of a word are too close to pass."""
    places, (down, across) = lattice.place(*cells.T), lattice.steps(*cells.T)
    members = list(lattice.members.values())
    expected = np.median(sizes[members] / abs(lattice.steps(*lattice.cells.T)[0])) * abs(down)
    free = (sizes > expected.min() / _SIZE_RATIO) & (sizes < expected.max() * _SIZE_RATIO)
    free &= abs(points - places.mean()) < abs(places - places.mean()).max() + abs(down).max()
    free[members] = False
    if not len(others := np.flatnonzero(free)):
        return {}
    xs, ys = (
        part(points[others]).astype(np.float32) - part(places).astype(np.float32)[:, None]
        for part in (np.real, np.imag)
    )
    which, near = np.nonzero(xs**2 + ys**2 < np.maximum(abs(down), abs(across))[:, None] ** 2)
    near = others[near]
    with np.errstate(all="ignore"):
        off = np.abs(in_steps(points[near] - places[which], down[which], across[which])).max(axis=0)
    unlike = abs(np.log(sizes[near] / expected[which]))
    off[unlike > np.log(_SIZE_RATIO)] = np.inf
    alone = (off < _TOLERANCE) & ~np.isin(which, which[(off >= _TOLERANCE) & (off < 0.62)])
    best_last = np.flatnonzero(alone)[np.argsort(-(off + unlike)[alone])]
    return {(int(cells[which[n], 0]), int(cells[which[n], 1])): int(near[n]) for n in best_last}
