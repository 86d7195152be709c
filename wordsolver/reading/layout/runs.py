"""Which lines may be the rows of one grid."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise
from math import log

from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.lattice import has_gaps, usual
from wordsolver.reading.layout.rows import Row, Style, is_mark
from wordsolver.reading.layout.sheet import Sheet, is_blank, is_rule

# In a longer text, so few unspaced lines of one length are words that happen to be equally long.
_SHORT_TEXT, _FEWEST_ROWS = 300, 4
_STEPS_IN_ROW = 30


def runs_of(sheet: Sheet, style: Style, layout: str | None, settled: Container[int]) -> Iterator[list[Row]]:
    """Rows that follow each other, perhaps with a title or a word at either end."""
    for stretch in _stretches(sheet, style, settled):
        for run in _equal_runs(stretch, sheet) if style.kind == "solid" and layout != "shape" else [stretch]:
            is_everything = style.kind == "spaced" and len(run) == len(sheet.lines)
            if rows := _without_drawn_rows(run, style) or (run if is_everything else []):
                yield from [rows] if layout == "rows" else _joined(_pieces(rows), sheet, style)


def _stretches(sheet: Sheet, style: Style, settled: Container[int]) -> Iterator[list[Row]]:
    """Rows with nothing between them but blank lines and rules."""
    rows: list[Row] = []
    sheet.spend(len(sheet.lines) // 2)
    for index, line in enumerate(sheet.lines):
        if not line[:1].isalpha() and (is_blank(line) or ("+-" in line and is_rule(line))):
            continue
        if index not in settled and (row := style.cut(index)):
            sheet.spend(_STEPS_IN_ROW)
            rows.append(row)
        elif rows and not is_rule(line):
            yield rows
            rows = []
    if rows:
        yield rows


def _equal_runs(stretch: Sequence[Row], sheet: Sheet) -> Iterator[list[Row]]:
    """Unspaced rows of one length, with the line on either side, which may be a broken row."""
    rows = [row for row in stretch if not _is_drawn(row) or _is_as_wide(row, stretch)]
    fewest = 2 if len(sheet.lines) < _SHORT_TEXT else _FEWEST_ROWS
    stop = 0
    for _, group in groupby(_widths(rows)):
        start, stop = stop, stop + len(list(group))
        if stop - start < fewest:
            continue
        run = rows[start:stop]
        above, below = rows[max(start - 1, 0) : start], rows[stop : stop + 1]
        distance = usual(after.line - before.line for before, after in pairwise(run))
        above = [row for row in above if run[0].line - row.line <= distance and _is_like(row, run)]
        below = [row for row in below if row.line - run[-1].line <= distance and _is_like(row, run)]
        yield [*above, *run, *below]


def _widths(rows: Sequence[Row]) -> list[int]:
    """Each row's cells. One that is a cell or two out, between pairs of equal rows, counts as those do."""
    widths = [len(row.cells) for row in rows]
    for at in range(2, len(rows) - 2):
        width = widths[at - 1]
        if 0 < abs(widths[at] - width) < 3 < width == widths[at - 2] == widths[at + 1] == widths[at + 2]:
            texts = (row.text for row in rows[at - 2 : at + 3])
            if not (rows[at].before or rows[at].after) and sum(map(vocabulary.is_wordy, texts)) < 4:
                widths[at] = width
    return widths


