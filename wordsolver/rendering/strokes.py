"""The SVG shapes that mark words, in a picture and on the page.

A word that wraps is drawn a step past the edge and resumed a step before the opposite one.
The caller clips to the grid, which leaves those ends open.
"""

import math
from collections.abc import Sequence
from itertools import pairwise

from wordsolver.boggle.guess import Cell, Path
from wordsolver.lines.directions import STEPS
from wordsolver.lines.matches import Match
from wordsolver.rendering.colouring import colour_numbers

PITCH = 32  # user units from one cell to the next

# Mid-tones: each shows as a line on white and on near-black, and none vanishes when printed in grey.
COLOURS = ("#2f7de1", "#e5484d", "#1f9d5b", "#e07b00", "#9256d9", "#0b9aa8", "#d6409f", "#8a8f00")

# Under half of the distance between neighbouring diagonals, so that parallel words never touch.
_RADIUS = 10


def centre(cell: Cell) -> tuple[int, int]:
    return cell[1] * PITCH + PITCH // 2, cell[0] * PITCH + PITCH // 2


def colours_for(paths: Sequence[Path]) -> list[str]:
    return [COLOURS[number] for number in colour_numbers(paths, len(COLOURS))]


def capsule(match: Match, colour: str) -> str:
    """A rounded outline around a straight word, with its first letter shaded.

    The outline keeps crossing words apart where there is no colour to do so.
    """
    down, right = STEPS[match.direction]
    angle = round(math.degrees(math.atan2(down, right)))
    shapes = []
    for run in _runs(match.cells, [(down, right)] * (len(match.cells) - 1)):
        (x, y), length = centre(run[0]), math.dist(run[0], run[-1]) * PITCH
        shapes.append(
            f'<rect x="{x - _RADIUS}" y="{y - _RADIUS}" width="{length + 2 * _RADIUS:.1f}" '
            f'height="{2 * _RADIUS}" rx="{_RADIUS}" transform="rotate({angle} {x} {y})"/>'
        )
    x, y = centre(match.start)
    return (
        f'<g fill="{colour}" fill-opacity=".16" stroke="{colour}" stroke-width="1.3">{"".join(shapes)}'
        f'<circle cx="{x}" cy="{y}" r="{_RADIUS}" fill-opacity=".28" stroke="none"/></g>'
    )


def trail(path: Path, colour: str) -> str:
    """Arrows from each cell of a path to the next. They stop short of the letters, which are ringed."""
    steps = [(_step(b[0] - a[0]), _step(b[1] - a[1])) for a, b in pairwise(path)]
    arrows = "".join(_arrow(a, b) for run in _runs(path, steps) for a, b in pairwise(run))
    rings = [
        f'<circle cx="{x}" cy="{y}" r="{_RADIUS}"'
        + ("/>" if at else ' fill-opacity=".45" stroke-width="2.2"/>')
        for at, (x, y) in enumerate(map(centre, path))
    ]
    return (
        f'<g fill="{colour}" fill-opacity=".16" stroke="{colour}" stroke-width="1.1">{"".join(rings)}'
        f'<path d="{arrows}" fill="none" stroke-width="1.8" stroke-linecap="round"/></g>'
    )


def _step(difference: int) -> int:
    """A step along one axis. What looks like a jump goes the other way, over the edge."""
    return difference if abs(difference) <= 1 else -1 if difference > 0 else 1


def _runs(cells: Path, steps: Sequence[Cell]) -> list[list[Cell]]:
    runs = [[cells[0]]]
    for (here, there), (down, right) in zip(pairwise(cells), steps, strict=True):
        runs[-1].append((here[0] + down, here[1] + right))
        if runs[-1][-1] != there:
            runs.append([(there[0] - down, there[1] - right), there])
    return runs


def _arrow(a: Cell, b: Cell) -> str:
    start, end = complex(*centre(a)), complex(*centre(b))
    along = (end - start) / abs(end - start)
    tail, tip = start + (_RADIUS + 0.5) * along, end - (_RADIUS + 1.5) * along
    lines = (tail, tip), (tip + along * (-3.5 + 3j), tip), (tip + along * (-3.5 - 3j), tip)
    return "".join(f"M{p.real:.1f} {p.imag:.1f}L{q.real:.1f} {q.imag:.1f}" for p, q in lines)
