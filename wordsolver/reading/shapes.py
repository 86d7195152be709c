"""Lay a block's rows out as a rectangle: as they are, or with holes where the puzzle is shaped."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd

from wordsolver.errors import LimitError
from wordsolver.model.cells import check_size
from wordsolver.model.graphemes import width
from wordsolver.reading.blocks import Block, Page
from wordsolver.reading.complaints import LineError, Remark, uneven
from wordsolver.reading.rows import DELIMITERS, MOST_IRREGULAR_CELLS, SPACED, Row

_MARKS = "-.:/\\_*+=~>&\"'()·•–—"


def lay_out(page: Page, block: Block) -> tuple[list[Sequence[str]], list[Remark]]:
    """Equal rows of cells. Short rows are holes only if some row has a gap before or between its cells."""
    rows = block.rows
    remarks = [
        (part[0].line - 1, "the grid goes on after this blank line") for part in page.paragraphs(rows)[1:]
    ]
    cols = block.cols
    short = [row for row in rows if len(row.cells) != cols]
    columns = _columns(block)
    gapped = [row for row, at in zip(rows, columns or (), strict=False) if at and at[-1] >= len(at)]

    if not short and (not gapped or _is_only_untidy(page, block, gapped)):
        if len({row.starts[0] for row in rows if row.cells}) > 1 or any(map(_has_inner_gap, gapped)):
            remarks += [
                (row.line, "every row has as many cells, so gaps are not read as holes") for row in gapped[:1]
            ]
        return [row.cells for row in rows], remarks
    if columns is None or not (gapped or _has_empty_fields(block)):
        raise uneven(short[0].line, len(short[0].cells), cols)
    barred = [row for row in rows if "|" in page.lines[row.line]]
    if block.separator not in DELIMITERS and 0 < 2 * len(barred) < len(rows):
        raise LineError(barred[0].line, "this row has a | among its cells; is it a misread letter I?")
    if not short or len(gapped) < (1 if block.separator in DELIMITERS else 2):
        remarks.append(((gapped or short)[0].line, "the gaps here and in any short row are read as holes"))
    return _with_holes(page, rows, columns), remarks


def without_cell_marks(block: Block) -> Block:
    """Take brackets, stars and stops off the letters of a cell, as in `(Qu)`, `A*` or a row's last `Z.`."""

    def bare(cell: str) -> str:
        letters = cell.strip("()[]*.")
        return letters if letters.isalpha() else cell

    rows = [
        row if isinstance(row.cells, str) else row._replace(cells=[*map(bare, row.cells)])
        for row in block.rows
    ]
    return block._replace(rows=rows)


def without_punctuation(table: list[Sequence[str]]) -> list[Sequence[str]]:
    """Drop columns that are one mark all the way down: an unusual separator, quotes or a margin of `>`."""
    top = table[0]
    if len(table) < 2 or len(top) < 3 or len(top) * len(table) > MOST_IRREGULAR_CELLS:
        return table
    marks = {
        at: cell
        for at, cell in enumerate(top)
        if len(cell) == 1 and cell in _MARKS and all(row[at] == cell for row in table)
    }
    # A hole or a wildcard may well fill a column, but hardly every second one.
    if len(top) < 5 or any(at not in marks or top[at] != top[1] for at in range(1, len(top), 2)):
        marks = {at: cell for at, cell in marks.items() if cell not in "_.*-+=" and len(table) > 2}
    kept = [at for at in range(len(top)) if at not in marks]
    if not marks or not any(top[at].isalnum() for at in kept):
        return table
    return [[row[at] for at in kept] for row in table]


def _columns(block: Block) -> list[Sequence[int]] | None:
    """The column of each cell, or None if spaced cells do not line up."""
    places = [row.starts for row in block.rows]
    if block.separator != SPACED:
        # Merged cells and doubled tabs leave every second field empty.
        is_sparse = block.separator in DELIMITERS and block.cols > 2
        return (is_sparse and _on_lattice(places, 2)) or _on_lattice(places, 1)
    ends = (
        row.starts
        if isinstance(row.cells, str)
        else [start + width(cell) - 1 for start, cell in zip(row.starts, row.cells, strict=True)]
        for row in block.rows
    )
    widest = max(
        max(map(width, row.cells), default=1) if isinstance(row.cells, list) else 1 for row in block.rows
    )
    return _on_lattice(places, widest + 1) or _on_lattice(list(ends), widest + 1)


def _on_lattice(places: Sequence[Sequence[int]], least_pitch: int) -> list[Sequence[int]] | None:
    left = min(row[0] for row in places if row)
    pitch = 1
    if least_pitch > 1:
        offsets = {at - left for row in places for at in (row[:2] if isinstance(row, range) else row)}
        pitch = gcd(*offsets) or least_pitch
        if pitch < least_pitch:
            return None
    return [
        range((row.start - left) // pitch, (row.start - left) // pitch + len(row))
        if isinstance(row, range)
        else [(at - left) // pitch for at in row]
        for row in places
    ]


def _has_inner_gap(row: Row) -> bool:
    return not isinstance(row.starts, range) and len({b - a for a, b in pairwise(row.starts)}) > 1


def _is_only_untidy(page: Page, block: Block, gapped: Sequence[Row]) -> bool:
    """With as many cells in every row, a stray space or indent is likelier than a shape."""
    rows = block.rows
    if block.separator in DELIMITERS:
        # A separator struck twice.
        return len(gapped) == 1 and 2 * sum(row.fields < gapped[0].fields for row in rows) > len(rows) > 3
    if not any(map(_has_inner_gap, gapped)):
        steps = {below.starts[0] - above.starts[0] for above, below in pairwise(rows)}
        slanted = len(rows) > 2 and len(steps) == 1
        return not slanted
    if any("\t" in page.lines[row.line] for row in gapped):
        return True
    if len({tuple(row.starts) for row in rows}) == 1:
        return block.separator != SPACED
    return 2 * len(gapped) < len(rows)


def _has_empty_fields(block: Block) -> bool:
    """Several rows that end in empty fields are a shape. One is a row with a letter missing."""
    lengths = [len(row.cells) for row in block.rows]
    filled_out = block.separator in DELIMITERS and len({row.fields for row in block.rows}) == 1
    return (
        filled_out
        and len(lengths) - lengths.count(max(lengths)) > 1
        and lengths.count(block.cols) < len(lengths) - 1
    )


def _with_holes(page: Page, rows: Sequence[Row], columns: Sequence[Sequence[int]]) -> list[Sequence[str]]:
    cols = max(at[-1] for at in columns if at) + 1
    usual = page.usual_gap(rows)
    skips = [
        max(page.gap(above.line, below.line) - usual, 0) // (usual + 1) for above, below in pairwise(rows)
    ]
    cells = cols * (len(rows) + sum(skips))
    check_size(cells)
    if cells > 2 * MOST_IRREGULAR_CELLS:
        raise LimitError("a shaped grid this large must have its holes written as #")
    table: list[Sequence[str]] = []
    for row, at, skip in zip(rows, columns, [0, *skips], strict=True):
        table += [[""] * cols] * skip
        laid = [""] * cols
        for column, cell in zip(at, row.cells, strict=True):
            laid[column] = cell
        table.append(laid)
    return table
