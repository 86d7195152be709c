"""Second grids that belong to the first: the same puzzle again, its answers, or its bonuses.

A heading alone does not show a key, since "Mixtures and Solutions" is a puzzle. A key shows the letters of
its puzzle again: all of them, or only the answers.
"""

from functools import lru_cache
from itertools import product

from wordsolver.model.bonuses import bonus_grid, with_bonuses
from wordsolver.model.grid import Grid, cells_of
from wordsolver.reading.layout.rows import is_mark

_LARGEST_KEY = 3600  # cells
_FEWEST_SHOWN = 6  # letters that must agree, for a key to be no chance
_MISREAD = 0.1  # the share of a key's letters that may differ, as lines are drawn over them in a picture


def is_key(key: Grid, grid: Grid, *, is_headed: bool = False) -> bool:
    """Whether `key` is the grid again, perhaps with its filler hidden and its empty edges cut off."""
    (rows, cols), (height, width) = grid.shape, key.shape
    if key == grid or height > rows or width > cols or rows * cols > _LARGEST_KEY:
        return key == grid
    shown, letters = _letters(key), _letters(grid)
    is_full = len(shown) == height * width
    if len(shown) < _FEWEST_SHOWN or (key.shape != grid.shape and is_full and not is_headed):
        return False
    slips = int(_MISREAD * len(shown)) if is_headed or not is_full else 0

    def fits(down: int, right: int) -> bool:
        wrong = (at for at, letter in shown.items() if letters.get((at[0] + down, at[1] + right)) != letter)
        return not any(count > slips for count, _ in enumerate(wrong, 1))

    return any(fits(*shift) for shift in product(range(rows - height + 1), range(cols - width + 1)))


@lru_cache(maxsize=512)
def _letters(grid: Grid) -> dict[tuple[int, int], str]:
    rows = enumerate(cells_of(grid).each_row())
    return {(r, c): cell.lower() for r, cells in rows for c, cell in enumerate(cells) if not is_mark(cell)}


def with_bonus_grid(grid: Grid, second: Grid) -> Grid | None:
    """The grid with a second one's bonuses on it. None if the second is no grid of bonuses."""
    cells = cells_of(second)
    if second.shape != grid.shape or max(map(len, cells.kinds)) < 2:
        return None
    bonuses = bonus_grid(cells.table())
    return with_bonuses(grid, bonuses) if bonuses else None
