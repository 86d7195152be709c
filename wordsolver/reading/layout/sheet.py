"""A page as numbered lines of text. A table's row is a line with a tab between its cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from wordsolver.errors import InputError, LimitError, Remedy, quoted
from wordsolver.feedback import note
from wordsolver.reading.layout.boxes import columns_of
from wordsolver.reading.page import Box, Page, Token

MAX_LINES = 1_000_000
MAX_CHARACTERS = 300_000_000
# A step is about the work of looking at one cell or word from Python. Regular rows take none.
MAX_STEPS = 6_000_000

_USUAL = {
    " ": "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "": "\xad\u061c\u0640\u200b\u200c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060"
    "\u2066\u2067\u2068\u2069",
    "|": "│┃║┆┇┊┋╎╏｜",
    ",": "，、،",
    ";": "；",
    ":": "：",
}
_RULE = " \t-=+|:~_*–—" + "".join(map(chr, range(0x2500, 0x2580)))

_BLANK = Token("", Box(0, 0, 0, 0))
_FOLDED_PIECE = 1 << 16  # characters; a shorter piece is not worth folding
_LINES_SHOWN = 3  # at each end of a fold
_RANGES_NAMED = 6
_STEPS_IN_SHEET, _STEPS_IN_TOKEN = 300, 30


class LineError(InputError):
    """A fault on a line, given by its index, from code that does not know the file."""

    def __init__(self, index: int, cause: str, *remedies: Remedy) -> None:
        super().__init__(cause, remedies=remedies)
        self.index = index


class Fold(NamedTuple):
    """Lines that differ from the one before them only in their letters, held as those letters alone."""

    letters: str
    width: int  # letters in a line


class Sheet:
    """`lines[index]` is a line, and `numbers[index]` what messages call it.

    In a large text most lines look alike. Those are folded away, so that the layout sees a short text, and
    a grid takes them in again as more of the same rows. If anything else meets a fold, the sheet is
    unfolded and read anew. So size changes the work, and never the meaning.
    """

    def __init__(self, page: Page, first: "Sheet | None" = None) -> None:
        self.page = page
        self.lines: list[str] = []
        self.numbers: list[int] = []
        self.tokens: dict[int, Token] = {}  # for the lines of which the source knows more than the text
        self.folds: dict[int, Fold] = {}  # by the index of the line before
        self._steps: list[int] = first._steps if first else [0]  # one count of the work for the whole file
        self._characters = 0
        to_lines = _printed_lines if page.is_printed else _table_rows if page.unit == "cell" else iter
        for token in to_lines(page.tokens):
            if token.role or page.is_printed:
                self.tokens[len(self.lines)] = token
            self._add(token.line or 0, standardised(token.text))

    @property
    def is_picture(self) -> bool:
        return self.page.unit == "pixel"

    def is_empty(self) -> bool:
        page = self.page
        has_parts = page.grids or page.tables or page.entries or page.failure or page.is_blank
        return not has_parts and all(map(is_blank, self.lines))

    def spend(self, steps: int) -> None:
        self._steps[0] += steps
        if self._steps[0] > MAX_STEPS:
            raise self._too_large()

    def unfold(self) -> None:
        lines, numbers, folds = self.lines, self.numbers, self.folds
        if len(lines) + sum(len(fold.letters) // fold.width for fold in folds.values()) > MAX_LINES:
            raise self._too_large()
        self.lines, self.numbers, self.folds = [], [], {}
        for index, (line, number) in enumerate(zip(lines, numbers, strict=True)):
            letters, width = folds.get(index, ("", 1))
            rows = [letters[at : at + width] for at in range(0, len(letters), width)]
            if rows and len(line) > width:
                form = "".join("%s" if c.isalnum() else c.replace("%", "%%") for c in line)
                rows = [form % tuple(row) for row in rows]
            self._extend(number, [line, *rows])

    def token_at(self, index: int) -> Token:
        return self.tokens.get(index, _BLANK)

    def error(self, index: int, cause: str, *remedies: Remedy) -> InputError:
        return InputError(f"{self.place_of(index)}: {cause}", remedies=remedies)

    def number_of(self, index: int) -> int | None:
        return self.numbers[index] or None if 0 <= index < len(self.numbers) else None

    def place_of(self, index: int) -> str:
        number = self.number_of(index)
        return f"{self.page.place}, line {number}" if number else self.page.place

    def note_skipped(self, indices: Iterable[int]) -> None:
        """One note for all the lines that no part of the reading explains."""
        if not (skipped := sorted(set(indices))):
            return
        numbers = sorted({self.numbers[index] for index in skipped} - {0})
        runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
        ranges = [f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:_RANGES_NAMED]]
        listed = ", ".join(ranges) + " and more" * (len(runs) > _RANGES_NAMED)
        what = f"line{'s' * (len(numbers) > 1)} {listed}" if numbers else "some text"
        example = "the first is " * (len(skipped) > 1) + quoted(self.lines[skipped[0]][:200].strip(" \t,;"))
        note(f"{self.page.place}: skipped {what} ({example})", "skipped", self.number_of(skipped[0]))

    def _add(self, number: int, text: str) -> None:
        self._characters += len(text)
        self.spend(_STEPS_IN_TOKEN)
        parts = _folded(text) if len(text) > _FOLDED_PIECE else None
        head, fold, tail = parts or (text, None, "")
        self._extend(number, head.split("\n"))
        if fold:
            self.folds[len(self.lines) - 1] = fold
            self._extend(self.numbers[-1] + len(fold.letters) // fold.width + 1, tail.split("\n"))
        if len(self.lines) > MAX_LINES or self._characters > MAX_CHARACTERS + MAX_LINES:
            raise self._too_large()

    def _extend(self, number: int, lines: list[str]) -> None:
        self.lines += lines
        self.numbers += range(number, number + len(lines)) if number else [0] * len(lines)

    def _too_large(self) -> LimitError:
        return LimitError(
            f"{self.page.place} is too large to read, as it is not just rows of equal length; "
            "check the rows, split it up, or put any words in a file of their own"
        )


def sheets_of(pages: Iterable[Page]) -> list[Sheet]:
    """The pages that hold anything."""
    sheets: list[Sheet] = []
    for page in pages:
        sheets.append(Sheet(page, sheets[0] if sheets else None))
        sheets[-1].spend(_STEPS_IN_SHEET)
    return [sheet for sheet in sheets if not sheet.is_empty()]


def standardised(text: str) -> str:
    """Give spaces and separators their ASCII form, and drop what cannot be seen."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    for usual, others in () if text.isascii() else _USUAL.items():
        for other in others:
            if other in text:
                text = text.replace(other, usual)
    return text


