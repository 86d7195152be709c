"""The rows of a plain grid. All have the same form: the same indent, separator and number of cells.

    row  = cells with a tab, a comma, a semicolon, a bar or spaces between them, or with nothing between them
    cell = up to three letters in any case, a tile, a hole or a wildcard

A digit is no cell here, since it may be a row's number or the grid's size.
"""

import re
from collections.abc import Callable, Iterator, Sequence

from wordsolver._core.rows import ascii_cells
from wordsolver.model.graphemes import graphemes, width
from wordsolver.model.tiles import printed, tile_of
from wordsolver.reading.layout.rows import letters_with_pairs
from wordsolver.reading.layout.sheet import MAX_LINES

_SEPARATORS = "\t,;| "
_ROW_END = " \t,;\n"
_HOLES_AND_WILDCARDS = "#_.?*"
_LONGEST_ROW = 1 << 21  # characters
_LONGEST_CELL = 24  # characters, which is enough for a tile such as -ING:1000:DL:TW


def forms_of(text: str) -> Iterator["RowForm"]:
    """The forms that a grid may have, going by its first line. The likeliest comes first."""
    row = text[: text.find("\n") + 1]
    if len(row) > _LONGEST_ROW:
        return
    body = row.strip(_ROW_END)
    forms = [RowForm(row, separator) for separator in _SEPARATORS if separator in body]
    forms = forms or [RowForm(row, "", graphemes), RowForm(row, "", letters_with_pairs)]
    yield from (form for form in forms if form.cols > 1)


class RowForm:
    """How the rows of one grid are written. With no `separator`, `letters` cuts a row into its cells."""

    def __init__(
        self, row: str, separator: str, letters: Callable[[str], Sequence[str] | None] = graphemes
    ) -> None:
        self.separator, self._letters, self._row = separator, letters, row
        body = row.rstrip(_ROW_END)
        self._body = body.lstrip(" \t")
        self._indent, self._end = body.removesuffix(self._body), row.removeprefix(body)
        self.cols = len(self._split(self._body))
        self._slow_rows = 0  # those that were split one by one, which are limited like any text's lines

    def cells_in(self, text: str) -> Sequence[str] | None:
        """The cells of these whole lines, row after row. None unless every line is a row of this form."""
        if cells := self._cells_at_fixed_places(text):
            return cells
        self._slow_rows += text.count("\n")
        if self._slow_rows > MAX_LINES or not re.fullmatch(f"(?>{self._pattern()}[ \t,;]*+\n)*+", text):
            return None
        rows = [self._split(line.strip(_ROW_END)) for line in text.splitlines()]
        listed = [cell for row in rows for cell in row]
        kinds = set(listed)
        if any(len(row) != self.cols for row in rows) or not all(map(_is_cell, kinds)):
            return None
        return listed if all(map(str.isalpha, kinds)) else list(map(printed, listed))

    def _split(self, row: str) -> Sequence[str]:
        return row.replace(self.separator, " ").split() if self.separator else self._letters(row) or ()

    def _pattern(self) -> str:
        """A regular expression for a row, without its end."""
        if not self.separator:
            return rf"{self._indent}\S{{1,{_LONGEST_CELL * self.cols}}}+"
        cell, gap = rf"[^\s{self.separator}]{{1,{_LONGEST_CELL}}}+", f" *+[{self.separator}] *+"
        if self.separator == " ":
            # Spaces may line narrow cells up with a wide one, but a gap wider than a column is a hole.
            column = min(map(len, re.findall(r"\S+ +", self._body[:1000])), default=1)
            gap = f" {{1,{column}}}+"
        return f"{self._indent}{cell}(?>{gap}{cell}){{{self.cols - 1}}}+"

    def _cells_at_fixed_places(self, text: str) -> str | None:
        """The usual case, which needs no object for a cell: every row has single characters at the same
        places as the first, and differs from it in nothing else."""
        pitch, extra = divmod(len(self._body) - 1, self.cols - 1)
        gap, size, rows = self._body[1:pitch], len(self._row), len(text) // len(self._row)
        if extra or gap.strip(_SEPARATORS) or len(text) % size:
            return None
        if text.isascii() and self._row.isascii():
            is_even = all(self._body[at::pitch] == each * (self.cols - 1) for at, each in enumerate(gap, 1))
            return ascii_cells(text, self._row, len(self._indent), pitch, self.cols) if is_even else None
        is_lined_up = text[size - 1 :: size] == "\n" * rows and text.count("\n") == rows
        if not is_lined_up or not text.startswith(self._indent):
            return None
        # As one long row, the text has a cell at every `pitch` characters, and the same gap after each.
        joined = (text[len(self._indent) :] + self._indent).replace(self._end + self._indent, gap)
        cells = joined[::pitch]
        if len(cells) != rows * self.cols or any(
            joined[at::pitch] != character * len(cells) for at, character in enumerate(gap, 1)
        ):
            return None
        composed = graphemes(cells)
        is_same = isinstance(composed, str) and len(composed) == len(cells)
        return str(composed) if is_same and _are_cells(str(composed)) else None


def _are_cells(characters: str) -> bool:
    return characters.isalpha() or all(map(_is_cell, set(characters)))


def _is_cell(text: str) -> bool:
    return all(map(_is_face, tile_of(text).faces))


def _is_face(text: str) -> bool:
    """Whether it is a hole, a wildcard, or up to three letters with any accents or vowel signs on them."""
    if len(text) == 1:
        return text.isalpha() or text in _HOLES_AND_WILDCARDS
    return width(text) <= 3 and all(letter[0].isalpha() for letter in graphemes(text))
