"""How much a picture or a page can hold and still open in a viewer."""

from wordsolver.errors import LimitError
from wordsolver.model.grid import Grid
from wordsolver.rendering.key import Answer, Key
from wordsolver.rendering.labels import alphabetical

MAX_CELLS = 40_000
MAX_ANSWERS = 20_000
MAX_LETTERS = 1_000_000

_INSTEAD = "save it as .txt, .csv or .json instead"


def check_grid(grid: Grid) -> None:
    rows, cols = grid.shape
    if rows * cols > MAX_CELLS:
        raise LimitError(
            f"a picture or page can show {MAX_CELLS:,} cells, and this grid has {rows * cols:,}; {_INSTEAD}"
        )


def drawable(key: Key) -> list[Answer]:
    """The answers in alphabetical order, if they and the grid are within the limits."""
    check_grid(key.grid)
    if (count := max(key.listed, len(key.to_find))) > MAX_ANSWERS:
        raise LimitError(
            f"a picture or page can show {MAX_ANSWERS:,} answers, and there are {count:,}; "
            f"raise the minimum length, or {_INSTEAD}"
        )
    kept, letters = [], 0
    for answer in key.answers():
        letters += len(answer.path)
        if letters > MAX_LETTERS:
            raise LimitError(f"the answers cover more than {MAX_LETTERS:,} cells in all; {_INSTEAD}")
        kept.append(answer)
    # In the order of the search, a list of hidden answers would tell where each one is.
    return sorted(kept, key=lambda answer: alphabetical(answer.word))
