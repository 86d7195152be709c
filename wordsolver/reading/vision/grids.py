"""Finds and reads the printed grid on a picture."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.vision import ink
from wordsolver.reading.vision.alphabets import FOREIGN, Alphabet
from wordsolver.reading.vision.cells import CellLayout, Cutter, cells_of, upright
from wordsolver.reading.vision.damage import signs_of_damage
from wordsolver.reading.vision.lattice import PointLattice, find_lattices
from wordsolver.reading.vision.letters import LETTER_HEIGHT, SIDE, Array, chance_of, clarity, model
from wordsolver.reading.vision.naming import alphabet_of, by_looks, clusters_of, letter_chances, unlikeness
from wordsolver.reading.vision.outline import bounds, is_grid, labels, outline
from wordsolver.reading.vision.rows import typed_rows

_SURE = 0.9  # a cell that is less so is a doubt
_SECOND_LOOKS = ((1, 0), (0.88, 0.5), (1.12, 1))  # the zoom and the centring of each
_RADII = np.hypot(*np.indices((SIDE, SIDE)) - (SIDE - 1) / 2) / LETTER_HEIGHT
MIDDLE = _RADII < 0.65  # the part of a patch where its letter is
_AROUND = (_RADII > 0.6) & (_RADII < 0.74)
_LATTICES = 4  # that are tried for each way of finding ink
_MAX_CELLS = 7_000  # every two are compared
_LEAST_SIZE = 9  # pixels; a lattice of smaller things is a cloth's weave or a screen's dots
_LEAST_SECOND = 25  # cells, of another grid on the same picture
_LARGE = 50  # cells; a smaller grid may be dark letters among the light ones of the real grid
# For ordinary print, then for letters that run together, then for faint ones: the `share`, `reach` (in sides
# of the picture) and `faintest` of `ink_of`, and whether to clear rules.
_THRESHOLDS = ((0.45, 1 / 25, 0.2, False), (0.65, 1 / 12, 0.2, True), (0.3, 1 / 50, 0, True))


class PrintedGrid(NamedTuple):
    """`chances[row, col]` are those of `letters`, and are all 0 in a hole."""

    cells: CellLayout
    alphabet: Alphabet
    letters: Sequence[str]
    chances: Array
    clusters: Array  # by row and column; cells that look the same share a number
    is_foreign: bool  # whether the script is one that the model lacks
    damage: str = ""  # a sign that it was not read whole, as in "the grid seems to go on below row 10"

    @property
    def filled(self) -> Array:
        return np.asarray(self.chances.any(axis=2))

    @property
    def sure(self) -> Array:
        return np.asarray(self.chances.max(axis=2) >= _SURE)

    @property
    def is_legible(self) -> bool:
        return not self.is_foreign and bool(self.sure.sum() > 0.6 * self.filled.sum())

    @property
    def worth(self) -> float:
        """Of two readings of a picture, the better has more."""
        if self.is_foreign:
            return 0.8 * float(self.filled.sum())
        return float(self.sure.sum() - 0.5 * (self.filled & ~self.sure).sum())

    def readings(self, row: int, col: int) -> list[str]:
        """The likeliest letter, and others if it is in doubt. Empty for a hole."""
        chances = self.chances[row, col]
        first, second, *rest = np.argsort(-chances)[:4]
        others = [] if chances[first] >= _SURE else [second, *(n for n in rest if chances[n] > 0.02)]
        return [self.letters[n] for n in (first, *others)] if chances.any() else []


def find_grids(grey: Array, hurry: bool = False) -> list[PrintedGrid]:
    """The grids on a picture, the best first. Ways of finding ink are tried until one gives a clear grid."""
    best: list[PrintedGrid] = []
    for tried, (dark_on_light, blobs) in enumerate(islice(_inks(grey), 2 if hurry else None)):
        found: list[PrintedGrid] = []
        for lattice in _lattices(blobs):
            is_rival = len(lattice.members) > 0.6 * max((each.worth for each in best + found), default=0)
            places = lattice.place(*lattice.cells.T)
            is_elsewhere = not any(_overlap(grid.cells.centres, places) for grid in best + found)
            is_second = is_elsewhere and len(places) >= max(_LEAST_SECOND, 0.9 * np.prod(lattice.shape))
            is_new = (is_rival or is_second) and not any(_holds(grid, places) for grid in found)
            if is_new and (grid := _read(dark_on_light, lattice, blobs)):
                found.append(grid)
        found.sort(key=lambda grid: -grid.worth)
        if found and (not best or found[0].worth > best[0].worth):
            best = found
        if best and _is_clear(best[0]) and (tried or best[0].filled.size >= _LARGE):
            break
    return best[:1] + [grid for grid in best[1:] if not _overlap(best[0].cells.centres, grid.cells.centres)]


def _is_clear(grid: PrintedGrid) -> bool:
    read = grid.cells.members & (grid.sure | grid.is_foreign)
    return bool(read.sum() > 0.85 * grid.filled.sum() and not 0.85 < grid.filled.mean() < 1)


def _holds(grid: PrintedGrid, places: Array) -> bool:
    """Whether a lattice with these places can add nothing to a grid that has been read."""
    is_smaller = _is_clear(grid) and len(places) <= grid.filled.sum()
    return is_smaller and _overlap(grid.cells.centres, places)


def _overlap(centres: Array, others: Array) -> bool:
    step = abs(centres[0, 0] - centres[1, 1])
    return bool(abs(centres - others.mean()).min() < step)


def _inks(grey: Array) -> Iterator[tuple[Array, ink.Blobs]]:
    """The picture with its letters dark, if the guess is right, and the blobs that it then has."""
    side = max(grey.shape)
    smooth = ink.smoothed(grey)
    for share, reach, faintest, is_ruled in _THRESHOLDS:
        for inverted in (False, True):
            marks = ink.ink_of(~smooth if inverted else smooth, reach * side, share, faintest)
            marks = ink.without_rules(marks, side / 10) if is_ruled else marks
            yield ~grey if inverted else grey, ink.blobs_of(marks)


def _lattices(blobs: ink.Blobs) -> Iterator[PointLattice]:
    for lattice in find_lattices(blobs.centres, blobs.sizes)[:_LATTICES]:
        rows, cols = lattice.shape
        size = np.median(blobs.sizes[list(lattice.members.values())])
        is_compact = rows * cols <= min(_MAX_CELLS, 5 * len(lattice.members))
        if is_compact and size >= _LEAST_SIZE and lattice.scatter < 0.15:
            yield lattice
    yield from typed_rows(blobs)


def _read(grey: Array, lattice: PointLattice, blobs: ink.Blobs) -> PrintedGrid | None:
    cells = cells_of(lattice, blobs)
    if cells.crowded[cells.members].mean() > 0.4:
        return None
    cells, clear = upright(grey, cells)
    if clear < 0.5:
        return None
    cutter = Cutter(grey, cells)
    patches, outputs, is_inverse = _first_look(cutter, cells.members)
    filled = outline(cells, patches, outputs)
    if not filled.any():
        return None
    alphabet = alphabet_of(outputs[filled])
    margins = labels(filled, outputs, alphabet)
    filled &= ~margins
    window = bounds(filled)
    if not is_grid(filled[window], cells.within(window)):
        return None

    unsure = filled.copy()
    unsure[filled] = letter_chances(outputs[filled], alphabet)[1].max(axis=1) < 0.99
    if (unsure := unsure & ~is_inverse & (chance_of(outputs, FOREIGN) < 0.5)).any():
        looks = [model()(cutter.patches(unsure, *look)) for look in _SECOND_LOOKS]
        outputs[unsure] = np.log(np.exp([outputs[unsure], *looks]).mean(axis=0) + 1e-12)
    letters, own = letter_chances(outputs[filled], alphabet)
    chances, clusters = np.zeros((*filled.shape, len(letters))), np.full(filled.shape, -1)
    apart = unlikeness(patches[filled])
    clusters[filled] = clusters_of(apart)
    chances[filled] = by_looks(own, apart, clusters[filled])
    is_foreign = bool(chance_of(outputs[filled], FOREIGN).mean() > 0.3)
    to_labels = abs(blobs.centres @ np.array([1, 1j]) - cells.centres[margins][:, None])
    unread = blobs.only((to_labels > cells.letter_height).all(axis=0))
    damage = next(signs_of_damage(cells.within(window), filled[window], unread), "")
    return PrintedGrid(
        cells.within(window), alphabet, letters, chances[window], clusters[window], is_foreign, damage
    )


def _first_look(cutter: Cutter, members: Array) -> tuple[Array, Array, Array]:
    """By row and column: the patches, the model's outputs, and which cells are light on dark."""
    patches = cutter.patches(np.ones_like(members))
    outputs = model()(patches, members.ravel())
    is_inverse = np.zeros(members.size, bool)
    # A word that has been found on a screen may be light on dark, among dark on light. Such a cell is dark
    # all round its letter.
    middles = patches[:, MIDDLE].astype(float)
    low, high = np.percentile(middles, [4, 96], axis=1)
    is_dark = np.percentile(patches[:, _AROUND], 70, axis=1) - low < 0.3 * (high - low)
    is_inked = middles.std(axis=1) > 0.3 * np.median(middles.std(axis=1)[members.ravel()])
    if len(odd := np.flatnonzero(is_inked & (is_dark | (clarity(outputs) < 0.5)))):
        inverses = np.array([_alone(~patches[n]) if is_dark[n] else ~patches[n] for n in odd])
        others = model()(inverses)
        is_light = clarity(others) > np.where(is_dark[odd], 0.6, 0.93)
        patches[odd[is_light]], outputs[odd[is_light]] = inverses[is_light], others[is_light]
        is_inverse[odd] = is_light & is_dark[odd]
    return (
        patches.reshape(*members.shape, SIDE, SIDE),
        outputs.reshape(*members.shape, -1),
        is_inverse.reshape(members.shape),
    )


def _alone(patch: Array) -> Array:
    """Without the dark parts that reach the patch's edge, which lie outside the letter's own tile."""
    dark, paper = np.percentile(patch[MIDDLE], [4, 70])
    _, pieces = cv2.connectedComponents((patch < (dark + paper) / 2).view(np.uint8), connectivity=4)
    edge = np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])
    outside = np.isin(pieces, edge[edge > 0]).view(np.uint8)
    return np.where(cv2.dilate(outside, np.ones((3, 3), np.uint8)), np.uint8(paper), patch)
