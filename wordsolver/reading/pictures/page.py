"""From pixels to a Page: as a printed puzzle, or as a game's tiles."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PIL import Image

from wordsolver.errors import InputError
from wordsolver.feedback import note
from wordsolver.model.placement import Placement
from wordsolver.reading.page import Box, Options, Page, Token
from wordsolver.reading.pictures import ink
from wordsolver.reading.pictures.grids import PrintedGrid, find_grids
from wordsolver.reading.pictures.letters import Array
from wordsolver.reading.pictures.printed import Listed, read_list_alone, read_with_list

# Gives the picture in RGB. If it is told a length, it may shrink its longer side to no less than that.
Draw = Callable[[int | None], Image.Image]

_SIDES = (2000, 4000)  # that a picture is read at: the second only if the first shows too little
_SMALL_LETTERS = 13  # pixels


def read_page(draw: Draw, side: int, place: str, options: Options) -> Page:
    """`side` is the longer side of the picture at its full size."""
    grey, grids = _search(draw, side)
    grid = grids[0] if grids and grids[0].is_legible else None
    if options.words_only:
        listed = read_with_list(grey, grid, place, options) if grid else Listed()
        listed = listed if listed.entries else read_list_alone(grey, place, options)
        return Page(place, "point", lists=_lists(listed))
    if grid is None:
        raise InputError(f"{place}: {_why_not(grids)}")
    if len(grids) > 1 and grids[1].is_legible:
        note(f"{place} shows more than one grid. The largest was read; crop the picture to read another")
    listed = read_with_list(grey, grid, place, options)
    centres = grid.cells.centres * side / max(grey.shape)
    turns = round(float(np.angle(grid.cells.across.mean())) / (np.pi / 2)) % 4
    placement = _placement(draw, centres, np.array(grey.shape) * side / max(grey.shape), turns)
    return Page(place, "point", (), [_tokens(grid)], _lists(listed), listed.title, [placement])


def _search(draw: Draw, side: int) -> tuple[Array, list[PrintedGrid]]:
    """The picture in grey, at a size that suits its grid, and the grids on it."""
    for wanted in _SIDES:
        grey = np.asarray(draw(round(0.8 * wanted)).convert("L"))
        scale = min(wanted / max(grey.shape), 2)
        grey = grey if 0.8 < scale < 1.3 else ink.resized(grey, scale)
        grids = find_grids(grey) if min(grey.shape) >= 32 else []
        if side < 1.4 * wanted or (grids and grids[0].cells.letter_height >= _SMALL_LETTERS):
            break
    return grey, grids


def _why_not(grids: Sequence[PrintedGrid]) -> str:
    if not grids or grids[0].filled.sum() < 25:
        return "no grid of letters was found in the picture. Show the whole grid, sharp and from above"
    known = "Latin, Greek and Cyrillic letters and digits can be read from a picture"
    if grids[0].is_foreign:
        return f"the grid is in a script that is not known. Only {known}; type this one as text"
    return (
        f"a grid was found, but its letters are too blurred, or of a script that is not known. Only {known}"
    )


def _tokens(grid: PrintedGrid) -> list[list[Token]]:
    def token(row: int, col: int) -> Token:
        text, *others = grid.readings(row, col) or [""]
        return Token(text, Box(col, row, col + 1, row + 1), None, tuple(others))

    rows, cols = grid.filled.shape
    return [[token(row, col) for col in range(cols)] for row in range(rows)]


def _lists(listed: Listed) -> list[list[Token]]:
    return [[Token(entry.text, entry.phrase.box) for entry in listed.entries]] if listed.entries else []


def _placement(draw: Draw, centres: Array, shape: Array, turns: int) -> Placement:
    """With the picture given so many quarter turns anticlockwise, to stand upright."""
    for _ in range(turns):
        centres, shape = centres * -1j + 1j * shape[1], shape[::-1]
    return Placement(
        partial(_turned, draw, turns), [[(z.real, z.imag) for z in row] for row in centres.tolist()]
    )


def _turned(draw: Draw, turns: int) -> Image.Image:
    return draw(None).rotate(90 * turns, expand=True) if turns else draw(None)
