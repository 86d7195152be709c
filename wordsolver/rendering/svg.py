"""Pictures of a grid, an answer key and a Boggle solution.

A picture brings its own white card, so it reads on any background. It has no style sheet and no
ids, which would clash when a notebook puts several pictures into one document.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import cycle, islice

from wordsolver.boggle.guess import Path
from wordsolver.boggle.solution import Entry, Solution
from wordsolver.lines.matches import Match
from wordsolver.model.grid import Grid, cells_of
from wordsolver.rendering import labels
from wordsolver.rendering.boxes import Box, column, table, text
from wordsolver.rendering.capacity import check_grid, drawable
from wordsolver.rendering.strokes import COLOURS, PITCH, capsule, centre, colours_for, trail

_INK, _FAINT, _RULE, _TILE = "#1f2328", "#6e7781", "#d0d7de", "#f3f5f7"
_FONTS = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"
_SMALL = f' font-size="11" fill="{_FAINT}"'

_MARGIN = 24
_LETTER_SIZE = 15
_TEXT_SIZE = 13
_LINE = 22
_RULER = 20

_MOST_LISTED = 400
_BEST_WORDS = 12
_LONGEST_COPIED_SIDE = 6  # of a larger board, each word gets only the part that it is on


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
    return _picture(f"Answer key: {title}", _with_legend(board, title, matches, colours))


def solution_svg(solution: Solution) -> str:
    """The paths of the best words. They use much the same cells, so each gets a copy of the board."""
    board, title = solution.board, labels.totals(solution)
    check_grid(board)
    best = list(islice(solution, _BEST_WORDS))
    colours = list(islice(cycle(COLOURS), len(best)))
    cards = [_card(solution, entry, colour) for entry, colour in zip(best, colours, strict=True)]
    parts = [_title(f"{title}; the best {len(best)}" if len(best) < len(solution) else title)]
    if not cards or max(board.shape) > _LONGEST_COPIED_SIDE:
        paths = [entry.path for entry in best]
        parts.append(_ruled(board, _board(board, map(trail, paths, colours), paths)))
    if cards:
        across = max(int(parts[-1].width // (max(card.width for card in cards) + _MARGIN)), 4)
        parts.append(table(cards, across, _MARGIN))
    return _picture(f"Boggle solution: {title}", column(parts, 18))


def _card(solution: Solution, entry: Entry, colour: str) -> Box:
    board, path, note = solution.board, entry.path, labels.counted(entry.points, "point")
    if max(board.shape) > _LONGEST_COPIED_SIDE:
        note += f", from {labels.place(path[0])}"
        rows, cols = (_lines_used(set(used)) for used in zip(*path, strict=True))
        board = Grid([[board[row, col] for col in cols] for row in rows])
        path = tuple((rows.index(row), cols.index(col)) for row, col in path)
    word = labels.word_label(entry.word, solution.wildcards(entry))
    name = Box(labels.ems(word) * _TEXT_SIZE, 14, text(0, 13, word, ' font-weight="bold"'))
    return column([_board(board, [trail(path, colour)], [path]), name, _note(note)], 4)


def _lines_used(used: set[int]) -> list[int]:
    """The rows or columns of a path, in the order that joins them up over the edge if it wraps."""
    lines = sorted(used)
    gap = next((at for at in range(1, len(lines)) if lines[at] - lines[at - 1] > 1), 0)
    return lines[gap:] + lines[:gap]


def _board(grid: Grid, strokes: Iterable[str] = (), paths: Iterable[Path] = ()) -> Box:
    """The cells over their strokes. If any cells are on a path, the others are faint."""
    rows, cols = grid.shape
    width, height = cols * PITCH, rows * PITCH
    used = {cell for path in paths for cell in path}
    holes: list[str] = []
    strong: list[str] = []
    faint: list[str] = []
    for row, cells in enumerate(cells_of(grid).each_row()):
        for col, label in enumerate(map(labels.cell_label, cells)):
            x, y = centre((row, col))
            if not label:
                holes.append(f'<rect x="{x - 13}" y="{y - 13}" width="26" height="26" rx="5"/>')
                continue
            size = _LETTER_SIZE * labels.font_scale(label)
            sized = "" if size == _LETTER_SIZE else f' font-size="{size:.1f}"'
            # Not every viewer honours dominant-baseline, so the baseline is placed by hand.
            letter = text(x, y + size * (0.28 if label.islower() else 0.35), label, sized)
            (strong if not used or (row, col) in used else faint).append(letter)
    return Box(
        width,
        height,
        f'<rect width="{width}" height="{height}" rx="8" fill="{_TILE}"/>'
        f'<g fill="{_RULE}">{"".join(holes)}</g>\n'
        f'<svg width="{width}" height="{height}" overflow="hidden">{"".join(strokes)}</svg>\n'
        f'<g font-size="{_LETTER_SIZE}" text-anchor="middle">'
        f'<g font-weight="bold">{"".join(strong)}</g><g fill="{_FAINT}">{"".join(faint)}</g></g>',
    )


def _ruled(grid: Grid, board: Box) -> Box:
    """A board with its row and column numbers."""
    rows, cols = grid.shape
    numbers = [text(_RULER + centre((0, col))[0], 11, str(col + 1)) for col in range(cols)]
    numbers += [text(7, _RULER + centre((row, 0))[1] + 3.5, str(row + 1)) for row in range(rows)]
    ruler = f'<g font-size="10" fill="{_FAINT}" text-anchor="middle">{"".join(numbers)}</g>'
    return Box(board.width + _RULER, board.height + _RULER, ruler + board.at(_RULER, _RULER))


def _with_legend(board: Box, title: str, matches: Sequence[Match], colours: Sequence[str]) -> Box:
    """A board and the list of its words. A short list is beside it, and a long one below."""
    if not matches:
        return column([_title(title), board], 14)
    items = _legend_items(matches[:_MOST_LISTED], colours)
    across = math.ceil(len(items) / max(int(board.height) // _LINE - 3, 8))
    is_beside = across <= 2
    if not is_beside:
        across = max(int(board.width // (items[0].width + _MARGIN)), 3)
    down = math.ceil(len(items) / across)
    columns = [column(items[at : at + down], 0) for at in range(0, len(items), down)]
    more = f"{len(matches) - len(items):,} more are not listed. " if len(matches) > len(items) else ""
    note = _note(f"{more}Row and column of each first letter.")
    legend = column([_title(title), table(columns, across, _MARGIN), note], 10)
    if not is_beside:
        return column([board, legend], _MARGIN)
    left = board.width + 28
    markup = board.markup + legend.at(left, _RULER)
    return Box(left + legend.width, max(board.height, legend.height + _RULER), markup)


def _legend_items(matches: Sequence[Match], colours: Sequence[str]) -> list[Box]:
    lines = [(labels.word_label(word), f"{row + 1}, {col + 1}") for word, (row, col), *_ in matches]
    width = max(labels.ems(f"{word} {start}") for word, start in lines) * _TEXT_SIZE + 14
    return [
        Box(
            width,
            _LINE,
            f'<circle cx="4" cy="10.5" r="4" fill="{colour}"/>'
            + text(14, 15, word)
            + text(width, 15, start, f' text-anchor="end"{_SMALL}'),
        )
        for (word, start), colour in zip(lines, colours, strict=False)
    ]


def _title(title: str) -> Box:
    return Box(labels.ems(title) * 16, 20, text(0, 15, title, ' font-size="16" font-weight="bold"'))


def _note(note: str) -> Box:
    # Notes are our own words, for which the guess at the width can be closer.
    return Box(len(note) * 5.6, 12, text(0, 10, note, _SMALL))


def _picture(title: str, drawing: Box) -> str:
    width, height = math.ceil(drawing.width) + 2 * _MARGIN, math.ceil(drawing.height) + 2 * _MARGIN
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" '
        f'font-family="{_FONTS}" font-size="{_TEXT_SIZE}" fill="{_INK}">\n<title>{title}</title>\n'
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="14" '
        f'fill="#fff" stroke="{_RULE}"/>{drawing.at(_MARGIN, _MARGIN)}\n</svg>\n'
    )
