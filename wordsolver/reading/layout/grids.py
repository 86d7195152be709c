"""The grids on a sheet: every proposer's candidates, and the choice among them."""

from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import inf

from wordsolver.errors import InputError, LimitError
from wordsolver.model.cells import pack
from wordsolver.model.graphemes import graphemes, width
from wordsolver.model.grid import Grid, grid_of
from wordsolver.model.notation import parse_board
from wordsolver.reading.layout import margins, score, wording
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.lattice import Remarks, Table, has_gaps, side_by_side, table_of, usual
from wordsolver.reading.layout.rows import Row, Style, is_mark, styles_of
from wordsolver.reading.layout.runs import runs_of
from wordsolver.reading.layout.sheet import LineError, Sheet, is_blank, letters_in
from wordsolver.reading.layout.splitters import is_plain
from wordsolver.reading.page import Options

_STEPS_IN_CANDIDATE = 200
_LINES_NEARBY = 60
_SAMPLE = 30  # rows, and cells of a row, that a candidate is judged by
_BOARD_SIZES = (16, 25, 36)


class Candidate:
    """Lines that may be a grid. If they are one and are broken, `fault` says how."""

    def __init__(self, sheet: Sheet, kind: str, rows: Sequence[Row]) -> None:
        sheet.spend(_STEPS_IN_CANDIDATE)
        self.sheet, self.kind, self.rows = sheet, kind, rows
        self.first, self.last = rows[0].line, rows[-1].line
        self.column = 0  # how many columns of other grids are to its left, or its number if it was given
        self.table: Table = []
        self.remarks: Remarks = []
        self.fault: LineError | None = None
        self._grid: Grid | None = None

    @property
    def is_separated(self) -> bool:
        return self.kind in ("fields", "spaced", "given")

    @property
    def grid(self) -> Grid:
        if self._grid is None:
            self._grid = grid_of(pack(self._runs(), len(self.table[0])))
        return self._grid

    def takes_fold(self, index: int) -> bool:
        """Whether the lines that are folded after this one are more rows like it."""
        if self.fault or not self.first <= index < self.last or len(self.table) != len(self.rows):
            return False
        at = next((at for at, row in enumerate(self.rows) if row.line == index), None)
        return at is not None and self.table[at] == letters_in(self.sheet.lines[index])

    def _runs(self) -> Iterator[Sequence[str]]:
        folds = self.sheet.folds if len(self.table) == len(self.rows) else {}
        for at, cells in enumerate(self.table):
            yield cells
            if folds and (fold := folds.get(self.rows[at].line)) and fold.width == len(cells):
                yield fold.letters


def find_grids(sheets: Sequence[Sheet], options: Options) -> list[Candidate]:
    """The grids in a file, in order. The best candidate is one, and so is any other that is convincing."""
    chosen = _convincing([each for sheet in sheets for each in _rivals(sheet, options)], options)
    if not any(grid.fault for grid in chosen):
        for sheet in sheets:
            own = [grid for grid in chosen if grid.sheet is sheet] if sheet.folds else []
            if not all(any(grid.takes_fold(index) for grid in own) for index in sheet.folds):
                sheet.unfold()
                return find_grids(sheets, options)
    return chosen


def _rivals(sheet: Sheet, options: Options) -> list[Candidate]:
    """The best candidate for each part of a sheet."""
    page = sheet.page
    if page.tables or page.grids:
        tables = [*([[cell.text for cell in row] for row in grid] for grid in page.grids), *page.tables]
        return [_given(sheet, table, at) for at, table in enumerate(tables)]
    filled = sum(not is_blank(line) for line in sheet.lines)
    candidates = []
    for candidate in _propose(sheet, options):
        if len(candidate.rows) == filled > 2 and _is_perfect(candidate):
            return [candidate]
        candidates.append(candidate)
    taken: set[tuple[int, int]] = set()
    rivals = []
    for candidate in sorted(candidates, key=_cell_score, reverse=True):
        lines = {(index, candidate.column) for index in range(candidate.first, candidate.last + 1)}
        if taken.isdisjoint(lines):
            taken |= lines
            rivals.append(candidate)
    return sorted(rivals, key=lambda grid: (grid.first, grid.column))


def _given(sheet: Sheet, table: Sequence[Sequence[str]], number: int) -> Candidate:
    candidate = Candidate(sheet, "given", [Row(-1, cells, range(len(cells))) for cells in table[:_SAMPLE]])
    candidate.table, candidate.column = list(table), number
    return candidate


