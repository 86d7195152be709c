"""The letter model: a small convolutional network, run on NumPy. tools/letters/ trains it."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wordsolver.reading.vision.alphabets import CAPITALS, FOREIGN, MARKS, PAIRS, SHAPES, parts

Array: TypeAlias = NDArray[Any]

SIDE = 32  # of a patch, the square of pixels that the model sees
LETTER_HEIGHT = 18  # of a capital in a patch
STRIDES = (2, 1, 2, 1, 2)  # of the convolutions, which two dense layers follow
WEIGHTS = Path(__file__).with_name("letters.npz")
TILE_LETTERS = (*CAPITALS.plain, *PAIRS)
_ALL = slice(None)
_BATCH = 64  # small enough to stay in the processor's cache


def standardised(patches: Array, typical: Array | slice = _ALL) -> Array:
    """Grey patches with a mean of 0 and a spread of 1, and ink above 0.

    A patch with far less contrast than the `typical` ones stays faint, so that paper stays paper.
    """
    ink = patches.mean(axis=(1, 2), keepdims=True, dtype=np.float32) - patches.astype(np.float32)
    spread = ink.std(axis=(1, 2), keepdims=True)
    return np.asarray(ink / np.maximum(spread, 0.4 * np.median(spread[typical]) + 1e-3), np.float32)


class Model:
    """Says how likely each shape and each mark is, for patches of dark ink on a light ground."""

    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._layers = [
                (stored[f"weights{n}"].astype(np.float32), stored[f"bias{n}"].astype(np.float32))
                for n in range(len(STRIDES) + 2)
            ]

    def __call__(self, patches: Array, typical: Array | slice = _ALL) -> Array:
        """A row for each patch: the logarithms of the chances of `SHAPES`, then those of `MARKS`."""
        ink = standardised(patches, typical)[..., None]
        scores = np.concatenate([self._scores(ink[at : at + _BATCH]) for at in range(0, len(ink), _BATCH)])
        heads = np.split(scores, [len(SHAPES)], axis=1)
        return np.hstack([head - np.logaddexp.reduce(head, axis=1, keepdims=True) for head in heads])

    def _scores(self, values: Array) -> Array:
        *convolutions, hidden, last = self._layers
        for (weights, bias), stride in zip(convolutions, STRIDES, strict=True):
            size = len(weights)
            padded = np.pad(values, [(0, 0), (size // 2,) * 2, (size // 2,) * 2, (0, 0)])
            windows = sliding_window_view(padded, (size, size), axis=(1, 2))[:, ::stride, ::stride]
            values = np.maximum(np.tensordot(windows.transpose(0, 1, 2, 4, 5, 3), weights, 3) + bias, 0)
        values = np.maximum(values.reshape(len(values), -1) @ hidden[0] + hidden[1], 0)
        return np.asarray(values @ last[0] + last[1])


@cache
def model() -> Model:
    """The model that ships in the package."""
    return Model(WEIGHTS)


def log_chances(outputs: Array, letters: Sequence[str]) -> Array:
    """From the model's outputs, a column for each of `letters`, which may name BLANK, TURNED and FOREIGN."""
    shapes, marks = zip(*map(parts, letters), strict=True)
    of_shape = outputs[:, [SHAPES.index(shape) for shape in shapes]]
    return np.asarray(of_shape + outputs[:, [len(SHAPES) + MARKS.index(mark) for mark in marks]])


def chance_of(outputs: Array, *shapes: str) -> Array:
    """That each patch is any of `shapes`."""
    return np.asarray(np.exp(outputs[..., [SHAPES.index(shape) for shape in shapes]]).sum(axis=-1))


def clarity(outputs: Array) -> Array:
    """The chance of each patch's likeliest upright letter, of whatever script."""
    return np.asarray(np.exp(outputs[..., SHAPES.index(FOREIGN) : len(SHAPES)].max(axis=-1)))


def patch_of(glyph: Array, capital: float | None = None) -> Array:
    """A patch from a grey cut-out of any size: one letter or pair, dark on light, cropped to its ink.

    `capital` is the height of a capital in its text. If that is not known, the glyph is taken to be one.
    """
    height, width = glyph.shape
    side = round(SIDE * max((capital or height) / (LETTER_HEIGHT + 1), max(height, width) / (SIDE - 5)))
    top, left = (side - height) // 2, (side - width) // 2
    square = np.full((side, side), np.percentile(glyph, 95), np.float32)
    square[top : top + height, left : left + width] = glyph
    how = cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR
    return cv2.resize(square, (SIDE, SIDE), interpolation=how)


def classify(patches: Sequence[Array] | Array, letters: Sequence[str] = TILE_LETTERS) -> Array:
    """The chance that each patch is each of `letters`, upright. The rest of 1 is for anything else."""
    if not len(patches):
        return np.zeros((0, len(letters)), np.float32)
    return np.asarray(np.exp(log_chances(model()(np.asarray(patches)), letters)))
