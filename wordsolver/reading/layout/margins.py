"""What stands round a grid's cells on its own lines: rulers, borders, words beside it, and a title on top."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from wordsolver.errors import InputError
from wordsolver.model.cells import Cells, pack
from wordsolver.model.grid import grid_of
from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.lattice import Remark, Remarks, has_gaps, usual
from wordsolver.reading.layout.rows import Row, Style, is_mark
from wordsolver.reading.layout.sheet import LineError, Sheet
from wordsolver.reading.page import Options

_ALPHABET = "abcdefghijklmnopqrstuvwxyz"
_FEWEST_LABELS = 6  # fewer letters may be in the alphabet's order by chance
_SHORTEST_TITLE = 6  # letters. A shorter row may be an English word by chance
_LONGEST_WORD = 40
_TALLEST_ASKED = 300  # rows
_LARGEST_ASKED = 250_000  # cells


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


def without_text_at_ends(rows: list[Row], style: Style, options: Options) -> list[Row]:
    """The rows without titles and words that touch the grid. A broken row stays, and is refused later."""
    last = rows[-1:]
    if not style.is_separated and len(rows) > 2:
        rows = _without_words(_without_words(rows, options)[::-1], options)[::-1]
    for is_top in (True, False) * 3 if options.layout not in ("rows", "shape") else ():
        rest = rows[1:] if is_top else rows[:-1]
        if not rest:
            break
        row = rows[0] if is_top else rows[-1]
        model = rows[1:-1] if len(rows) > 4 else rest  # the other end may be text too
        if not _fits(row, model, style):
            is_text = _is_text(row, model, style)
        elif style.is_separated or len(row.cells) > _LONGEST_WORD:
            is_text = False
        elif is_top:
            is_text = _is_title(rows, model)
        else:
            may_be_listed = (options.with_words and not options.board) or [row] != last
            is_text = _is_alone_with_text(row, model) or (may_be_listed and _is_word_below(row, model))
        rows = rest if is_text else rows
    return rows


def has_text_at_ends(grid: Cells, options: Options) -> bool:
    """Whether the first or the last of these unspaced rows is really a title or a listed word."""
    if grid.cols > _LONGEST_WORD:
        return False
    ends = sorted({*range(grid.rows)[: _TALLEST_ASKED // 2], *range(grid.rows)[-_TALLEST_ASKED // 2 :]})
    rows = [Row(at, grid.row(at), range(grid.cols)) for at in ends]
    return len(without_text_at_ends(rows, Style("solid", rows.__getitem__), options)) < len(rows)


def spelled_by(rows: Sequence[Row], options: Options) -> Evidence | None:
    """What rows spell before they are known to be a grid. None if they are too many to be worth asking."""
    origin = min(row.starts[0] for row in rows)
    cols = max(row.starts[-1] for row in rows) + 1 - origin
    if cols * len(rows) > _LARGEST_ASKED:
        return None
    table = [[""] * cols for _ in rows]
    for cells, row in zip(table, rows, strict=True):
        for start, cell in zip(row.starts, row.cells, strict=True):
            cells[start - origin] = cell
    try:
        return Evidence(grid_of(pack(table, cols)), options._replace(board=False, wrap=False))
    except InputError:
        return None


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


def _phrases(row: Row) -> list[str]:
    """An unspaced row as the words that it would be, if it were a line of a list."""
    gaps = [0, *(after - before - 1 for before, after in pairwise(row.starts))]
    text = "".join(" " * gap + cell for gap, cell in zip(gaps, row.cells, strict=True))
    return [phrase.strip() for phrase in text.split("  ") if phrase.strip()]


def _without_words(rows: list[Row], options: Options) -> list[Row]:
    """Cut the last lines off from the first one that the rest spell."""
    cols, last = max(len(row.cells) for row in rows[: len(rows) // 2 + 1]), rows[-1]
    if len(last.cells) > _LONGEST_WORD or len(rows) > _TALLEST_ASKED or options.board:
        return rows
    # A line as wide as the grid is a row, unless it looks like a word and the grid is square without it.
    is_spare = options.with_words and len(rows) > cols > 3 and vocabulary.is_pronounceable(last.text)
    if len(last.cells) == cols == len(rows[-2].cells) and not is_spare:
        return rows
    # A shape's list starts at the margin, after the last row that does not.
    margin = min(row.starts[0] for row in rows)
    indented = [at for at, row in enumerate(rows) if row.starts[0] > margin] if has_gaps(rows[:4]) else []
    kept = max(2, indented[-1] + 1 if indented else 0)
    cut = len(rows)
    for at in range(len(rows) - 1, max(kept, len(rows) - _LONGEST_WORD) - 1, -1):
        if _is_spelled(rows[at], rows[:at], options):
            cut = at
        elif not indented and len(rows[at].cells) == cols:
            break
    doubtful = rows[cut - 1]
    if (
        indented
        and kept < cut < len(rows)
        and len(doubtful.cells) < cols
        and vocabulary.is_pronounceable(doubtful.text)
    ):
        cause = "this could be a row of the shape or a word; put a blank line after the grid's last row"
        raise LineError(doubtful.line, cause)
    return rows[:cut]


def _is_spelled(row: Row, others: Sequence[Row], options: Options) -> bool:
    # Where rows repeat, one more proves nothing.
    if len(set(row.cells)) < 2 or max(Counter(other.text for other in others).values()) > 2:
        return False
    evidence = spelled_by(others, options)
    phrases = _phrases(row)
    return evidence is not None and all(len(each) > 2 and each in evidence for each in phrases)


def _case_of(rows: Sequence[Row]) -> str:
    """Cells such as `Qu` and `Th` are left out, since a grid in capitals has them too."""
    text = "".join(cell for row in rows[:20] for cell in row.cells[:100] if not cell[1:].islower())
    return vocabulary.case_of(text.replace("Qu", ""))


def _is_other_case(row: Row, body: Sequence[Row]) -> bool:
    case = _case_of(body)
    return case != "mixed" and _case_of([row]) not in (case, "")


def _fits(row: Row, body: Sequence[Row], style: Style) -> bool:
    """Whether a line has as many cells as the rows and, if they are unspaced, no gaps."""
    is_as_wide = len(row.cells) == usual([len(other.cells) for other in body])
    return is_as_wide and (style.is_separated or not has_gaps([row, *body]))


def _is_alone_with_text(row: Row, body: Sequence[Row]) -> bool:
    return bool(row.before or row.after) and not any(other.before or other.after for other in body)


def _is_title(rows: Sequence[Row], body: Sequence[Row]) -> bool:
    """Whether an unspaced first line that fits the rows is a title.

    Another case does not show that, since a phone makes a capital of a board's first letter. It takes two of
    these signs as well: capitals that a phone would not add, a known word, and lines that make no square.
    """
    row, text = rows[0], rows[0].text.lstrip("#")
    if _is_alone_with_text(row, body) and not "".join(row.before).endswith((":", "=")):
        return _is_other_case(row, body) or vocabulary.is_pronounceable(text)  # one word of `My board`
    if not _is_other_case(row, body) or not vocabulary.is_pronounceable(text) or len(body) < 3:
        return False
    has_capitals = text.isupper() if _case_of(body) == "lower" else text.istitle()
    is_oblong = len(rows) != len(row.cells)
    if has_capitals == is_oblong:
        return has_capitals
    return vocabulary.topic_of(text) == "grid" or (
        len(text) >= _SHORTEST_TITLE and vocabulary.is_english(text)
    )


def _is_word_below(row: Row, body: Sequence[Row]) -> bool:
    """Whether an unspaced last line that fits the rows starts a list, as `otter` does under capitals."""
    is_unlike = _is_other_case(row, body) and not (row.text.istitle() and _case_of(body) == "lower")
    return is_unlike and vocabulary.is_pronounceable(row.text)


def _is_text(row: Row, body: Sequence[Row], style: Style) -> bool:
    """Whether a line at the top or the bottom that does not fit the rows is a title or a word."""
    cols, is_other_case = usual([len(other.cells) for other in body]), _is_other_case(row, body)
    if len(row.cells) > _LONGEST_WORD or (len(row.cells) == cols and not is_other_case and len(body) < 3):
        return False
    if len(row.cells) != cols and _is_alone_with_text(row, body):
        return True
    text = " ".join(_phrases(row)) if style.kind == "gapped" else row.text
    is_wordy = (
        vocabulary.is_pronounceable(text)
        or vocabulary.topic_of(text) == "grid"
        or vocabulary.topic_of(text) == "list"
    )
    if has_gaps(body):
        return is_other_case and is_wordy
    if has_gaps([row, body[0]]) and len(row.cells) > 3 and len(body) > 2:
        return is_wordy and (len(row.cells) != cols or " " in text or is_other_case)
    if abs(len(row.cells) - cols) > 2:
        return is_wordy or is_other_case or not text.isalpha() or len(row.cells) == 1
    may_be_word = len(body) > 1 and len(row.cells) != cols
    return (is_other_case and is_wordy) or (may_be_word and vocabulary.is_english(text))
