"""The old home of two functions that are now in `puzzles`."""

from wordsolver.model.cells import Cells
from wordsolver.model.grid import cells_of
from wordsolver.reading import puzzles
from wordsolver.reading.files import StrPath


def read_grid(path: StrPath, encoding: str | None, *, board: bool = False) -> Cells:
    return (
        cells_of(puzzles.load_puzzles(path, encoding=encoding, board=True)[0].puzzle.grid)
        if board
        else puzzles.read_grid(path, encoding)
    )


parse_grid = puzzles.parse_grid
