"""NumPy arrays of boards, which the core reads with no Python work for each. NumPy is never imported."""

import math
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from wordsolver._core.paths.batch import Batch
from wordsolver.errors import InputError
from wordsolver.model.notation import BOARD_SIZES, are_cells

_PRINTABLE = bytes(range(32, 127))
_IN_BYTE_STRINGS = _PRINTABLE + b"\0\t\n\r"  # NumPy pads a short string with NUL


class BoardArray(Sequence[Any]):
    """An array of text, bytes or ASCII codes, with a board at each index of its first axis.

    An item is that board as a string or as lists of strings. A slice is another `BoardArray`.
    """

    def __init__(self, array: Any) -> None:
        self._array, self._kind = array, array.dtype.kind

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return BoardArray(self._array[index])
        board = self._array[index, ...]
        if self._kind == "U":
            return board.tolist()
        if self._kind == "S":
            if strays := board.tobytes().translate(None, _IN_BYTE_STRINGS):
                raise InputError(
                    f"the byte {strays[0]} is not a printable ASCII character; decode the array to strings"
                )
            return board.astype("U").tolist()
        for code in board.ravel().tolist():
            if not 0 <= code < 256 or code not in _PRINTABLE:
                advice = "if 0 stands for a, add 97" if 0 <= code < 32 else "give the letters as strings"
                raise InputError(
                    f"the number {code} is not the ASCII code of a printable character; {advice}"
                )
        return [list(map(chr, row)) for row in board.tolist()]

    def add_to(self, batch: Batch) -> None:
        """The batch asks for an item only if it cannot read that board itself."""
        shape, width = self._array.shape, self._width()
        if len(shape) == 1:
            batch.add_strings(self._code_points(), width)
        elif len(shape) == 3:
            batch.add_cells(self._code_points(), width, *shape[1:])
        batch.add_boards([None] * (len(self) - batch.count))

    def _width(self) -> int:
        """The characters that an element has room for."""
        size: int = self._array.itemsize
        return {"U": size // 4, "S": size}.get(self._kind, 1)

    def _code_points(self) -> bytes:
        """In UTF-32, up to the first number that is not a character."""
        array = self._array
        if self._kind == "U":
            return bytes(array.astype(array.dtype.newbyteorder("<"), copy=False).tobytes())
        if self._kind != "S" and array.itemsize > 1:
            array = array.astype("i8").clip(0, 255).astype("u1")
        codes: bytes = array.tobytes()
        if strays := codes.translate(None, _IN_BYTE_STRINGS if self._kind == "S" else _PRINTABLE):
            codes = codes[: codes.index(strays[0])]
        return codes.decode("ascii").encode("utf-32-le")


def boards_in(boards: Any) -> Iterable[Any]:
    """The boards of an array or a table. Any other iterable is returned as it is."""
    if hasattr(boards, "columns"):  # it iterates over its columns, or over their names
        raise TypeError(
            f"a {type(boards).__name__} is not taken as boards; pass its column of board strings, or its "
            ".to_numpy() if each row has the letters of one board"
        )
    numpy = sys.modules.get("numpy")
    is_array = numpy is not None and isinstance(boards, numpy.ndarray)
    if numpy is not None and is_array and not hasattr(boards, "mask"):
        boards = numpy.asarray(boards)
        if boards.size and boards.dtype.kind not in "OT":
            _check_type(boards)
            return BoardArray(_in_squares(boards))
    return _in_squares(boards)  # type: ignore[no-any-return]


def _check_type(array: Any) -> None:
    if array.dtype.kind not in "USiu":
        raise TypeError(
            f"an array of {array.dtype} holds no letters; give one of strings, bytes or ASCII codes as uint8"
        )
    is_text = array.dtype.kind in "US"
    if array.ndim not in ((1, 2, 3) if is_text else (2, 3)):
        raise TypeError(
            f"an array of {array.dtype} with the shape {array.shape} is not many boards; give one of shape "
            f"(boards, rows, columns) or (boards, cells){', or a flat one of board strings' * is_text}"
        )


def _in_squares(table: Any) -> Any:
    """A table of cells as square boards, since a row of them would pass for a board of one column."""
    if getattr(table, "ndim", None) != 2 or not all(table.shape) or not _has_cells(table):
        return table
    (count, cols), side = table.shape, math.isqrt(table.shape[1])
    if cols == 1 or side * side != cols or (count == cols and count * cols in BOARD_SIZES):
        raise InputError(
            f"an array of shape ({count}, {cols}) could be read in more than one way; give one of shape "
            "(boards, rows, columns), or a flat one of board strings"
        )
    return table.reshape(count, side, side)


def _has_cells(table: Any) -> bool:
    """False if each of its rows holds the row strings of a board."""
    if getattr(getattr(table, "dtype", None), "kind", None) in ("i", "u"):
        return True
    first = [each.decode("latin-1") if isinstance(each, bytes) else each for each in table[0]]
    return all(isinstance(each, str) for each in first) and (
        len(first) == 1 or max(map(len, first)) <= 1 or are_cells(first)
    )
