"""Rows of cells to a rectangle: where the holes are, and which rows are broken."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from math import gcd
from typing import NamedTuple, TypeAlias, TypeVar

from wordsolver.errors import Remedy
from wordsolver.model.graphemes import graphemes
from wordsolver.reading.layout.rows import Row, Style
from wordsolver.reading.layout.sheet import LineError, Sheet

Table: TypeAlias = list[Sequence[str]]
Value = TypeVar("Value", bound=Hashable)

_NARROWEST_NEIGHBOUR = 4  # columns in each of two grids side by side


class Remark(NamedTuple):
    """A judgement that was made about a line of a grid."""

    line: int  # its index on the sheet
    text: str
    is_sure: bool = False


Remarks: TypeAlias = list[Remark]


def usual(values: Iterable[Value]) -> Value:
    """The commonest value."""
    return Counter(values).most_common(1)[0][0]


def has_gaps(rows: Sequence[Row]) -> bool:
    """Whether some row has a gap before or between its cells, which is what shows a shape."""
    filled = [row for row in rows if row.cells]
    steps = {step for row in filled for step in _steps(row)}
    return len({row.starts[0] for row in filled}) > 1 or len(steps) > 1


def side_by_side(rows: list[Row], style: Style) -> list[list[Row]]:
    """The rows of each grid, where one wide gap runs down between full rectangles."""
    first = rows[0]
    steps = [] if isinstance(first.starts, range) else [b - a for a, b in pairwise(first.starts)]
    least = min(steps, default=0) + (style.kind != "fields")
    cuts = [at for at, step in enumerate(steps, 1) if step > least]
    ends = list(pairwise([0, *cuts, len(first.cells)]))
    if not cuts or any(stop - start < _NARROWEST_NEIGHBOUR for start, stop in ends) or len(rows) < 3:
        return [rows]
    parts = [[row.keep(start, stop) for row in rows if len(row.cells) > start] for start, stop in ends]
    is_full = all(len({(len(row.cells), row.starts[0]) for row in part}) == 1 for part in parts)
    return parts if is_full and min(map(len, parts)) > 2 else [rows]


def table_of(rows: list[Row], style: Style, sheet: Sheet, layout: str | None, remarks: Remarks) -> Table:
    """The rectangle that the rows fill."""
    crowded = [
        row
        for row in rows[:50]
        if sum(len(text) == 1 and text.isalpha() for text in (*row.before, *row.after)) > 5
    ]
    if len(crowded) > 2:
        raise LineError(
            crowded[0].line, "grids stand side by side with text between; put one under the other"
        )
    rows = _with_lost_spaces(rows, style, remarks)
    is_even = len({len(row.cells) for row in rows}) == 1
    if style.kind == "solid" and is_even:
        return [row.cells for row in rows]
    if layout not in ("rows", "shape"):
        _refuse_hexagons(rows, style)
    if is_even and layout != "shape" and (layout == "rows" or _is_rectangle(rows, style, remarks)):
        return [row.cells for row in rows]
    if layout == "shape" or _is_shape(rows, style, sheet, remarks):
        if table := _shape(rows, sheet):
            if style.kind == "gapped" and layout is None and len({row.starts[0] for row in rows}) == 1:
                remarks.append(
                    Remark(rows[0].line, "these lines were read as a grid with holes, but may be text")
                )
            return table
        if is_even:
            return [row.cells for row in rows]
    raise _uneven(rows)


def _steps(row: Row) -> set[int]:
    if isinstance(row.starts, range):
        return {row.starts.step} if len(row.starts) > 1 else set()
    return {after - before for before, after in pairwise(row.starts)}


def _pitch(rows: Sequence[Row]) -> int:
    return gcd(*{step for row in rows for step in _steps(row)}) or 1


def _with_lost_spaces(rows: list[Row], style: Style, remarks: Remarks) -> list[Row]:
    """Part cells that ran together, if the rows are equal only that way."""
    if style.kind != "spaced" or len({len(row.cells) for row in rows}) == 1:
        return rows
    letters = [graphemes(row.text) for row in rows]
    if len(set(map(len, letters))) > 1 or not all(row.text.isalnum() for row in rows):
        return rows
    joined = next(row for row in rows if len(row.cells) < len(letters[0]))
    remarks.append(Remark(joined.line, "letters that ran together are read as a cell each"))
    return [
        row._replace(cells=each, starts=range(len(each))) for row, each in zip(rows, letters, strict=True)
    ]


def _refuse_hexagons(rows: Sequence[Row], style: Style) -> None:
    """Rows that are indented by turns make a honeycomb, whose neighbours are not a square grid's."""
    if style.kind == "fields" or len(rows) < 3 or not all(row.cells for row in rows):
        return
    shifts = [after.starts[0] - before.starts[0] for before, after in pairwise(rows)]
    if not all(shifts):
        return
    pitch = _pitch(rows)
    is_staggered = all(a == -b for a, b in pairwise(shifts)) and len({len(row.cells) for row in rows}) == 1
    if is_staggered and len(rows) == 3:
        return  # one indent is more likely a stray space
    if is_staggered or all(shift % pitch for shift in shifts):
        raise LineError(
            rows[1].line,
            "the rows are staggered, like a hexagonal board's, and only square cells can be solved",
            Remedy("layout", "rows", "to ignore the indents"),
            Remedy("layout", "shape", "to read them as holes"),
        )


