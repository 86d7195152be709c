"""Second grids that belong to the first: the same puzzle again, its answers, or its bonuses."""

from collections.abc import Sequence
from itertools import product

from wordsolver.model.grid import Grid, cells_of
from wordsolver.reading.layout import wording
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.rows import is_mark
from wordsolver.reading.layout.sheet import is_blank, is_rule

_LARGEST_KEY = 40_000  # cells
_FEWEST_SHOWN = 6  # letters that must agree, for a key to be no chance


def is_key(key: Grid, grid: Grid) -> bool:
    """Whether `key` is the grid again, perhaps with its filler hidden and its empty edges cut off."""
    (rows, cols), (height, width) = grid.shape, key.shape
    if key == grid or height > rows or width > cols or rows * cols > _LARGEST_KEY:
        return key == grid
    table = cells_of(grid).table()
    shown = [
        (row, col, cell.lower())
        for row, cells in enumerate(cells_of(key).each_row())
        for col, cell in enumerate(cells)
        if not is_mark(cell)
    ]
    is_part = key.shape == grid.shape or len(shown) < height * width
    return (
        is_part
        and len(shown) >= _FEWEST_SHOWN
        and any(
            all(table[row + down][col + right].lower() == cell for row, col, cell in shown)
            for down, right in product(range(rows - height + 1), range(cols - width + 1))
        )
    )


def is_headed_as_key(found: Candidate) -> bool:
    lines = found.sheet.lines[max(found.first - 4, 0) : max(found.first, 0)]
    above = [line for line in lines if not (is_blank(line) or is_rule(line))]
    heading = above[-1] if above else found.sheet.page.title or ""
    return wording.names_key(heading) and not heading.startswith("Title:") and found.kind != "given"


def with_bonus_grid(grid: Grid, table: Sequence[Sequence[str]]) -> Grid | None:
    """The grid with a second one's bonuses on it. None if the second is no grid of bonuses."""
    if (len(table), len(table[0])) != grid.shape or all(isinstance(row, str) for row in table):
        return None
    from wordsolver.model.bonuses import bonus_grid, with_bonuses

    bonuses = bonus_grid(table)
    return with_bonuses(grid, bonuses) if bonuses else None
