"""Puts pieces of SVG side by side and one under another."""

import math
from collections.abc import Sequence
from html import escape
from typing import NamedTuple


class Box(NamedTuple):
    """A drawing whose top left corner is the origin."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return f'\n<g transform="translate({x:.0f} {y:.0f})">{self.markup}</g>'


def text(x: float, y: float, content: str, attributes: str = "") -> str:
    return f'<text x="{round(x, 1)}" y="{round(y, 1)}"{attributes}>{escape(content)}</text>'


def column(boxes: Sequence[Box], gap: float) -> Box:
    top, parts = 0.0, []
    for box in boxes:
        parts.append(box.at(0, top))
        top += box.height + gap
    return Box(max(box.width for box in boxes), top - gap, "".join(parts))


def table(boxes: Sequence[Box], across: int, gap: float) -> Box:
    """Boxes in equal slots, row by row."""
    wide, high = max(box.width for box in boxes) + gap, max(box.height for box in boxes) + gap
    markup = "".join(box.at(n % across * wide, n // across * high) for n, box in enumerate(boxes))
    return Box(min(across, len(boxes)) * wide - gap, math.ceil(len(boxes) / across) * high - gap, markup)
