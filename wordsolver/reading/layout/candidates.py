"""Lines that may be a grid, and how like a list they are."""

from collections.abc import Sequence
from functools import cached_property

from wordsolver.model.cells import Cells, pack
from wordsolver.model.grid import Grid, grid_of
from wordsolver.reading.layout import vocabulary
from wordsolver.reading.layout.boxes import around
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.lattice import Remarks, Table, usual
from wordsolver.reading.layout.rows import Row
from wordsolver.reading.layout.sheet import LineError, Sheet, letters_in
from wordsolver.reading.page import Box

SAMPLE_ROWS = 30  # that a candidate is judged by
SAMPLE_CELLS = 100  # of each of those rows
_STEPS_IN_CANDIDATE = 200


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
        self.is_certain = False  # whether it is a grid whatever else the file holds
        self.strays: list[Candidate] = []  # near it, and nearly taken for grids themselves
        self._grid: Grid | None = None

    @classmethod
    def given(cls, sheet: Sheet, cells: Cells, number: int) -> "Candidate":
        """A grid that is known already. It is on no line of the sheet, and its `rows` are only a sample."""
        starts = range(0, cells.rows * cells.cols, cells.cols)[:SAMPLE_ROWS]
        cols, numbers = range(min(cells.cols, SAMPLE_CELLS)), cells.indices()
        rows = [Row(-1, [cells.kinds[numbers[start + col]] for col in cols], cols) for start in starts]
        candidate = cls(sheet, "given", rows)
        candidate._grid, candidate.column = grid_of(cells), number
        candidate.is_certain = bool(sheet.page.grids) or sheet.page.is_one_puzzle
        return candidate

    @property
    def is_separated(self) -> bool:
        return self.kind in ("fields", "spaced", "given")

    @property
    def shape(self) -> tuple[int, int]:
        """Its rows, and the cells in its usual row."""
        if self.kind == "given":
            return self.grid.shape
        return len(self.table or self.rows), usual(
            map(len, self.table[:50] or (row.cells for row in self.rows[:50]))
        )

    @property
    def around(self) -> list[str]:
        """The lines just above and below it."""
        lines = self.sheet.lines
        return [
            lines[at] for at in (self.first - 1, self.last + 1) if 0 <= at < len(lines) and self.first >= 0
        ]

    @cached_property
    def box(self) -> Box:
        """Where it stands, if it is printed."""
        return around(cell.box for row in self.sheet.page.grids[self.column] for cell in row if cell.text)

    @property
    def grid(self) -> Grid:
        """A broken one is cut or filled to its usual width, which is enough to tell which list is its own."""
        if self._grid is None and self.fault:
            cols = max(min(self.shape[1], SAMPLE_CELLS), 1)
            rows = ([*row.cells[:cols], *"#" * (cols - len(row.cells))] for row in self.rows[:SAMPLE_CELLS])
            self._grid = grid_of(pack(rows, cols))
        if self._grid is None:
            self._grid = grid_from(self.table, self.rows, self.sheet)
        return self._grid

    def takes_fold(self, index: int) -> bool:
        """Whether the lines that are folded after this one are more rows like it."""
        if self.fault or not self.first <= index < self.last or len(self.table) != len(self.rows):
            return False
        at = next((at for at, row in enumerate(self.rows) if row.line == index), None)
        return at is not None and self.table[at] == letters_in(self.sheet.lines[index])


def grid_from(table: Table, rows: Sequence[Row], sheet: Sheet) -> Grid:
    """The grid of a table's rows, and of the lines that are folded away after them."""
    folds = sheet.folds if len(table) == len(rows) else {}
    runs: list[Sequence[str]] = []
    for at, cells in enumerate(table):
        fold = folds.get(rows[at].line) if folds else None
        runs += [cells, fold.letters] if fold and fold.width == len(cells) else [cells]
    return grid_of(pack(runs, len(table[0])))


def entries_of(candidate: Candidate) -> list[str]:
    """What its lines would be as a list."""
    rows = candidate.rows[:SAMPLE_ROWS]
    if candidate.kind != "gapped":
        return [row.text[:SAMPLE_CELLS] for row in rows]
    return [word for row in rows for word in candidate.sheet.lines[row.line][:200].split()]


def nearby_words(candidate: Candidate, reach: int) -> set[str]:
    """The words on its lines, and on so many lines above and below."""
    lines = candidate.sheet.lines[max(candidate.first - reach, 0) : candidate.last + 1 + reach]
    text = " ".join(line[:1000] for line in lines)
    return {word for word in text.replace(",", " ").split() if 2 < len(word) < 30}


def reads_as_words(candidate: Candidate) -> bool:
    """Whether three quarters of its rows read as unspaced words, or half if all start with a capital."""
    entries = entries_of(candidate)
    least = len(entries) * (0.5 if all(map(str.istitle, entries)) else 0.75)
    return not candidate.is_separated and sum(map(vocabulary.is_wordy, entries)) >= least


def is_spelled_by(candidate: Candidate, evidence: Evidence) -> bool:
    """Whether it is a list of another grid's words, which happen to be equally long."""
    has_its_shape = not candidate.fault and candidate.grid.shape == evidence.grid.shape
    if has_its_shape and (candidate.grid == evidence.grid or not reads_as_words(candidate)):
        return False
    entries = entries_of(candidate)
    evidence.ask(entries)
    # A few lines of a longer list may all be absent, but their neighbours are not.
    is_small = len(candidate.rows) < 6 and not candidate.is_separated and not has_its_shape
    if is_small and evidence.total(nearby_words(candidate, 2)) >= 1.5:
        return True
    return 5 * sum(len(entry) > 1 and entry in evidence for entry in entries) >= 2 * len(entries)
