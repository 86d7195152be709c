"""Paths as small boards with arrows between their cells."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

from rich.segment import Segment
from rich.style import Style

from wordsolver.model.topology import Cell, Path
from wordsolver.rendering.strokes import steps_of
from wordsolver.rendering.terminal.screen import Line, padded

# By rows of steps: up, level and down. The second set is for a terminal that has only ASCII.
_ARROWS, _PLAIN_ARROWS = "↖↑↗← →↙↓↘", "\\^/< >/v\\"


def board_with_arrows(
    rows: Sequence[int],
    cols: Sequence[int],
    draw: Callable[[Cell], Segment],
    paths: Iterable[tuple[Path, Style]],
    *,
    is_mirrored: bool,
    is_ascii: bool,
) -> list[Line]:
    """These rows and columns of a board. A step that wraps has an arrow outside each edge."""
    cols = cols[::-1] if is_mirrored else cols
    # A cell has even coordinates, and an arrow lies halfway between two cells.
    place = {(row, col): (2 * y, 2 * x) for y, row in enumerate(rows) for x, col in enumerate(cols)}
    slots = {spot: [draw(cell)] for cell, spot in place.items()}
    width = max(cell.cell_length for (cell,) in slots.values())
    for path, style in paths:
        for (here, there), (down, right) in zip(pairwise(path), steps_of(path), strict=True):
            right = -right if is_mirrored else right
            arrow = Segment((_PLAIN_ARROWS if is_ascii else _ARROWS)[3 * down + right + 4], style)
            (y, x), (end_y, end_x) = place[here], place[there]
            for spot in {(y + down, x + right), (end_y - down, end_x - right)}:
                slots.setdefault(spot, []).append(arrow)

    def slot(y: int, x: int) -> Line:
        held = slots.get((y, x), [])[:3]
        if x % 2 == 0:
            return padded(held, width)
        return padded([Segment(" "), *held] if len(held) < 3 else held, 3)

    ys, xs = (range(min(used), max(used) + 1) for used in zip(*slots, strict=True))
    return [[segment for x in xs for segment in slot(y, x)] for y in ys]
