"""The words that can use one cell."""

from wordsolver._core.board import Palette
from wordsolver._core.paths.tracer import RESERVED
from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import Cell, Path, PathFinder, readings
from wordsolver.boggle.solution import Solution
from wordsolver.engine.palettes import is_either, spelling
from wordsolver.errors import InputError
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.rules import Rules


def words_through(solution: Solution, cell: Cell, watch: Watch) -> Solution:
    """The words that have some path through the cell, each with such a path."""
    board, rules, folding = solution.board, solution._rules, solution._folding
    rows, cols = board.shape
    if not (0 <= cell[0] < rows and 0 <= cell[1] < cols):
        raise InputError(
            f"row {cell[0] + 1}, column {cell[1] + 1} is outside a board of {rows} rows and {cols} columns"
        )
    reach = max((len(folding.letters(word)) for word in solution.words), default=0)
    marked = _MarkedBoard(board, cell, reach, rules, folding)
    entries = []
    for entry in solution:
        path = entry.path if cell in entry.path else marked.find(folding.letters(entry.word), watch)
        if path:
            entries.append(entry._replace(path=path))
    return Solution(board, rules, folding, entries)


class _MarkedBoard:
    """The part of a board within reach of a cell, which holds a letter that no other cell can give.

    A word uses the cell if it can be traced here with that letter in the place of the cell's own.
    """

    def __init__(self, board: Grid, cell: Cell, reach: int, rules: Rules, folding: Folding) -> None:
        self._content, self._q, self._folding = board[cell], rules.q, folding
        self._rows, self._cols = (
            _around(center, reach, size, rules.wrap) for center, size in zip(cell, board.shape, strict=True)
        )
        mark = RESERVED * (1 + max(map(len, cells_of(board).kinds)))  # longer than any real cell
        part = Grid([[mark if (r, c) == cell else board[r, c] for c in self._cols] for r in self._rows])
        kinds = cells_of(part).kinds
        spellings = [RESERVED if kind == mark else spelling(kind, folding, rules.q) for kind in kinds]
        either = {number for number, kind in enumerate(kinds) if is_either(kind, folding, rules.q)}
        self._finder = PathFinder(part, rules, folding, Palette(None, spellings, either))

    def find(self, letters: str, watch: Watch) -> Path | None:
        for at in range(len(letters)):
            for reading in readings(self._content, letters, at, self._folding, self._q):
                if path := self._finder.find(letters[:at] + RESERVED + letters[at + len(reading) :], watch):
                    return tuple((self._rows[row], self._cols[col]) for row, col in path)
        return None


def _around(center: int, reach: int, size: int, wrap: bool) -> list[int]:
    if wrap and 2 * reach + 1 >= size:
        return list(range(size))
    return [at % size for at in range(center - reach, center + reach + 1) if wrap or 0 <= at < size]
