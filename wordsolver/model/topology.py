"""Which cells are neighbours."""

from typing import Any, NamedTuple, TypeAlias

from wordsolver.errors import InputError
from wordsolver.model.checks import whole_number

Cell: TypeAlias = tuple[int, int]
Path: TypeAlias = tuple[Cell, ...]

_STRAIGHT = ((-1, 0), (0, -1), (0, 1), (1, 0))
_ALL_WAYS = tuple(sorted((*_STRAIGHT, (-1, -1), (-1, 1), (1, -1), (1, 1))))


class Topology(NamedTuple):
    """A board's shape, and the steps that a path may take on it."""

    rows: int
    cols: int
    diagonals: bool = True
    wrap: bool = False

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.rows and 0 <= cell[1] < self.cols

    def checked(self, cell: Any) -> Cell:
        """A cell that a user named, as a pair of ints."""
        try:
            row, col = [] if isinstance(cell, str | bytes | set | dict) else list(cell)
        except (TypeError, ValueError):
            raise TypeError(f"a cell must be a (row, col) pair such as (0, 2), not {cell!r}") from None
        row, col = whole_number("a cell's row", row), whole_number("a cell's column", col)
        if not self.holds((row, col)):
            raise InputError(
                f"row {row + 1}, column {col + 1} is outside a board of {self.rows} rows "
                f"and {self.cols} columns, counting from 1"
            )
        return row, col

    def number(self, cell: Cell) -> int:
        """The place, counting row by row, of a cell that a user named."""
        row, col = self.checked(cell)
        return row * self.cols + col

    def neighbours(self, cell: Cell) -> list[Cell]:
        """The other cells that are one step away, each once."""
        steps = _ALL_WAYS if self.diagonals else _STRAIGHT
        near = [(cell[0] + down, cell[1] + right) for down, right in steps]
        if self.wrap:
            near = list(dict.fromkeys((row % self.rows, col % self.cols) for row, col in near))
        return [other for other in near if other != cell and self.holds(other)]

    def within(self, cell: Cell, steps: int) -> tuple[list[int], list[int]]:
        """The rows and the columns that so many steps can reach, in the order that keeps them adjacent."""
        return self._span(cell[0], steps, self.rows), self._span(cell[1], steps, self.cols)

    def _span(self, centre: int, steps: int, size: int) -> list[int]:
        if self.wrap and 2 * steps + 1 >= size:
            return list(range(size))
        return [at % size for at in range(centre - steps, centre + steps + 1) if self.wrap or 0 <= at < size]
