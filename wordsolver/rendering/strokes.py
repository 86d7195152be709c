"""The shapes that mark words: in a picture, on the page and on the user's own photo.

A word that wraps is drawn as far as the edge, and resumed at the opposite one.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

from wordsolver.model.grid import Grid
from wordsolver.model.topology import Cell, Path
from wordsolver.rendering.colouring import colour_numbers
from wordsolver.rendering.drawing import BLACK, INK, Paint, Shape, Step, circle, half, through
from wordsolver.rendering.key import Answer
from wordsolver.rendering.labels import runs_right_to_left

PITCH = 32  # from one cell to the next

# Mid-tones: each shows as a line on white and on near-black, and none vanishes when printed in grey.
COLOURS = ("#2f7de1", "#e5484d", "#1f9d5b", "#e07b00", "#9256d9", "#0b9aa8", "#d6409f", "#8a8f00")
THEME_WORD, SPANGRAM = "#56bfe3", "#f5c400"

# Under half of the distance between neighbouring diagonals, so that parallel words never touch.
_RADIUS = 10
_WIDE_RADII = 12.5, 10.8  # round large letters: along a row or a column, and along a diagonal
_DISC_RADIUS = 12.5


class Lattice(NamedTuple):
    """Where the cells are drawn. Column 1 is where a row starts, which in Hebrew and Arabic is the right."""

    cols: int
    is_mirrored: bool = False

    @classmethod
    def of(cls, grid: Grid) -> Self:
        return cls(grid.shape[1], runs_right_to_left(grid))

    def centre(self, cell: Cell) -> complex:
        row, col = cell
        return complex((self.cols - 1 - col if self.is_mirrored else col) + 0.5, row + 0.5) * PITCH

    def stride(self, step: Cell) -> complex:
        return self.centre(step) - self.centre((0, 0))


def colours_for(game: str, answers: Sequence[Answer]) -> list[str]:
    if game == "strands":
        return [SPANGRAM if answer.is_spangram else THEME_WORD for answer in answers]
    return [COLOURS[number] for number in colour_numbers((answer.path for answer in answers), len(COLOURS))]


def stroke(game: str, lattice: Lattice, answer: Answer, colour: str, is_tight: bool = False) -> list[Shape]:
    """What marks an answer in this game. `is_tight` says that the letters nearly fill their cells."""
    if answer.step is not None:
        radius = _WIDE_RADII[all(answer.step)] if is_tight else _RADIUS
        return _capsule(lattice, answer.path, answer.step, colour, radius)
    return {"search": _ribbon, "boggle": _trail, "strands": _strand}[game](lattice, answer.path, colour)


def _capsule(lattice: Lattice, path: Path, step: Cell, colour: str, radius: float) -> list[Shape]:
    """A rounded outline around a straight word, with its first letter shaded.

    The outline keeps crossing words apart where there is no colour to do so.
    """
    stride = lattice.stride(step)
    side = stride / abs(stride) * radius * -1j
    runs = _runs(lattice, path, [step] * (len(path) - 1))
    insides, edges = [], []
    for at, (first, *_, last) in enumerate(runs):
        left: list[Step] = [*through(first + side, last + side), *half(last, side) * (at == len(runs) - 1)]
        right: list[Step] = [*through(last - side, first - side), *half(first, -side) * (at == 0)]
        insides.append(left + right)
        edges += [left, right]
    tint, line = Paint(colour, 0.16), Paint(colour)
    start = Shape([circle(runs[0][0], radius)], Paint(colour, 0.28))
    if len(runs) == 1:
        return [Shape(insides, tint, line, 1.3), start]
    return [Shape(insides, tint), Shape(edges, None, line, 1.3), start]


def _trail(lattice: Lattice, path: Path, colour: str) -> list[Shape]:
    """Arrows from each cell of a path to the next. They stop short of the letters, which are ringed."""
    first, *rest = (circle(lattice.centre(cell), _RADIUS) for cell in path)
    return [
        Shape([first], Paint(colour, 0.45), Paint(colour), 2.2),
        Shape(rest, Paint(colour, 0.16), Paint(colour), 1.1),
        _arrows(lattice, path, colour),
    ]


def _ribbon(lattice: Lattice, path: Path, colour: str) -> list[Shape]:
    """A band along a word that bends. Its arrows tell it from its neighbours where there is no colour."""
    runs = [through(*run) for run in _runs(lattice, path, steps_of(path))]
    return [
        Shape(runs, None, Paint(colour, 0.2), 2 * _RADIUS - 1),
        Shape([circle(lattice.centre(path[0]), _RADIUS)], Paint(colour, 0.28), Paint(colour), 1.3),
        _arrows(lattice, path, colour),
    ]


def _strand(lattice: Lattice, path: Path, colour: str) -> list[Shape]:
    """Discs joined by bars, as the game draws them. The spangram's have a rim, for black and white."""
    bars = []
    for start, end in pairwise(map(lattice.centre, path)):
        along = (end - start) / abs(end - start) * (_DISC_RADIUS - 1)
        side = along * 0.33j
        bars.append(
            through(start + along - side, end - along - side, end - along + side, start + along + side)
        )
    discs = [circle(lattice.centre(cell), _DISC_RADIUS) for cell in path]
    if colour == BLACK:
        joins = [through((bar[0][0] + bar[3][0]) / 2, (bar[1][0] + bar[2][0]) / 2) for bar in bars]
        return [Shape(discs, None, Paint(BLACK)), Shape([*joins, discs[0]], None, Paint(BLACK), 2)]
    shapes = [Shape([*bars, *discs], Paint(colour, 0.55))]
    return [*shapes, Shape(discs, None, Paint(INK, 0.55), 0.7)] if colour == SPANGRAM else shapes


def steps_of(path: Path) -> list[Cell]:
    """Each `(down, right)` of a path. What looks like a jump is a step the other way, over the edge."""

    def step(difference: int) -> int:
        return difference if abs(difference) <= 1 else -1 if difference > 0 else 1

    return [(step(b[0] - a[0]), step(b[1] - a[1])) for a, b in pairwise(path)]


def _runs(lattice: Lattice, path: Path, steps: Iterable[Cell]) -> list[list[complex]]:
    """The points of each stretch between edges. The first point is repeated, so every run has two ends."""
    runs = [[lattice.centre(path[0])] * 2]
    for (here, there), step in zip(pairwise(map(lattice.centre, path)), steps, strict=True):
        stride = lattice.stride(step)
        if here + stride != there:
            runs[-1].append(here + stride / 2)
            runs.append([there - stride / 2])
        runs[-1].append(there)
    return runs


def _arrows(lattice: Lattice, path: Path, colour: str) -> Shape:
    lines = []
    for (here, there), step in zip(pairwise(map(lattice.centre, path)), steps_of(path), strict=True):
        stride = lattice.stride(step)
        along = stride / abs(stride)
        for start in dict.fromkeys([here, there - stride]):
            tail, tip = start + (_RADIUS + 0.5) * along, start + stride - (_RADIUS + 1.5) * along
            lines += [through(tail, tip), through(tip + along * (-3.5 + 3j), tip, tip + along * (-3.5 - 3j))]
    return Shape(lines, None, Paint(colour), 1.8)
