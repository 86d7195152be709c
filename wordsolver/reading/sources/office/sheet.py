"""The rows of cells that a document becomes, and the limit on the work of making them."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from typing import TypeAlias

from wordsolver.errors import LimitError
from wordsolver.feedback import note
from wordsolver.reading.page import Box, Page, Token

Row: TypeAlias = Sequence[str]

# A step is a tag or an attribute that is parsed. Looking at an element from Python is worth several.
_STEPS = 8_000_000
_STEPS_IN_VISIT = 4
_CHARACTERS_IN_STEP = 16
_BYTES_IN_STEP = 64

_LONGEST_FORMAT_CODE = 255
_DAY_ZERO, _LAST_DAY = date(1899, 12, 30), 2_958_465

UNCOMPUTED = "a formula has no value yet; open the file in a spreadsheet program and save it"


class Allowance:
    """The work that one file may cause. A few compressed or repeated bytes can ask for any amount."""

    def __init__(self, name: str) -> None:
        self._name, self._left = name, _STEPS

    def spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise LimitError(
                f"{self._name} has too many cells or too much markup to read; save it as CSV or plain text"
            )

    def visit(self, elements: int = 1) -> None:
        self.spend(elements * _STEPS_IN_VISIT)

    def parse(self, markup: bytes) -> None:
        self.spend(markup.count(b"<") + markup.count(b"=") + len(markup) // _BYTES_IN_STEP)

    def keep(self, text: str, visits: int, times: int = 1) -> None:
        """A text that is stored once may be shown any number of times."""
        self.spend(times * (visits * _STEPS_IN_VISIT + len(text) // _CHARACTERS_IN_STEP))


class Flow:
    """Collects running text and tables into rows, from the top down."""

    def __init__(self) -> None:
        self.rows: list[Row] = []
        self._line: list[str] = []

    def write(self, text: str | None) -> None:
        if text:
            self._line.append(text)

    def is_after_space(self) -> bool:
        """Or at the start of a line."""
        return not self._line or self._line[-1].endswith(" ")

    def end_line(self, *, even_if_blank: bool = False) -> None:
        line = "".join(self._line).rstrip()
        self._line.clear()
        if line:
            self.rows.append([line])
        elif even_if_blank:
            self.rows.append([])

    def gap(self) -> None:
        """Keep what follows apart from what came before."""
        self.end_line()
        if self.rows and self.rows[-1]:
            self.rows.append([])

    def table_row(self, cells: Sequence["Flow"]) -> None:
        """A row whose cells hold more than a line each only arranges the page, so they are stacked."""
        contents = [cell.finish() for cell in cells]
        self.end_line()
        if all(len(rows) <= 1 and all(len(row) == 1 for row in rows) for rows in contents):
            self.rows.append([" ".join(rows[0][0].split()) if rows else "" for rows in contents])
            return
        for rows in contents:
            self.gap()
            self.rows += rows
        self.gap()

    def finish(self) -> list[Row]:
        """The rows, without blank ones at either end."""
        self.end_line()
        filled = [number for number, row in enumerate(self.rows) if any(row)]
        return self.rows[filled[0] : filled[-1] + 1] if filled else []


def page_of(place: str, cells: Iterable[tuple[int, int, str]], title: str | None = None) -> Page:
    """`cells` are a row and a column from 0, and the text there."""
    tokens = [Token(text, Box(col, row, col + 1, row + 1), row + 1) for row, col, text in cells if text]
    return Page(place, "cell", tokens, title=title)


def cells_in(rows: Iterable[Row]) -> Iterable[tuple[int, int, str]]:
    return ((row, col, text) for row, texts in enumerate(rows) for col, text in enumerate(texts))


def sheet_place(name: str, title: str) -> str:
    return f"{name}, sheet {title[:60]!r}"


def note_hidden_sheet(place: str) -> None:
    note(f"{place}: skipped, because it is hidden", "skipped")


def note_hidden_cells(place: str) -> None:
    note(f"{place} has hidden rows or columns, which were read like the others", "hidden")


def cell_text(text: str) -> str:
    return " ".join(text.split())


def number_text(number: float, code: str) -> str:
    """A workbook's number as its format code shows it, as far as puzzles go: 0123 is stored as 123."""
    code = code[:_LONGEST_FORMAT_CODE]
    if any(part in code.lower() for part in ("yy", "dd", "mmm", "m/d", "d/m")) and 0 < number < _LAST_DAY:
        return str(_DAY_ZERO + timedelta(int(number)))
    if not number.is_integer():
        return repr(number)
    return str(int(number)).zfill(0 if code.strip("0") else len(code))
