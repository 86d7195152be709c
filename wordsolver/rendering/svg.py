"""Pictures of a grid, an answer key and a Boggle solution.

A picture brings its own white card, so it reads on any background. It has no style sheet and no
ids, which would clash when a notebook puts several pictures into one document.
"""

import math
from collections.abc import Iterable, Sequence
from html import escape
from itertools import islice
from typing import NamedTuple

from wordsolver.boggle.solution import Solution
from wordsolver.grid import Grid
from wordsolver.lines.matches import Match
from wordsolver.rendering import labels
from wordsolver.rendering.capacity import check_grid, drawable
from wordsolver.rendering.strokes import COLOURS, PITCH, capsule, centre, colours_for, trail

_INK, _FAINT, _RULE, _TILE = "#1f2328", "#6e7781", "#d0d7de", "#f3f5f7"
_FONTS = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"

_MARGIN = 24
_LETTER_SIZE = 16
_TEXT_SIZE = 13
_LINE = 22
_RULER = 20

_MOST_LISTED = 400
_BEST_WORDS = 12
_LARGEST_REPEATED = 8  # a board with a longer side is drawn once, with all the paths on it


class _Box(NamedTuple):
    """A drawing whose top left corner is the origin."""

    width: float
    height: float
    markup: str


def grid_svg(grid: Grid) -> str:
    """The grid alone."""
    check_grid(grid)
    rows, cols = grid.shape
    return _picture(f"A grid of {rows} by {cols} cells", _board(grid))


def answers_svg(grid: Grid, answers: Sequence[Match]) -> str:
    """An answer key: the grid with an outline around each answer, and the list of the words."""
    matches = drawable(grid, answers)
    paths = [match.cells for match in matches]
    colours = colours_for(paths)
    board = _ruled(grid, _board(grid, map(capsule, matches, colours), paths))
    title = labels.found([match.word for match in matches])
    lines = [
        (labels.word_label(match.word), f"{match.start[0] + 1}, {match.start[1] + 1}", colour)
        for match, colour in zip(matches, colours, strict=True)
    ]
    return _picture(f"Answer key: {title}", _with_legend(board, title, lines))


def solution_svg(solution: Solution) -> str:
    """The paths of the best words."""
    board, title = solution.board, labels.totals(solution)
    check_grid(board)
    best = list(islice(solution, _BEST_WORDS))
    names = [labels.word_label(entry.word, solution.wildcards(entry)) for entry in best]
    points = [labels.counted(entry.points, "point") for entry in best]
    paths = [entry.path for entry in best]
    caption = f"{title}; the best {len(best)}" if len(best) < len(solution) else title
    if not best or max(board.shape) > _LARGEST_REPEATED:
        colours = colours_for(paths)
        drawn = _ruled(board, _board(board, map(trail, paths, colours), paths))
        drawing = _with_legend(drawn, caption, list(zip(names, points, colours, strict=True)))
    else:
        # On a small board the best words use much the same cells, so each gets a copy of its own.
        cards = [
            _column([_board(board, [trail(path, COLOURS[at % len(COLOURS)])], [path]), _caption(*texts)], 6)
            for at, (path, *texts) in enumerate(zip(paths, names, points, strict=True))
        ]
        drawing = _column([_title(caption), _table(cards, 4, 22)], 14)
    return _picture(f"Boggle solution: {title}", drawing)