def _is_perfect(candidate: Candidate) -> bool:
    """Whether it explains every character, so that no other reading can do better."""
    is_whole = not (
        candidate.fault or candidate.column or any(row.before or row.after for row in candidate.rows)
    )
    line = candidate.sheet.lines[candidate.first]
    return is_whole and bool(candidate.table) and candidate.table[0] == letters_in(line) != ""


def _propose(sheet: Sheet, options: Options) -> Iterator[Candidate]:
    for style in () if options.layout == "boards" else styles_of(sheet):
        for rows in runs_of(sheet, style, options.layout):
            if _may_be_grid(rows, style, options):
                yield from (
                    each for each in _lattices(sheet, rows, style, options) if _is_plausible(each, options)
                )
    yield from _cell_a_line(sheet)
    yield from _board_a_line(sheet, options)


def _may_be_grid(rows: Sequence[Row], style: Style, options: Options) -> bool:
    cols = len(rows[len(rows) // 2].cells)
    if style.kind == "gapped":
        # Otherwise these are spaced or solid rows.
        has_runs = any(len(row.cells) > 1 and row.starts[1] == row.starts[0] + 1 for row in rows)
        return len(rows) > 1 and has_runs and (has_gaps(rows) or options.layout == "shape")
    if style.kind == "solid":
        between = set(rows[len(rows) // 2].cells[1:40:2])
        if cols > 4 and len(between) == 1 and between <= set("-+=~@%$&!"):
            return False  # the mark parts cells
        return len(rows) > 1 and not (options.board and cols in _BOARD_SIZES and len(rows) != cols)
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
    if not all(wording.has_known_sounds(row.text) and wording.is_pronounceable(row.text) for row in rows):
        return True
    # Words of one length, in a list that goes on.
    touching = [
        *lines[max(candidate.first - 1, 0) : candidate.first],
        *lines[candidate.last + 1 : candidate.last + 2],
    ]
    words = [
        line for line in touching if is_plain(line) and wording.case_of(line) == wording.case_of(rows[0].text)
    ]
    evidence = margins.spelled_by(rows, options) if words and len(rows) > 2 and not candidate.fault else ()
    return all(word in (evidence or ()) for word in words)


def _is_shape(candidate: Candidate) -> bool:
    """Whether ragged unspaced rows are one figure, and not a grid with text beside it or inside it."""
    rows = candidate.rows[:200]
    columns, cols = set().union(*(row.starts for row in rows)), usual(len(row.cells) for row in rows)
    odd = [candidate.sheet.lines[row.line] for row in rows if len(row.cells) != cols]
    return (
        len(columns) > max(columns) - min(columns)
        and not any(
            len(row.cells) > 5 and not has_gaps([row]) and row.starts[1] > row.starts[0] + 1 for row in rows
        )
        and not (cols > 3 and all(len(line.strip()) > 3 and wording.is_pronounceable(line) for line in odd))
        and (len({row.starts[0] for row in rows}) > 1 or not reads_as_words(candidate))
    )


def _lattices(sheet: Sheet, rows: list[Row], style: Style, options: Options) -> Iterator[Candidate]:
    remarks: Remarks = []
    try:
        rows = margins.without_border(rows, sheet, remarks)
        top, rows = rows[0], margins.without_rulers(rows, style, remarks)
        ruler = top.line if top.line < rows[0].line and top.text.isalpha() else len(sheet.lines)
        rows = margins.without_words_beside(rows) if style.is_separated else rows
        rows = margins.without_text_at_ends([row for row in rows if row.cells], style, options)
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


def _board_a_line(sheet: Sheet, options: Options) -> Iterator[Candidate]:
    """A whole grid on one line: a board string, equal groups of letters, or just one long row."""
    filled = [index for index, line in enumerate(sheet.lines) if not is_blank(line)]
    for index in filled:
        text = sheet.lines[index].strip().strip('"')
        if len(text) < 9 and len(filled) > 3 and options.layout != "boards":
            continue
        if table := _board_in(text, options, is_alone=len(filled) <= 3):
            candidate = Candidate(sheet, "line", [Row(index, cells, range(len(cells))) for cells in table])
            candidate.table = table
            yield candidate


def _board_in(text: str, options: Options, *, is_alone: bool) -> Table | None:
    is_board = options.layout == "boards" or (options.board and len(letters_in(text[:99])) in _BOARD_SIZES)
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


def _cell_score(candidate: Candidate) -> float:
    rows = candidate.rows
    sample = rows[:: len(rows) // _SAMPLE + 1]
    total = sum(_worth(row.text) for row in sample) * len(rows) / len(sample)
    total *= {"gapped": score.GAPPED_CELL, "spaced": 1, "fields": 1}.get(candidate.kind, score.UNSPACED_CELL)
    is_rectangle = min(len(candidate.table), len(rows[0].cells)) > 1
    return round(total, 3) + score.PROPER_GRID * (is_rectangle + (not candidate.fault))


def _worth(text: str) -> float:
    part = text[:2000]
    if part.isalpha():
        return len(text)
    return sum(score.DIGIT if c.isdecimal() else not is_mark(c) for c in part) * len(text) / max(len(part), 1)


def _entries(candidate: Candidate) -> list[str]:
    """What its lines would be as a list."""
    rows = candidate.rows[:_SAMPLE]
    if candidate.kind != "gapped":
        return [row.text[:100] for row in rows]
    return [word for row in rows for word in candidate.sheet.lines[row.line][:200].split() if word.isalpha()]


def reads_as_words(candidate: Candidate) -> bool:
    entries = _entries(candidate)
    wordy = sum(wording.has_known_sounds(entry) and wording.is_pronounceable(entry) for entry in entries)
    repeats = len(entries) - len(set(entries)) if candidate.rows[0].before or candidate.rows[0].after else 0
    return not candidate.is_separated and 4 * max(wordy, 2 * repeats) >= 3 * len(entries)


def is_spelled_by(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it is a list of another grid's words, which happen to be equally long."""
    has_its_shape = not candidate.fault and candidate.grid.shape == evidence.grid.shape
    if has_its_shape and (candidate.grid == evidence.grid or not reads_as_words(candidate)):
        return False
    entries = _entries(candidate)
    evidence.ask(entries)
    # A few lines of a longer list may all be absent, but their neighbours are not.
    is_small = len(candidate.rows) < 6 and not candidate.is_separated and not has_its_shape
    if is_small and evidence.total(_nearby_words(candidate, 2)) >= 1.5:
        return True
    return 5 * sum(len(entry) > 1 and entry in evidence for entry in entries) >= 2 * len(entries)


def _nearby_words(candidate: Candidate, reach: int) -> set[str]:
    """The words on its lines, and on so many lines above and below."""
    lines = candidate.sheet.lines[max(candidate.first - reach, 0) : candidate.last + 1 + reach]
    text = " ".join(line[:1000] for line in lines)
    return {word for word in text.replace(",", " ").split() if 2 < len(word) < 30}


def _convincing(rivals: list[Candidate], options: Options) -> list[Candidate]:
    """Of candidates on different lines, the best, and the others that are not text."""
    if len(rivals) < 2:
        return rivals
    evidence = {each: Evidence(each.grid, options._replace(board=False)) for each in rivals if not each.fault}
    scores = [_score(each, evidence.get(each)) for each in rivals]
    chosen: list[int] = []
    for at in sorted(range(len(rivals)), key=scores.__getitem__, reverse=True):
        place = bisect(chosen, at)
        each, near = rivals[at], [rivals[other] for other in chosen[max(place - 1, 0) : place + 1]]
        if chosen and each.kind != "given":
            asked = (evidence[other] for other in near if other in evidence and not each.column)
            if not _is_further_grid(each, scores[at], near) or any(is_spelled_by(each, e) for e in asked):
                continue
        chosen.insert(place, at)
    return [rivals[at] for at in chosen]


def _score(candidate: Candidate, evidence: Evidence | None) -> float:
    if candidate.kind == "given":
        return inf
    cells = _cell_score(candidate)
    cells = min(cells, score.ROWS_OF_WORDS) if reads_as_words(candidate) else cells
    if evidence is None or cells > 4 * score.FURTHER_GRID or len(candidate.rows) < 3:
        return cells
    return cells + score.FOUND * evidence.total(
        _nearby_words(candidate, _LINES_NEARBY) - set(_entries(candidate))
    )


def _is_further_grid(candidate: Candidate, points: float, others: Sequence[Candidate]) -> bool:
    rows, cols = len(candidate.rows), len(candidate.rows[0].cells)
    if candidate.fault:
        return points >= 2 * score.FURTHER_GRID and rows > 4 and candidate.kind != "gapped"
    rows, cols = len(candidate.table), len(candidate.table[0])
    if min(rows, cols) < 2:
        return False
    is_alike = any(other.kind == candidate.kind for other in others)
    has_shape = any(not other.fault and other.grid.shape == (rows, cols) for other in others)
    is_letters = candidate.is_separated and all(row.text.isalpha() for row in candidate.rows)
    is_numbers = candidate.rows[0].text.isdecimal() and not others[0].rows[0].text.isdecimal()
    is_large = points >= score.FURTHER_GRID and min(rows, cols) > 2
    return not is_numbers and (is_large or (is_alike and (has_shape or is_letters)))
