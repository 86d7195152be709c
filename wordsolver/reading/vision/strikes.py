"""Takes out the line that strikes a word through, so that its letters stand apart again."""

import cv2
import numpy as np
from PIL import Image

from wordsolver.reading.vision import ink
from wordsolver.reading.vision.letters import Array

_SLANTS = (0, -0.4, 0.4)  # of the strokes that are joined up again across the line
_VIVID = 50  # grey levels by which a coloured line's brightest channel is lighter than its grey, at least


def with_strikes_lit(grey: Array, image: Image.Image) -> Array:
    """The picture with each thin coloured line on a dark ground as light as its brightest channel.

    In plain grey, a red strike is as dark as the ground, and cuts light letters in two.
    """
    rgb = np.asarray(image.convert("RGB").reduce(max(1, image.height // len(grey))))
    red, green, blue = cv2.split(rgb)
    lightest = cv2.max(cv2.max(red, green), blue)
    lost = cv2.subtract(lightest, cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY))
    reach = max(len(lost) // 100, 7) | 1
    down, along = np.ones((reach, 1), np.uint8), np.ones((1, 2 * reach + 1), np.uint8)
    lines = cv2.morphologyEx(cv2.morphologyEx(lost, cv2.MORPH_TOPHAT, down), cv2.MORPH_OPEN, along)
    if lines.max() < _VIVID:
        return grey
    # A strip of coloured ground between two light things is thin too, but is not lighter than they are.
    ridges = cv2.dilate(cv2.min(lines, cv2.morphologyEx(lightest, cv2.MORPH_TOPHAT, down)), along)
    is_line = cv2.dilate((cv2.min(lines, ridges) >= _VIVID).view(np.uint8), np.ones((3, 3), np.uint8))
    gain = cv2.resize(lost * is_line, grey.shape[::-1], interpolation=cv2.INTER_LINEAR)
    ground = cv2.resize(cv2.medianBlur(ink.resized(grey, 1 / 8), 15), grey.shape[::-1])
    return np.where(ground < 110, cv2.add(grey, gain), grey)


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
