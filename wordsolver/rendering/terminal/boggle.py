"""A Boggle solution, and the verdicts on guesses, on a terminal."""

from __future__ import annotations

import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style

from wordsolver import feedback
from wordsolver.model.grid import Grid
from wordsolver.rendering import labels
from wordsolver.rendering.escaping import printable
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
    side_by_side,
    tile_text,
    too_large,
    width_of,
)

# A word search should not wait for the Boggle solver to load.
if TYPE_CHECKING:
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.model.topology import Cell, Path

_MAX_WORDS, _FEW_WORDS = 2_000, 30
_SPARE_LINES = 2  # below a brief result: for the prompt, and a line such as "Saved best.svg"
_MAX_PATHS = 12
_LONGEST_SMALL_SIDE = 6  # of a larger board, a word's small board is the part that it is on
_LONGEST_WHOLE_SIDE = 10  # and the same for a verdict

_HEADING, _ON_PATH, _SWAPPED = (Style(color=colour, bold=True) for colour in ("cyan", "green", "magenta"))
_FIRST = Style(reverse=True)


def show_board(screen: Screen, key: Key, brief: bool) -> None:
    """Print the board, the totals, the words, and last the best paths, so that those stay in view.

    A `brief` result has no paths, and only as many words as leave the board on the screen.
    """
    has_top = key.listed != key.total
    answers = list(islice(key.answers(), None if has_top else _FEW_WORDS if brief else _MAX_WORDS))

    def height_with(count: int) -> int:
        return screen.height_of(lambda: _show_board(screen, key, answers[:count], brief))

    if brief and not has_top and height_with(len(answers)) > (room := screen.height - _SPARE_LINES):
        fitting = bisect.bisect_right(range(1, len(answers)), room, key=height_with)
        del answers[max(fitting, 1) :]
    _show_board(screen, key, answers, brief)


def _show_board(screen: Screen, key: Key, answers: Sequence[Answer], brief: bool) -> None:
    board, (rows, cols) = key.grid, key.grid.shape
    picture = screen.grid(board, range(rows), range(cols), lambda cell: Segment(tile_text(board, cell), BOLD))
    if picture:
        screen.show(picture)
    else:
        screen.say((too_large(board), DIM))
    screen.say("\n", (key.summary, BOLD))

    has_top = key.listed != key.total
    if key.rules and key.rules.values:
        _show_by_points(screen, board, answers)
    else:
        _show_by_length(screen, key, answers)
    if not brief:
        _show_paths(screen, board, answers[:_MAX_PATHS], all_of_them=has_top and key.listed <= _MAX_PATHS)
    if any(answer.is_rare for answer in answers):
        screen.say("\n", ("* is a rare word, which a game's own list may lack.", DIM))
    if key.total and len(answers) < key.total:
        advice = "" if has_top else " For more, use --top N, pipe the output or use --save words.txt."
        screen.say("\n", (f"Showing the best {len(answers):,} of {key.total:,}.{advice}", DIM))


def _name(answer: Answer) -> str:
    return fenced(labels.word_label(answer.word, answer.wildcards)) + "*" * answer.is_rare


def _listed(board: Grid, answer: Answer) -> Segment:
    swaps = "; ".join(fenced(labels.swap_label(board, *swap)) for swap in answer.swaps.items())
    return Segment(_name(answer) + (f" ({swaps})" if swaps else ""), DIM if answer.is_rare else None)


def _show_by_length(screen: Screen, key: Key, answers: Sequence[Answer]) -> None:
    groups: defaultdict[tuple[int, int], list[Line]] = defaultdict(list)
    for answer in answers:
        groups[len(key.folding.letters(answer.word)), answer.points].append([_listed(key.grid, answer)])
    for length, points in sorted(groups, reverse=True):
        words = groups[length, points]
        detail = f"  {labels.counted(len(words), 'word')}, {labels.counted(points, 'point')} each"
        screen.say("\n", (labels.counted(length, "letter"), _HEADING), (detail, DIM))
        screen.show(in_columns(words, screen.width))


def _show_by_points(screen: Screen, board: Grid, answers: Sequence[Answer]) -> None:
    digits = len(str(max((answer.points for answer in answers), default=0)))
    words = [[Segment(f"{each.points:>{digits}} ", _HEADING), _listed(board, each)] for each in answers]
    screen.show([[], *in_columns(words, screen.width)] if words else [])


def _show_paths(screen: Screen, board: Grid, answers: Sequence[Answer], all_of_them: bool) -> None:
    """As many small boards as fill two rows of the window, unless all are asked for."""
    cards = [card for answer in answers if width_of(card := _card(screen, board, answer)) <= screen.width]
    across = (screen.width + 2 * GAP) // (max(map(width_of, cards), default=0) + 2 * GAP)
    for first in range(0, len(cards) if all_of_them else min(len(cards), 2 * across), across):
        screen.show([[], *side_by_side(cards[first : first + across], 2 * GAP)])


def _card(screen: Screen, board: Grid, answer: Answer) -> list[Line]:
    path, note = answer.path, labels.counted(answer.points, "point")
    if max(board.shape) <= _LONGEST_SMALL_SIDE:
        rows, cols = (list(range(size)) for size in board.shape)
    else:
        rows, cols = map(labels.lines_used, zip(*path, strict=True))
        note += f" from {path[0][0] + 1},{path[0][1] + 1}"

    def draw(cell: Cell) -> Segment:
        if cell not in path:
            return Segment(cell_text(board, cell) if screen.has_styles else ".", DIM)
        style = (_SWAPPED if cell in answer.swaps else _ON_PATH) + (_FIRST if cell == path[0] else None)
        swapped = fenced(labels.swapped_in(board, cell, answer.swaps[cell])) if cell in answer.swaps else ""
        return Segment(swapped or cell_text(board, cell), style)

    is_mirrored = labels.runs_right_to_left(board)
    return [
        [Segment(_name(answer), BOLD)],
        [Segment(note, DIM)],
        *board_with_arrows(
            rows, cols, draw, [(path, _ON_PATH)], is_mirrored=is_mirrored, is_ascii=screen.is_ascii
        ),
        *([Segment(fenced(labels.swap_label(board, *swap)), _SWAPPED)] for swap in answer.swaps.items()),
    ]


def show_verdicts(board: Grid, verdicts: Sequence[Verdict]) -> None:
    """Print each valid guess with its steps numbered on the board, and each other with the reason."""
    screen = Screen()
    for at, verdict in enumerate(verdicts):
        if at:
            screen.say()
        name, path = (fenced(labels.word_label(verdict.guess, verdict.wildcards)), BOLD), verdict.path
        if path is None:
            reason = feedback.worded(verdict.message, verdict.remedies)
            screen.say(name, (" is not valid", Style(color="red")), f": {printable(reason)}")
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
        text = steps.get(cell, "").rjust(indent) + tile_text(board, cell)
        return Segment(text, style if cell in steps else DIM)

    rows, cols = (
        range(size) if size <= _LONGEST_WHOLE_SIDE else range(max(min(used) - 1, 0), min(max(used) + 2, size))
        for size, used in zip(board.shape, zip(*path, strict=True), strict=True)
    )
    return screen.grid(board, rows, cols, draw, indent)
