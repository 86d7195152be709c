"""Take off what surrounds the cells of a block: row and column numbers, and words in the margin."""

from collections import defaultdict
from collections.abc import Sequence

from wordsolver.reading.blocks import Block, Page, usual_length
from wordsolver.reading.complaints import LineError
from wordsolver.reading.rows import DELIMITERS, UNSPACED, Row, is_number, is_word

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"

# A first row of `A B C D` is an ordinary row. It takes this many letters to be more than chance.
_TELLING_LETTERS = 6


def without_margins(block: Block) -> Block:
    """Move the columns of words that stand beside the grid in a spreadsheet to `Row.beside`."""
    if block.separator not in DELIMITERS or all(isinstance(row.cells, str) for row in block.rows):
        return block
    columns: dict[int, list[str]] = defaultdict(list)
    for row in block.rows:
        for start, cell in zip(row.starts, row.cells, strict=True):
            columns[start].append(cell)
    worded = sorted(at for at, cells in columns.items() if 2 * sum(map(is_word, cells)) > len(cells))
    if not worded or len(worded) == len(columns):
        return block

    spans: list[list[int]] = [[]]
    for at in sorted(columns):
        if 2 * sum(map(is_word, columns[at])) > len(columns[at]):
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
    rows = block.rows
    if len(rows) < 2:
        return block, []
    guessed = []
    body = rows[1:]
    header = _header(rows[0], usual_length(body))
    if header == "numbers":
        has_header = not _mostly_digits(body) or (
            _counts(_edge(body, 0)) and len(rows[0].cells) < usual_length(body)
        )
    elif header == "letters":
        numbered = (
            _counts(_edge(body, 0))
            and not _mostly_digits(body)
            and (len(body) > 1 or len(rows[0].cells) < len(body[0].cells))
        )
        has_header = numbered or _is_lone_alphabet(page, block)
        guessed = [rows[0].line] if has_header and not numbered else []
    else:
        has_header = False
    if has_header:
        if len(body) > 1 and list(body[-1].cells) == list(rows[0].cells):
            body = body[:-1]
    elif len(rows) > 2 and _header(rows[-1], usual_length(rows[:-1])) and _is_footer(rows):
        body, has_header = rows[:-1], True
        rows = rows[::-1]
    else:
        body = rows

    cols = len(rows[0].cells) if has_header else None
    for side, rest in ((0, slice(1, None)), (-1, slice(-1))):
        if _has_row_labels(body, side, cols):
            body = [row.keep(rest) for row in body]
    if not any(row.cells for row in body):
        return block, []
    return block._replace(rows=body), guessed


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


def _header(row: Row, cols: int) -> str | None:
    """How this row would label the columns, with or without something in the corner."""
    for cells in (row.cells, row.cells[1:]):
        if len(cells) > 1 and _counts(cells):
            return "numbers"
        if _spells_alphabet(cells):
            return "letters"
        if cols < 3 or row.cells[0].isalnum():
            break
    # In narrow columns, numbers of two digits run together.
    digits = "".join(row.cells[:100])
    runs_together = len(digits) > 10 and "".join(map(str, range(100))).find(digits) in (0, 1)
    return "numbers" if runs_together else None


def _is_footer(rows: Sequence[Row]) -> bool:
    body = rows[:-1]
    return not _mostly_digits(body) and (is_number(rows[-1].cells[-1]) or _counts(_edge(body, 0)))


def _is_lone_alphabet(page: Page, block: Block) -> bool:
    first, second = block.rows[:2]
    if len(block.rows) > 2 and second.line - first.line > block.rows[2].line - second.line:
        set_apart = block.separator != "|" or page.gap(first.line, second.line) > 0
        if set_apart:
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
        return spare or (len(rows) > (3 if digits else 1 - side) and 2 * digits <= len(inner))
    if side == 0 and len(rows) > 3 and all(is_number(cell) and len(cell) < 10 for cell in edge):
        numbers = [int(cell.rstrip(".:)")) for cell in edge]
        if numbers[:2] in ([0, 1], [1, 2]) and not _mostly_digits(rows):
            at = next(at for at, number in enumerate(numbers) if number != numbers[0] + at)
            raise LineError(
                rows[at].line,
                f"row {numbers[at]} follows row {numbers[at - 1]}; is a row missing or misnumbered?",
            )
    is_telling = side == 0 and (len(edge[0]) > 1 or (len(rows) >= _TELLING_LETTERS and len(rows) != widest))
    continues = len(rows[0].cells) > 1 and ord(rows[0].cells[1][0].lower()[0]) - ord("a") in (0, 1, len(rows))
    return (spare or (is_telling and not continues)) and _spells_alphabet(edge)
