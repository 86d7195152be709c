"""Draws a grid: its letters and tiles, over the strokes of its words."""

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.topology import Cell
from wordsolver.rendering import labels
from wordsolver.rendering.drawing import (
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
)
from wordsolver.rendering.key import Answer
from wordsolver.rendering.strokes import PITCH, Lattice, stroke

BADGE_COLOURS = {"DL": "#1f6fd0", "TL": "#17804a", "DW": "#b35c00", "TW": "#cf2f36", "GEM": "#9256d9"}
RULER = 20

_LETTER_SIZE = 15
_BADGE = Font(5.5, PAPER, True, "middle")
_NUMBER = Font(10, FAINT, anchor="middle")


def draw_board(
    grid: Grid, game: str = "search", answers: Sequence[Answer] = (), colours: Iterable[str] = ()
) -> Drawing:
    """If any cells are in an answer, the others are faint."""
    (rows, cols), lattice = grid.shape, Lattice.of(grid)
    used = {cell for answer in answers for cell in answer.path}
    holes, letters = [], []
    badges: list[Shape | Text] = []
    for row, cells in enumerate(cells_of(grid).each_row()):
        for col, cell in enumerate(cells):
            centre = lattice.centre((row, col))
            if label := labels.cell_label(cell):
                drop, font = _letter_font(label, not used or (row, col) in used)
                letters.append(Text(centre + drop, label, font))
                badges += _tile_badges(centre, cell)
            else:
                holes.append(rounded_box(centre - 13 - 13j, 26, 26, 5))
    marks: list[Shape | Text] = [
        Shape([rounded_box(0, cols * PITCH, rows * PITCH, 8)], Paint(TILE)),
        Shape(holes, Paint(RULE)),
    ]
    for answer, colour in zip(answers, colours, strict=False):
        marks += stroke(game, lattice, answer, colour)
        badges += swap_badges(lattice, answer.swaps)
    return Drawing(cols * PITCH, rows * PITCH, marks + letters + badges)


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
        yield Text(at + 3.2j, labels.cell_label(letter.upper()), Font(9, PAPER, True, "middle"))


@functools.lru_cache(maxsize=1024)
def _letter_font(label: str, is_strong: bool) -> tuple[complex, Font]:
    """How far below the cell's centre the baseline is, and the font."""
    size = round(_LETTER_SIZE * labels.font_scale(label), 1)
    drop = size * (0.28j if label.islower() else 0.35j)
    return drop, Font(size, INK if is_strong else FAINT, is_strong, "middle")


def _tile_badges(centre: complex, cell: str) -> Iterator[Shape | Text]:
    """A tile's bonuses and value go in its corners, clear of a ring around its letter."""
    corners = 8.5 - 12j, 8.5 + 12j, -8.5 + 12j, -8.5 - 12j
    for corner, badge in zip(corners, labels.badges(cell), strict=False):
        width = max(len(badge) * 4.4 + 2.5, 8)
        box = rounded_box(centre + corner - width / 2 - 3.6j, width, 7.2, 2.4)
        yield Shape([box], Paint(BADGE_COLOURS.get(badge, FAINT)))
        yield Text(centre + corner + 2j, badge, _BADGE)
