"""Draws a grid: its letters and tiles, over the strokes of its words."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.parts import Part
from wordsolver.model.topology import Cell
from wordsolver.rendering import labels
from wordsolver.rendering.drawing import (
    BLACK,
    FAINT,
    INK,
    PAPER,
    RULE,
    TILE,
    Drawing,
    Font,
    Paint,
    Placed,
    Shape,
    Text,
    rounded_box,
    through,
)
from wordsolver.rendering.key import Answer
from wordsolver.rendering.strokes import PITCH, Lattice, stroke

BADGE_COLOURS = {"DL": "#1f6fd0", "TL": "#17804a", "DW": "#b35c00", "TW": "#cf2f36", "GEM": "#9256d9"}
RULER = 20

LETTER_SIZE, BADGE_SIZE, SWAP_SIZE = 15, 5.5, 9

_FRAME = 0.8
_BADGE = Font(BADGE_SIZE, PAPER, True, "middle")
_NUMBER = Font(10, FAINT, anchor="middle")


class Print(NamedTuple):
    """How a grid is drawn for paper, where it has a black frame in place of a tint."""

    letter_size: float
    is_black: bool
    tag: Part | None


def draw_board(
    grid: Grid,
    game: str = "search",
    answers: Sequence[Answer] = (),
    colours: Iterable[str] = (),
    paper: Print | None = None,
) -> Drawing:
    """If any cells are in an answer, the others are faint."""
    (rows, cols), lattice = grid.shape, Lattice.of(grid)
    used = {cell for answer in answers for cell in answer.path}
    size, is_black, tag = paper or Print(LETTER_SIZE, False, None)
    is_tight = size > 0.6 * PITCH
    centres, letters = [], []
    badges: list[Shape | Text] = []
    for row, cells in enumerate(cells_of(grid).each_row()):
        for col, cell in enumerate(cells):
            if label := labels.cell_label(cell):
                centres.append(centre := lattice.centre((row, col)))
                is_strong = not used or (row, col) in used
                colour = BLACK if is_black or (paper and is_strong) else INK if is_strong else FAINT
                drop, font = _letter_font(label, size, colour, is_strong, paper is not None)
                part = tag and tag._replace(role="cell", text=cell, place=row * cols + col)
                letters.append(Text(centre + drop, label, font, part))
                badges += _tile_badges(centre, cell)
    if len(centres) == rows * cols:
        box = [rounded_box(0, cols * PITCH, rows * PITCH, 8)]
        ground = [Shape(box, None, Paint(BLACK), _FRAME) if paper else Shape(box, Paint(TILE))]
    else:
        ground = shaped_ground(centres, paper is not None)
    strokes: list[Shape | Text] = []
    for answer, colour in zip(answers, colours, strict=False):
        strokes += stroke(game, lattice, answer, BLACK if is_black else colour, is_tight)
        badges += swap_badges(lattice, answer.swaps)
    if is_black:
        strokes, badges = list(_in_black(strokes)), list(_in_black(badges))
    return Drawing(cols * PITCH, rows * PITCH, [*ground, *strokes, *letters, *badges])


def shaped_ground(centres: Sequence[complex], is_printed: bool = False) -> list[Shape]:
    """The ground of a grid with holes: its cells, and a line along each side that has no neighbour."""
    filled, half = set(centres), PITCH / 2
    ways = (1, 1j, -1, -1j)
    edges = [
        through(centre + way * (half - half * 1j), centre + way * (half + half * 1j))
        for centre in centres
        for way in ways
        if centre + way * PITCH not in filled
    ]
    if is_printed:
        return [Shape(edges, None, Paint(BLACK), _FRAME)]
    squares = [through(*(centre + way * (half + half * 1j) for way in ways)) for centre in centres]
    return [Shape(squares, Paint(TILE)), Shape(edges, None, Paint(RULE))]


def _in_black(marks: Iterable[Shape | Text]) -> Iterator[Shape | Text]:
    """Tints are left out, and a solid badge becomes a blank box."""
    for mark in marks:
        if isinstance(mark, Text):
            yield mark._replace(font=mark.font._replace(colour=BLACK))
        elif mark.line and mark.line.opacity == 1:
            yield Shape(mark.runs, None, Paint(BLACK), mark.width)
        elif mark.fill and mark.fill.opacity == 1:
            yield Shape(mark.runs, Paint(PAPER), Paint(BLACK), 0.4)


def with_numbers(grid: Grid, board: Drawing) -> Drawing:
    """A board with its row and column numbers, on the sides where they start."""
    (rows, cols), lattice = grid.shape, Lattice.of(grid)
    left, row_numbers = (0, board.width + 13) if lattice.is_mirrored else (RULER, 7)
    places = [(complex(left + lattice.centre((0, col)).real, 11), col) for col in range(cols)]
    places += [(complex(row_numbers, RULER + (row + 0.5) * PITCH + 3.5), row) for row in range(rows)]
    numbers = [Text(at, str(number + 1), _NUMBER) for at, number in places]
    return Drawing(board.width + RULER, board.height + RULER, [*numbers, Placed(complex(left, RULER), board)])


def swap_badges(lattice: Lattice, swaps: Mapping[Cell, str]) -> Iterator[Shape | Text]:
    """The letter to swap in, at the top left of each cell that takes one."""
    for cell, letter in swaps.items():
        at = lattice.centre(cell) - 10 - 10j
        yield Shape([rounded_box(at - 6 - 6j, 12, 12, 3)], Paint(INK))
        yield Text(at + 3.2j, labels.cell_label(letter.upper()), Font(SWAP_SIZE, PAPER, True, "middle"))


@functools.lru_cache(maxsize=1024)
def _letter_font(
    label: str, size: float, colour: str, is_strong: bool, is_printed: bool
) -> tuple[complex, Font]:
    """How far below the cell's centre the baseline is, and the font."""
    size *= 1 if is_printed else labels.font_scale(label)
    drop = size * (0.28j if label.islower() else 0.35j)
    return drop, Font(size, colour, is_strong and not is_printed, "middle")


def _tile_badges(centre: complex, cell: str) -> Iterator[Shape | Text]:
    """A tile's bonuses and value go in its corners, clear of a ring around its letter."""
    corners = 8.5 - 12j, 8.5 + 12j, -8.5 + 12j, -8.5 - 12j
    for corner, badge in zip(corners, labels.badges(cell), strict=False):
        width = max(len(badge) * 4.4 + 2.5, 8)
        box = rounded_box(centre + corner - width / 2 - 3.6j, width, 7.2, 2.4)
        yield Shape([box], Paint(BADGE_COLOURS.get(badge, FAINT)))
        yield Text(centre + corner + 2j, badge, _BADGE)