def _is_as_wide(row: Row, stretch: Sequence[Row]) -> bool:
    return len(row.cells) in (
        len(stretch[0].cells),
        len(stretch[len(stretch) // 2].cells),
        len(stretch[-1].cells),
    )


def _is_like(row: Row, run: Sequence[Row]) -> bool:
    return not (row.before or row.after) or all(other.before or other.after for other in run[:3])


def _is_drawn(row: Row) -> bool:
    return is_mark(row.cells[0]) and is_mark(row.cells[-1]) and all(map(is_mark, set(row.cells)))


def _without_drawn_rows(rows: list[Row], style: Style) -> list[Row]:
    """A row of marks alone is a rule or a frame, unless it is holes, or its marks are among the cells."""
    drawn = {row.line for row in rows if _is_drawn(row)}
    others = [row for row in rows if row.line not in drawn]
    if not drawn or not others:
        return others
    if len(others) == 1 and len({len(row.cells) for row in rows}) == 1:
        return rows
    lettered = [row for row in others[:100] if any(map(str.isalpha, row.cells)) and not row.after] or others[
        :100
    ]
    marks = {".", *(cell for row in lettered for cell in set(row.cells))}
    frame = {
        mark
        for mark in marks
        if len(lettered) > 1 and mark and mark != "." and is_mark(mark) and _is_border(mark, lettered)
    }
    counts = {len(row.cells) for row in others}

    def is_cells(row: Row) -> bool:
        may_be_holes = style.is_separated or others[0].line < row.line < others[-1].line
        holes = set("#_?*" if len(row.cells) == 1 else "#_?") if may_be_holes else set()
        return len(row.cells) in counts and set(row.cells) <= (marks | holes) - frame

    return [row for row in rows if row.line not in drawn or is_cells(row)]


def _is_border(mark: str, rows: Sequence[Row]) -> bool:
    """Whether every row has the mark at the same places, and never between its letters."""
    places = {tuple(at for at, cell in enumerate(row.cells[:200]) if cell == mark) for row in rows}
    return (
        len(places) == 1 and sum(any(map(str.isalpha, part)) for part in rows[0].text[:200].split(mark)) < 2
    )


def _pieces(rows: list[Row]) -> list[list[Row]]:
    """Cut wherever two rows are further apart than usual."""
    distances = sorted(after.line - before.line for before, after in pairwise(rows))
    pieces = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.line - above.line > distances[len(distances) // 4]:
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def _joined(pieces: list[list[Row]], sheet: Sheet, style: Style) -> Iterator[list[Row]]:
    """Join again what a stray blank line or a rule has parted."""
    rows = pieces[0]
    for piece in pieces[1:]:
        if _continues(rows, piece, sheet, style):
            rows += piece
        else:
            yield rows
            rows = piece
    yield rows


def _continues(above: list[Row], below: list[Row], sheet: Sheet, style: Style) -> bool:
    cols, other = (usual(len(row.cells) for row in rows[:50]) for rows in (above, below))
    between = sheet.lines[above[-1].line + 1 : below[0].line]
    if len(above) == 1:
        # Markdown draws a rule under the first row, and a ruler may stand apart.
        return not all(map(is_blank, between)) and abs(cols - other) < 2 and style.is_separated
    if len(below) == 1 and style.is_separated:
        is_title = len(below[0].cells) > 3 and vocabulary.is_pronounceable(below[0].text)
        is_list = len(below[0].text) > 2 * len(below[0].cells)
        return not (is_title or is_list) and (abs(cols - other) < 2 or has_gaps(above[-50:]))
    if len(below) == 1:
        return cols == other and not vocabulary.is_pronounceable(below[0].text)
    if style.is_separated and has_gaps(above[:50]) and has_gaps(below[:50]):
        cols = other = max(len(row.cells) for row in [*above[:50], *below[:50]])
    heights = [_height(rows, sheet) for rows in (above, below)]
    is_squarer = abs(log(sum(heights) / cols)) < min(abs(log(height / cols)) for height in heights) - 0.2
    is_wordy = not style.is_separated and all(
        vocabulary.is_pronounceable(row.text) for row in min(above, below, key=len)[:5]
    )
    return cols == other and (is_squarer or min(heights) < 3 < cols) and not is_wordy


def _height(rows: Sequence[Row], sheet: Sheet) -> int:
    folds = [fold for index, fold in sheet.folds.items() if rows[0].line <= index < rows[-1].line]
    return len(rows) + sum(len(fold.letters) // fold.width for fold in folds)
