"""Looks for signs that a grid was not read whole: cut off by the picture's edge, a fold, glare or a banner.

It goes by the finished grid and the picture's ink, and knows nothing of how the grid was found.
"""

from collections.abc import Iterator

import numpy as np

from wordsolver.reading.vision.cells import CellLayout
from wordsolver.reading.vision.ink import Blobs
from wordsolver.reading.vision.lattice import in_steps
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.outline import among

_BEYOND = 5  # rows and columns that are searched on each side
_OF_A_LINE = 0.45  # the share of a row's cells that must have letters, for the grid to seem to go on


def signs_of_damage(cells: CellLayout, filled: Array, blobs: Blobs) -> Iterator[str]:
    """Sentences that say where to look. The most telling one is first."""
    rows, cols = filled.shape
    centres = np.pad(cells.centres, _BEYOND, "reflect", reflect_type="odd")
    read = np.pad(filled, _BEYOND)
    letters, stumps = _unread_letters(cells, centres, read, blobs)
    # How far each cell's centre is inside the picture, in letters. Under 0.5, a letter there would be cut.
    height, width = blobs.labels.shape
    xs, ys = centres.real, centres.imag
    room = np.minimum.reduce([xs, ys, width - xs, height - ys]) / cells.letter_height

    sides = ("above row 1", f"right of column {cols}", f"below row {rows}", "left of column 1")
    for turns, side in enumerate(sides):
        # Turned so that this side is on top, with the grid's own columns only.
        lone, cut, inside, own = (
            np.rot90(a, turns)[:, _BEYOND:-_BEYOND].copy() for a in (letters, stumps, room, read)
        )
        lone[_BEYOND - 1] |= cut[_BEYOND - 1]
        if lone[:_BEYOND].sum(axis=1).max() >= max(_OF_A_LINE * own[_BEYOND].sum(), 3):
            yield f"the grid seems to go on {side}"
        # Any less far out, a letter would leave a stump. A sliver of its side shows better than of its top.
        unseen = -0.3 if turns % 2 else -0.2
        # Most grids are square, and a picture that was cropped to its grid is close on every side.
        is_close = np.median(inside[_BEYOND - 1]) < unseen and np.median(inside[-_BEYOND]) > 0.3
        if (rows != cols and is_close) or (inside[_BEYOND] < 0.2).mean() > 0.2:
            yield f"the picture ends just {side}, and may cut the grid off"

    strays = np.argwhere(letters & among(read, 1)) - _BEYOND
    if len(strays) > 2 * filled.all():  # one may be the tip of a shape
        row, col = strays[0].clip(0, (rows - 1, cols - 1)) + 1
        yield f"letters near row {row}, column {col} were not read as part of the grid"
    # What is nearly a rectangle, or nearly symmetric, was meant to be so.
    is_rectangle = filled.mean() > 0.75 and filled[:: rows - 1, :: cols - 1].sum() > 2
    gaps = ~filled if is_rectangle else ~filled & filled[:, ::-1]
    if gaps.any() and (filled.mean() > 0.75 or gaps.sum() < 0.06 * filled.sum()):
        row, col = np.argwhere(gaps)[0] + 1
        yield f"the grid has a gap at row {row}, column {col}, where letters may be hidden"


def _unread_letters(cells: CellLayout, centres: Array, read: Array, blobs: Blobs) -> tuple[Array, Array]:
    """The unread cells that hold one blob like a letter, and those that hold one that the picture cuts."""
    down, across = (np.pad(each, _BEYOND, "edge") for each in (cells.down, cells.across))
    sizes = blobs.sizes / cells.letter_height
    corners = blobs.boxes[:, :2], blobs.boxes[:, :2] + blobs.boxes[:, 2:]
    is_cut = ((corners[0] == 0) | (corners[1] == blobs.labels.shape[::-1])).any(axis=1)
    wanted = (sizes > np.where(is_cut, 0.3, 0.7)) & (sizes < 1.5)
    wanted &= blobs.areas > 0.1 * blobs.sizes**2  # or it is a piece of a hairline
    points, is_cut = blobs.centres[wanted] @ np.array([1, 1j]), is_cut[wanted]
    letters, stumps = np.zeros_like(read), np.zeros_like(read)
    for row, unread in enumerate(~read):
        frame = (each[row, unread, None] for each in (down, across))
        off = np.abs(in_steps(points - centres[row, unread, None], *frame)).max(axis=0)
        is_alone = (off < 0.6).sum(axis=1) == 1  # as the letters of a word are not
        letters[row, unread] = is_alone & (off < 0.2).any(axis=1)
        stumps[row, unread] = (off[:, is_cut] < 0.5).any(axis=1)
    return letters, stumps
