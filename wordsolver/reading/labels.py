"""Take off what surrounds the cells of a block: row and column numbers, and words in the margin."""

import re
from collections import defaultdict
from collections.abc import Sequence

from wordsolver.reading.blocks import Block, Page, usual_length
from wordsolver.reading.complaints import LineError
from wordsolver.reading.rows import DELIMITERS, UNSPACED, Row, is_number, is_word

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"

# A first row of `A B C D` is an ordinary row. It takes this many letters to be more than chance.
_TELLING_LETTERS = 6

# A number that is written unlike the cells after it: with a stop, or before the only bar, tab or wide gap.
_SET_APART = r"(?i) *+(?:row ?)?\d++(?:[.:)]| *+\|[^|]*+$|\t[^\t]* \S| {2,}+\S \S)"


def without_margins(block: Block) -> Block:
    """Move the columns of words that stand beside the grid in a spreadsheet to `Row.beside`."""
    if block.separator not in DELIMITERS or all(isinstance(row.cells, str) for row in block.rows):
        return block
    columns: dict[int, list[str]] = defaultdict(list)
    for row in block.rows:
        for start, cell in zip(row.starts, row.cells, strict=True):
            columns[start].append(cell)
    worded = {at for at, cells in columns.items() if 2 * sum(map(is_word, cells)) > len(cells)}
    if not worded or len(worded) == len(columns):
        return block

    spans: list[list[int]] = [[]]
    for at in sorted(columns):
        if at in worded:
            spans.append([])
        elif at - 1 in columns or at + 1 not in worded or not spans[-1]:
            # What is left out here is a column of numbers or ticks that belongs to the words.
            spans[-1].append(at)
    inside = set(max(spans, key=lambda span: sum(len(columns[at]) for at in span)))
    rows = []
    for row in block.rows:
        pairs = list(zip(row.starts, row.cells, strict=True))
        starts = [start for start, _ in pairs if start in inside]
        cells = [cell for start, cell in pairs if start in inside]
        beside = "\t".join(cell for start, cell in pairs if start not in inside and _is_entry(cell))
        if cells:
            rows.append(Row(row.line, cells, starts, row.fields, beside))
    return block._replace(rows=rows)


def _is_entry(cell: str) -> bool:
    return len(cell) > 1 and not is_number(cell)


def without_labels(page: Page, block: Block) -> tuple[Block, list[int]]:
    """The block without its row and column labels, and the lines that were taken for labels by a guess."""
    if len(block.rows) < 2:
        return block, []
    top, bottom = block.rows[0], block.rows[-1]
    labels, body, guessed = None, block.rows, []
    if _is_header(top, block.rows[1:]):
        labels, body = top, block.rows[1:]
        if len(body) > 1 and list(bottom.cells) == list(top.cells):
            body = body[:-1]
    elif _is_lone_alphabet(page, block):
        labels, body, guessed = top, block.rows[1:], [top.line]
    elif len(block.rows) > 2 and _is_header(bottom, block.rows[:-1]):
        labels, body = bottom, block.rows[:-1]

    cols = len(labels.cells) if labels else None
    is_marked = _counts(_edge(body, 0)) and all(re.match(_SET_APART, page.lines[row.line]) for row in body)
    for side, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if (side == 0 and is_marked) or _has_row_labels(body, side, cols):
            body = [row.keep(rest) for row in body]
    if not any(row.cells for row in body):
        return block, []
    return block._replace(rows=body), guessed


def may_be_numbered(block: Block) -> bool:
    """Whether the first column counts the rows, though nothing else shows that it is not cells."""
    is_wide = block.separator != UNSPACED and block.cols > len(block.rows) > 1
    return is_wide and _counts(_edge(block.rows, 0))


def _edge(rows: Sequence[Row], side: int) -> list[str]:
    return [row.cells[side] if row.cells else "" for row in rows]


def _mostly_digits(rows: Sequence[Row]) -> bool:
    cells = [cell for row in rows[:20] for cell in (row.cells[1:20] or row.cells)]
    return 2 * sum(map(is_number, cells)) > len(cells)


