"""From pixels to a Page: as a printed puzzle, or as a game's tiles."""

from collections.abc import Callable, Sequence
from functools import partial, reduce

import numpy as np
from PIL import Image, ImageChops

from wordsolver.errors import InputError, NoPuzzleError
from wordsolver.model.placement import Placement
from wordsolver.model.rules import GAMES
from wordsolver.reading.page import Box, Options, Page, Token
from wordsolver.reading.vision import ink
from wordsolver.reading.vision.grids import PrintedGrid, find_grids
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.pen import read_past_pen
from wordsolver.reading.vision.printed import PrintedText, page_of, read_list_alone, read_with_list
from wordsolver.reading.vision.strikes import with_strikes_lit

# Gives the picture in RGB. If it is told a length, it may shrink its longer side to no less than that.
Draw = Callable[[int | None], Image.Image]

_SIDE = 2000  # that a picture is read at. It is read again at twice that, if that shows too little
_LEAST_SIDE = 32
_SMALL_LETTERS = 13  # pixels


def read_page(draw: Draw, side: int, place: str, options: Options) -> Page:
    """`side` is the longer side of the picture at its full size."""
    image = draw(round(0.8 * _SIDE))
    if options.words_only:
        return _read_words(with_strikes_lit(_sized(image.convert("L")), image), place, options)
    game = _game(options)
    if game and (board := _read_tiles(image, game, draw, side, place)):
        return board

    grey, grids = _search(image)
    may_be_tiles = not game and (not grids or _may_be_tiles(grids[0]))
    board = _read_tiles(image, None, draw, side, place) if may_be_tiles else None
    if not board and side > 1.4 * _SIDE and (not grids or grids[0].cells.letter_height < _SMALL_LETTERS):
        closer = _sized(draw(round(1.6 * _SIDE)).convert("L"), 2 * _SIDE)
        if found := find_grids(closer, hurry=True):
            grey, grids = closer, found
    grid = grids[0] if grids and grids[0].is_legible else None
    listed = PrintedText()
    if grid:
        read_past_pen(grid, image, grey.shape)
    if grid and not game:
        listed = read_with_list(with_strikes_lit(grey, image), grid, options)
    # A small word search in ruled cells looks like a board. Its list tells it from one.
    if board and listed.found < 3:
        return board
    if grid is None:
        raise _no_grid(grids, place)
    doubts = [grid.damage] if grid.damage else []
    if any(_is_another(other, grid) for other in grids[1:]):
        doubts.append("it shows more than one grid. The largest was read; crop the picture to read another")
    scale = side / max(grey.shape)
    turns = round(float(np.angle(grid.cells.across.mean())) / (np.pi / 2)) % 4
    placement = _placement(draw, grid.cells.centres * scale, np.array(grey.shape) * scale, turns)
    page = page_of(listed, place)
    return page._replace(grids=[_tokens(grid)], placements=[placement], doubts=[*doubts, *page.doubts])


def _is_another(other: PrintedGrid, grid: PrintedGrid) -> bool:
    """Whether it is a second puzzle. A list in a typewriter's face falls into rows and columns too."""
    is_plain = other.filled.all() and other.cells.is_spaced
    return other.is_legible and (is_plain or other.worth > 0.6 * grid.worth)


def _search(image: Image.Image) -> tuple[Array, list[PrintedGrid]]:
    """The grids, and the picture in the grey that showed them best."""
    grey = _sized(image.convert("L"))
    grids = find_grids(grey)
    # Yellow on white, or red on green, is all but lost in plain grey.
    sample = image.resize((300, 300), Image.Resampling.NEAREST).convert("RGB")
    lost = np.percentile(np.asarray(sample.convert("L"), int) - np.asarray(sample).min(axis=2), 99.8)
    if lost > (170 if grids and grids[0].sure.mean() > 0.97 else 70):
        darkest = _sized(reduce(ImageChops.darker, image.split()))
        found = find_grids(darkest, hurry=True)
        if found and (not grids or found[0].worth > grids[0].worth):
            return darkest, found
    return grey, grids


