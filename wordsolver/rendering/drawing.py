"""The model of a picture: shapes and text. Every picture format is written from it.

A point is a complex number, `x + yj` with y downwards, so that moving and turning are arithmetic.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, TypeAlias

from wordsolver.model.parts import Part

INK, FAINT, RULE, TILE, PAPER = "#1f2328", "#656d76", "#d0d7de", "#f3f5f7", "#ffffff"
BLACK = "#000000"  # which a PDF prints with black ink alone

# One point is a straight step to it. Three are a cubic curve: two control points, and the end.
Step: TypeAlias = tuple[complex, ...]

# How far along its tangents a curve's control points lie, for a quarter of a unit circle.
_KAPPA = 0.5523


class Paint(NamedTuple):
    colour: str
    opacity: float = 1


class Shape(NamedTuple):
    """Runs of steps, each starting at its first point. A line has round ends and corners."""

    runs: Sequence[Sequence[Step]]
    fill: Paint | None = None
    line: Paint | None = None
    width: float = 1


class Font(NamedTuple):
    """How a text is set. `anchor` is the part of it that lies at its point."""

    size: float
    colour: str = INK
    is_bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"


class Text(NamedTuple):
    """`at` is on the baseline."""

    at: complex
    content: str
    font: Font
    part: Part | None = None  # what it is, for whoever reads the PDF back


class Placed(NamedTuple):
    at: complex
    drawing: "Drawing"
    scale: float = 1


class Drawing(NamedTuple):
    """Marks from back to front, in a box whose top left corner is the origin."""

    width: float
    height: float
    marks: Sequence[Shape | Text | Placed]

    def flattened(
        self, origin: complex = 0, scale: float = 1
    ) -> Iterator[tuple[complex, float, Shape | Text]]:
        """Each shape and text, with the point that its own points are measured from, and their scale."""
        for mark in self.marks:
            if isinstance(mark, Placed):
                yield from mark.drawing.flattened(origin + scale * mark.at, scale * mark.scale)
            else:
                yield origin, scale, mark


def scaled(drawing: Drawing, scale: float, border: float) -> Drawing:
    width, height = (side * scale + 2 * border for side in (drawing.width, drawing.height))
    return Drawing(width, height, [Placed(complex(border, border), drawing, scale)])


def through(*points: complex) -> list[Step]:
    return [(point,) for point in points]


def quarter(centre: complex, start: complex) -> Step:
    """A quarter of a circle, clockwise from `centre + start`."""
    return centre + start * (1 + _KAPPA * 1j), centre + start * (_KAPPA + 1j), centre + start * 1j


def half(centre: complex, start: complex) -> list[Step]:
    return [quarter(centre, start), quarter(centre, start * 1j)]


def circle(centre: complex, radius: float) -> list[Step]:
    return [(centre + radius,), *half(centre, radius), *half(centre, -radius)]


def rounded_box(corner: complex, width: float, height: float, radius: float) -> list[Step]:
    left, top = corner.real + radius, corner.imag + radius
    right, bottom = corner.real + width - radius, corner.imag + height - radius
    steps: list[Step] = []
    for turn, (x, y) in enumerate([(left, top), (right, top), (right, bottom), (left, bottom)]):
        start = -radius * 1j**turn
        steps += [(complex(x, y) + start,), quarter(complex(x, y), start)]
    return [*steps, steps[0]]


def column(parts: Sequence[Drawing], gap: float) -> Drawing:
    width, top, marks = max(part.width for part in parts), 0.0, []
    for part in parts:
        marks.append(Placed(top * 1j, part))
        top += part.height + gap
    return Drawing(width, top - gap, marks)


def table(parts: Sequence[Drawing], across: int, gap: float) -> Drawing:
    """Parts in equal slots, row by row."""
    wide, high = max(part.width for part in parts) + gap, max(part.height for part in parts) + gap
    marks = [Placed(complex(n % across * wide, n // across * high), part) for n, part in enumerate(parts)]
    return Drawing(min(across, len(parts)) * wide - gap, math.ceil(len(parts) / across) * high - gap, marks)
