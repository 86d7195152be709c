"""The shapes of a word search: a named outline, such as a heart, at any size; or one that was drawn."""

import functools
import itertools
import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from wordsolver.errors import InputError
from wordsolver.model.checks import one_of
from wordsolver.model.shape import SHAPES, Shape, as_shape

OutlineLike: TypeAlias = Sequence[int | str] | str


def _mirrored(*half: tuple[float, float]) -> Callable[[float, float], bool]:
    """The test for a polygon, given the corners of its right half from top to bottom."""
    sides = list(itertools.pairwise(half))

    def holds(x: float, y: float) -> bool:
        # A point is inside if an odd number of sides lie to its right.
        crossed = (
            (y1 <= y) != (y2 <= y) and x < x1 + (x2 - x1) * (y - y1) / (y2 - y1)
            for (x1, y1), (x2, y2) in sides
        )
        return sum(crossed) % 2 == 1

    return holds


def _in_heart(x: float, y: float) -> bool:
    return (x - 0.5) * (x - 0.5) + (y + 0.48) * (y + 0.48) <= 0.28 or (
        y >= -0.45 and x <= min(1, 0.85 * (1.08 - y))
    )


# Whether a point is inside. `x` runs from 0 in the middle to 1 at either side, and `y` from -1 at the top
# to 1. They use only arithmetic, whose results are the same on every platform.
OUTLINES: dict[str, Callable[[float, float], bool]] = {
    "circle": lambda x, y: x * x + y * y <= 1,
    "cross": lambda x, y: x <= 0.45 or abs(y) <= 0.45,
    "diamond": lambda x, y: x + abs(y) <= 1.05,
    "donut": lambda x, y: 0.12 <= x * x + y * y <= 1,
    "heart": _in_heart,
    "hexagon": lambda x, y: x + abs(y) / 2 <= 1.02,
    "star": _mirrored((0, -1.15), (0.33, -0.4), (1.15, -0.3), (0.52, 0.28), (0.74, 1.1), (0, 0.65)),
    "tree": _mirrored(
        (0, -1.08),
        (0.55, -0.4),
        (0.33, -0.4),
        (0.8, 0.15),
        (0.55, 0.15),
        (1.08, 0.72),
        (0.2, 0.72),
        (0.2, 1.1),
    ),
    "triangle": lambda x, y: 2 * x <= y + 1.12,
}


def split_name(shape: OutlineLike | None) -> tuple[Shape | None, str | None]:
    """The grid that is asked for, or None if its size is left open; and the name of its outline, if any.

    >>> split_name("Heart"), split_name("3x3 diamond")[0].cells
    ((None, 'heart'), [1, 3, 4, 5, 7])
    """
    sides: object = shape
    name = None
    if isinstance(shape, str) and shape.strip().lower() not in SHAPES:
        if named := re.fullmatch(r"\s*(?:(\d[\d\sxX×]*\d)[\s,:-]*)?(?![xX_]+\s*$)([^\W\d]+)\s*", shape):
            sides, name = named.groups()
    elif isinstance(shape, tuple | list) and len(shape) == 3 and not isinstance(shape[0], str):
        sides, name = shape[:2], shape[2]
    name = None if name is None else one_of("shape", name, OUTLINES)
    if sides is None:
        return None, name
    whole = as_shape(sides)  # type: ignore[arg-type]
    return (whole if name is None else outlined(whole.rows, whole.cols, name)), name


def rows_of_drawing(name: str, lines: Sequence[str]) -> list[str]:
    """A shape as it is drawn in a text file, in which any mark is a cell but those that look empty.

    >>> rows_of_drawing("plus.txt", ["", "  *", "* * *", "  *"])
    ['.x.', 'xxx', '.x.']
    """
    marks = set("".join(lines)) - set(" \t,._-0")
    marks -= {"#"} if len(marks) > 1 else set()  # which is a hole in a grid
    if not marks:
        raise InputError(
            f"{name} shows no shape; draw it with an x for each cell and a full stop for each hole"
        )
    lines = [line.replace("\t", " ").replace(",", " ") for line in lines if line.strip()]
    columns = list(itertools.zip_longest(*lines, fillvalue=" "))
    while not "".join(columns[0]).strip():
        del columns[0]
    if not "".join(itertools.chain(*columns[1::2])).strip():
        columns = columns[::2]
    return ["".join("x" if mark in marks else "." for mark in row) for row in zip(*columns, strict=True)]


@functools.lru_cache(maxsize=256)
def outlined(rows: int, cols: int, name: str | None) -> Shape:
    """The cells whose middles are inside the outline. Each row and column has one, so no edge is blank."""
    if name is None:
        return Shape(rows, cols, range(rows * cols))
    holds = OUTLINES[name]
    xs = [abs(2 * col + 1 - cols) / cols for col in range(cols)]
    table = [[holds(x, (2 * row + 1 - rows) / rows) for x in xs] for row in range(rows)]
    for line in table:
        if not any(line):
            line[cols // 2] = line[(cols - 1) // 2] = True
    widest = max(reversed(table), key=sum)
    for col in range(cols):
        widest[col] |= not any(line[col] for line in table)
    return Shape(
        rows, cols, [row * cols + col for row in range(rows) for col in range(cols) if table[row][col]]
    )
