"""How much a picture or a page can hold and still open in a viewer."""

from collections.abc import Sequence

from wordsolver.errors import LimitError
from wordsolver.lines.matches import Match
from wordsolver.model.grid import Grid

MOST_CELLS = 40_000
MOST_WORDS = 20_000
_MOST_LETTERS = 1_000_000

_INSTEAD = "save it as .txt, .csv or .json instead"


def check_grid(grid: Grid) -> None:
    rows, cols = grid.shape
    if rows * cols > MOST_CELLS:
        raise LimitError(
            f"a picture or page can show {MOST_CELLS:,} cells, and this grid has {rows * cols:,}; {_INSTEAD}"
        )


def drawable(grid: Grid, answers: Sequence[Match]) -> list[Match]:
    """The answers in alphabetical order, if they and the grid are within the limits."""
    check_grid(grid)
    if len(answers) > MOST_WORDS:
        raise LimitError(
            f"a picture or page can show {MOST_WORDS:,} answers, and there are {len(answers):,}; "
            f"raise the minimum length, or {_INSTEAD}"
        )
    kept, letters = [], 0
    for match in answers:
        letters += len(match.cells)
        if letters > _MOST_LETTERS:
            raise LimitError(f"the answers cover more than {_MOST_LETTERS:,} cells in all; {_INSTEAD}")
        kept.append(match)
    # In the order of the search, a list of hidden answers would tell where each one is.
    return sorted(kept, key=lambda match: match.word.casefold())
