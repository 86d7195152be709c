"""Lays out lines of styled text.

Users' text reaches `rich` only as a `Segment` or a `Text`, in which it looks for no markup.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest

from rich.console import Console
from rich.segment import Segment, Segments
from rich.style import Style
from rich.text import Text

from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.topology import Cell
from wordsolver.rendering import labels
from wordsolver.rendering.capacity import MAX_CELLS

Line = list[Segment]

BOLD, DIM, TITLE = Style(bold=True), Style(dim=True), Style(bold=True, underline=True)
GAP = 3

_MAX_ROWS = 200
_LEFT_TO_RIGHT_MARK = "\u200e"


class Screen:
    """Standard output."""

    def __init__(self) -> None:
        self._console = console = Console()
        self.width, self.height = console.size
        self.is_ascii = console.options.ascii_only
        self.has_styles = console.color_system is not None
        self._has_colour = self.has_styles and not console.no_color

    def marked(self, colour: str) -> Style:
        """The style of a cell that is in a word. Bold alone is too slight a difference."""
        return Style(color=colour, bold=True, reverse=not self._has_colour)

    def say(self, *parts: str | tuple[str, Style]) -> None:
        """Print a sentence, wrapped to the window."""
        self._console.print(Text.assemble(*parts))

    def show(self, lines: Iterable[Line]) -> None:
        segments = [segment for line in lines for segment in (*line, Segment.line())]
        self._console.print(Segments(segments), crop=False)

    def height_of(self, printing: Callable[[], None]) -> int:
        """How many lines the function would print. Nothing is shown."""
        with self._console.capture() as captured:
            printing()
        return captured.get().count("\n")

    def grid(
        self, grid: Grid, rows: range, cols: range, draw: Callable[[Cell], Segment], indent: int = 0
    ) -> list[Line]:
        """The cells with their row and column numbers, or no lines if the window is too small.

        `indent` is how far into each drawn cell its letter stands.
        """
        margin = len(str(rows.stop))
        if len(rows) > _MAX_ROWS or margin + len(cols) >= self.width:
            return []
        cols = cols[::-1] if labels.runs_right_to_left(grid) else cols
        cells = [[draw((row, col)) for col in cols] for row in rows]
        widest = max(1, *(cell.cell_length for row in cells for cell in row))
        # Single letters can do without the space between them. `Qu` could not be told from `Q`, `u`,
        # and Arabic letters, which come with a mark, would join up.
        may_touch = all(len(cell.text) == 1 for row in cells for cell in row)
        pitches = [widest + 1, widest] if may_touch else [widest + 1]
        pitch = next((pitch for pitch in pitches if margin + 1 + pitch * len(cols) <= self.width), None)
        if pitch is None:
            return []
        lines = [[Segment(" " * (margin + 1) + _ruler(cols, pitch, indent), DIM)]]
        for row, drawn in zip(rows, cells, strict=True):
            lines.append([Segment(f"{row + 1:>{margin}} ", DIM)])
            for cell in drawn:
                lines[-1] += padded([cell], pitch)
        return lines


def _ruler(cols: range, pitch: int, indent: int) -> str:
    """Every column's number if there is room, or else every fifth."""
    every = 1 if len(str(max(cols) + 1)) < pitch else 5
    ruler = ""
    for at, col in enumerate(cols):
        number, start = str(col + 1), at * pitch + indent
        has_room = len(ruler) < start <= len(cols) * pitch - len(number)
        if at == 0 or ((col + 1) % every == 0 and has_room):
            ruler = ruler.ljust(start) + number
    return ruler


def fenced(text: str) -> str:
    """Keeps a terminal that reorders Hebrew and Arabic from moving the text, or what lies beside it."""
    if text.isascii() or not any(map(labels.is_right_to_left, text)):
        return text
    return f"{_LEFT_TO_RIGHT_MARK}{text}{_LEFT_TO_RIGHT_MARK}"


def cell_text(grid: Grid, cell: Cell) -> str:
    return fenced(labels.cell_label(grid[cell]) or "#")


def tile_text(grid: Grid, cell: Cell) -> str:
    """A cell with its bonuses, as in `E:DL`."""
    _, cols, kinds, _ = cells = cells_of(grid)
    tile = kinds[cells.indices()[cell[0] * cols + cell[1]]]
    return ":".join([cell_text(grid, cell), *labels.badges(tile)])


def too_large(grid: Grid) -> str:
    """Why the grid is not drawn, and what would draw it."""
    rows, cols = grid.shape
    advice = (
        "--save answer.html draws it" if rows * cols <= MAX_CELLS else "it is too large for a picture too"
    )
    return f"The {rows:,} x {cols:,} grid does not fit this window; {advice}."


def width_of(lines: Iterable[Line]) -> int:
    return max(map(Segment.get_line_length, lines), default=0)


def padded(line: Line, width: int) -> Line:
    return [*line, Segment(" " * (width - Segment.get_line_length(line)))]


def side_by_side(blocks: Sequence[Sequence[Line]], gap: int = GAP) -> list[Line]:
    widths = [width_of(block) + gap for block in blocks]
    joined = []
    for parts in zip_longest(*blocks):
        last = max(at for at, part in enumerate(parts) if part is not None)
        before = [segment for at in range(last) for segment in padded(parts[at] or [], widths[at])]
        joined.append(before + parts[last])
    return joined


def in_columns(items: Sequence[Line], width: int, header: Sequence[Line] = (), least: int = 1) -> list[Line]:
    """Items down as many columns as fit in `width`, of `least` items or more, each under the header."""
    across = max((width + GAP) // (width_of([*header, *items]) + GAP), 1)
    height = max(math.ceil(len(items) / across), least)
    return side_by_side([[*header, *items[at : at + height]] for at in range(0, len(items), height)])
