"""Where a board may be: lattices of lone letters, of any colour on any ground, and turned any way.

Tiles differ from game to game, and some games have none. What every board has is its letters.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.pictures.alphabets import BLANK, FOREIGN
from wordsolver.reading.pictures.ink import Blobs, blobs_of, ink_of, resized
from wordsolver.reading.pictures.lattice import Cell, Lattice, find_lattices
from wordsolver.reading.pictures.letters import Array, classify, patch_of

_SIDE = 1100  # the longer side of the picture that is searched
_REACHES = (20, 64)  # wider than the strokes of small letters, and of large ones
_CANDIDATES = 500
_RIM = 3
_FEWEST = 6
LONGEST_SIDE = 10  # of a board, in cells


class Site(NamedTuple):
    """A lattice in the pixels of a picture that was made `scale` times as large."""

    lattice: Lattice
    scale: float
    letter: float  # the usual size of a letter, as a share of the step from one cell to the next


def find_sites(rgb: Array) -> list[Site]:
    """The lattices that are small enough to be a board, the likeliest first."""
    scale = min(_SIDE / max(rgb.shape[:2]), 2)
    boxes = _letter_boxes(resized(rgb, scale))
    sizes = boxes[:, 2:].max(axis=1)
    sites = []
    centres = boxes[:, :2] + (boxes[:, 2:] - 1) / 2
    # Letters stand further apart on tiles than in print, so they are passed off as larger.
    for found in find_lattices(centres, 1.4 * sizes, least=_FEWEST):
        members = _core(found.members)
        if len(members) < _FEWEST:
            continue
        lattice = Lattice(members, centres @ np.array([1, 1j]))
        down, across = (np.median(abs(step)) for step in lattice.steps(*lattice.cells.T))
        letter = float(np.median(sizes[list(lattice.members.values())]) / np.sqrt(down * across))
        if max(lattice.shape) <= LONGEST_SIDE + 2 and 0.6 < down / across < 1.6 and letter < 0.85:
            sites.append(Site(lattice, scale, letter))
    return sorted(sites, key=lambda site: -len(site.lattice.members) * site.letter**0.5)


def _core(members: dict[Cell, int]) -> dict[Cell, int]:
    """The largest group of members that stand close. Icons and scores round a board fall into step too."""
    taken = np.zeros(np.max(list(members), axis=0) + 1, np.uint8)
    taken[tuple(np.transpose(list(members)))] = 1
    crowded = cv2.boxFilter(taken, -1, (3, 3), normalize=False, borderType=cv2.BORDER_CONSTANT) > 2
    _, groups = cv2.connectedComponents(taken * crowded.astype(np.uint8), connectivity=8)
    if not groups.any():
        return {}
    cells = np.argwhere(groups == np.bincount(groups[groups > 0]).argmax())
    top, left = cells.min(axis=0).tolist()
    return {(row - top, col - left): members[row, col] for row, col in cells.tolist()}


def _letter_boxes(rgb: Array) -> Array:
    """Left, top, width and height of each thing that stands alone and looks like a letter."""
    found: dict[tuple[int, ...], tuple[Array, Array]] = {}
    for channel, blobs in _layers(rgb):
        for box, number in zip(blobs.boxes, blobs.numbers, strict=True):
            left, top, width, height = box.tolist()
            key = (left + width // 2) // 3, (top + height // 2) // 3, round(4 * math.log(max(width, height)))
            around = np.s_[
                max(top - _RIM, 0) : top + height + _RIM, max(left - _RIM, 0) : left + width + _RIM
            ]
            if key not in found and _is_figure(channel[around], blobs.labels[around] == number):
                shape = blobs.labels[top : top + height, left : left + width] == number
                if shape.mean() > 0.17 and not _is_plate(shape):
                    found[key] = box, shape
    largest = sorted(found.values(), key=lambda each: -each[0][2:].max())[:_CANDIDATES]
    if not largest:
        return np.zeros((0, 4), int)
    boxes = np.array([box for box, _ in largest])
    patches = np.array(
        [patch_of(np.pad(1 - shape, 1, constant_values=1).astype(np.float32)) for _, shape in largest]
    )
    # A letter on its side may pass for a foreign one, so that counts only a little against it.
    chances = 1 - classify(patches, [BLANK, FOREIGN]) @ (1, 0.5)
    return _without_overlaps(boxes[chances > 0.3], chances[chances > 0.3])


def _layers(rgb: Array) -> Iterator[tuple[Array, Blobs]]:
    """Dark ink, light ink, and coloured ink on white, which may be as bright as its ground."""
    grey = cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY)
    red, green, blue = cv2.split(rgb)
    for channel in (grey, 255 - grey, cv2.min(cv2.min(red, green), blue)):
        smooth = cv2.GaussianBlur(channel, (0, 0), 0.7)
        for reach in _REACHES:
            blobs = blobs_of(ink_of(smooth, reach))
            sizes = blobs.sizes
            blobs = blobs.only((sizes >= max(8, reach / 4)) & (sizes < min(grey.shape) / 3.5))
            blobs = blobs.only(np.arange(len(blobs.boxes)) < 3 * _CANDIDATES)
            blobs = blobs.only(~_in_words(blobs.boxes))
            yield smooth, blobs.only(blobs.sizes < 9 * blobs.boxes[:, 2:].min(axis=1))


def _is_plate(shape: Array) -> bool:
    """Whether a shape is a tile or a badge, with or without letters cut out of it."""
    height, width = shape.shape
    if min(width, height) < 0.88 * max(width, height):
        return False
    radii = np.hypot(*np.meshgrid(np.linspace(-1, 1, width), np.linspace(-1, 1, height)))
    return bool(shape[(radii > 0.7) & (radii < 0.92)].mean() > 0.92 and shape[radii < 0.5].mean() > 0.35)


def _is_figure(grey: Array, shape: Array) -> bool:
    """Whether a lighter ground lies all round a shape. The edge of a tile or a shadow has it on two sides."""
    near, far = (cv2.dilate(shape.view(np.uint8), np.ones((2 * n + 1,) * 2)) for n in (_RIM - 1, _RIM))
    rim = np.sort(grey[far > near])
    if not len(rim):
        return False
    ink = grey[shape].mean()
    return bool(rim[len(rim) // 25] - ink > max(0.55 * (rim[len(rim) // 2] - ink), 12))


def _in_words(boxes: Array) -> Array:
    """Which boxes have another of their height close beside them."""
    left, top, width, height = boxes.T.astype(np.float32)
    gaps = left - (left + width)[:, None]
    tall = np.maximum(height, height[:, None])
    level = abs(top + height - (top + height)[:, None]) < 0.25 * tall
    beside = level & (gaps > -2) & (gaps < 0.3 * tall) & (abs(height - height[:, None]) < 0.35 * tall)
    return np.asarray(beside.any(axis=0) | beside.any(axis=1))


def _without_overlaps(boxes: Array, chances: Array) -> Array:
    """Of boxes in one place, the likeliest. A letter is preferred to its hole, which may pass for an I."""
    centres, sizes = boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:].max(axis=1)
    free = np.ones(len(boxes), bool)
    kept = []
    for n in np.argsort(-(chances + 0.3 * np.log(sizes))):
        if free[n]:
            kept.append(n)
            apart = abs(centres - centres[n]).max(axis=1) > 0.55 * np.minimum(sizes, sizes[n])
            free &= apart | (abs(np.log(sizes / sizes[n])) > 0.65)
    return boxes[kept]
