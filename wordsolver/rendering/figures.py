"""Lays out a key as a drawing: its board, its words and its title."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from wordsolver import feedback
from wordsolver.model.grid import Grid, cells_of
from wordsolver.rendering import labels
from wordsolver.rendering.board import RULER, Print, draw_board, with_numbers
from wordsolver.rendering.capacity import check_grid, drawable
from wordsolver.rendering.drawing import (
    FAINT,
    PAPER,
    RULE,
    Drawing,
    Font,
    Paint,
    Placed,
    Shape,
    Text,
    circle,
    column,
    rounded_box,
    table,
)
from wordsolver.rendering.key import Answer, Key, numbered
from wordsolver.rendering.strokes import COLOURS, colours_for

_TITLE, _WORD, _STRONG, _NOTE = Font(16, is_bold=True), Font(13), Font(13, is_bold=True), Font(11, FAINT)
_CAUTION = Font(12, "#9a4a00", is_bold=True)
_MARGIN = 24
_LINE = 22

MAX_LISTED = 400
_MAX_MISSING = 40
BEST_WORDS = 12
LONGEST_COPIED_SIDE = 6  # of a larger board, each word gets only the part that it is on


def draw_sheet(keys: Sequence[Key]) -> Drawing:
    """For a screen: each key on a white card, so that it reads on any background."""
    parts = [_draw_paths(key) if key.game == "boggle" else _draw_answers(key) for key in _in_turn(keys)]
    width, height = max(part.width for part in parts), max(part.height for part in parts)
    across = max(round(math.sqrt(len(parts) * height / width)), 1)
    return table([on_card(part._replace(width=width, height=height)) for part in parts], across, _MARGIN)


def on_card(drawing: Drawing, margin: int = _MARGIN) -> Drawing:
    width, height = math.ceil(drawing.width) + 2 * margin, math.ceil(drawing.height) + 2 * margin
    card = Shape([rounded_box(0.5 + 0.5j, width - 1, height - 1, margin * 0.6)], Paint(PAPER), Paint(RULE))
    return Drawing(width, height, [card, Placed(complex(margin, margin), drawing)])


def legend(lines: Sequence[tuple[str, str]], colours: Sequence[str]) -> list[Drawing]:
    """For each word and its detail, a line of one width that starts with the word's colour."""
    width = max(labels.ems(f"{word} {detail}") for word, detail in lines) * _WORD.size + 14
    return [
        Drawing(
            width,
            _LINE,
            [
                Shape([circle(4 + 10.5j, 4)], Paint(colour)),
                Text(14 + 15j, word, _WORD),
                Text(width + 15j, detail, _NOTE._replace(anchor="end")),
            ],
        )
        for (word, detail), colour in zip(lines, colours, strict=False)
    ]


def footnotes(key: Key, width: float) -> list[Drawing]:
    """A paragraph for the words that could not be marked, and one for each of the key's cautions."""
    missing = [_paragraph(_not_found(key.missing), _NOTE, width)] if key.missing else []
    cautions = ([labels.word_label(word) for word in caution.split()] for caution in key.cautions)
    return missing + [_paragraph(words, _CAUTION, width) for words in cautions]


def _in_turn(keys: Sequence[Key]) -> Iterator[Key]:
    for done, key in enumerate(numbered(keys)):
        feedback.progress("Drawing", done, len(keys))
        yield key


