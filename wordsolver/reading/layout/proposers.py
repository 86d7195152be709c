"""Every way in which some lines could be a grid."""

from collections.abc import Container, Iterator, Sequence
from itertools import chain, groupby, islice

from wordsolver.errors import InputError, LimitError
from wordsolver.model.graphemes import graphemes, width
from wordsolver.model.notation import BOARD_SIZES, parse_board
from wordsolver.reading.layout import ends, margins, vocabulary
from wordsolver.reading.layout.candidates import Candidate, reads_as_words
from wordsolver.reading.layout.lattice import Remarks, Table, has_gaps, side_by_side, table_of, usual
from wordsolver.reading.layout.plain_rows import forms_of
from wordsolver.reading.layout.rows import Row, Style, styles_of
from wordsolver.reading.layout.runs import runs_of
from wordsolver.reading.layout.sheet import LineError, Sheet, is_blank, letters_in
from wordsolver.reading.layout.splitters import is_plain
from wordsolver.reading.page import Options

_STEPS_IN_RUN = 300
_WIDEST_SPARSE = 200  # characters, and lines


def propose(sheet: Sheet, options: Options) -> Iterator[Candidate]:
    """Every candidate on a sheet. Lines that are beyond doubt a grid are not tried in further ways."""
    if boards := _file_of_boards(sheet, options):
        yield from boards
        return
    settled: set[int] = set()
    for style in styles_of(sheet):
        for rows in runs_of(sheet, style, options.layout, frozenset(settled)):
            for candidate in (
                _lattices(sheet, rows, style, options) if _may_be_grid(rows, style, options) else ()
            ):
                if _is_plausible(candidate, options):
                    settled.update(range(candidate.first, candidate.last + 1) if _is_sure(candidate) else ())
                    yield candidate
    if len(settled) < len(sheet.lines):
        yield from _cell_a_line(sheet)
        yield from _sparse(sheet)
        yield from _board_a_line(sheet, options, settled)


def _is_sure(candidate: Candidate) -> bool:
    """Whether it is a full rectangle of separated letters, which no other reading could better."""
    rows = candidate.rows
    if candidate.kind == "solid" and len(rows[0].cells) > 100:
        return not candidate.fault and not any(row.before or row.after for row in rows)
    if candidate.fault or not candidate.is_separated or min(len(rows), len(rows[0].cells)) < 3:
        return False
    if any(row.before or row.after for row in rows):
        return False
    if all(row.text.isalpha() for row in rows) and not has_gaps(rows):
        return True
    # A wide cell such as Qu shifts the rest of its row, which looks like a gap.
    text = "".join(candidate.sheet.lines[row.line] + "\n" for row in rows)
    return any(form.cells_in(text) for form in forms_of(text))


def _lattices(sheet: Sheet, rows: list[Row], style: Style, options: Options) -> Iterator[Candidate]:
    remarks: Remarks = []
    sheet.spend(_STEPS_IN_RUN)
    try:
        rows = margins.without_border(rows, sheet, remarks)
        top, rows = rows[0], margins.without_rulers(rows, style, remarks)
        ruler = top.line if top.line < rows[0].line and top.text.isalpha() else len(sheet.lines)
        rows = margins.without_border(rows, sheet, remarks)
        rows = margins.without_words_beside(rows) if style.is_separated else rows
        rows = ends.without_text_at_ends([row for row in rows if row.cells], style, sheet, options)
    except LineError as error:
        candidate = Candidate(sheet, style.kind, rows)
        candidate.fault = error
        yield candidate
        return
    if not rows or (len(rows) < 2 and not style.is_separated):
        return
    column = 0
    for part in side_by_side(rows, style):
        candidate = Candidate(sheet, style.kind, part)
        candidate.first, candidate.column = min(ruler, candidate.first), column
        candidate.remarks = list(remarks)
        try:
            candidate.table = table_of(part, style, sheet, options.layout, candidate.remarks)
        except LineError as error:
            candidate.fault = error
        column += len(part[0].cells)
        yield candidate


