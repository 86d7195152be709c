"""The rows of cells that a document becomes, and the limit on the work of making them."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, timedelta
from typing import TypeAlias

from wordsolver.errors import LimitError
from wordsolver.feedback import note
from wordsolver.reading.page import Box, Page, Role, Token

Row: TypeAlias = Sequence[str]
Cell: TypeAlias = tuple[int, int, str]  # a row and a column from 0, and the text there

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
        visits += 2 * text.count("\n")
        self.spend(times * (visits * _STEPS_IN_VISIT + len(text) // _CHARACTERS_IN_STEP))


class Text(str):
    """A line or a cell that has a role."""

    role: Role = ""


class Flow:
    """Collects running text and tables into rows, from the top down."""

    def __init__(self, role: Role = "") -> None:
        self.rows: list[Row] = []
        self.role = role  # of the text that is written next
        self.is_tall = False  # whether this is a table's cell that spans several rows
        self._line: list[tuple[str, Role]] = []
        self._aside: list[Row] = []

    def write(self, text: str | None) -> None:
        if text:
            self._line.append((text, self.role))

    @contextmanager
    def as_role(self, role: Role) -> Iterator[None]:
        """The innermost role counts, but all of a heading is a heading."""
        outer = self.role
        self.role = role if role and outer != "heading" else outer
        yield
        self.role = outer

    def is_after_space(self) -> bool:
        """Or at the start of a line."""
        return not self._line or self._line[-1][0].endswith(" ")

    def end_line(self, *, even_if_blank: bool = False) -> None:
        if line := "".join([text for text, _ in self._line]).rstrip():
            roles = {role for text, role in self._line if any(map(str.isalnum, text))}
            self.rows.append([_with_role(line, roles.pop() if len(roles) == 1 else self.role)])
        elif even_if_blank:
            self.rows += [[], *self._aside]
            self._aside = []
        self._line.clear()

    def gap(self) -> None:
        """Keep what follows apart from what came before."""
        self.end_line()
        if self._aside or (self.rows and self.rows[-1]):
            self.end_line(even_if_blank=True)

    def set_aside(self, box: "Flow") -> None:
        """Keep a text box or a tall cell until the next gap, so that it does not cut a grid in two."""
        if rows := box.finish():
            self._aside += [*rows, []]

    def table_row(self, cells: Sequence["Flow"]) -> None:
        """Cells of several lines are set aside if they stand beside a grid.

        Otherwise the table only arranges the page, and the row's cells are stacked.
        """
        self.end_line()
        for cell in cells:
            self._aside += cell._aside
            cell._aside = []
        contents = [cell.finish() for cell in cells]
        texts = [_one_line(rows) for rows in contents]
        is_grid = sum(0 < len(text or "") < 3 for text in texts) > 2
        for at, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            is_long = text is None or (cell.is_tall and len(text) > 2)
            if is_long and (is_grid or (cell.is_tall and any(texts))):
                self.set_aside(cell)
                texts[at], contents[at] = "", []
        if None not in texts:
            self.rows.append([text or "" for text in texts])
            return
        for rows in contents:
            self.gap()
            self.rows += rows
        self.gap()

    def finish(self) -> list[Row]:
        """The rows, without blank ones at either end."""
        if not (self.rows or self._line or self._aside):
            return []
        self.gap()
        filled = [number for number, row in enumerate(self.rows) if any(row)]
        return self.rows[filled[0] : filled[-1] + 1] if filled else []


def _with_role(text: str, role: Role) -> str:
    if role:
        text = Text(text)
        text.role = role
    return text


def _role_of(text: str) -> Role:
    return text.role if isinstance(text, Text) else ""


def _one_line(rows: Sequence[Row]) -> str | None:
    if len(rows) == 1 and len(rows[0]) == 1:
        return _with_role(" ".join(rows[0][0].split()), _role_of(rows[0][0]))
    return None if rows else ""


def page_of_rows(place: str, rows: Iterable[Row], doubts: Sequence[str] = ()) -> Page:
    tokens = [
        Token(str(text), Box(col, row, col + 1, row + 1), row + 1, role=_role_of(text))
        for row, texts in enumerate(rows)
        for col, text in enumerate(texts)
        if text
    ]
    return Page(place, "cell", tokens, doubts=doubts)


def page_of_sheet(place: str, cells: Iterable[Cell], title: str, boxes: Iterable[str] = ()) -> Page:
    """A cell of several lines becomes a token for each, under the rows that it stands beside.

    So does each of the text `boxes`, under the whole sheet.
    """
    tokens: list[Token] = []
    waiting: list[tuple[int | None, str]] = []
    shift = below = 0  # the lines that were put in, and the row after the last filled one

    def put_in() -> None:
        nonlocal shift
        for line, text in waiting:
            for part in ["", *text.split("\n")]:
                if part:
                    tokens.append(Token(part, Box(0, below + shift, 1, below + shift + 1), line))
                shift += 1
        shift += bool(waiting)
        waiting.clear()

    for row, col, text in sorted(cell for cell in cells if cell[2]):
        if waiting and row > below:
            put_in()
        if "\n" in text:
            waiting.append((row + 1, text))
        else:
            tokens.append(Token(text, Box(col, row + shift, col + 1, row + shift + 1), row + 1))
            below = row + 1
    waiting += [(None, text) for text in boxes]
    put_in()
    return Page(place, "cell", tokens, title=title)


def sheet_place(name: str, title: str) -> str:
    return f"{name}, sheet {title[:60]!r}"


def note_hidden_sheet(place: str) -> None:
    note(f"{place}: skipped, because it is hidden", "skipped")


def note_hidden_cells(place: str) -> None:
    note(f"{place} has hidden rows or columns, which were read like the others", "hidden")


def cell_text(text: str) -> str:
    """With single spaces, and no blank lines."""
    if "\n" not in text:
        return " ".join(text.split())
    return "\n".join(filter(None, map(cell_text, text.split("\n"))))


def number_text(number: float, code: str) -> str:
    """A workbook's number as its format code shows it, as far as puzzles go: 0123 is stored as 123."""
    code = code[:_LONGEST_FORMAT_CODE]
    if any(part in code.lower() for part in ("yy", "dd", "mmm", "m/d", "d/m")) and 0 < number < _LAST_DAY:
        return str(_DAY_ZERO + timedelta(int(number)))
    if not number.is_integer():
        return repr(number)
    return str(int(number)).zfill(0 if code.strip("0") else len(code))
