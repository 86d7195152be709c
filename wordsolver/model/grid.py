"""The grid of a word search, or the board of a game of Boggle."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from math import isqrt
from operator import attrgetter, index
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias

from wordsolver._core.cells import HasCells, plain_cells
from wordsolver.model.cells import LATIN1, Cells, check_size
from wordsolver.model.graphemes import width
from wordsolver.model.notation import is_board_string, pack_rows, parse_board, split_rows
from wordsolver.model.tiles import letters_of, printed

if TYPE_CHECKING:
    from wordsolver.reading.files import StrPath

_CELLS_IN_REPR = 2500


class _Array(Protocol):
    """A NumPy array, named without importing NumPy."""

    def __array__(self) -> Any: ...


class Grid(HasCells):
    """An immutable rectangle of cells. A cell is a string: a letter, several, any symbol, or nothing.

    `grid[row, col]` is a cell without its bonus, counted from 0. `len` and iteration give the rows, and `str`
    spaces them out, with `#` for an empty cell. A grid has `==` and `hash`, and pickles. A call that takes a
    grid also takes whatever `Grid` does.

    Args:
        rows: Row strings, rows of cells, a 2-D NumPy array of strings, or a string as `Grid.parse` takes it.
            For a data frame, pass its `.to_numpy()`.

    Raises:
        InputError: The rows are not equally long, or there are none.

    >>> grid = Grid(["cat", "dog"])
    >>> grid.shape, grid[1, 2]
    ((2, 3), 'g')
    >>> Grid([["Qu", "I"], ["T", "E"]]) == Grid.parse("Qu I / T E")
    True
    """

    __slots__ = ("_provenance",)  # see provenance.py

    def __new__(cls, rows: GridLike) -> Self:
        return _wrap(cls, as_cells(rows))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Make a grid from a string.

        Args:
            text: A board string such as `pers/latg/sine/ters`, or the text of a grid file.

        Returns:
            The grid.
        """
        if not isinstance(text, str):
            raise TypeError(f"Grid.parse takes a string, not {type(text).__name__}")
        return _wrap(cls, as_cells(text))

    @classmethod
    def from_file(cls, path: StrPath, *, encoding: str | None = None) -> Self:
        """Read the one grid in a file, without its words.

        Most programs should use `read_puzzles`, which also gives the words and says whether the reading is
        sure. Here a doubt is only logged.

        Args:
            path: A file of any format that `read_puzzles` takes. `-` is standard input.
            encoding: The text's encoding. `None` detects it.

        Returns:
            The grid.

        Raises:
            InputError: The file has no grid, or more than one.
        """
        from wordsolver.reading.puzzles import read_grid

        grid = read_grid(path, encoding)
        return grid if isinstance(grid, cls) else _wrap(cls, grid._cells)

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        return self._cells.rows, self._cells.cols

    def __getitem__(self, position: tuple[int, int]) -> str:
        if not isinstance(position, tuple) or len(position) != 2:
            raise TypeError("a cell is named by its row and column, as in grid[0, 2]")
        cells = self._cells
        rows, cols = cells.rows, cells.cols
        row, col = map(index, position)
        if not (-rows <= row < rows and -cols <= col < cols):
            raise IndexError(f"({row}, {col}) is outside a grid of {rows} rows and {cols} columns")
        return letters_of(cells.kinds[cells.indices()[row % rows * cols + col % cols]])

    def __iter__(self) -> Iterator[list[str]]:
        """Each row, as a new list of what `grid[row, col]` gives."""
        rows = self._cells.each_row()
        return rows if self._cells.kinds is LATIN1 else (list(map(letters_of, row)) for row in rows)

    def __len__(self) -> int:
        return self._cells.rows

    def __str__(self) -> str:
        """Spaced rows in aligned columns, with `#` for an empty cell. `repr` is the exact form."""
        rows, cols, kinds, _ = self._cells
        shown = {cell: printed(cell) or "#" for cell in kinds}
        pitch = 1 if kinds is LATIN1 else max(map(width, shown.values()))
        padded = {cell: text + " " * (pitch - width(text)) for cell, text in shown.items()}
        lines = [" ".join(map(padded.__getitem__, row)).rstrip() for row in self._cells.each_row()]
        # Without the slash, one row of four cells would read back as a square.
        ambiguous = rows == 1 and cols > 1 and (isqrt(cols) ** 2 == cols or pitch > 1)
        return "\n".join(lines) + (" /" if ambiguous else "")

    def __repr__(self) -> str:
        rows, cols = self.shape
        if rows * cols > _CELLS_IN_REPR:
            return f"<Grid of {rows} rows and {cols} columns>"
        cells = self._cells.table()
        if all(len(cell) == 1 and cell.isascii() and cell.isalnum() for row in cells for cell in row):
            return f"Grid({[''.join(row) for row in cells]!r})"
        return f"Grid({cells!r})"

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display_grid

        return display_grid(self)

    def __eq__(self, other: object) -> bool:
        return self._cells == other._cells if isinstance(other, Grid) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._cells)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a Grid cannot be changed")

    def __delattr__(self, name: str) -> None:
        raise AttributeError("a Grid cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        rows, cols, kinds, numbers = self._cells
        return _restore, (rows, cols, None if kinds is LATIN1 else kinds, numbers, sys.byteorder)


GridLike: TypeAlias = Grid | str | Sequence[str] | Sequence[Sequence[str]] | _Array

_wrap = HasCells.__new__

cells_of: Callable[[Grid], Cells] = attrgetter("_cells")


def grid_of(cells: Cells) -> Grid:
    return _wrap(Grid, cells)


def as_cells(value: GridLike) -> Cells:
    """The cells of any grid argument."""
    return plain_cells(value) or (_parse(value) if isinstance(value, str) else _read_rows(value))


def leftover_of(grid: Grid, paths: Iterable[Iterable[tuple[int, int]]]) -> str:
    """The letters and digits that are on none of the paths, row by row."""
    used = {cell for path in paths for cell in path}
    unused = (text for r, row in enumerate(grid) for c, text in enumerate(row) if (r, c) not in used)
    return "".join(text for text in unused if any(map(str.isalnum, text)))


def as_grid(value: GridLike) -> Grid:
    """The `Grid` for any grid argument."""
    return value if isinstance(value, Grid) else _wrap(Grid, plain_cells(value) or as_cells(value))


def _restore(rows: int, cols: int, kinds: tuple[str, ...] | None, numbers: bytes, byteorder: str) -> Grid:
    if kinds is not None and len(kinds) > 256 and byteorder != sys.byteorder:
        swapped = bytearray(numbers)
        swapped[::2], swapped[1::2] = numbers[1::2], numbers[::2]
        numbers = bytes(swapped)
    return grid_of(Cells(rows, cols, LATIN1 if kinds is None else kinds, numbers))


def _parse(text: str) -> Cells:
    line = text.strip()
    if is_board_string(line):
        return parse_board(line)
    from wordsolver.reading.puzzles import parse_grid

    return parse_grid(text)


def _read_rows(value: object) -> Cells:
    if isinstance(value, os.PathLike):
        raise TypeError(
            "a grid must be a Grid, a string or a sequence of rows; read a file with Grid.from_file"
        )
    if hasattr(value, "columns"):
        # It iterates over its column names, and only its maker knows whether those are the first row.
        raise TypeError(
            f"a {type(value).__name__} is not taken as a grid, as its first row may have become its header; "
            "read it with no header, and pass its .to_numpy()"
        )
    if (dimensions := getattr(value, "ndim", 2)) not in (1, 2):
        raise TypeError(f"a grid has rows and columns, but this array has {dimensions} dimensions")
    rows = _ordered(value, "a grid must be a Grid, a string or a sequence of rows")
    if all(isinstance(row, str) for row in rows):
        return pack_rows(split_rows(rows))
    if rows and hasattr(rows[0], "__len__"):
        check_size(len(rows) * len(rows[0]))
    return pack_rows([_row_cells(row) for row in rows])


def _row_cells(row: object) -> Sequence[str]:
    if isinstance(row, str):
        return split_rows([row])[0]
    if getattr(row, "ndim", None) == 1:
        # A NumPy row is sliced as it is packed, so its cells never all exist as objects at once.
        return row  # type: ignore[return-value]
    return _ordered(row, "a row must be a string or a sequence of cells")


def _ordered(value: object, expected: str) -> Sequence[Any]:
    if isinstance(value, list | tuple):
        return value
    if isinstance(value, Mapping | Set | bytes | bytearray | Grid) or not isinstance(value, Iterable):
        raise TypeError(f"{expected}, not {type(value).__name__}")
    return list(value)