def _draw_answers(key: Key) -> Drawing:
    """The grid with its answers marked, and their list: beside it if that is short, and else below."""
    answers = drawable(key)
    colours = colours_for(key.game, answers)
    board = with_numbers(key.grid, draw_board(key.grid, key.game, answers, colours))
    titles = [_line(labels.title_label(key.title), _TITLE)] if key.title else []
    summary, ending = _line(key.summary, _STRONG if titles else _TITLE), footnotes(key, board.width)
    if not answers:
        return column([*titles, summary, board, *_word_list(key.to_find, board.width), *ending], 14)

    starts = [(answer.word, *answer.path[0]) for answer in answers[:MAX_LISTED]]
    items = legend([(labels.word_label(word), f"{row + 1}, {col + 1}") for word, row, col in starts], colours)
    across = math.ceil(len(items) / max(int(board.height) // _LINE - 3, 8))
    is_beside = across <= 2
    if not is_beside:
        across = max(int(board.width // (items[0].width + _MARGIN)), 3)
    note = _line(f"{unlisted(len(answers))}Row and column of each first letter.", _NOTE)
    words = column([summary, _in_columns(items, across), note], 10)
    if not is_beside:
        return column([*titles, board, words, *ending], _MARGIN)
    left = board.width + 28
    marks = [Placed(0, board), Placed(complex(left, RULER), words)]
    both = Drawing(left + words.width, max(board.height, words.height + RULER), marks)
    return column([*titles, both, *ending], 14)


def _word_list(words: Sequence[str], width: float) -> list[Drawing]:
    if not words:
        return []
    items = [_line(labels.word_label(word), _WORD)._replace(height=19) for word in words]
    slot = max(item.width for item in items) + _MARGIN
    # A very long list grows sideways too, or it would shrink the grid to nothing.
    across = max(int((width + _MARGIN) // slot), round(math.sqrt(len(items) * 19 / slot)), 1)
    return [_in_columns(items, across)]


def _in_columns(items: Sequence[Drawing], across: int) -> Drawing:
    down = math.ceil(len(items) / across)
    return table([column(items[at : at + down], 0) for at in range(0, len(items), down)], across, _MARGIN)


def unlisted(count: int) -> str:
    return f"{count - MAX_LISTED:,} more are not listed. " if count > MAX_LISTED else ""


def _not_found(words: Sequence[str]) -> list[str]:
    """The line that names the missing words, in the pieces between which it may break."""
    pieces = [f"{labels.word_label(word)}," for word in words[:_MAX_MISSING]]
    more = len(words) - len(pieces)
    return ["Not found:", *pieces[:-1], pieces[-1][:-1] + (f" and {more:,} more" if more else "")]


def _paragraph(pieces: Sequence[str], font: Font, width: float) -> Drawing:
    lines = [pieces[0]]
    for piece in pieces[1:]:
        if labels.ems(lines[-1] + piece) * font.size > max(width, 240):
            lines.append(piece)
        else:
            lines[-1] += f" {piece}"
    return column([_line(line, font) for line in lines], 4)


def _draw_paths(key: Key) -> Drawing:
    """The paths of a board's best words. They use much the same cells, so each gets a copy of the board."""
    check_grid(key.grid)
    best = list(islice(key.answers(), BEST_WORDS))
    colours = list(islice(cycle(COLOURS), len(best)))
    cards = [_card(key.grid, answer, colour) for answer, colour in zip(best, colours, strict=True)]
    parts = [_line(labels.title_label(key.title), _TITLE)] if key.title else []
    parts.append(_line(board_summary(key, len(best)), _STRONG if parts else _TITLE))
    if not cards or max(key.grid.shape) > LONGEST_COPIED_SIDE:
        parts.append(with_numbers(key.grid, draw_board(key.grid, key.game, best, colours)))
    if cards:
        across = max(int(parts[-1].width // (max(card.width for card in cards) + _MARGIN)), 4)
        parts.append(table(cards, across, _MARGIN))
    return column([*parts, *footnotes(key, max(part.width for part in parts))], 18)


def board_summary(key: Key, shown: int) -> str:
    is_part = shown < (key.listed if key.total is None else key.total)
    return key.summary + f"; the best {shown:,}" * is_part


def _card(board: Grid, answer: Answer, colour: str) -> Drawing:
    picture, name, notes = card_parts(board, answer, colour)
    return column([picture, _line(name, _STRONG), *(_line(note, _NOTE) for note in notes)], 4)


def card_parts(
    board: Grid, answer: Answer, colour: str, paper: Print | None = None
) -> tuple[Drawing, str, list[str]]:
    """A word's path on its own copy of the board, its name, and the lines below that."""
    notes = [labels.points_label(answer)]
    if max(board.shape) > LONGEST_COPIED_SIDE:
        notes[0] += f", from {labels.place(answer.path[0])}"
    if answer.swaps:
        notes += [labels.swap_label(board, cell, letter) for cell, letter in answer.swaps.items()]
    name = labels.word_label(answer.word, answer.wildcards)
    if max(board.shape) > LONGEST_COPIED_SIDE:
        board, answer = _cropped(board, answer)
    return draw_board(board, "boggle", [answer], [colour], paper), name, notes


def _cropped(board: Grid, answer: Answer) -> tuple[Grid, Answer]:
    """The part of a board that an answer is on, and the answer as it lies there."""
    rows, cols = (labels.lines_used(used) for used in zip(*answer.path, strict=True))
    cells = cells_of(board).table()
    moved = {(row, col): (rows.index(row), cols.index(col)) for row, col in answer.path}
    swaps = {moved[cell]: letter for cell, letter in answer.swaps.items()}
    part = Grid([[cells[row][col] for col in cols] for row in rows])
    return part, answer._replace(path=tuple(moved.values()), swaps=swaps)


def _line(content: str, font: Font) -> Drawing:
    # Notes are mostly our own words, for which the guess at the width can be closer.
    width = labels.ems(content) * font.size * (0.88 if font is _NOTE else 1)
    return Drawing(width, round(font.size * 1.15), [Text(font.size * 0.95j, content, font)])