def _is_rectangle(rows: Sequence[Row], style: Style, remarks: Remarks) -> bool:
    """Whether rows with as many cells each are full, whatever stray gaps they have."""
    places = [(row.starts[0], *_steps(row)) if len(_steps(row)) < 2 else tuple(row.starts) for row in rows]
    common = usual(places)
    odd = [row for row, place in zip(rows, places, strict=True) if place != common]
    if not odd and style.kind == "fields" and len(_steps(rows[0])) > 1:
        remarks.append(Remark(rows[0].line, "the empty columns are read as holes"))
        return False
    if odd and any(not isinstance(row.cells, str) and len(row.text) > len(row.cells) for row in rows):
        return True
    if odd and 3 * len(odd) <= len(rows):
        remarks.append(
            Remark(odd[0].line, "ignored a stray gap, as every row has the same number of cells", True)
        )
    return 3 * len(odd) <= len(rows)


def _is_shape(rows: Sequence[Row], style: Style, sheet: Sheet, remarks: Remarks) -> bool:
    cols = max(len(row.cells) for row in rows)
    odd = [row for row in rows if len(row.cells) < cols]
    if odd and 3 * len(odd) <= len(rows) and all(row.before or row.after for row in odd):
        return False  # a slip has made text of some cells
    if has_gaps(rows):
        return True
    if style.kind != "fields":
        return False
    # Fields that are left empty at the end of a row are holes too. In just one row, that may be a slip.
    short = [sheet.lines[row.line] for row in odd]
    is_explicit = style.separator == "\t" or all(line.rstrip().endswith(style.separator) for line in short)
    if len(set(map(len, short))) > 1:
        return is_explicit
    if len({sheet.lines[row.line].count(style.separator) for row in rows}) > 1 or not odd:
        return False
    remarks.append(Remark(odd[0].line, "the empty field at the end of this row was read as a hole"))
    return True


def _shape(rows: Sequence[Row], sheet: Sheet) -> Table | None:
    """The cells at their places, with holes between. None if they do not line up."""
    filled = [row for row in rows if row.cells]
    origin = min(row.starts[0] for row in filled)
    pitch = gcd(_pitch(filled), *(row.starts[0] - origin for row in filled))
    if pitch != min((step for row in filled for step in _steps(row)), default=pitch):
        return None
    cols = (max(row.starts[-1] for row in filled) - origin) // pitch + 1
    sheet.spend(cols * len(rows) // 4)
    distance = min((after.line - before.line for before, after in pairwise(rows)), default=1)
    table: Table = []
    for above, row in zip([rows[0], *rows], rows, strict=False):
        # Where commas part the cells, a row of holes has commas too.
        between = sheet.lines[above.line + 1 : row.line] if distance == 1 else []
        has_commas = "," in sheet.lines[row.line]
        table += [[""] * cols for line in between if not line.strip(" \t,;") and (line or not has_commas)]
        cells = [""] * cols
        for start, cell in zip(row.starts, row.cells, strict=True):
            cells[(start - origin) // pitch] = cell
        table.append(cells)
    return table


def _uneven(rows: Sequence[Row]) -> LineError:
    cols = usual(len(row.cells) for row in rows)
    row = next((row for row in rows if len(row.cells) != cols), rows[0])
    count = len(row.cells)
    fix = "add what is missing, or # for a hole" if count < cols else "remove what is extra"
    return LineError(
        row.line,
        f"this row has {count} cell{'s' * (count != 1)}, but the others have {cols}, and rows may not differ "
        f"in length; {fix}",
        Remedy("layout", "shape", "to fill short rows with holes"),
    )
