"""Reads again the cells that a pen of another colour has crossed. In grey, its line may turn O into Q."""

import cv2
import numpy as np
from PIL import Image

from wordsolver.reading.vision.cells import Cutter
from wordsolver.reading.vision.grids import MIDDLE, PrintedGrid
from wordsolver.reading.vision.letters import Array, clarity, model
from wordsolver.reading.vision.naming import letter_chances

_TRUST = 0.85  # in the reading without the pen, which may hide a stroke. So a changed cell is a doubt


def read_past_pen(grid: PrintedGrid, image: Image.Image, shape: tuple[int, ...]) -> None:
    """Corrects `grid` in place. `shape` is that of the grey picture in which it was found."""
    planes = image.convert("RGB").resize((shape[1], shape[0]), Image.Resampling.BILINEAR).split()
    patches = np.stack([Cutter(np.asarray(each), grid.cells).patches(grid.filled) for each in planes], -1)
    if (patches == patches[..., :1]).all():  # it is all grey
        return
    printed, pen = _inks(patches)
    own, other = ((printed > 0.5) & ~pen)[:, MIDDLE].sum(axis=1), pen[:, MIDDLE].sum(axis=1)
    # A letter that is all of another colour is print too, as in a word that a game shows as found.
    if not (crossed := np.flatnonzero((other > 3) & (own > 0.5 * np.median(own)))).size:
        return
    outputs = model()(np.array([_without(pen[n], printed[n]) for n in crossed]))
    letters, chances = letter_chances(outputs, grid.alphabet)
    chances = chances @ (np.array(letters)[:, None] == np.array(grid.letters))
    cells = np.argwhere(grid.filled)[crossed]
    for (row, col), new, clear in zip(cells, chances, clarity(outputs), strict=True):
        old = grid.chances[row, col]
        if clear > 0.5 and new.argmax() != old.argmax() and new.max() > 0.5:
            grid.chances[row, col] = _TRUST * new + (1 - _TRUST) * old


def _inks(patches: Array) -> tuple[Array, Array]:
    """For each pixel: how much of the print's colour it has, up to about 1, and whether it has another."""
    inks = patches.astype(np.float32)
    inks -= np.median(inks[:, ::2, ::2], axis=(1, 2), keepdims=True)  # the paper
    middles = inks[:, MIDDLE]
    strong = np.linalg.norm(middles, axis=2).argsort(axis=1)[:, -10]
    colour = np.median(middles[np.arange(len(inks)), strong], axis=0)
    depth = np.linalg.norm(colour) + 1
    printed = inks @ colour / depth**2
    off = np.linalg.norm(inks - printed[..., None] * colour, axis=3) / depth
    return printed, off > np.maximum(0.15, 0.3 * printed)


def _without(pen: Array, printed: Array) -> Array:
    """A patch of the print alone. Strokes go on under the pen, but faintly, since that is a guess."""
    hidden = cv2.dilate(pen.view(np.uint8), np.ones((2, 2), np.uint8))
    ink = cv2.inpaint((20 + 200 * printed).clip(0, 255).astype(np.uint8), hidden, 1, cv2.INPAINT_NS)
    return np.asarray(255 - np.where(hidden, ink // 2 + 10, ink))
