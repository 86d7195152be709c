"""Second grids that belong to the first: the same puzzle again, its answers, or its bonuses."""

from functools import lru_cache
from itertools import product

from wordsolver.model.grid import Grid, cells_of
from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.candidates import Candidate
from wordsolver.reading.layout.rows import is_mark
from wordsolver.reading.layout.sheet import is_blank, is_rule

_LARGEST_KEY = 3600  # cells
_FEWEST_SHOWN = 6  # letters that must agree, for a key to be no chance


def is_key(key: Grid, grid: Grid) -> bool:
    """Whether `key` is the grid again, perhaps with its filler hidden and its empty edges cut off."""
    (rows, cols), (height, width) = grid.shape, key.shape
    if key == grid or height > rows or width > cols or rows * cols > _LARGEST_KEY:
        return key == grid
    shown, letters = _letters(key), _letters(grid)
    if len(shown) < _FEWEST_SHOWN or (key.shape != grid.shape and len(shown) == height * width):
        return False
    return any(
        all(letters.get((row + down, col + right)) == letter for (row, col), letter in shown.items())
        for down, right in product(range(rows - height + 1), range(cols - width + 1))
    )


@lru_cache(maxsize=128)
def _letters(grid: Grid) -> dict[tuple[int, int], str]:
    rows = enumerate(cells_of(grid).each_row())
    return {(r, c): cell.lower() for r, cells in rows for c, cell in enumerate(cells) if not is_mark(cell)}


def is_headed_as_key(found: Candidate) -> bool:
    lines = found.sheet.lines[max(found.first - 4, 0) : max(found.first, 0)]
    above = [line for line in lines if not (is_blank(line) or is_rule(line))]
    heading = above[-1] if above else found.sheet.page.title or ""
    return (
        vocabulary.topic_of(heading) == "key" and not heading.startswith("Title:") and found.kind != "given"
    )


def with_bonus_grid(grid: Grid, second: Grid) -> Grid | None:
    """The grid with a second one's bonuses on it. None if the second is no grid of bonuses."""
    cells = cells_of(second)
    if second.shape != grid.shape or max(map(len, cells.kinds)) < 2:
        return None
    from wordsolver.model.bonuses import bonus_grid, with_bonuses

    bonuses = bonus_grid(cells.table())
    return with_bonuses(grid, bonuses) if bonuses else None
