"""Where a board may be: lattices of lone letters, of any colour on any ground, and turned any way.

Tiles differ from game to game, and some games have none. What every board has is its letters.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.vision.ink import blobs_of, ink_of, resized
from wordsolver.reading.vision.lattice import Cell, PointLattice, find_lattices
from wordsolver.reading.vision.letters import Array

_SIDE = 1100  # the longer side of the picture that is searched
_REACHES = (20, 64)  # wider than the strokes of small letters, and of large ones
_CANDIDATES = 1200  # the largest blobs, which are all that are looked at
_RIM = 3
_FEWEST = 6
LONGEST_SIDE = 10  # of a board, in cells


class Site(NamedTuple):
    """A lattice in the pixels of a picture that was made `scale` times as large."""

    lattice: PointLattice
    scale: float
    letter: float  # the usual size of a letter, as a share of the step from one cell to the next


def find_sites(rgb: Array) -> list[Site]:
    """The lattices that are small enough to be a board, the likeliest first."""
    scale = min(_SIDE / max(rgb.shape[:2]), 2)
    small = resized(rgb, scale)
    grey = cv2.cvtColor(small, cv2.COLOR_RGB2GRAY)
    red, green, blue = cv2.split(small)
    # Coloured ink may be as bright as the white under it, but never in all three primaries.
    dark, light, coloured = map(_letter_boxes, (grey, 255 - grey, cv2.min(cv2.min(red, green), blue)))
    mixed = np.concatenate([dark, light])  # as in a game that turns found letters from white to black
    groups = (group for boxes in (dark, light, coloured, mixed) for group in _by_size(boxes))
    sites: list[Site] = []
    found = [site for group in groups for site in _sites_among(group, scale)]
    for site in sorted(found, key=lambda site: -len(site.lattice.members) * site.letter**0.5):
        if not any(_same(site, other) for other in sites):
            sites.append(site)
    return sites


def _by_size(boxes: Array) -> Iterator[Array]:
    """Groups of about one size, the fullest first. That parts letters from their values, gems and tiles."""
    sizes = np.log(boxes[:, 2:].max(axis=1))
    counts = (abs(sizes - sizes[:, None]) < 0.12).sum(axis=1)
    while counts.max(initial=0) >= _FEWEST:
        usual = sizes[counts.argmax()]
        counts[abs(sizes - usual) < 0.25] = 0
        yield _one_in_each_place(boxes[(sizes > usual - 0.27) & (sizes < usual + 0.38)])


def _sites_among(boxes: Array, scale: float) -> Iterator[Site]:
    centres, sizes = boxes[:, :2] + (boxes[:, 2:] - 1) / 2, boxes[:, 2:].max(axis=1)
    # Letters stand further apart on tiles than in print, so they are passed off as larger.
    for found in find_lattices(centres, 1.4 * sizes, least=_FEWEST):
        members = _core(found.members)
        if len(members) >= _FEWEST:
            lattice = PointLattice(members, centres @ np.array([1, 1j]))
            down, across = (np.median(abs(step)) for step in lattice.steps(*lattice.cells.T))
            letter = float(np.median(sizes[list(members.values())]) / np.sqrt(down * across))
            if max(lattice.shape) <= LONGEST_SIDE + 2 and 0.6 < down / across < 1.6 and letter < 0.72:
                yield Site(lattice, scale, letter)


def _same(site: Site, other: Site) -> bool:
    places, others = (each.lattice.place(*each.lattice.cells.T) for each in (site, other))
    pitch = abs(site.lattice.steps(0, 0)[0])
    return bool((abs(places - others[:, None]).min(axis=0) < 0.15 * pitch).mean() > 0.7)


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


def _letter_boxes(grey: Array) -> Array:
    """Left, top, width and height of each dark thing that stands alone and may be a letter."""
    smooth = cv2.GaussianBlur(grey, (0, 0), 0.7)
    boxes = []
    for reach in _REACHES:
        blobs = blobs_of(ink_of(smooth, reach))
        sizes, narrowest = blobs.sizes, blobs.boxes[:, 2:].min(axis=1)
        blobs = blobs.only(
            (sizes >= max(8, reach / 4)) & (sizes < np.minimum(min(grey.shape) / 3.5, 12 * narrowest))
        )
        blobs = blobs.only(np.arange(len(blobs.boxes)) < _CANDIDATES)
        blobs = blobs.only(~_in_words(blobs.boxes))
        for (left, top, width, height), number in zip(blobs.boxes.tolist(), blobs.numbers, strict=True):
            around = np.s_[
                max(top - _RIM, 0) : top + height + _RIM, max(left - _RIM, 0) : left + width + _RIM
            ]
            shape = blobs.labels[around] == number
            if shape.sum() > 0.17 * width * height and _is_figure(smooth[around], shape):
                boxes.append((left, top, width, height))
    return np.array(boxes, int).reshape(-1, 4)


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


def _one_in_each_place(boxes: Array) -> Array:
    centres, sizes = boxes[:, :2] + boxes[:, 2:] / 2, boxes[:, 2:].max(axis=1)
    overlap = abs(centres - centres[:, None]).max(axis=2) < 0.6 * sizes
    return np.asarray(boxes[~np.tril(overlap, -1).any(axis=1)])
