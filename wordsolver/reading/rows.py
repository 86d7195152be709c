"""One line at a time: is it blank, a drawn rule, or a row of cells under some separator?"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver.errors import LimitError
from wordsolver.model.graphemes import graphemes, width

DELIMITERS = ("\t", ",", ";", "|")
SPACED = " "
UNSPACED = ""

# What a heading calls the answers.
KEY_WORDS = (
    "answers?|solutions?|key|soluci[oó]n(?:es)?|soluzion[ei]|solução"
    "|l[öo]sung(?:en)?|oplossing|corrigé|ответы"
)

# A regular row is one string. Any other costs some objects a cell, so there is a limit to those.
MOST_IRREGULAR_CELLS = 5_000_000

_ALIKE = {
    " ": "\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000",
    "": "\xad\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060",
    "|": "│┃║┆┇┊┋╎╏｜",
    ",": "，、،",
    ";": "；",
}
_RULE_CHARACTERS = " \t-=+|:~_*–—" + "".join(map(chr, range(0x2500, 0x2580)))


class Row(NamedTuple):
    """The cells of a line, gaps left out, and where each starts: its field, or its place in the text."""

    line: int
    cells: Sequence[str]
    starts: Sequence[int]
    fields: int = 0
    beside: str = ""

    def keep(self, part: slice) -> "Row":
        return self._replace(cells=self.cells[part], starts=self.starts[part])


def plain(text: str) -> str:
    """Give spaces, bars and commas their ASCII form, and drop what cannot be seen."""
    if "\x1b" in text:
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
    if not text.isascii():
        for usual, others in _ALIKE.items():
            for other in others:
                if other in text:
                    text = text.replace(other, usual)
    return text


def is_blank(line: str) -> bool:
    """A spreadsheet writes an empty row as separators alone."""
    return not line.strip(' \t,;|"') or line.isspace()


def is_rule(line: str) -> bool:
    """Whether the line is only drawing: a border, an underline, a code fence or Excel's `sep=`."""
    text = line.strip()
    if text.startswith(("```", "~~~")) or (len(text) < 8 and text.strip('"').startswith("sep=")):
        return True
    if is_blank(text) or text.strip(_RULE_CHARACTERS):
        return False
    drawn = not text.isascii() or ("-" in text and ("|" in text or "+" in text))
    return drawn or any(stroke * 3 in text for stroke in "-=_*")


def fields(line: str, delimiter: str) -> list[str]:
    """The stripped fields of a line, with CSV's quoting undone."""
    parts = line.split(delimiter)
    if '"' in line:
        import csv

        try:
            parts = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
        except csv.Error:
            parts = line.split(delimiter)
    return [unwrapped(part.strip()) for part in parts]


def only_field(line: str) -> str:
    """The text of a line that is one spreadsheet cell or one quoted string, else the line itself."""
    text = line.strip(" \t,;")
    if len(text) > 1 and text[0] == text[-1] == '"' and '"' not in text[1:-1]:
        return text[1:-1]
    return text if line.startswith((",", ";")) else line.rstrip(" \t,;")


def is_number(cell: str) -> bool:
    """Whether a cell could number a row or a column, as `12`, `12.` or `12)` do."""
    return cell.rstrip(".:)").isdecimal()


def is_numbered_digits(line: str) -> bool:
    """Whether this is a label and an unspaced row, as `1. 7705` is, and not two cells."""
    return line[-3:].isdecimal() and re.fullmatch(r" *+\d\d?[.:)]?[ \t|]++\d{3,}", line) is not None


def is_word(cell: str) -> bool:
    """Whether this is longer than a cell such as `Qu` tends to be. Two Han characters are a word."""
    if len(cell) == 1 or is_number(cell):
        return False
    return width(cell) > (1 if cell.upper() == cell.lower() and cell[0].isalpha() else 2)


def singles(cells: Sequence[str]) -> int:
    """How many cells are one letter or symbol."""
    return len(cells) if isinstance(cells, str) else sum(width(cell) == 1 for cell in cells)


def regular(line: str, separator: str) -> str | None:
    """The cells of a line in which single characters and `separator` alternate."""
    between = line[1::2]
    if between.count(separator) < len(between):
        return None
    cells = line[::2]
    if separator in cells or " " in cells or "\t" in cells or "|" in cells:
        return None
    if cells.isascii():
        return cells
    composed = unicodedata.normalize("NFC", line)
    return composed[::2] if len(composed) == len(line) else None


