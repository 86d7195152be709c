"""Boards written as one string, and rows given as strings."""

import re
from collections.abc import Sequence
from math import isqrt

from wordsolver.errors import InputError, quoted
from wordsolver.limits import MAX_CELLS
from wordsolver.model.cells import EMPTY, LATIN1, Cells, check_size, pack
from wordsolver.model.graphemes import graphemes, join_qu, width

_EXTENSIONS = frozenset(("txt", "csv", "tsv", "json", "md", "gz", "xlsx", "xls", "pdf", "png", "jpg", "dat"))
_new_cells = tuple.__new__


def looks_like_file(text: str) -> bool:
    """Whether `text` ends like a file name. A full stop is also a hole, as in `ab.d/efgh/ij.l`."""
    stem, dot, extension = text.rpartition(".")
    if not (dot and stem and extension.isascii() and extension.isalnum() and len(extension) <= 5):
        return False
    if extension.lower() in _EXTENSIONS:
        return True
    rows = text.replace("/", " ").split()
    return len(extension) > 1 and (len(rows) == 1 or len(set(map(len, rows))) > 1)


def parse_board(text: str) -> Cells:
    """Read `pers/latg/sine/ters`, `pers latg sine ters`, `p e r s / l a t g` or `perslatgsineters`."""
    return plain_board(text) or _parse_any_board(text.strip())


def plain_board(text: str) -> Cells | None:
    """The two common forms, in a microsecond or two: ASCII letters in equal rows, or in a square."""
    letters = text.replace("/", "")
    size = len(letters)
    if not (letters.isascii() and letters.isalpha() and size <= MAX_CELLS):
        return None
    if size == len(text):
        rows = cols = isqrt(size)
    else:
        rows, cols = len(text) - size + 1, text.index("/")
        if text[cols :: cols + 1] != "/" * (rows - 1):
            return None
    # `tuple.__new__` skips a call at the Python level.
    return _new_cells(Cells, (rows, cols, LATIN1, letters.encode())) if rows * cols == size else None


def split_rows(rows: Sequence[str]) -> list[Sequence[str]]:
    """The cells of each row string. The rows are all spaced, or all unspaced with spaces as holes."""
    if any(" " in row or "\t" in row or "\xa0" in row for row in rows):
        if len(set(map(len, rows))) == 1 and all(map(_alternates, rows)):
            return [_unspaced(row[::2]) for row in rows]
        spaced = [row.split() for row in rows]
        if len(set(map(len, rows))) > 1 or len(set(map(len, spaced))) == 1:
            if all(len(row) == 1 for row in spaced):
                return [_unspaced(row[0]) for row in spaced]
            if _are_cells([cell for row in spaced for cell in row]) or all(len(row) > 1 for row in spaced):
                return list(spaced)
    return [_unspaced(row.rstrip("\r\n")) for row in rows]


def pack_rows(rows: Sequence[Sequence[str]]) -> Cells:
    """Pack rows of cells, which must be equally long."""
    if not any(map(len, rows)):
        raise InputError("the grid is empty; it needs at least one row with one cell")
    cols = len(rows[0])
    for number, row in enumerate(rows, 1):
        if len(row) != cols:
            cells = "cell" if len(row) == 1 else "cells"
            raise InputError(
                f"row {number} has {len(row)} {cells} but row 1 has {cols}; make the rows equally long, "
                "with # for a hole"
            )
    check_size(len(rows) * cols)
    return pack(rows, cols)


def _parse_any_board(text: str) -> Cells:
    if looks_like_file(text):
        raise InputError(f"{quoted(text)} looks like a file name, not a board; read it with Grid.from_file")
    text = text.replace("\\n", "/")
    if not text.isprintable():
        text = " ".join(text.split())
    if row_end := next((mark for mark in "/|;" if mark in text), None):
        rows = [row.strip() for row in text.strip(row_end).split(row_end)]
        if any(" " in row or "," in row for row in rows):
            return _pack_board([_tokens(row) for row in rows], text)
    else:
        rows = _tokens(text)
        if len(rows) > 1 and _are_cells(rows):
            return pack([rows], _side(len(rows)) or len(rows))
        if len(rows) == 1:
            return _square(_unspaced(rows[0]), text)
    letters = [_unspaced(row) for row in rows]
    if len(set(map(len, letters))) > 1:
        joined = [join_qu(row) for row in letters]
        if len(set(map(len, joined))) == 1:
            return pack_rows(joined)
    return _pack_board(letters, text)


def _pack_board(rows: Sequence[Sequence[str]], text: str) -> Cells:
    try:
        return pack_rows(rows)
    except InputError as error:
        raise type(error)(f"board {quoted(text)}: {error}") from None


def _square(letters: Sequence[str], text: str) -> Cells:
    check_size(len(letters))
    cells = letters if _side(len(letters)) else join_qu(letters)
    if side := _side(len(cells)):
        return pack([cells], side)
    side = isqrt(len(letters))
    raise InputError(
        f"board {quoted(text)} has {len(letters)} letters, which make no square ({side}x{side} takes "
        f"{side**2} and {side + 1}x{side + 1} takes {(side + 1) ** 2}); check the letters, or put / "
        "between the rows"
    )


def _side(count: int) -> int:
    """The side of a square of `count` cells, or 0."""
    side = isqrt(count)
    return side if side * side == count else 0


def _tokens(text: str) -> list[str]:
    return re.findall(r"[^\s,]+", text) if "," in text else text.split()


def _are_cells(tokens: Sequence[str]) -> bool:
    """Tell `qu i t e`, which is four cells, from `pers latg sine ters`, which is four rows."""
    widths = list(map(width, tokens))
    singles = widths.count(1)
    return singles > 0 and (max(widths) <= 2 or (max(widths) == 3 and singles * 2 >= len(widths)))


def _alternates(row: str) -> bool:
    return not row[1::2].strip(" ") and EMPTY not in row


def _unspaced(row: str) -> Sequence[str]:
    if EMPTY in row:
        return [cell.strip(" ") for cell in graphemes(row)]
    cells = graphemes(row)
    return cells.replace(" ", EMPTY) if isinstance(cells, str) else [cell.strip(" ") for cell in cells]
