"""What stands round a grid's cells on its own lines: rulers, borders and words beside it."""

from collections.abc import Sequence
from itertools import pairwise

from wordsolver.model.cells import Cells
from wordsolver.reading.layout.lattice import Remark, Remarks, usual
from wordsolver.reading.layout.rows import Row, Style, is_mark
from wordsolver.reading.layout.sheet import LineError, Sheet

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_FEWEST_LABELS = 6  # fewer letters may be in the alphabet's order by chance


def without_rulers(rows: list[Row], style: Style, remarks: Remarks) -> list[Row]:
    """The rows without the numbers or letters that name rows and columns."""
    lettered = [row for row in rows if not _is_numeric(row)]
    if 2 * len(lettered) < len(rows) or not lettered:
        return _without_rulers_of_digits(rows, remarks) if style.is_separated else rows
    rows = [row for row in rows if lettered[0].line <= row.line <= lettered[-1].line]
    if not style.is_separated:
        return rows
    count = len(rows) + sum(len(row.cells) for row in rows)
    top = rows[0]
    rows = _without_numbers(_without_numbers(rows, 0), -1)
    is_numbered = count > len(rows) + sum(len(row.cells) for row in rows)
    if len(rows) > 2 and (_is_alphabet(top.cells) if is_numbered else _are_labels(top.cells, rows[1].cells)):
        rows = rows[1:]
    firsts = [row.cells[0] for row in rows if row.cells]
    if len(firsts) == len(rows) and _are_labels(firsts, [row.cells[1] for row in rows if row.cells[1:2]]):
        rows = [row.keep(1, None) for row in rows]
    return rows


def has_lettered_labels(grid: Cells) -> bool:
    """Whether the first row is `A B C ...` to name the columns, or the first column to name the rows."""
    numbers, cols = grid.indices()[: len(_ALPHABET) * grid.cols], grid.cols
    lines = numbers[:cols], numbers[cols : 2 * cols], numbers[::cols], numbers[1::cols]
    top, below, left, beside = ([grid.kinds[number] for number in line[: len(_ALPHABET)]] for line in lines)
    return _are_labels(top, below) or _are_labels(left, beside)


def without_border(rows: list[Row], sheet: Sheet, remarks: Remarks) -> list[Row]:
    """The rows without a column of one mark at either side: a frame, bullets, or a mail's quotes."""
    if len(rows) < 2 or not all(row.cells for row in rows) or not is_mark(mark := rows[0].cells[0]):
        return rows
    is_closed = all(row.cells[-1] == mark for row in rows)
    inner = [row.keep(1, -1 if is_closed else None) for row in rows]
    if any(row.cells[0] != mark for row in rows) or any(mark in row.cells for row in inner):
        return rows
    is_framed = is_closed and rows[0].line > 0 and mark in sheet.lines[rows[0].line - 1]
    if is_framed:
        remarks.append(
            Remark(rows[0].line - 1, f"the {mark} marks are read as a frame, and not as cells", True)
        )
    return inner if is_framed or mark not in "#._?" else rows


def without_words_beside(rows: list[Row]) -> list[Row]:
    """Settle short tokens at a row's ends, such as `OX` and `ING`: they are cells if the row needs them."""
    counts = [len(row.cells) for row in rows if not (row.before or row.after)]
    if not any(row.before for row in rows) and len({row.starts[0] for row in rows if row.cells}) > 1:
        return rows
    cols = usual(counts) if counts else min(len(row.cells) for row in rows)
    return [row if len(row.cells) == cols else _fitted(row, cols) for row in rows]


def _is_numeric(row: Row) -> bool:
    cells = row.cells[:50]
    return 2 * sum(map(str.isdecimal, cells)) > len(cells) and not any(map(str.isalpha, cells))


def _is_alphabet(cells: Sequence[str]) -> bool:
    return len(cells) > 1 and "".join(cells[: len(_ALPHABET)]).lower() == _ALPHABET[: len(cells)]


def _are_labels(cells: Sequence[str], next_line: Sequence[str]) -> bool:
    """`A B C D E F` are labels, unless the next line is in order too, as in a grid that is the alphabet."""
    is_in_order = "".join(next_line[:5]).lower() in _ALPHABET * 2
    return len(cells) >= _FEWEST_LABELS and _is_alphabet(cells) and not is_in_order


def _counts_up(cells: Sequence[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal()]
    return (
        len(numbers) == len(cells) > 1
        and numbers[0] < 2
        and all((number - numbers[0] - at) % 10 == 0 for at, number in enumerate(numbers))
    )


def _without_numbers(rows: list[Row], end: int) -> list[Row]:
    """The rows of letters without a column of numbers at one end. The first line may lack one."""
    numbered = [row for row in rows if row.cells and row.cells[end].isdecimal()]
    if len(numbered) < max(2, len(rows) - 1):
        return rows
    numbers = [int(row.cells[end]) for row in numbered]
    steps = [(after - before) % 10 for before, after in pairwise(numbers)]
    step = usual(steps)
    if step not in (1, 9) or 3 * steps.count(step) < 2 * len(steps):
        return rows
    if at := next((at for at, other in enumerate(steps, 1) if other != step), 0):
        cause = f"row {numbers[at]} follows row {numbers[at - 1]}; add what is missing, or mend the numbers"
        raise LineError(numbered[at].line, cause)
    indices = {row.line for row in numbered}
    return [
        (row.keep(None, -1) if end else row.keep(1, None)) if row.line in indices else row for row in rows
    ]


def _without_rulers_of_digits(rows: list[Row], remarks: Remarks) -> list[Row]:
    """Among digits, a ruler must be on both sides, or be set apart."""
    top, body = rows[0], rows[1:]
    if len(body) > 1 and len(top.cells) <= 2 and _is_numeric(top):
        size = {str(len(body)), str(len(body[0].cells))}
        rows = body if set(top.cells) == size else rows
    is_short = len(body) > 1 and len(top.cells) == len(body[0].cells) - 1
    if is_short and _counts_up(top.cells) and _counts_up([row.cells[0] for row in body]):
        return [row.keep(1, None) for row in body]
    if all(len(row.cells) > 2 for row in rows) and _counts_up([row.cells[0] for row in rows]):
        if all(row.starts[1] - row.starts[0] > row.starts[2] - row.starts[1] for row in rows):
            return [row.keep(1, None) for row in rows]
        remarks.append(
            Remark(rows[0].line, "the first column is read as cells; write 1. 2. 3. for row numbers")
        )
    return rows


def _fitted(row: Row, cols: int) -> Row:
    cells, starts, before, after = list(row.cells), list(row.starts), list(row.before), list(row.after)
    if len(cells) < cols and after and len(after[0]) <= 3:
        cells, starts, after = [*cells, after[0]], [*starts, starts[-1] + 1], after[1:]
    if len(cells) < cols and before and len(before[-1]) <= 3:
        cells, starts, before = [before[-1], *cells], [starts[0] - 1, *starts], before[:-1]
    while len(cells) > cols and (after or len(cells[-1]) > 1):
        after.insert(0, cells.pop())
        starts.pop()
    while len(cells) > cols and before:
        before.append(cells.pop(0))
        starts.pop(0)
    return row if len(cells) == len(row.cells) else Row(row.line, cells, starts, before, after)
