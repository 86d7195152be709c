"""Boards of tiles: reading a game's marks, laying bonuses on, and telling what will not count."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable, Mapping, Sequence
from math import isqrt
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import HOLES, Folding
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.tiles import WILDCARDS, bonus_named, read_marks, tile_of, with_bonus
from wordsolver.model.topology import Cell, Topology

if TYPE_CHECKING:
    from wordsolver.model.rules import Rules

_NO_BONUS = frozenset(("", "-", "--", ".", "..", "_", "__", "#", "0", "1", "\xb7"))
_MARKS = frozenset("$+*!#")
_CELLS_NAMED = 5


def as_board(board: GridLike, rules: Rules) -> Grid:
    """The `Grid` for a board argument, with SpellCast's marks read if the rules have them."""
    return as_grid((marked_rows(board) or board) if rules.marks else board)


def marked_rows(board: GridLike) -> list[list[str]] | None:
    """The printed cells of a board that has SpellCast's marks, or None if it has none."""
    if isinstance(board, Grid):
        kinds = cells_of(board).kinds
        if kinds is LATIN1 or not any(map(_has_marks, kinds)):
            return None
        board = cells_of(board).table()
    if isinstance(board, str):
        board = _rows_of(board)
    if not isinstance(board, list | tuple) or not all(isinstance(row, str | list | tuple) for row in board):
        return None
    with contextlib.suppress(TypeError):  # which as_grid puts in better words
        if _MARKS.isdisjoint("".join(map("".join, board))):
            return None
    runs = [row.replace(",", " ").split() if isinstance(row, str) else row for row in board]
    if not any(isinstance(run, str) and _has_marks(run) for row in runs for run in row):
        return None
    # In `ab#de`, the # freezes the B or is a hole, and only the board's shape can tell which.
    frozen = [_marked_cells(row, holes=False) for row in runs]
    return _rectangle(frozen) or _rectangle([_marked_cells(row, holes=True) for row in runs]) or frozen


def _rows_of(text: str) -> list[str]:
    rows = [row for row in re.split(r"\n|\\n" if "\n" in text.strip() else r"/|;|\\n", text) if row.strip()]
    words = text.split()
    return words if len(rows) == 1 < len(words) and all(len(read_marks(word)) > 1 for word in words) else rows


def _has_marks(run: str) -> bool:
    return not _MARKS.isdisjoint(run[1:])


def _marked_cells(runs: Sequence[str], holes: bool) -> list[str]:
    if len(runs) == 1:
        return read_marks(runs[0], holes)
    return ["".join(read_marks(run)) if _has_marks(run) else run for run in runs]


def _rectangle(rows: list[list[str]]) -> list[list[str]] | None:
    if len(rows) > 1:
        return rows if len(set(map(len, rows))) == 1 else None
    cells, side = rows[0], isqrt(len(rows[0]))
    return [cells[at : at + side] for at in range(0, len(cells), side)] if side**2 == len(cells) else None


def with_bonuses(grid: Grid, bonuses: Mapping[Cell, str] | Iterable[tuple[Cell, str]]) -> Grid:
    """The grid with each bonus laid on its cell."""
    table, shape = cells_of(grid).table(), Topology(*grid.shape)
    for (row, col), bonus in bonuses.items() if isinstance(bonuses, Mapping) else bonuses:
        shape.number((row, col))  # which refuses a cell that is outside
        try:
            table[row][col] = with_bonus(table[row][col], bonus)
        except InputError as error:
            raise InputError(f"row {row + 1}, column {col + 1}: {error}") from None
    return Grid(table)


def bonus_option(text: str) -> tuple[Cell, str]:
    """Read `ROW,COL=TL`, which counts from 1."""
    parts = re.fullmatch(r"\s*([0-9]{1,9})\s*,\s*([0-9]{1,9})\s*[=:]\s*(\w+)\s*", text)
    if not parts:
        raise InputError(f"a bonus is given as ROW,COL=BONUS, such as 1,4=DL, not as {quoted(text)}")
    return (int(parts[1]) - 1, int(parts[2]) - 1), parts[3]


def bonus_grid(rows: Sequence[Sequence[str]]) -> dict[Cell, str] | None:
    """The bonuses in a grid of bonuses and blanks, such as `-- DL -- TW`. None for any other grid."""
    marked = {
        (row, col): bonus_named(cell)
        for row, cells in enumerate(rows)
        for col, cell in enumerate(cells)
        if cell not in _NO_BONUS
    }
    bonuses = {cell: name for cell, name in marked.items() if name}
    return bonuses if bonuses and len(bonuses) == len(marked) else None


def dead_cells(grid: Grid, folding: Folding, alphabet: Iterable[str]) -> list[Cell]:
    """The cells that are no holes, but have a symbol that is neither a letter nor in the alphabet.

    A real letter that the word list happens to lack is not among them.
    """
    known = set(alphabet)

    def can_spell(face: str) -> bool:
        letters = folding.cell(face)
        return bool(letters) and all(letter in known or letter.isalpha() for letter in letters)

    dead = {
        cell
        for cell in distinct_cells(grid)
        if cell not in HOLES and not any(face in WILDCARDS or can_spell(face) for face in tile_of(cell).faces)
    }
    rows = cells_of(grid).each_row() if dead else ()
    return [(row, col) for row, cells in enumerate(rows) for col, cell in enumerate(cells) if cell in dead]


def note_unused(grid: Grid, rules: Rules, folding: Folding, alphabet: Iterable[str]) -> None:
    """Tell of the cells that can be in no word, and of bonuses that the rules do not count."""
    if dead := dead_cells(grid, folding, alphabet):
        texts = [
            cells_of(grid).kinds[cells_of(grid).indices()[r * grid.shape[1] + c]]
            for r, c in dead[:_CELLS_NAMED]
        ]
        named = [
            f"{quoted(text)} at row {r + 1}, column {c + 1}"
            for text, (r, c) in zip(texts, dead, strict=False)
        ]
        more = f" or {len(dead) - _CELLS_NAMED:,} more cells" if len(dead) > _CELLS_NAMED else ""
        is_marked = not rules.marks and any(text[-1] in "$+*!" for text in texts)
        message = f"no word can use {'; '.join(named)}{more}"
        if is_marked:
            spellcast = Remedy("rules", "spellcast", "for SpellCast's marks")
            feedback.note(message, "dead-cell", remedies=(spellcast,))
        else:
            feedback.note(f"{message}; a bonus is written E:DL, and a hole #", "dead-cell")
    tiles = map(tile_of, distinct_cells(grid))
    if not rules.values and any(tile.bonuses or tile.value is not None for tile in tiles):
        feedback.note(
            "these rules score by length, so the board's bonuses and values do not count",
            "bonuses",
            remedies=(Remedy("rules", None, "to choose a game that has them"),),
        )


def distinct_cells(grid: Grid) -> Sequence[str]:
    _, _, kinds, numbers = cells_of(grid)
    return [kinds[number] for number in set(numbers)] if kinds is LATIN1 else kinds