def _board(grid: Grid, strokes: Iterable[str] = (), paths: Iterable[Iterable[tuple[int, int]]] = ()) -> _Box:
    """The cells over their strokes. If any cells are on a path, the others are faint."""
    rows, cols = grid.shape
    width, height = cols * PITCH, rows * PITCH
    used = {cell for path in paths for cell in path}
    holes: list[str] = []
    strong: list[str] = []
    faint: list[str] = []
    for row, cells in enumerate(grid._rows()):
        for col, label in enumerate(map(labels.cell_label, cells)):
            x, y = centre((row, col))
            if not label:
                holes.append(f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="5"/>')
                continue
            size = _LETTER_SIZE * labels.font_scale(label)
            sized = "" if size == _LETTER_SIZE else f' font-size="{size:.1f}"'
            # Not every viewer honours dominant-baseline, so the baseline is placed by hand.
            text = _text(x, y + size * (0.28 if label.islower() else 0.35), label, sized)
            (strong if not used or (row, col) in used else faint).append(text)
    return _Box(
        width,
        height,
        f'<rect width="{width}" height="{height}" rx="8" fill="{_TILE}"/>'
        f'<g fill="{_RULE}">{"".join(holes)}</g>\n'
        f'<svg width="{width}" height="{height}" overflow="hidden">{"".join(strokes)}</svg>\n'
        f'<g font-size="{_LETTER_SIZE}" text-anchor="middle">'
        f'<g font-weight="bold">{"".join(strong)}</g><g fill="{_FAINT}">{"".join(faint)}</g></g>',
    )


def _ruled(grid: Grid, board: _Box) -> _Box:
    """A board with its row and column numbers."""
    rows, cols = grid.shape
    numbers = [_text(_RULER + centre((0, col))[0], 11, str(col + 1)) for col in range(cols)]
    numbers += [_text(7, _RULER + centre((row, 0))[1] + 3.5, str(row + 1)) for row in range(rows)]
    ruler = f'<g font-size="10" fill="{_FAINT}" text-anchor="middle">{"".join(numbers)}</g>'
    return _Box(board.width + _RULER, board.height + _RULER, ruler + _at(_RULER, _RULER, board))


def _with_legend(board: _Box, title: str, lines: Sequence[tuple[str, str, str]]) -> _Box:
    """A board and its words, each with a note and a colour. A short list is beside it, a long one below."""
    listed = lines[:_MOST_LISTED]
    widest = max((labels.ems(f"{word}  {note}") for word, note, _ in listed), default=0)
    items = [_legend_item(*line, widest * _TEXT_SIZE + 14) for line in listed]
    per_column = max(int(board.height - 2 * _RULER) // _LINE, 8)
    beside = len(items) <= 2 * per_column
    across = (
        math.ceil(len(items) / per_column) if beside else max(int(board.width / (items[0].width + 24)), 3)
    )
    height = math.ceil(len(items) / max(across, 1))
    columns = [_column(items[at : at + height], 0) for at in range(0, len(items), height or 1)]
    parts = [_title(title), _table(columns, len(columns), 24)]
    if len(lines) > len(listed):
        parts.append(_title(f"and {len(lines) - len(listed):,} more"))
    legend = _column(parts, 10)
    if not beside:
        return _column([board, legend], _MARGIN)
    left = board.width + 28
    markup = board.markup + _at(left, _RULER, legend)
    return _Box(left + legend.width, max(board.height, legend.height + _RULER), markup)


def _legend_item(word: str, note: str, colour: str, width: float) -> _Box:
    return _Box(
        width,
        _LINE,
        f'<circle cx="4" cy="10.5" r="4" fill="{colour}"/>'
        + _text(14, 15, word)
        + _text(width, 15, note, f' text-anchor="end" font-size="11" fill="{_FAINT}"'),
    )


def _title(text: str) -> _Box:
    return _Box(labels.ems(text) * 16, 20, _text(0, 15, text, ' font-size="16" font-weight="bold"'))


def _caption(word: str, note: str) -> _Box:
    return _Box(
        max(labels.ems(word), labels.ems(note)) * _TEXT_SIZE,
        32,
        _text(2, 13, word, ' font-weight="bold"') + _text(2, 28, note, f' font-size="11" fill="{_FAINT}"'),
    )


def _text(x: float, y: float, text: str, attributes: str = "") -> str:
    return f'<text x="{round(x, 1)}" y="{round(y, 1)}"{attributes}>{escape(text)}</text>'


def _at(x: float, y: float, box: _Box) -> str:
    return f'\n<g transform="translate({x:.0f} {y:.0f})">{box.markup}</g>'


def _column(boxes: Sequence[_Box], gap: float) -> _Box:
    top, parts = 0.0, []
    for box in boxes:
        parts.append(_at(0, top, box))
        top += box.height + gap
    return _Box(max(box.width for box in boxes), top - gap, "".join(parts))


def _table(boxes: Sequence[_Box], across: int, gap: float) -> _Box:
    """Boxes in equal slots, row by row."""
    if not boxes:
        return _Box(0, 0, "")
    wide, high = max(box.width for box in boxes) + gap, max(box.height for box in boxes) + gap
    markup = "".join(_at(at % across * wide, at // across * high, box) for at, box in enumerate(boxes))
    return _Box(min(across, len(boxes)) * wide - gap, math.ceil(len(boxes) / across) * high - gap, markup)


def _picture(title: str, drawing: _Box) -> str:
    width, height = math.ceil(drawing.width) + 2 * _MARGIN, math.ceil(drawing.height) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" '
        f'font-family="{_FONTS}" font-size="{_TEXT_SIZE}" fill="{_INK}">\n<title>{title}</title>\n'
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="14" '
        f'fill="#fff" stroke="{_RULE}"/>{_at(_MARGIN, _MARGIN, drawing)}\n</svg>\n'
    )
