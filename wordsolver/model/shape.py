"""The shape of a grid that is yet to be made: its size, and which of its cells are holes."""

import re
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.model.cells import check_size
from wordsolver.model.checks import whole_number
from wordsolver.model.rules import CATALOGUE

MAX_MADE_CELLS = 10_000
HOLE = "#"
SHAPES = {name: mask for game in CATALOGUE.values() for name, mask in game.other_shapes.items()}

ShapeLike: TypeAlias = Sequence[int] | str


class Shape(NamedTuple):
    """`cells` are the numbers, row by row, of those that are not holes."""

    rows: int
    cols: int
    cells: Sequence[int]

    def table(self, faces: Sequence[str]) -> list[list[str]]:
        """The rows of a board with these faces in its cells."""
        if len(faces) < self.rows * self.cols:
            placed = dict(zip(self.cells, faces, strict=True))
            faces = [placed.get(cell, HOLE) for cell in range(self.rows * self.cols)]
        return [list(faces[at : at + self.cols]) for at in range(0, len(faces), self.cols)]


def as_shape(shape: ShapeLike) -> Shape:
    """Read a pair, a text such as `4x5`, a name such as `donut`, or rows such as `xx./xxx`."""
    if (
        isinstance(shape, tuple | list)
        and shape
        and all(isinstance(row, str) and not row.isdecimal() for row in shape)
    ):
        shape = "/".join(map(str, shape))
    text = SHAPES.get(shape.strip().lower(), shape) if isinstance(shape, str) else ""
    mask = text.lower().replace("/", " ").split()
    if mask and set("".join(mask)) <= set("x.#_"):
        if len(set(map(len, mask))) > 1 or "x" not in "".join(mask):
            raise InputError(f"the shape {shape!r} needs equally long rows, and at least one x")
        rows, cols = len(mask), len(mask[0])
    else:
        sides, mask = _sides(shape) if isinstance(shape, str) else shape, []
        if not isinstance(sides, tuple | list) or len(sides) != 2:
            raise TypeError(f"the shape must be a pair such as (4, 4) or a text such as '4x4', not {shape!r}")
        rows, cols = whole_number("rows", sides[0], 1), whole_number("columns", sides[1], 1)
    check_size(rows * cols)
    if rows * cols > MAX_MADE_CELLS:
        raise LimitError(
            f"a board of {rows}x{cols} has {rows * cols:,} cells, and one that is rolled or made "
            f"may have {MAX_MADE_CELLS:,}; choose a smaller shape"
        )
    cells = [cell for cell, mark in enumerate("".join(mask)) if mark == "x"]
    return Shape(rows, cols, cells or range(rows * cols))


def _sides(text: str) -> tuple[int, int]:
    """The rows and columns in `4x5`, `4X5` or `4 × 5`."""
    if sides := re.fullmatch(r"\s*(\d{1,18})\s*[xX×]\s*(\d{1,18})\s*", text):
        return int(sides[1]), int(sides[2])
    if any(map(str.isdecimal, text)):
        raise InputError(f"the shape {quoted(text)} is not two numbers such as 4x4")
    raise InputError(
        f"unknown shape {quoted(text)}; give its rows and columns, such as 4x4, or rows such as xx./xxx, "
        f"or choose from {', '.join(SHAPES)}"
    )
