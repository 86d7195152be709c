"""A Boggle solution, and the verdicts on guesses, on a terminal."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style

from wordsolver.model.grid import Grid
from wordsolver.rendering import labels
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.terminal.screen import BOLD, DIM, Line, Screen, cell_text, in_columns, too_large

# A word search should not wait for the Boggle solver to load.
if TYPE_CHECKING:
    from wordsolver.boggle.guess import Cell, Path
    from wordsolver.boggle.solution import Solution
    from wordsolver.boggle.verdict import Verdict

_MOST_WORDS, _FEW_WORDS = 2_000, 30
_LONGEST_WHOLE_SIDE = 10  # of a larger board, a verdict shows the part that the path is on


def show_solution(solution: Solution, top: int | None, *, brief: bool = False) -> None:
    """Print the board, the totals, and the `top` best words. `brief` keeps the board on the screen."""
    screen, board = Screen(), solution.board
    rows, cols = board.shape
    picture = screen.grid(range(rows), range(cols), lambda cell: Segment(cell_text(board, cell), BOLD))
    if picture:
        screen.show(picture)
    else:
        screen.say((too_large(board), DIM))
    screen.say("\n", (labels.totals(solution), BOLD))

    listed = min((_FEW_WORDS if brief else _MOST_WORDS) if top is None else top, len(solution))
    groups: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for entry in islice(solution, listed):
        label = labels.word_label(entry.word, solution.wildcards(entry))
        groups[len(solution._folding.letters(entry.word)), entry.points].append([Segment(label)])
    for length, points in sorted(groups, reverse=True):
        words = groups[length, points]
        detail = f"  {labels.counted(len(words), 'word')}, {labels.counted(points, 'point')} each"
        screen.say("\n", (labels.counted(length, "letter"), Style(color="cyan", bold=True)), (detail, DIM))
        screen.show(in_columns(words, screen.width))

    if listed < len(solution):
        advice = " For more, use --top N, pipe the output or use --save words.txt." if top is None else ""
        screen.say("\n", (f"Showing the best {listed:,} of {len(solution):,}.{advice}", DIM))


def show_verdicts(board: Grid, verdicts: Sequence[Verdict]) -> None:
    """Print each valid guess with its steps numbered on the board, and each other with the reason."""
    screen = Screen()
    for at, (guess, path, reason, wildcards) in enumerate(verdicts):
        if at:
            screen.say()
        name = labels.word_label(guess, wildcards), BOLD
        if path is None:
            screen.say(name, (" is not valid", Style(color="red")), f": {printable(reason or '')}")
            continue
        screen.say(name, (" is valid", Style(color="green")))
        if picture := _numbered(screen, board, path):
            screen.show(picture)
        else:
            steps = (
                f"{n}:{cell_text(board, cell)} at {labels.place(cell)}" for n, cell in enumerate(path, 1)
            )
            screen.say("; ".join(steps))


def _numbered(screen: Screen, board: Grid, path: Path) -> list[Line]:
    steps = {cell: f"{number}:" for number, cell in enumerate(path, 1)}
    indent, style = len(steps[path[-1]]), screen.marked("green")

    def draw(cell: Cell) -> Segment:
        text = steps.get(cell, "").rjust(indent) + cell_text(board, cell)
        return Segment(text, style if cell in steps else DIM)

    rows, cols = (
        range(size) if size <= _LONGEST_WHOLE_SIDE else range(max(min(used) - 1, 0), min(max(used) + 2, size))
        for size, used in zip(board.shape, zip(*path, strict=True), strict=True)
    )
    return screen.grid(rows, cols, draw, indent)
