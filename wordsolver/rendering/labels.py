"""The short texts that the terminal, the pictures and the page have in common."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.lines.directions import STEPS
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import HOLES, Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.tiles import GEM, letters_of, tile_of
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.boggle.solution import Solution
    from wordsolver.lines.hints import Hint
    from wordsolver.model.topology import Cell
    from wordsolver.rendering.key import Answer, Key

_LONGEST_CELL = 12
_LONGEST_WORD = 48
_LONGEST_TITLE = 80

GAME_NAMES = {"search": "Word search", "boggle": "Boggle", "strands": "Strands"}


def cell_label(cell: str) -> str:
    """What to write in a cell: nothing for a hole."""
    return "" if cell in HOLES else _shortened(letters_of(cell), _LONGEST_CELL)


def badges(cell: str) -> list[str]:
    """What a tile has beside its letters: its bonuses, its own value and its gem."""
    if len(cell) == 1:
        return []
    tile = tile_of(cell)
    return [*tile.bonuses, *([] if tile.value is None else [str(tile.value)]), *[GEM] * tile.gem]


def title_label(title: str) -> str:
    return _shortened(title, _LONGEST_TITLE)


def document_title(keys: Sequence[Key]) -> str:
    """What a file of these keys is called in a viewer's title bar."""
    key = keys[0]
    if len(keys) > 1:
        return f"{GAME_NAMES[key.game]}: {len(keys):,} puzzles"
    return f"{title_label(key.title or GAME_NAMES[key.game])}: {key.summary}"


def word_label(word: str, wildcards: Mapping[Cell, str] | None = None) -> str:
    """A word, and the letters that its wildcards stand for, as in `zebra (?=z)`."""
    label = _shortened(word, _LONGEST_WORD)
    return f"{label} ({wildcard_label(wildcards)})" if wildcards else label


def alphabetical(word: str) -> tuple[str, str]:
    """A key that sorts words as a dictionary does: whatever their case, accents, spaces and hyphens."""
    return Folding(ignore_accents=True).letters(word), word


def wildcard_label(wildcards: Mapping[Cell, str]) -> str:
    return "?=" + _shortened(",".join(wildcards.values()), _LONGEST_WORD)


def swapped_in(board: Grid, cell: Cell, letter: str) -> str:
    """A swap's new letter, in the case of the one that it replaces."""
    return printable(letter.upper() if board[cell].isupper() else letter)


def swap_label(board: Grid, cell: Cell, letter: str) -> str:
    """Such as `E becomes K at 2,3`."""
    old, new = cell_label(board[cell]), swapped_in(board, cell, letter)
    return f"{old} becomes {new} at {cell[0] + 1},{cell[1] + 1}"


def points_label(answer: Answer) -> str:
    return counted(answer.points, "point") + ", rare" * answer.is_rare


def _shortened(text: str, longest: int) -> str:
    # One long text would otherwise set the width of every column.
    return printable(text if len(text) <= longest else text[: longest - 3] + "...")


def ems(text: str) -> float:
    """A generous guess at a text's width, in units of the font size. The font is the viewer's choice."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    if unicodedata.east_asian_width(character) in "WF" or character in "MWmw":
        return 1
    return 0.74 if character.isupper() else 0.6


def font_scale(label: str) -> float:
    """How much smaller than a single letter a cell's label must be set, to fit inside a stroke."""
    return round(1.15 / max(ems(label), 1.15), 2)


def is_right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def runs_right_to_left(grid: Grid) -> bool:
    """Whether most of the grid's letters are of a script, such as Hebrew, whose rows start at the right."""
    kinds = cells_of(grid).kinds
    letters = [] if kinds is LATIN1 else [cell[0] for cell in kinds if cell[:1].isalpha()]
    return 2 * sum(map(is_right_to_left, letters)) > len(letters)


def heading(step: Cell | None, is_mirrored: bool) -> str:
    """The way that a word runs as it is drawn, such as `down left`."""
    if step is None:
        return "bends"
    down, right = step
    return f"{('', 'down', 'up')[down]} {('', 'right', 'left')[-right if is_mirrored else right]}".strip()


def hint_label(hint: Hint, grid: Grid) -> str:
    """A hint's message for a drawn grid. If its rows start at the right, left and right are swapped."""
    message = feedback.worded(hint.message, hint.remedies)
    if not runs_right_to_left(grid):
        return message
    name = hint.direction.value
    drawn = name.replace("left", "right") if "left" in name else name.replace("right", "left")
    return message.replace(f"{place(hint.start)} ({name})", f"{place(hint.start)} ({drawn})")


def reason_label(hint: Hint, is_mirrored: bool) -> str:
    """A hint's message for someone who has no command line: with no flag, and its direction in words."""
    start = place(hint.start)
    going = heading(STEPS[hint.direction], is_mirrored)
    return hint.message.replace(f"{start} ({hint.direction.value})", f"{start}, going {going}")


def lines_used(used: Iterable[int]) -> list[int]:
    """The rows or columns of a path, in the order that joins them up over the edge if it wraps."""
    lines = sorted(set(used))
    gap = next((at for at in range(1, len(lines)) if lines[at] - lines[at - 1] > 1), 0)
    return lines[gap:] + lines[:gap]


def place(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def found(words: list[str]) -> str:
    """How many answers there are, given the word of each."""
    distinct = counted(len(set(words)), "word")
    return distinct if len(set(words)) == len(words) else f"{len(words):,} occurrences of {distinct}"


def totals(solution: Solution) -> str:
    return f"{counted(len(solution), 'word')}, {counted(solution.score, 'point')}"
