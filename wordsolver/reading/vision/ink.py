"""Tells ink from paper, under any light, and parts it into blobs."""

from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.vision.letters import Array

_LEAST_SIZE = 6
_BLOBS = 8_000  # past which only the largest are kept


class Blobs(NamedTuple):
    """The connected pieces of ink. Piece n is where `labels` is `numbers[n]`."""

    labels: Array
    numbers: Array
    boxes: Array  # left, top, width, height
    areas: Array

    @property
    def centres(self) -> Array:
        return np.asarray(self.boxes[:, :2] + (self.boxes[:, 2:] - 1) / 2)

    @property
    def sizes(self) -> Array:
        return np.asarray(self.boxes[:, 2:].max(axis=1))

    def pixels(self, n: int) -> Array:
        """As complex numbers."""
        ys, xs = np.nonzero(self.mask(n))
        return np.asarray(xs + self.boxes[n, 0] + 1j * (ys + self.boxes[n, 1]))

    def window(self, n: int) -> tuple[slice, slice]:
        left, top, width, height = self.boxes[n]
        return slice(top, top + height), slice(left, left + width)

    def mask(self, n: int) -> Array:
        """Within its window."""
        return np.asarray(self.labels[self.window(n)] == self.numbers[n])

    def only(self, wanted: Array) -> "Blobs":
        return Blobs(self.labels, self.numbers[wanted], self.boxes[wanted], self.areas[wanted])


def resized(grey: Array, scale: float) -> Array:
    size = (max(1, round(grey.shape[1] * scale)), max(1, round(grey.shape[0] * scale)))
    return cv2.resize(grey, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)


def grain(grey: Array) -> float:
    """The spread of the noise, in grey levels."""
    lines = grey[::8].astype(np.int16)
    return float(np.median(abs(lines[:, 3:] - lines[:, :-3]))) if grey.shape[1] > 3 else 0.0


def smoothed(grey: Array) -> Array:
    """Blurred as much as its grain calls for."""
    return cv2.GaussianBlur(grey, (0, 0), float(np.clip(grain(grey) / 8, 0.5, 2.2)))


def ink_of(grey: Array, reach: float, share: float = 0.45, faintest: float = 0.12) -> Array:
    """1 where `grey` is darker than the paper by `share` of what the darkest ink within `reach` is.

    What is under `faintest` of the picture's dark ink is left out: it is a table's grain, or the next page.
    """
    height, width = grey.shape
    small = resized(grey, 1 / 4)
    window = np.ones((max(3, round(reach / 4)) | 1,) * 2, np.uint8)
    paper = cv2.blur(cv2.morphologyEx(small, cv2.MORPH_CLOSE, window), (3, 3))
    depth = cv2.subtract(cv2.resize(paper, (width, height)), grey)
    deepest = cv2.resize(cv2.dilate(depth, np.ones((4, 4), np.uint8)), small.shape[::-1], interpolation=0)
    deepest = cv2.blur(cv2.dilate(deepest, window[::2, ::2]), (3, 3))
    darkest = float(np.percentile(deepest[::4, ::4], 97))
    least = (
        np.maximum(deepest * share, max(10 + 3 * grain(grey), faintest * darkest))
        .clip(max=255)
        .astype(np.uint8)
    )
    return np.asarray(depth > cv2.resize(least, (width, height))).view(np.uint8)


def figures_among(blobs: Blobs, grey: Array, ink: Array) -> Array:
    """Which blobs are things on a ground. The others are of two kinds, and both are found around text.

    One is the outline of a chip, which has other blobs inside it. The other is a narrow part of a dark
    ground, such as the gap between two chips or two light letters, which runs on into more of that ground.
    """
    labels, count = blobs.labels.ravel(), blobs.labels.max() + 1
    inked = np.flatnonzero(ink)
    shades = np.bincount(labels[inked], grey.flat[inked], count) / np.bincount(
        labels[inked], None, count
    ).clip(1)
    square = np.ones((3, 3), np.uint8)
    rim = np.flatnonzero(cv2.dilate(ink, square) > ink)
    owners = cv2.dilate(blobs.labels.astype(np.float32), square).flat[rim].astype(int)
    leaks = np.bincount(owners, grey.flat[rim] <= shades[owners], count)
    is_figure = (leaks <= 0.04 * np.bincount(owners, None, count))[blobs.numbers]

    left, top, width, height = blobs.boxes.T
    for n in np.flatnonzero(is_figure & (height >= 2 * _LEAST_SIZE) & (width > height)):
        inside = (left > left[n]) & (left + width < left[n] + width[n]) & (height > height[n] / 5)
        inside &= (top > top[n] + 1) & (top + height < top[n] + height[n] - 1)
        is_figure[n] = width[inside].sum() < width[n] / 4
    return np.asarray(is_figure)


def without_rules(ink: Array, length: float) -> Array:
    """Clears level and upright lines of this length, to which letters may be stuck."""
    span = round(length) | 1
    rules = np.zeros_like(ink)
    for line in ((span, 1), (1, span)):  # running sums, whose cost does not grow with the length
        middles = (
            cv2.boxFilter(ink, cv2.CV_16U, line, normalize=False, borderType=cv2.BORDER_CONSTANT) == span
        )
        if middles.any():
            rules |= cv2.boxFilter(middles.view(np.uint8), -1, line, normalize=False) > 0
    return cv2.subtract(ink, cv2.dilate(rules, np.ones((3, 3), np.uint8)))


def blobs_of(ink: Array) -> Blobs:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(ink, connectivity=8)
    sizes = stats[:, 2:4].max(axis=1)
    numbers = np.flatnonzero(sizes[1:] >= _LEAST_SIZE) + 1
    numbers = numbers[np.argsort(-sizes[numbers], kind="stable")[:_BLOBS]]
    return Blobs(labels, numbers, stats[numbers, :4], stats[numbers, 4])
