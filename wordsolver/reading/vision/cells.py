"""From a lattice to cells: which way is up, and a patch for each cell."""

from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.vision.alphabets import BLANK, TURNED
from wordsolver.reading.vision.ink import Blobs, resized
from wordsolver.reading.vision.lattice import PointLattice, in_steps
from wordsolver.reading.vision.letters import LETTER_HEIGHT, SIDE, Array, chance_of, clarity, model

_SAMPLE = 32  # cells that are read to tell which way is up


class CellLayout(NamedTuple):
    """Arrays of rows by columns. Places and steps are complex numbers, in the picture's pixels."""

    centres: Array
    offsets: Array  # from the centre to the middle of the cell's blob
    down: Array
    across: Array
    extents: Array  # the blob's height and width, in cells, as a third axis. 0 where the lattice has none
    crowded: Array  # whether ink of a letter's size lies off the centre, as it does in a word

    @property
    def members(self) -> Array:
        return np.asarray(self.extents[..., 0] > 0)

    @property
    def letter_height(self) -> float:
        """In pixels: of a capital, or of a tall small letter."""
        return float(np.percentile(self.extents[self.members, 0], 75) * np.median(abs(self.down)))

    @property
    def is_spaced(self) -> bool:
        """Whether its letters stand further apart than those of a typewriter's words."""
        return bool(np.median(self.extents[self.members, 1]) < 0.68)

    def turned(self) -> "CellLayout":
        """A quarter turn anticlockwise."""
        arrays = (self.centres, self.offsets, -self.across, self.down, self.extents[..., ::-1], self.crowded)
        return CellLayout(*map(np.rot90, arrays))

    def within(self, window: tuple[slice, slice]) -> "CellLayout":
        return CellLayout(*(each[window] for each in self))


def cells_of(lattice: PointLattice, blobs: Blobs) -> CellLayout:
    """The lattice's cells, and a ring around them, in case a whole edge of letters was missed."""
    rows, cols = np.mgrid[-1 : lattice.shape[0] + 1, -1 : lattice.shape[1] + 1]
    centres, (down, across) = lattice.place(rows, cols), lattice.steps(rows, cols)
    offsets, extents = np.zeros_like(centres), np.zeros((*rows.shape, 2))
    crowded = np.zeros(rows.shape, bool)

    letters = list(lattice.members.values())
    size, weights = np.median(blobs.sizes[letters]), blobs.areas / blobs.sizes
    is_stray = (blobs.sizes > 0.5 * size) & (blobs.sizes < 1.6 * size)
    is_stray &= weights > 0.3 * np.median(weights[letters])  # or it is a piece of a hairline rule
    is_stray[letters] = False
    strays = np.flatnonzero(is_stray)
    points = blobs.centres[strays] @ np.array([1, 1j])
    for row, middles in enumerate(centres):
        ys, xs = np.abs(in_steps(points - middles[:, None], down[row, :, None], across[row, :, None]))
        for col, near in enumerate((ys < 0.45) & (xs < 0.6)):
            cell = row, col
            member = lattice.members.get((row - 1, col - 1))
            pieces = [*([] if member is None else [member]), *strays[near]]
            if not pieces:
                continue
            # Pieces that together are no larger than a letter are one whose thin strokes have faded.
            frame = centres[cell], down[cell], across[cell]
            middle, extent = _span([blobs.pixels(n) for n in pieces], *frame)
            is_whole = extent[1] * abs(across[cell]) < 1.45 * size and (extent < 1).all()
            crowded[cell] = (xs[col, near] > 0.3).any() and not (is_whole and abs(middle) < 0.3 * size)
            if member is not None:
                offsets[cell], extents[cell] = (
                    (middle, extent) if is_whole else _span([blobs.pixels(member)], *frame)
                )

    # A table's rows and columns may be unevenly spaced.
    members = extents[..., 0] > 0
    for axis in (0, 1):
        shift = offsets.sum(axis, keepdims=True) / (members.sum(axis, keepdims=True) + 1)
        centres, offsets = centres + shift, (offsets - shift) * members
    return CellLayout(centres, offsets, down, across, extents, crowded)


def _span(pieces: list[Array], centre: complex, down: complex, across: complex) -> tuple[complex, Array]:
    """The offset and the extent of the box around some pixels."""
    spread = np.array(in_steps(np.concatenate(pieces) - centre, down, across))
    low, high = spread.min(axis=1), spread.max(axis=1)
    return (low + high) / 2 @ [down, across], high - low + 1 / abs(down)


class Cutter:
    """Cuts upright patches out of a picture, with the letters at the size that the model knows."""

    def __init__(self, grey: Array, cells: CellLayout) -> None:
        self._cells = cells
        self._pixel = cells.letter_height / LETTER_HEIGHT  # of a patch, in the picture's
        self._scale = min(1, 1.2 / self._pixel)
        self._grey = resized(grey, self._scale) if self._scale < 1 else grey

    def patches(self, wanted: Array, zoom: float = 1, centring: float = 1) -> Array:
        """Of the `wanted` cells. A `centring` of 1 puts the blob in the middle, and 0 the cell's centre."""
        cells = self._cells
        far = (
            abs(cells.offsets) > 0.3 * LETTER_HEIGHT * self._pixel
        )  # the cell's centre would miss the letter
        centres = (cells.centres + np.where(far, 1, centring) * cells.offsets)[wanted][:, None]
        down, across = (each[wanted][:, None] / np.median(abs(each)) for each in (cells.down, cells.across))
        ys, xs = (np.mgrid[:SIDE, :SIDE].reshape(2, -1) - (SIDE - 1) / 2) * self._pixel / zoom
        places = ((centres + ys * down + xs * across + 0.5 + 0.5j) * self._scale).astype(np.complex64)
        cut = cv2.remap(
            self._grey, places.real - 0.5, places.imag - 0.5, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return cut.reshape(-1, SIDE, SIDE)


def upright(grey: Array, cells: CellLayout) -> tuple[CellLayout, float]:
    """The quarter turn at which most cells are letters, and how clear they then are, from 0 to 1."""
    trials = []
    for turns in range(4):
        sample = np.zeros(cells.members.shape, bool)
        places = np.flatnonzero(cells.members)
        sample.flat[places[np.linspace(0, len(places) - 1, _SAMPLE).astype(int)]] = True
        outputs = model()(Cutter(grey, cells).patches(sample))
        share = 1 - float(chance_of(outputs, BLANK, TURNED).mean())
        trials.append((share - 0.05 * bool(turns), float(clarity(outputs).mean()), cells))
        if share > 0.93 or chance_of(outputs, BLANK).mean() > 0.6:
            break
        cells = cells.turned()
    _, clear, cells = max(trials, key=lambda trial: trial[0])
    return cells, clear