def _may_be_grid(rows: Sequence[Row], style: Style, options: Options) -> bool:
    cols = len(rows[len(rows) // 2].cells)
    if style.kind == "gapped":
        # Otherwise these are spaced or solid rows.
        has_runs = any(len(row.cells) > 1 and row.starts[1] == row.starts[0] + 1 for row in rows)
        return len(rows) > 1 and has_runs and (has_gaps(rows) or options.layout == "shape")
    if style.kind == "solid":
        labels = [row.text for row in rows[:20] if row.before or row.after]
        if len(labels) > 2 * len(set(labels)):
            return False  # lines of text that start or end alike
        between = set(rows[len(rows) // 2].cells[1:40:2])
        if cols > 4 and len(between) == 1 and between <= set("-+=~@%$&!"):
            return False  # the mark parts cells
        return len(rows) > 1 and not (options.board and cols in BOARD_SIZES and len(rows) != cols)
    if cols == 2 and all(row.text.isdecimal() and len(row.cells[0]) < len(row.cells[-1]) - 1 for row in rows):
        return False  # numbered rows of digits
    if cols == 1 and all(len(row.cells) == 1 for row in rows):
        return len(rows) > 1 and 2 * sum(width(row.text) == 1 for row in rows) > len(rows)
    return len(rows) > 1 or not (rows[0].before or rows[0].after)


def _is_plausible(candidate: Candidate, options: Options) -> bool:
    """Almost any text can be cut into unspaced rows, so those must look the part."""
    rows, lines = candidate.rows, candidate.sheet.lines
    if candidate.kind == "gapped":
        return options.layout == "shape" or len({len(row.cells) for row in rows}) == 1 or _is_shape(candidate)
    if candidate.kind != "solid":
        return True
    if candidate.fault and len(rows) < 5 and any(row.before or row.after for row in rows):
        return False
    if not all(
        vocabulary.has_known_sounds(row.text) and vocabulary.is_pronounceable(row.text) for row in rows
    ):
        return True
    # Words of one length, in a list that goes on.
    touching = [
        *lines[max(candidate.first - 1, 0) : candidate.first],
        *lines[candidate.last + 1 : candidate.last + 2],
    ]
    words = [
        line
        for line in touching
        if is_plain(line) and vocabulary.case_of(line) == vocabulary.case_of(rows[0].text)
    ]
    evidence = (
        ends.spelled_by(rows, candidate.sheet, options)
        if words and len(rows) > 2 and not candidate.fault
        else ()
    )
    return all(word in (evidence or ()) for word in words)


def _is_shape(candidate: Candidate) -> bool:
    """Whether ragged unspaced rows are one figure, and not a grid with text beside it or inside it."""
    rows = candidate.rows[:200]
    columns, cols = set().union(*(row.starts for row in rows)), usual(len(row.cells) for row in rows)
    odd = [candidate.sheet.lines[row.line] for row in rows if len(row.cells) != cols]
    return (
        len(columns) > max(columns) - min(columns)
        and len({row.text.isdecimal() for row in rows}) == 1  # or sizes stand between several grids
        and not any(
            len(row.cells) > 5 and not has_gaps([row]) and row.starts[1] > row.starts[0] + 1 for row in rows
        )
        and not (
            cols > 3 and all(len(line.strip()) > 3 and vocabulary.is_pronounceable(line) for line in odd)
        )
        and (len({row.starts[0] for row in rows}) > 1 or not reads_as_words(candidate))
    )


def _cell_a_line(sheet: Sheet) -> Iterator[Candidate]:
    """A cell on each line and a blank line after each row, as a browser copies some pages."""
    cells = [line.strip() if len(line) < 9 and width(line.strip()) <= 1 else None for line in sheet.lines]
    for is_cells, group in groupby(enumerate(cells), key=lambda pair: pair[1] is not None):
        pairs = list(group)
        table = [
            [cell or "" for _, cell in row] for is_row, row in groupby(pairs, lambda p: bool(p[1])) if is_row
        ]
        if is_cells and len(table) > 1 and len(set(map(len, table))) == 1 and len(table[0]) > 1:
            candidate = Candidate(sheet, "fields", [Row(index, [cell], [0]) for index, cell in pairs if cell])
            candidate.table = list(table)
            yield candidate


def _sparse(sheet: Sheet) -> Iterator[Candidate]:
    """Lines of one length that show only the words, with one filler such as a dash or a space in every other
    cell. A line of filler alone is a row of such a grid, and not a rule or a gap."""
    stop = 0
    for length, group in groupby(len(line) * ("─" not in line) for line in sheet.lines):
        start, stop = stop, stop + len(list(group))
        lines = sheet.lines[start:stop] if 3 < length < _WIDEST_SPARSE > stop - start > 3 else []
        if not any(line and not letters_in(line) for line in lines[1:-1]):
            continue
        sheet.spend(length * len(lines))
        for offset in (0, 1):
            if all(line[offset::2].isspace() for line in lines):
                lines = [line[1 - offset :: 2] for line in lines]
                break
        lettered = "".join(line for line in lines if letters_in(line))
        fillers = {each for each in "".join(lines) if not each.isalpha()}
        if (
            len(fillers) == 1
            and 3 * len(letters_in(lettered)) < 2 * len(lettered)
            and fillers <= set(" -.*_=+~")
        ):
            table = [[cell.strip() for cell in line] for line in lines]
            rows = [Row(index, cells, range(len(cells))) for index, cells in enumerate(table, start)]
            candidate = Candidate(sheet, "fields", rows)
            candidate.table = list(table)
            yield candidate


def _file_of_boards(sheet: Sheet, options: Options) -> list[Candidate]:
    """A board on each line, of any size and in any notation. A line that is none is a broken one."""
    filled = (at for at, line in enumerate(sheet.lines) if not is_blank(line) and not line.startswith("# "))
    indices = list(islice(filled, 50))
    first = [sheet.lines[at] for at in indices]
    sizes = [len(letters_in(line[:200])) for line in first]
    if options.layout != "boards":
        is_square = len(set(sizes)) == 1 and len(first) == sizes[0]  # which makes them the rows of one grid
        boards = sum(
            "/" in line or (options.board and size in BOARD_SIZES)
            for line, size in zip(first, sizes, strict=True)
        )
        if len(first) < 2 or is_square or 2 * boards <= len(first):
            return []
    found = [_as_board(sheet, at, sheet.lines[at].strip().strip('"')) for at in chain(indices, filled)]
    is_boards = options.layout == "boards" or 4 * sum(
        not each.fault and min(each.shape) > 1 for each in found
    ) >= 3 * len(found)
    return (
        [each for each in found if not each.fault or "/" in each.rows[0].text or each.shape[1] > 8]
        if is_boards
        else []
    )


def _as_board(sheet: Sheet, index: int, text: str) -> Candidate:
    try:
        candidate = _on_one_line(sheet, index, parse_board(text).table())
    except LimitError:
        raise
    except InputError as error:
        candidate = Candidate(sheet, "line", [Row(index, text, range(len(text)))])
        candidate.fault = LineError(index, str(error))
    candidate.is_certain = True
    return candidate


def _on_one_line(sheet: Sheet, index: int, table: Sequence[Sequence[str]]) -> Candidate:
    candidate = Candidate(sheet, "line", [Row(index, cells, range(len(cells))) for cells in table])
    candidate.table = list(table)
    return candidate


def _board_a_line(sheet: Sheet, options: Options, settled: Container[int]) -> Iterator[Candidate]:
    """A whole grid on one line: a board string, equal groups of letters, or just one long row."""
    filled = [index for index, line in enumerate(sheet.lines) if not is_blank(line)]
    for index in filled:
        text = "" if index in settled else sheet.lines[index].strip().strip('"')
        if index in settled or (len(text) < (16 if text.isalpha() else 9) and len(filled) > 3):
            continue
        sheet.spend(10)
        if table := _board_in(text, options, is_alone=len(filled) <= 3):
            yield _on_one_line(sheet, index, table)


def _board_in(text: str, options: Options, *, is_alone: bool) -> Table | None:
    is_board = options.board and len(letters_in(text[:99])) in BOARD_SIZES
    groups = text.replace(",", " ").replace(";", " ").split(maxsplit=200)
    sizes = set(map(len, groups))
    is_grouped = len(sizes) == 1 and 1 < len(groups) <= 2 * min(sizes) <= 4 * len(groups)
    if is_board or ((is_grouped or "/" in text or "\\n" in text) and len(text) < 50_000):
        try:
            cells = parse_board(text)
        except LimitError:
            raise
        except InputError:
            cells = None
        if cells and (is_alone or is_board or min(cells.rows, cells.cols) > 2):
            return list(cells.table())
    is_row = len(groups) == 1 and (is_alone or len(text) >= 25) and text.replace("#", "").isalnum()
    return [graphemes(text)] if is_row else None
