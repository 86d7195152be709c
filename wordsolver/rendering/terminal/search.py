"""A solved word search, or Strands board, on a terminal."""

from collections.abc import Sequence
from itertools import islice

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from wordsolver.model.grid import Grid
from wordsolver.model.topology import Cell
from wordsolver.rendering import labels
from wordsolver.rendering.colouring import colour_numbers
from wordsolver.rendering.key import Answer, Key
from wordsolver.rendering.terminal.arrows import board_with_arrows
from wordsolver.rendering.terminal.screen import (
    BOLD,
    DIM,
    GAP,
    Line,
    Screen,
    cell_text,
    fenced,
    in_columns,
    padded,
    side_by_side,
    too_large,
    width_of,
)

# Named colours are the terminal's own, and so suit its background.
_COLOURS = ("cyan", "red", "green", "magenta", "yellow", "blue")
_CROSSING = Style(underline=True)

_MAX_ANSWERS = 500
_MAX_MISSING = 100
_FOR_THE_REST = "For the rest, pipe the output or use --save answers.txt."


def show_search(screen: Screen, key: Key) -> None:
    """Print the grid with the answers marked, and their table beside or below it."""
    grid, missing, shown = key.grid, key.missing, list(islice(key.answers(), _MAX_ANSWERS))
    colours = [_COLOURS[n] for n in colour_numbers((answer.path for answer in shown), len(_COLOURS))]
    bends = any(answer.step is None for answer in shown)
    picture = (bends and _with_arrows(screen, grid, shown, colours)) or _picture(screen, grid, shown, colours)
    header, *rows = _table(shown, colours, labels.runs_right_to_left(grid))

    screen.say((f"Found {key.summary}\n", BOLD))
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
    if len(shown) < key.listed:
        screen.say("\n", (f"Only the first {len(shown)} are shown. {_FOR_THE_REST}", DIM))
    if missing:
        words = ", ".join(fenced(labels.word_label(word)) for word in missing[:_MAX_MISSING])
        more = len(missing) - _MAX_MISSING
        rest = f" and {more:,} more. {_FOR_THE_REST}" if more > 0 else ""
        screen.say("\n", ("Not found: ", Style(color="red", bold=True)), words, (rest, DIM))


def show_strands(screen: Screen, key: Key) -> None:
    """Print the board with every word's arrows, and the words. The spangram is yellow, as in the game."""
    answers = list(key.answers())
    others = [colour for colour in _COLOURS if colour != "yellow"]
    numbers = colour_numbers((answer.path for answer in answers), len(others))
    colours = [
        "yellow" if answer.is_spangram else others[n] for answer, n in zip(answers, numbers, strict=True)
    ]
    picture = _with_arrows(screen, key.grid, answers, colours)
    words = [
        [
            Segment(fenced(labels.word_label(answer.word)), Style(color=colour, bold=True)),
            Segment(f"  {'spangram, ' * answer.is_spangram}from {labels.place(answer.path[0])}", DIM),
        ]
        for answer, colour in zip(answers, colours, strict=True)
    ]
    screen.say((f"Found {key.summary}\n", BOLD))
    is_beside = picture and width_of(picture) + GAP + width_of(words) <= screen.width
    screen.show(side_by_side([picture, words]) if is_beside else [*picture, [], *words])


def _with_arrows(screen: Screen, grid: Grid, answers: Sequence[Answer], colours: Sequence[str]) -> list[Line]:
    """The grid with arrows along its words, or no lines if the window is too small."""
    rows, cols = grid.shape
    if max(rows, cols) * 4 > screen.width + GAP:
        return []
    paths = [
        (each.path, Style(color=colour, bold=True)) for each, colour in zip(answers, colours, strict=True)
    ]
    marked = {cell: style + Style(reverse=cell == path[0]) for path, style in paths for cell in path}
    picture = board_with_arrows(
        range(rows),
        range(cols),
        lambda cell: Segment(cell_text(grid, cell), marked.get(cell, DIM)),
        paths,
        is_mirrored=labels.runs_right_to_left(grid),
        is_ascii=screen.is_ascii,
    )
    return picture if width_of(picture) <= screen.width else []


def _picture(screen: Screen, grid: Grid, answers: Sequence[Answer], colours: Sequence[str]) -> list[Line]:
    styles: dict[Cell, Style] = {}
    for answer, style in zip(answers, map(screen.marked, colours), strict=True):
        for cell in answer.path:
            styles[cell] = styles[cell] + _CROSSING if cell in styles else style

    def draw(cell: Cell) -> Segment:
        # Where nothing can be dimmed, the answers show only if the filler is left out.
        is_blanked = answers and not screen.has_styles and cell not in styles
        return Segment("." if is_blanked else cell_text(grid, cell), styles.get(cell, DIM))

    rows, cols = grid.shape
    return screen.grid(grid, range(rows), range(cols), draw)


def _table(answers: Sequence[Answer], colours: Sequence[str], is_mirrored: bool) -> list[Line]:
    """The header, and then a line for each answer."""
    rows = [("Word", "Row", "Col", "Direction")]
    for word, ((row, col), *_), step, *_ in answers:
        way = labels.heading(step, is_mirrored)
        rows.append((fenced(labels.word_label(word)), str(row + 1), str(col + 1), way))
    words, downs, acrosses = (max(cell_len(row[field]) for row in rows) for field in range(3))
    styles = [(DIM, DIM), *((Style(color=colour, bold=True), None) for colour in colours)]
    return [
        [*padded([Segment(word, first)], words), Segment(f" {row:>{downs}} {col:>{acrosses}}  {way}", rest)]
        for (word, row, col, way), (first, rest) in zip(rows, styles, strict=True)
    ]
