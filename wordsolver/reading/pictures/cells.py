"""From a lattice to a grid: which way is up, which cells hold letters, and a patch for each."""

from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.pictures.alphabets import BLANK, SHAPES, TURNED
from wordsolver.reading.pictures.ink import Blobs, resized
from wordsolver.reading.pictures.lattice import Lattice, in_steps
from wordsolver.reading.pictures.letters import LETTER_HEIGHT, SIDE, Array, model

_SAMPLE = 32  # cells that are read to tell which way is up


class Cells(NamedTuple):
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

    def turned(self) -> "Cells":
        """A quarter turn anticlockwise."""
        arrays = (self.centres, self.offsets, -self.across, self.down, self.extents[..., ::-1], self.crowded)
        return Cells(*map(np.rot90, arrays))

    def within(self, window: tuple[slice, slice]) -> "Cells":
        return Cells(*(each[window] for each in self))


def cells_of(lattice: Lattice, blobs: Blobs) -> Cells:
    """The lattice's cells, and a ring around them, in case a whole edge of letters was missed."""
    rows, cols = np.mgrid[-1 : lattice.shape[0] + 1, -1 : lattice.shape[1] + 1]
    centres, (down, across) = lattice.place(rows, cols), lattice.steps(rows, cols)
    offsets, extents = np.zeros_like(centres), np.zeros((*rows.shape, 2))
    for (row, col), n in lattice.members.items():
        cell = row + 1, col + 1
        spread = np.array(in_steps(blobs.pixels(n) - centres[cell], down[cell], across[cell]))
        low, high = spread.min(axis=1), spread.max(axis=1)
        extents[cell] = high - low + 1 / abs(down[cell])
        offsets[cell] = (low + high) / 2 @ [down[cell], across[cell]]
    # A table's rows and columns may be unevenly spaced.
    members = extents[..., 0] > 0
    for axis in (0, 1):
        shift = offsets.sum(axis, keepdims=True) / (members.sum(axis, keepdims=True) + 1)
        centres, offsets = centres + shift, (offsets - shift) * members

    size = np.median(blobs.sizes[list(lattice.members.values())])
    strays = (blobs.sizes > 0.5 * size) & (blobs.sizes < 1.6 * size)
    strays[list(lattice.members.values())] = False
    points = blobs.centres[strays] @ np.array([1, 1j])
    crowded = np.zeros_like(members)
    for row in range(len(rows)):
        off = np.abs(in_steps(points - centres[row, :, None], down[row, :, None], across[row, :, None]))
        crowded[row] = ((off[0] < 0.45) & (off[1] > 0.3) & (off[1] < 0.6)).any(axis=1)
    return Cells(centres, offsets, down, across, extents, crowded)


class Cutter:
    """Cuts upright patches out of a picture, with the letters at the size that the model knows."""

    def __init__(self, grey: Array, cells: Cells) -> None:
        self._cells = cells
        self._pixel = cells.letter_height / LETTER_HEIGHT  # of a patch, in the picture's
        self._scale = min(1, 1.2 / self._pixel)
        self._grey = resized(grey, self._scale) if self._scale < 1 else grey

    def patches(self, wanted: Array, zoom: float = 1, centring: float = 1) -> Array:
        """Of the cells that `wanted` marks. With a `centring` of 1 each is about its blob, with 0 its cell."""
        cells = self._cells
        centres = (cells.centres + centring * cells.offsets)[wanted][:, None]
        down, across = (each[wanted][:, None] / np.median(abs(each)) for each in (cells.down, cells.across))
        ys, xs = (np.mgrid[:SIDE, :SIDE].reshape(2, -1) - (SIDE - 1) / 2) * self._pixel / zoom
        places = ((centres + ys * down + xs * across + 0.5 + 0.5j) * self._scale).astype(np.complex64)
        cut = cv2.remap(
            self._grey, places.real - 0.5, places.imag - 0.5, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE
        )
        return cut.reshape(-1, SIDE, SIDE)


def chance_of(outputs: Array, *shapes: str) -> Array:
    return np.asarray(np.exp(outputs[..., [SHAPES.index(shape) for shape in shapes]]).sum(axis=-1))


def upright(grey: Array, cells: Cells) -> tuple[Cells, float]:
    """The quarter turn at which most cells are letters, and what share of them are."""
    trials = []
    for turns in range(4):
        sample = np.zeros(cells.members.shape, bool)
        places = np.flatnonzero(cells.members)
        sample.flat[places[np.linspace(0, len(places) - 1, _SAMPLE).astype(int)]] = True
        outputs = model()(Cutter(grey, cells).patches(sample))
        share = 1 - float(chance_of(outputs, BLANK, TURNED).mean())
        trials.append((share - 0.05 * bool(turns), share, cells))
        if share > 0.93 or chance_of(outputs, BLANK).mean() > 0.6:
            break
        cells = cells.turned()
    _, share, cells = max(trials, key=lambda trial: trial[0])
    return cells, share


def outline(cells: Cells, patches: Array, outputs: Array) -> Array:
    """Which cells are the grid's. `patches` and the model's `outputs` are by row and column.

    A title, a list or the facing page may fall in line with the lattice, and a letter under a pen's mark may
    not. So a grid that is nearly a rectangle is taken to be one.
    """
    middle = slice(SIDE // 4, -SIDE // 4)
    contrast = patches[..., middle, middle].std(axis=(-2, -1))
    inked = (chance_of(outputs, BLANK) < 0.7) & (contrast > 0.25 * np.median(contrast[cells.members]))
    plain = np.exp(outputs[..., SHAPES.index(TURNED) + 1 : len(SHAPES)].max(axis=-1)) > 0.5
    letters = _largest_piece(inked & (cells.members | plain) & ~cells.crowded)
    window = _full_rectangle(letters * np.where(cells.members, 1, 0.75))
    core = np.zeros_like(letters)
    core[window] = True
    if (letters & ~core).sum() < 0.12 * core.sum() and inked[window].mean() > 0.95:
        gaps = (core & ~letters).astype(np.uint8)
        return np.asarray(
            core
            & ~_opened(gaps)
            & (inked | _among(letters, 2) & (contrast > 0.5 * np.median(contrast[core])))
        )
    return np.asarray(letters & _among(letters, 1) | inked & _among(letters, 3))


def _opened(marks: Array) -> Array:
    """The marks that are part of a block of 3×3, such as a drawing in the grid."""
    return np.asarray(cv2.morphologyEx(marks, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8), borderValue=0) > 0)


def _among(marks: Array, least: int) -> Array:
    """Where at least so many of the four neighbours are marked."""
    padded = np.pad(marks, 1).astype(int)
    return np.asarray(padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] >= least)


def _largest_piece(marks: Array) -> Array:
    count, labels = cv2.connectedComponents(marks.astype(np.uint8), connectivity=8)
    return np.asarray(labels == 1 + np.bincount(labels.flat)[1:].argmax()) if count > 1 else marks


def _full_rectangle(weights: Array) -> tuple[slice, slice]:
    """What is left when thin edges are taken off, the thinnest first."""
    bounds = [0, len(weights), 0, weights.shape[1]]
    while (inner := weights[bounds[0] : bounds[1], bounds[2] : bounds[3]]).size:
        edges = [inner[0].mean(), inner[-1].mean(), inner[:, 0].mean(), inner[:, -1].mean()]
        if min(edges) > 0.55:
            break
        thinnest = int(np.argmin(edges))
        bounds[thinnest] += -1 if thinnest % 2 else 1
    return slice(*bounds[:2]), slice(*bounds[2:])