def _sized(image: Image.Image, side: int = _SIDE) -> Array:
    """Grey, with about this longer side. A small picture is enlarged, so that its letters come apart."""
    scale = min(side / max(image.size), 2)
    grey = np.asarray(image) if 0.8 < scale < 1.3 else ink.resized(np.asarray(image), scale)
    return np.pad(grey, [(0, max(0, _LEAST_SIDE - each)) for each in grey.shape], "edge")


def _read_words(grey: Array, place: str, options: Options) -> Page:
    """A list on its own, or the list of a whole puzzle."""
    grids = [grid for grid in find_grids(grey, hurry=True) if grid.is_legible and grid.filled.size > 50]
    listed = read_with_list(grey, grids[0], options) if grids else read_list_alone(grey, options)
    if not listed.entries:
        lack = "shows a grid and no list of words" if grids else "shows no list of words"
        raise (
            InputError(f"{place}: {listed.notes[0].message}")
            if listed.notes
            else NoPuzzleError(f"{place} {lack}")
        )
    return page_of(listed, place)


def _game(options: Options) -> str | None:
    """The game whose board the picture should show. None for a word search, or if it is not known."""
    named = next((name for name, rules in GAMES.items() if rules == options.rules), None)
    return named or ("classic" if options.board or options.rules else None)


def _may_be_tiles(grid: PrintedGrid) -> bool:
    """Whether it is small enough for a game's board, and not plainly print."""
    if grid.is_foreign:
        return grid.filled.size < 25
    if grid.sure.all():
        return grid.filled.size <= 64 and grid.alphabet.script == "Latin"
    return grid.filled.size <= 100


def _read_tiles(image: Image.Image, game: str | None, draw: Draw, side: int, place: str) -> Page | None:
    from wordsolver.reading.vision.tiles import read_board

    rgb = np.asarray(image.convert("RGB"))
    rgb = ink.resized(rgb, _SIDE / max(image.size)) if max(image.size) > 1.25 * _SIDE else rgb
    if min(rgb.shape[:2]) < _LEAST_SIDE or not (board := read_board(rgb, game)):
        return None
    centres = np.array(board.centres) @ np.array([1, 1j]) * side / max(rgb.shape[:2])
    return Page(place, "pixel", grids=[board.rows], placements=[_placement(draw, centres, np.zeros(2), 0)])


def _no_grid(grids: Sequence[PrintedGrid], place: str) -> InputError:
    if not grids or grids[0].filled.sum() < 25:
        advice = "Show the whole grid, sharp and from above"
        return NoPuzzleError(f"{place}: no grid of letters was found in the picture. {advice}")
    known = "Only Latin, Greek and Cyrillic letters and digits can be read from a picture"
    if grids[0].is_foreign:
        return InputError(
            f"{place}: the grid is in a script that is not known. {known}; type this one as text"
        )
    return InputError(
        f"{place}: the grid's letters are too blurred, or of a script that is not known. {known}"
    )


def _tokens(grid: PrintedGrid) -> list[list[Token]]:
    def token(row: int, col: int) -> Token:
        text, *others = grid.readings(row, col) or hole
        return Token(text, Box(col, row, col + 1, row + 1), None, tuple(others))

    # A few holes in a full grid are more likely blots or glare than its shape.
    hole = ["", "?"] if grid.filled.mean() > 0.98 else [""]
    rows, cols = grid.filled.shape
    return [[token(row, col) for col in range(cols)] for row in range(rows)]


def _placement(draw: Draw, centres: Array, shape: Array, turns: int) -> Placement:
    """With the picture given so many quarter turns anticlockwise, to stand upright."""
    for _ in range(turns):
        centres, shape = centres * -1j + 1j * shape[1], shape[::-1]
    return Placement(
        partial(_turned, draw, turns), [[(z.real, z.imag) for z in row] for row in centres.tolist()]
    )


def _turned(draw: Draw, turns: int) -> Image.Image:
    return draw(None).rotate(90 * turns, expand=True) if turns else draw(None)
