"""Finds and reads the printed grid on a picture."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.reading.pictures import ink
from wordsolver.reading.pictures.alphabets import FOREIGN, Alphabet
from wordsolver.reading.pictures.cells import Cells, Cutter, cells_of, chance_of, outline, upright
from wordsolver.reading.pictures.lattice import Lattice, find_lattices
from wordsolver.reading.pictures.letters import Array, model
from wordsolver.reading.pictures.naming import alphabet_of, clusters_of, letter_chances, pooled

_SURE = 0.9  # a cell that is less so is a doubt
_SECOND_LOOKS = ((1, 0), (0.88, 0.5), (1.12, 1))  # the zoom and the centring of each
_LATTICES = 4  # that are tried for each way of finding ink
_MAX_CELLS = 15_000


class PrintedGrid(NamedTuple):
    """`chances[row, col]` are those of `letters`, and are all 0 in a hole."""

    cells: Cells
    alphabet: Alphabet
    letters: Sequence[str]
    chances: Array
    clusters: Array  # by row and column; cells that look the same share a number
    is_foreign: bool  # whether the script is one that the model lacks

    @property
    def filled(self) -> Array:
        return np.asarray(self.chances.any(axis=2))

    @property
    def sure(self) -> Array:
        return np.asarray(self.chances.max(axis=2) >= _SURE)

    @property
    def is_legible(self) -> bool:
        return not self.is_foreign and bool(self.sure.sum() > 0.6 * self.filled.sum())

    def readings(self, row: int, col: int) -> list[str]:
        """The likeliest letter, and others if it is in doubt. None for a hole."""
        chances = self.chances[row, col]
        first, second, *rest = np.argsort(-chances)[:4]
        others = [] if chances[first] >= _SURE else [second, *(n for n in rest if chances[n] > 0.02)]
        return [self.letters[n] for n in (first, *others)] if chances.any() else []


def find_grids(grey: Array) -> list[PrintedGrid]:
    """The grids on a picture, the best first. Ways of finding ink are tried until one gives a clear grid."""
    best: list[PrintedGrid] = []
    for dark_on_light, blobs in _inks(grey):
        lattices = find_lattices(blobs.centres, blobs.sizes)[:_LATTICES]
        found: list[PrintedGrid] = []
        for lattice in lattices:
            is_rival = len(lattice.members) > 0.6 * max(map(_worth, best + found), default=0)
            if is_rival and (grid := _read(dark_on_light, lattice, blobs)):
                found.append(grid)
        found.sort(key=_worth, reverse=True)
        if found and (not best or _worth(found[0]) > _worth(best[0])):
            best = found
        if best and _is_clear(best[0]):
            break
    return best


def _worth(grid: PrintedGrid) -> float:
    return float(grid.sure.sum() - 0.5 * (grid.filled & ~grid.sure).sum() * (not grid.is_foreign))


def _is_clear(grid: PrintedGrid) -> bool:
    return bool(grid.filled.size >= 50 and (grid.sure & grid.cells.members).mean() > 0.85)


def _inks(grey: Array) -> Iterator[tuple[Array, ink.Blobs]]:
    """The picture with its letters dark, if the guess is right, and the blobs that it then has."""
    side = max(grey.shape)
    smooth = ink.smoothed(grey)
    for share, reach, is_ruled in ((0.45, side / 25, False), (0.62, side / 12, True), (0.3, side / 50, True)):
        for inverted in (False, True):
            marks = ink.ink_of(~smooth if inverted else smooth, reach, share)
            marks = ink.without_rules(marks, side / 10) if is_ruled else marks
            yield ~grey if inverted else grey, ink.blobs_of(marks)


def _read(grey: Array, lattice: Lattice, blobs: ink.Blobs) -> PrintedGrid | None:
    rows, cols = lattice.shape
    if lattice.scatter > 0.15 or not 0 < rows * cols <= min(_MAX_CELLS, 5 * len(lattice.members)):
        return None
    cells = cells_of(lattice, blobs)
    if cells.crowded[cells.members].mean() > 0.25:
        return None
    cells, share = upright(grey, cells)
    if share < 0.6:
        return None
    cutter = Cutter(grey, cells)
    patches = cutter.patches(np.ones_like(cells.members))
    outputs = model()(patches, cells.members.ravel()).reshape(*cells.members.shape, -1)
    patches = patches.reshape(*cells.members.shape, *patches.shape[1:])
    filled = outline(cells, patches, outputs)
    if not filled.any() or not _is_grid(filled[window := _bounds(filled)], cells.within(window)):
        return None

    alphabet = alphabet_of(outputs[filled])
    unsure = filled.copy()
    unsure[filled] = letter_chances(outputs[filled], alphabet)[1].max(axis=1) < 0.99
    if unsure.any():
        looks = [model()(cutter.patches(unsure, *look)) for look in _SECOND_LOOKS]
        outputs[unsure] = np.log(np.exp([outputs[unsure], *looks]).mean(axis=0) + 1e-12)
    letters, own = letter_chances(outputs[filled], alphabet)
    chances, clusters = np.zeros((*filled.shape, len(letters))), np.full(filled.shape, -1)
    clusters[filled] = clusters_of(patches[filled])
    chances[filled] = pooled(own, clusters[filled])
    is_foreign = bool(chance_of(outputs[filled], FOREIGN).mean() > 0.3)
    return PrintedGrid(cells.within(window), alphabet, letters, chances[window], clusters[window], is_foreign)


def _bounds(filled: Array) -> tuple[slice, slice]:
    rows, cols = np.nonzero(filled)
    return slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)


def _is_grid(filled: Array, cells: Cells) -> bool:
    """Text falls in columns too, by chance or in a typewriter's face, but it has ragged ends and spaces."""
    if min(filled.shape) < 3 or cells.crowded.mean() > 0.12 or cells.members[filled].mean() < 0.4:
        return False
    if filled.all():
        return True
    # A shape's outline runs on from row to row: few cells have a gap both above and below, or on both sides.
    padded = np.pad(filled, 1)
    jutting = (filled != padded[:-2, 1:-1]) & (filled != padded[2:, 1:-1])
    jutting |= (filled != padded[1:-1, :-2]) & (filled != padded[1:-1, 2:])
    return bool(filled.sum() >= 30 and jutting.sum() < 0.05 * filled.sum() + 2)