def is_blank(line: str) -> bool:
    """A spreadsheet writes an empty row as separators alone, and a mail as `>`."""
    return not line.strip(' \t,;|">') or line.isspace()


def is_rule(line: str) -> bool:
    """Whether the line is drawn, or is a code fence."""
    return not line.strip(_RULE) or line.lstrip().startswith("```")


def letters_in(text: str) -> str:
    """The letters and digits."""
    return text.translate(_NOT_LETTERS)


class _Deletions(dict[int, int | None]):
    def __missing__(self, code: int) -> int | None:
        self[code] = kept = code if chr(code).isalnum() else None
        return kept


class _Outlines(dict[int, str]):
    def __missing__(self, code: int) -> str:
        c = chr(code)
        self[code] = outline = "0" if c.isdecimal() else "a" if c.islower() else "A" if c.isalnum() else c
        return outline


_NOT_LETTERS, _OUTLINES = _Deletions(), _Outlines()


def _folded(text: str) -> tuple[str, Fold, str] | None:
    """The text round the run of like lines in its middle, and that run as a fold."""
    start = text.rfind("\n", 0, len(text) // 2) + 1
    size = text.find("\n", start) + 1 - start
    if size < 2 or len(text) < 3 * _LINES_SHOWN * size:
        return None
    outline = text.translate(_OUTLINES)
    model = outline[start : start + size]
    first = outline.find("\n" + model * 3 * _LINES_SHOWN) + 1
    width = len(letters_in(model))
    # Letters among digits are numbered rows, whose digits are not cells.
    if not first or not width or 0 < model.count("0") < width:
        return None
    count = outline.count(model, first)
    while not outline.startswith(model * count, first):
        count = count * 3 // 4
    start, stop = first + (_LINES_SHOWN - 1) * size, first + (count - _LINES_SHOWN) * size
    return text[: start - 1], Fold(letters_in(text[start:stop]), width), text[stop:]


def _table_rows(tokens: Iterable[Token]) -> Iterator[Token]:
    above = None
    for top, group in groupby(sorted(tokens, key=lambda token: token.box.top), lambda token: token.box.top):
        if above is not None and top > above + 1:
            yield _BLANK
        above, cells = top, sorted(group, key=lambda token: token.box.left)
        parts, column = [], 0
        for cell in cells:
            text = cell.text if len(cells) == 1 else cell.text.replace("\n", "  ").replace("\t", " ")
            parts += ["\t" * (int(cell.box.left) - column), text]
            column = int(cell.box.left)
        yield cells[0]._replace(text="".join(parts))


def _printed_lines(tokens: Iterable[Token]) -> Iterator[Token]:
    """A line for each printed phrase, and a blank line after each column of them."""
    for column in columns_of(tokens):
        yield from (*column, _BLANK)
