"""Takes out the line that strikes a word through, so that its letters stand apart again."""

import cv2
import numpy as np

from wordsolver.reading.vision import ink
from wordsolver.reading.vision.letters import Array

_SLANTS = (0, -0.4, 0.4)  # of the strokes that are joined up again across the line


def erase_strikes(grey: Array, marks: Array, blobs: ink.Blobs) -> None:
    """Takes the line out of each blob that is a struck word, both in the picture and in its ink."""
    for n in np.flatnonzero(blobs.boxes[:, 2] > 1.5 * blobs.boxes[:, 3]).tolist():
        if (rows := _strike(word := blobs.mask(n))) is None:
            continue
        left, top, width, height = blobs.boxes[n]
        band = (rows + top).clip(0, len(grey) - 1), np.arange(left, left + width)
        grey[band] = ~_bridged(~grey[band])
        # The ink is cleared only between letters, so that an S does not fall in two.
        word[rows[1:-1].clip(0, height - 1), np.arange(width)] = False
        marks[band] &= word.any(axis=0)


def _strike(word: Array) -> Array | None:
    """For each column of a blob, the rows of a thin line along its middle, and two more on either side."""
    height, width = word.shape
    run = np.ones((1, min(height, width // 2) * 5 // 4 | 1), np.uint8)
    line = cv2.morphologyEx(word.view(np.uint8), cv2.MORPH_OPEN, run, borderValue=[0])
    line[: height // 5] = line[height - height // 6 :] = 0  # where the tops and feet of letters run together
    thickness = line.sum(axis=0)
    if np.mean(thickness > 0) < 0.7 or (usual := int(np.median(thickness))) > 0.35 * height:
        return None
    cols = np.flatnonzero((thickness > 0) & (thickness <= usual))
    middles = np.arange(height) @ line[:, cols] / thickness[cols]
    course = np.polyval(np.polyfit(cols, middles, 2 if len(cols) > height else 0), np.arange(width))
    return np.asarray((course - (usual - 1) / 2).round().astype(int) + np.arange(-2, usual + 2)[:, None])


def _bridged(band: Array) -> Array:
    """A band of ink in which only the strokes that go from its first row to its last are left."""
    rows, cols = np.indices(band.shape)

    def along(row: int, slant: float) -> Array:
        return np.asarray(band[row, (cols + slant * (row - rows)).round().astype(int).clip(0, cols.max())])

    strokes = [np.minimum(along(0, slant), along(len(band) - 1, slant)) for slant in _SLANTS]
    return np.asarray(np.vstack([band[:1], np.minimum(np.max(strokes, axis=0), band)[1:-1], band[-1:]]))
