"""A solved word search on a terminal."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from wordsolver.lines.matches import Match
from wordsolver.model.grid import Grid
from wordsolver.rendering import labels
from wordsolver.rendering.colouring import colour_numbers
from wordsolver.rendering.terminal.screen import (
    BOLD,
    DIM,
    GAP,
    Line,
    Screen,
    cell_text,
    in_columns,
    padded,
    side_by_side,
    too_large,
    width_of,
)

if TYPE_CHECKING:
    from wordsolver.boggle.guess import Cell

# Named colours are the terminal's own, and so suit its background.
_COLOURS = ("cyan", "red", "green", "magenta", "yellow", "blue")
_CROSSING = Style(underline=True)

_MOST_ANSWERS = 500
_MOST_MISSING = 100
_FOR_THE_REST = "For the rest, pipe the output or use --save answers.txt."


def show_answers(grid: Grid, answers: Sequence[Match], missing: Sequence[str]) -> None:
    """Print the grid with the answers marked, and their table beside or below it."""
    screen = Screen()
    shown = list(islice(answers, _MOST_ANSWERS))
    colours = [_COLOURS[n] for n in colour_numbers((match.cells for match in shown), len(_COLOURS))]
    picture = _picture(screen, grid, shown, colours)
    header, *rows = _table(shown, colours)

    is_whole = len(shown) == len(answers)
    count = labels.found([match.word for match in shown]) if is_whole else f"{len(answers):,} answers"
    screen.say((f"Found {count}\n", BOLD))
    room = screen.width - width_of(picture) - GAP
    beside = in_columns(rows, room, [header], len(picture) - 1) if picture and rows else []
    # A table far taller than the grid is shorter below it, where it has the whole width.
    if beside and width_of(beside) <= room and len(beside) <= 3 * len(picture):
        screen.show(side_by_side([picture, beside]))
    else:
        gap: list[Line] = [[]] if picture and rows else []
        screen.show([*picture, *gap, *in_columns(rows, screen.width, [header], 10)])

    if not picture:
        screen.say("\n", (too_large(grid), DIM))
    if not is_whole:
        screen.say("\n", (f"Only the first {len(shown)} are shown. {_FOR_THE_REST}", DIM))
    if missing:
        words = ", ".join(map(labels.word_label, islice(missing, _MOST_MISSING)))
        more = len(missing) - _MOST_MISSING
        rest = f" and {more:,} more. {_FOR_THE_REST}" if more > 0 else ""
        screen.say("\n", ("Not found: ", Style(color="red", bold=True)), words, (rest, DIM))


def _picture(screen: Screen, grid: Grid, answers: Sequence[Match], colours: Sequence[str]) -> list[Line]:
    styles: dict[Cell, Style] = {}
    for match, style in zip(answers, map(screen.marked, colours), strict=True):
        for cell in match.cells:
            styles[cell] = styles[cell] + _CROSSING if cell in styles else style

    def draw(cell: Cell) -> Segment:
        # Where nothing can be dimmed, the answers show only if the filler is left out.
        is_blanked = answers and not screen.has_styles and cell not in styles
        return Segment("." if is_blanked else cell_text(grid, cell), styles.get(cell, DIM))

    rows, cols = grid.shape
    return screen.grid(range(rows), range(cols), draw)


def _table(answers: Sequence[Match], colours: Sequence[str]) -> list[Line]:
    """The header, and then a line for each answer."""
    rows = [("Word", "Row", "Col", "Direction")]
    for word, (row, col), _, direction, _ in answers:
        rows.append((labels.word_label(word), str(row + 1), str(col + 1), labels.heading(direction)))
    words, downs, acrosses = (max(cell_len(row[field]) for row in rows) for field in range(3))
    styles = [(DIM, DIM), *((Style(color=colour, bold=True), None) for colour in colours)]
    return [
        [*padded([Segment(word, first)], words), Segment(f" {row:>{downs}} {col:>{acrosses}}  {way}", rest)]
        for (word, row, col, way), (first, rest) in zip(rows, styles, strict=True)
    ]
