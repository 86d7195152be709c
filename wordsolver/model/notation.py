"""Boards written as one string, and rows given as strings."""

from collections.abc import Iterable, Sequence
from math import isqrt

from wordsolver._core.cells import plain_cells
from wordsolver.errors import InputError, quoted
from wordsolver.model.cells import EMPTY, Cells, check_size, pack
from wordsolver.model.graphemes import graphemes, join_qu, width
from wordsolver.model.tiles import is_tile, printed, split_tiles, tile_of

BOARD_SIZES = (16, 25, 36)  # cells. So many letters in one line are likely to be a whole board

_EXTENSIONS = frozenset(("txt", "csv", "tsv", "json", "md", "gz", "xlsx", "xls", "pdf", "png", "jpg", "dat"))


def board_string(rows: Iterable[Sequence[str]]) -> str:
    """A board on one line, which reads back as the same board."""
    # A lone row must not read back as a square, nor a lone face of two letters as two cells.
    texts = [" ".join(row) + "," * (len(row) == 1) for row in rows]
    return "/".join(texts) + "/" * (len(texts) == 1)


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
    return plain_cells(text) or _parse_any_board(text.strip())


def is_board_string(line: str) -> bool:
    """Whether this is for `parse_board`: one line, with no brackets but those round a tile's bonus."""
    if any(mark in line for mark in "\n\r\v\f\x85\u2028\u2029{"):
        return False
    cells = split_tiles(line) or line
    return "[" not in cells and "(" not in cells


def split_rows(rows: Sequence[str]) -> list[Sequence[str]]:
    """The cells of each row string. The rows are all spaced, or all unspaced with spaces as holes."""
    if any(" " in row or "\t" in row or "\xa0" in row for row in rows):
        if _equally_long(rows) and all(map(_alternates, rows)):
            return [_unspaced(row[::2]) for row in rows]
        spaced = [row.split() for row in rows]
        if not _equally_long(rows) or _equally_long(spaced):
            if all(len(row) == 1 for row in spaced):
                return _unspaced_rows([row[0] for row in spaced])
            if are_cells([cell for row in spaced for cell in row]) or all(len(row) > 1 for row in spaced):
                return [list(map(printed, row)) for row in spaced]
    return _unspaced_rows([row.rstrip("\r\n") for row in rows])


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
    if rows := _marked_rows(text):
        if any(" " in row or "," in row for row in rows):
            return _pack_board([_tokens(row) for row in rows], text)
    else:
        rows = _tokens(text)
        if len(rows) > 1 and are_cells(rows):
            return pack([rows], _side(len(rows)) or len(rows))
        if len(rows) == 1:
            return _square(split_tiles(rows[0]) or _unspaced(rows[0]), text)
    letters = [split_tiles(row) or _unspaced(row) for row in rows]
    if not _equally_long(letters) and _equally_long(joined := [join_qu(row) for row in letters]):
        return pack_rows(joined)
    return _pack_board(letters, text)


def _marked_rows(text: str) -> list[str] | None:
    """The rows, if some mark ends them. `|` and `-` may also be parts of tiles, and `,` may part cells."""
    tokens = _tokens(text)
    for mark in "/;|-,":
        if mark not in text:
            continue
        rows = [row.strip() for row in text.strip(mark).split(mark)]
        cells = [_tokens(row) for row in rows]
        spaced = _equally_long(cells) and len(cells[0]) > 1
        if mark == "|":
            ends_rows = spaced or not (len(tokens) > 1 and _side(len(tokens)) and are_cells(tokens))
        elif mark == "-" and len(tokens) == 1:
            ends_rows = len(rows) > 1 and (_equally_long(rows) or not _side(width(text)))
        elif mark == "-":
            ends_rows = len(rows) > 1 and not any(map(_is_affix, tokens)) and (spaced or _are_runs(rows))
        else:
            ends_rows = spaced or mark != ","
        if ends_rows:
            return rows
    return None


def _is_affix(token: str) -> bool:
    return "-" in token and is_tile(token)


def _are_runs(rows: Sequence[str]) -> bool:
    return all(len(row) > 1 and " " not in row for row in rows)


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
    return list(map(printed, text.replace(",", " ").split()))


def are_cells(tokens: Sequence[str]) -> bool:
    """Tell `qu i t e`, which is four cells, from `pers latg sine ters`, which is four rows."""
    # A row that ends in a bonus, as `jntl(DL)` does, looks like a tile, so other tokens count first.
    widths = [width(token) for token in tokens if not is_tile(token)]
    widths = widths or [width(tile_of(token).faces[0]) for token in tokens]
    singles = widths.count(1)
    return singles > 0 and (max(widths) <= 2 or (max(widths) == 3 and singles * 2 >= len(widths)))


def _equally_long(rows: Sequence[Sequence[str]]) -> bool:
    return len(set(map(len, rows))) == 1


def _unspaced_rows(rows: Sequence[str]) -> list[Sequence[str]]:
    plain = [_unspaced(row) for row in rows]
    tiled = [split_tiles(row) or cells for row, cells in zip(rows, plain, strict=True)]
    return plain if _equally_long(plain) and not _equally_long(tiled) else tiled


def _alternates(row: str) -> bool:
    return not row[1::2].strip(" ") and EMPTY not in row


def _unspaced(row: str) -> Sequence[str]:
    if EMPTY in row:
        return [cell.strip(" ") for cell in graphemes(row)]
    cells = graphemes(row)
    return cells.replace(" ", EMPTY) if isinstance(cells, str) else [cell.strip(" ") for cell in cells]
