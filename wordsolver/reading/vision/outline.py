"""Which cells of a lattice are the grid's, and whether they make a grid at all.

A title, a list or the facing page may fall in line with the lattice, and a letter under a pen's mark may not.
Arrays here are by row and column.
"""

import cv2
import numpy as np

from wordsolver.reading.vision.alphabets import BLANK, CAPITALS, Alphabet
from wordsolver.reading.vision.cells import CellLayout
from wordsolver.reading.vision.lattice import largest_piece
from wordsolver.reading.vision.letters import SIDE, Array, chance_of, clarity, log_chances


def outline(cells: CellLayout, patches: Array, outputs: Array) -> Array:
    """The cells that hold the grid's letters. A grid that is nearly a rectangle is taken to be one."""
    middle = slice(SIDE // 4, -SIDE // 4)
    contrast = patches[..., middle, middle].std(axis=(-2, -1))
    contrast /= np.median(contrast[cells.members]) + 1e-6
    inked = (chance_of(outputs, BLANK) < 0.7) & (contrast > 0.12)
    letters = largest_piece(inked & (cells.members | (clarity(outputs) > 0.5)) & ~cells.crowded)
    smudged = (contrast > 0.2) & ~cells.crowded
    core = np.zeros_like(letters)
    core[_full_rectangle(np.select([letters & cells.members, letters, smudged | inked], [1, 0.7, 0.3]))] = (
        True
    )
    rest = letters & ~core
    if (
        rest.sum() < 0.12 * core.sum()
        and (inked | smudged)[core].mean() > 0.95
        and not _is_wing(rest & cells.members)
    ):
        drawings = _in_blocks(core & ~letters, 3)
        return np.asarray(core & ~drawings & (inked | smudged & among(letters, 2)))
    letters &= _in_blocks(letters & cells.members, 3) | ~_in_text(inked | smudged, cells)
    return np.asarray(letters & among(letters & cells.members, 1) | inked & among(letters, 3))


def _in_text(inked: Array, cells: CellLayout) -> Array:
    """The runs of ink along a row that are crowded and mostly off the lattice, as a sentence is."""
    runs = np.cumsum(~np.pad(inked | cells.crowded, [(0, 0), (1, 0)])).reshape(len(inked), -1)[:, 1:]
    crowded, members, length = (
        np.bincount(runs.ravel(), each.ravel())[runs] for each in (cells.crowded, cells.members, inked)
    )
    return np.asarray((crowded > 2) & (members < 0.6 * length))


def _is_wing(outside: Array) -> bool:
    """Whether letters outside the rectangle are part of the shape: text does not fall in line twice over."""
    return bool(_in_blocks(outside, 2).sum() > 5)


def labels(filled: Array, outputs: Array, alphabet: Alphabet) -> Array:
    """The top row and the left column, if they only number or letter the others."""
    found = np.zeros_like(filled)
    window = bounds(filled)
    edges = ((found[window][0], outputs[window][0]), (found[window][:, 0], outputs[window][:, 0]))
    for marks, line in edges:
        for run in ("123456", "012345", CAPITALS.plain[:6], CAPITALS.plain[:6].lower(), alphabet.plain[:6]):
            chances = log_chances(line, run)
            if len(line) > len(run) and any((chances.diagonal(-skip) > -4).all() for skip in (0, 1)):
                marks[:] = True
    return found


def bounds(filled: Array) -> tuple[slice, slice]:
    rows, cols = np.nonzero(filled)
    return slice(rows.min(), rows.max() + 1), slice(cols.min(), cols.max() + 1)


def is_grid(filled: Array, cells: CellLayout) -> bool:
    """Text falls in columns too, by chance or in a typewriter's face, but it has ragged ends and spaces."""
    if min(filled.shape) < 3 or cells.crowded[filled].mean() > 0.12 or cells.members[filled].mean() < 0.4:
        return False
    if filled.all():
        return True
    # A shape's outline runs on from row to row: few cells differ from both of their neighbours.
    padded = np.pad(filled, 1)
    jutting = (filled != padded[:-2, 1:-1]) & (filled != padded[2:, 1:-1])
    # A narrow part that runs down several rows, such as a stem, is no space between words.
    narrow = (filled != padded[1:-1, :-2]) & (filled != padded[1:-1, 2:])
    upright = np.pad(narrow, 1)
    jutting |= narrow & ~upright[:-2, 1:-1] & ~upright[2:, 1:-1]
    is_clean = cells.is_spaced and cells.crowded.sum() < 0.1 * filled.sum()
    allowed = 0.05 if filled[:, 0].all() else 0.12  # lines of text start flush
    return bool(is_clean and filled.sum() >= 30 and jutting.sum() < allowed * filled.sum() + 2)


def _in_blocks(marks: Array, side: int) -> Array:
    """The marks that are part of a square of marks."""
    square = np.ones((side, side), np.uint8)
    corners = cv2.erode(marks.astype(np.uint8), square, anchor=(0, 0), borderValue=[0])
    return np.asarray(cv2.dilate(corners, square, anchor=(side - 1, side - 1)) > 0)


def among(marks: Array, least: int) -> Array:
    """Where at least so many of the four neighbours are marked."""
    padded = np.pad(marks, 1).astype(int)
    return np.asarray(padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] >= least)


def _full_rectangle(weights: Array) -> tuple[slice, slice]:
    """What is left when thin edges are taken off, the thinnest first."""
    sides = [0, len(weights), 0, weights.shape[1]]
    while (inner := weights[sides[0] : sides[1], sides[2] : sides[3]]).size:
        edges = [inner[0].mean(), inner[-1].mean(), inner[:, 0].mean(), inner[:, -1].mean()]
        if min(edges) > 0.58:
            break
        thinnest = int(np.argmin(edges))
        sides[thinnest] += -1 if thinnest % 2 else 1
    return slice(*sides[:2]), slice(*sides[2:])