class Splitter:
    """Splits the lines of one file into rows."""

    def __init__(self) -> None:
        self._irregular = 0

    def row(self, number: int, line: str, separator: str) -> Row | None:
        """The row that `line` is under `separator`, if it is one."""
        if line[:3].lower() == "row":
            line = re.sub(r"^... ?(?=\d)", "", line)
        if separator != UNSPACED and is_numbered_digits(line):
            return None
        if separator in DELIMITERS:
            return self._delimited(number, line, separator)
        line = only_field(line).replace(" | ", " ").replace("|", " ").replace("\t", "  \t").expandtabs()
        if line.lstrip().startswith("[") and line.rstrip().endswith("]"):
            line = line.replace("[", " ").replace("]", " ")
        text = line.strip()
        if not text or "," in text or ";" in text:
            return None
        indent = len(line) - len(line.lstrip())
        if separator == SPACED:
            return self._spaced(number, text, indent)
        return self._unspaced(number, text, indent)

    def _delimited(self, number: int, line: str, delimiter: str) -> Row | None:
        if delimiter not in line and len(line) > 8:
            return None
        if cells := regular(line, delimiter):
            return Row(number, cells, range(len(cells)), len(line) // 2 + 1)
        self._spend(line.count(delimiter))
        parts = fields(line, delimiter)
        filled = [part for part in parts if part]
        words = sum(map(is_word, filled))
        if not filled or words > singles([cell for cell in filled if not is_number(cell)]):
            return None
        if words and (words * 2 >= len(filled) and delimiter != "\t" and len(filled) == len(parts)):
            return None
        return Row(number, filled, [at for at, part in enumerate(parts) if part], len(parts))

    def _spaced(self, number: int, text: str, indent: int) -> Row | None:
        if cells := regular(text, " "):
            return Row(number, cells, range(indent, indent + 2 * len(cells), 2))
        if " " not in text and is_word(text[:40]):
            return None
        self._spend(text.count(" ") // 2)
        text, beside = _part_from_words(text)
        tokens, starts = [], []
        for token, start in _tokens(text):
            tokens.append(token)
            starts.append(indent + start)
        words = sum(map(is_word, tokens))
        if words and (singles(tokens) * 2 <= len(tokens) or is_word(tokens[0])):
            return None
        if words and not any(token.isalpha() for token in tokens if not is_word(token)):
            return None  # A title such as `# Board 1`.
        return Row(number, tokens, starts, beside=beside)

    def _unspaced(self, number: int, text: str, indent: int) -> Row | None:
        if (
            text.endswith(":")
            or text.startswith(("- ", "* ", "• "))
            or (len(text) > 200 and regular(text, " "))
        ):
            return None
        letters = graphemes(text)
        if isinstance(letters, str) and " " not in letters:
            return Row(number, letters, range(indent, indent + len(letters)))
        self._spend(len(letters))
        starts = [indent + at for at, letter in enumerate(letters) if letter != " "]
        return Row(number, [letter for letter in letters if letter != " "], starts)

    def _spend(self, cells: int) -> None:
        self._irregular += cells
        if self._irregular > 2 * MOST_IRREGULAR_CELLS:
            raise LimitError(
                f"a grid of more than {MOST_IRREGULAR_CELLS:,} cells must be plain rows of equal length, "
                "with no numbers, borders or gaps; write a hole as #"
            )


def unwrapped(field: str) -> str:
    """A field without Markdown's emphasis or the single quotes of code."""
    for wrapper in ("**", "`", "'"):
        if len(field) > 2 * len(wrapper) and field.startswith(wrapper) and field.endswith(wrapper):
            return field[len(wrapper) : -len(wrapper)]
    return field


def _tokens(text: str) -> Iterator[tuple[str, int]]:
    at = 0
    for token in text.split(" "):
        if token:
            yield token, at
        at += width(token) + 1


def _part_from_words(text: str) -> tuple[str, str]:
    """Cut a spaced row from the words that are printed beside it."""
    pitch = 1 if re.search(r"[^\W\d] \S", text[:8]) else 2
    for gap in re.finditer(r" {2,}", text):
        head = text[gap.end() : gap.end() + 40].split()[:2]
        marked = len(head) == 2 and (head[0] in "-*•☐" or is_number(head[0])) and is_word(head[1])
        if len(gap[0]) > pitch and head and (marked or is_word(head[0])):
            return text[: gap.start()], text[gap.end() :]
    if len(text) > 400:
        return text, ""
    # Text from a PDF has no wider gap. A row longer than any board's has no long cells, so it needs none.
    if (right := re.fullmatch(r"((?:\S ){7,}+)(\S{3,}+(?: \S{2,}+)*+)", text)) and is_word(
        right[2].split()[0]
    ):
        return right[1], right[2]
    left = re.fullmatch(r"((?:\S{2,}+ )*?\S{3,}+)(?: {2,}+(?:\S ++){3,}+| (?:\S ){6,}+)\S", text)
    if left and is_word(left[1].split()[-1]) and not left[1].endswith(":"):
        return " " * width(left[1]) + text[left.end(1) :], left[1]
    return text, ""