def _counts(cells: Sequence[str]) -> bool:
    """Whether the cells count from 0 or 1, or down to it: in full, by last digits, or as `R1`, `R2`."""
    if cells and cells[0][:1] in tuple("rRcC"):
        cells = [cell.removeprefix(cells[0][0]) for cell in cells]
    if not all(is_number(cell) and len(cell) < 10 for cell in cells):
        return False
    numbers = [int(cell.rstrip(".:)")) for cell in cells]
    for first in (0, 1):
        expected = list(range(first, first + len(numbers)))
        if numbers in (expected, expected[::-1], [number % 10 for number in expected]):
            return True
    return False


def _spells_alphabet(cells: Sequence[str]) -> bool:
    expected = [*_ALPHABET, *(one + other for one in "abc" for other in _ALPHABET)]
    return len(cells) > 1 and [cell.lower().rstrip(".:)") for cell in cells[:200]] == expected[: len(cells)]


def _without_corner(row: Row) -> Sequence[str]:
    return row.cells[1:] if len(row.cells) > 3 and not row.cells[0].isalnum() else row.cells


def _is_header(row: Row, body: Sequence[Row]) -> bool:
    """Numbers label letters. Over digits, and for letters as labels, the rows must be numbered too."""
    cells = _without_corner(row)
    # In narrow columns, numbers of two digits run together.
    digits = "".join(cells[:100])
    run_together = len(digits) > 10 and "".join(map(str, range(100))).find(digits) in (0, 1)
    is_counted = run_together or (len(cells) > 1 and _counts(cells))
    if not (is_counted or _spells_alphabet(cells)):
        return False
    has_corner = _counts(_edge(body, 0)) and len(cells) < usual_length(body)
    if _mostly_digits(body):
        return has_corner
    return is_counted or has_corner or (len(body) > 1 and _counts(_edge(body, 0)))


def _is_lone_alphabet(page: Page, block: Block) -> bool:
    """Whether `A B C ...` labels the columns, with no row numbers to show it."""
    first, second = block.rows[:2]
    if not _spells_alphabet(_without_corner(first)):
        return False
    # A Markdown table has a rule under its first row, whatever that holds.
    may_be_apart = len(block.rows) > 2 and (block.separator != "|" or page.gap(first.line, second.line) > 0)
    if may_be_apart and second.line - first.line > block.rows[2].line - second.line:
        return True
    goes_on = ord(second.cells[0][0]) - ord(first.cells[-1][0]) == 1 or _spells_alphabet(second.cells[:3])
    square = len(block.rows) == len(first.cells)
    return block.separator != UNSPACED and len(first.cells) >= _TELLING_LETTERS and not goes_on and not square


def _has_row_labels(rows: Sequence[Row], side: int, labelled_cols: int | None) -> bool:
    edge = _edge(rows, side)
    widest = max(len(row.cells) for row in rows)
    spare = labelled_cols is not None and widest > labelled_cols
    if widest < 2:
        return False
    if _counts(edge):
        inner = [cell for row in rows[:20] for cell in row.cells[1:-1][:20]] or _edge(rows, -1 - side)
        digits = sum(map(is_number, inner))
        # Where cells are digits too, a short count may be chance.
        fewest = 4 if digits else 2 if side == 0 else 3
        return spare or (len(rows) >= fewest and 2 * digits <= len(inner))
    if side == 0 and len(rows) > 3 and all(is_number(cell) and len(cell) < 10 for cell in edge):
        numbers = [int(cell.rstrip(".:)")) for cell in edge]
        if numbers[:2] in ([0, 1], [1, 2]) and not _mostly_digits(rows):
            at = next(at for at, number in enumerate(numbers) if number != numbers[0] + at)
            raise LineError(
                rows[at].line,
                f"row {numbers[at]} follows row {numbers[at - 1]}; is a row missing or misnumbered?",
            )
    is_telling = side == 0 and (len(edge[0]) > 1 or (len(rows) >= _TELLING_LETTERS and len(rows) != widest))
    # A grid filled with the alphabet in order, across or down, has no labels.
    continues = len(rows[0].cells) > 1 and _ALPHABET.find(rows[0].cells[1].lower()) in (0, 1, len(rows))
    return (spare or (is_telling and not continues)) and _spells_alphabet(edge)
