"""What the tests of printed puzzles share."""

import io
import shutil

import numpy as np
import pytest
from PIL import ImageFont

from tools.letters.pages import hide
from wordsolver.reading.puzzles import read_puzzles
from wordsolver.reading.vision.agreement import Lines
from wordsolver.reading.vision.alphabets import CAPITALS
from wordsolver.reading.vision.grids import PrintedGrid

WORDS = ["BADGER", "FALCON", "GIRAFFE", "OTTER", "PANTHER", "SEA LION", "WALRUS", "YAK"]
ROWS = hide(WORDS, (9, 11), seed=1, filler="ABCDEFGHIJKLMNOPQRSTUVWXYZ")

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="Tesseract is not installed")


def wide_font():
    """One that has more than the ASCII of Pillow's own."""
    try:
        return ImageFont.truetype("DejaVuSans.ttf").path
    except OSError:
        pytest.skip("the DejaVu fonts are not installed")


def saved(image, kind="PNG", **options):
    image.save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def read(image, words=None):
    [puzzle] = read_puzzles(saved(image), words)
    return puzzle


def rows_of(puzzle):
    """In capitals, with a space for a hole."""
    rows, cols = puzzle.grid.shape
    return ["".join(puzzle.grid[row, col] or " " for col in range(cols)).upper() for row in range(rows)]


def lines_of(rows, unsure=None):
    """A grid that was read as `rows`. `unsure` gives cells another letter, and its chance."""
    letters = list(CAPITALS.plain)
    read = np.array([[letters.index(letter) for letter in row] for row in rows])
    chances = np.eye(len(letters))[read]
    for cell, (letter, chance) in (unsure or {}).items():
        chances[cell] *= 1 - chance
        chances[cell][letters.index(letter)] = chance
    return Lines(PrintedGrid(None, CAPITALS, letters, chances, read, False))
