"""The ways to cut a line into cells. Each is tried on every line, and gives a `Row` or nothing."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from wordsolver.model.graphemes import graphemes, join_qu, width
from wordsolver.model.tiles import is_tile, printed, split_tiles
from wordsolver.reading.layout.sheet import Sheet

_BRACKETS = "[]{}()"
_WRAPPING = _BRACKETS + "\"'`*“”‘’"
_TAG = r"(?i)</?(?:br|b|i|u|em|strong|code|mark|p) ?/?>"
_ROW_ENDS = ("\\hline", "\\\\", '\\n" +', '\\n"+', '\\n"', "\\n',", '\\n",')
# `Row 3:`, `R3`, `3.`, `3 -` before a word, `grid[3] =` and R's `[3,]`; but `T 6 A` is three cells
_LABEL = (
    r"\s*(?:(?![^\W\d] \d \w)[^\W\d]+ ?\d{1,7}(?:\s*[:=.)|]|(?=\s))|\d{1,7}[.):](?!\d)"
    r"|\d{1,3} ?-(?= ?[^\W\d]{3})|\w*\[\d+,?\](?:\s*=)?)"
)
_UNSPACED_MARKS = dict.fromkeys(map(ord, "#._?*-+=@~%$&!^"))
_PAIR = "(?:An|Er|He|In|Qu|Th)"  # the faces of dice that have two letters
_WIDEST_BOARD = 6
_STEPS_IN_LINE = 15
_LONG_TEXT = 5000  # lines


class Row(NamedTuple):
    """The cells of a line, gaps left out. `cells` is a string if each is one character."""

    line: int  # its index on the sheet
    cells: Sequence[str]
    starts: Sequence[int]  # each cell's field, or its place in the text
    before: Sequence[str] = ()  # text on the same line
    after: Sequence[str] = ()

    @property
    def text(self) -> str:
        return self.cells if isinstance(self.cells, str) else "".join(self.cells)

    def keep(self, start: int | None, stop: int | None) -> "Row":
        return self._replace(cells=self.cells[start:stop], starts=self.starts[start:stop])


class Style:
    """`fields` are parted by a mark and `spaced` cells by spaces. A `solid` row is one run of characters,
    and a `gapped` one is several."""

    def __init__(self, kind: str, cut: Callable[[int], Row | None], separator: str = "") -> None:
        self.kind, self.cut, self.separator = kind, cut, separator

    @property
    def is_separated(self) -> bool:
        return self.kind in ("fields", "spaced")


def styles_of(sheet: Sheet) -> Iterator[Style]:
    """Every style that some line might have, the most explicit first."""
    sheet.spend(sum(3 for line in sheet.lines if line and not line[:80].isalpha()))
    likely = _among_equals(sheet.lines)
    texts = [
        _undressed(line) if not line.isalpha() else line if index in likely or len(line) < 2 else ""
        for index, line in enumerate(sheet.lines)
    ]
    starts = [text[:80] for text in texts if text and not text[:80].isalpha()]
    sample = "\n".join(starts)
    for separator in [*(mark for mark in "\t,;|&" if mark in sample), *_marks_between(starts)]:
        yield Style("fields", partial(_cut_fields, sheet, texts, separator), separator)
    yield Style("spaced", partial(_cut_spaced, sheet, texts))
    yield Style("solid", partial(_cut_solid, sheet, texts, 0, _letters))
    if " " in sample or "\t" in sample:
        yield Style("solid", partial(_cut_solid, sheet, texts, -1, _letters))
        yield Style("gapped", partial(_cut_gapped, sheet, texts))
    short = "\n".join(text for text in texts[:100] if len(text) <= 2 * _WIDEST_BOARD)
    if re.search(f"(?i:qu)|{_PAIR}(?![a-z])", short):
        yield Style("solid", partial(_cut_solid, sheet, texts, 0, letters_with_pairs))


def is_mark(cell: str) -> bool:
    """Whether the cell is punctuation, and no letter, digit or picture."""
    return (cell.isascii() and not any(map(str.isalnum, cell))) or cell in "•·–—■□█" or "─" <= cell <= "╿"


def _undressed(line: str) -> str:
    """The line with blanks for a row's label, and without the markup that ends a row."""
    if "<" in line and ">" in line:
        line = re.sub(_TAG, "", line)
    line = line.rstrip(" ")
    while line.endswith(_ROW_ENDS):
        line = line.removesuffix(next(end for end in _ROW_ENDS if line.endswith(end))).rstrip()
    head = line[:24].strip()
    has_number = not head.replace(" ", "").isalpha() and any(map(str.isdecimal, head))
    if has_number and (label := re.match(_LABEL, line)) and line[label.end() :].strip():
        line = " " * label.end() + line[label.end() :]
    return line.replace("][", "] [")


def _marks_between(starts: Sequence[str]) -> set[str]:
    """Marks that stand between the cells of some line, as in `C-A-T`."""
    squeezed = [graphemes(start.replace(" ", "")[:20])[:5] for start in starts]
    marks = {
        s[1]
        for s in squeezed
        if len(s) == 5 and s[1] == s[3] and not any(map(is_mark, s[::2])) and is_mark(s[1])
    }
    return marks.difference("\t,;|&#_?")


def _regular(text: str, separator: str) -> tuple[str, int, int] | None:
    """For single characters at an even pitch: them, the first one's place and the pitch. It is quick."""
    padding = f' "{separator}'
    body = text.lstrip(padding)
    start, body = len(text) - len(body), body.rstrip(padding)
    second = body[1:12].lstrip(padding)
    pitch = len(body[:12]) - len(second)
    if not second or pitch < 2 or len(body) % pitch != 1 or separator not in body[1:pitch]:
        return None
    cells = body[::pitch]
    if any(body[at::pitch].count(body[at]) != len(cells) - 1 for at in range(1, pitch)):
        return None
    if any(mark in cells for mark in f"{padding}\t|,'{_BRACKETS}") or not isinstance(graphemes(cells), str):
        return None
    return str(graphemes(cells)), start, pitch


def _steps(text: str, separator: str) -> int:
    """The work of cutting a line that is not regular."""
    return _STEPS_IN_LINE + max(
        len(text) - text.count(" ") - text.count(separator), text.count(separator) // 2
    )


def _cut_fields(sheet: Sheet, texts: Sequence[str], separator: str, index: int) -> Row | None:
    text = texts[index]
    if separator not in text:
        return Row(index, [text.strip()], [0]) if len(text) < 9 and width(text.strip()) == 1 else None
    if regular := _regular(text, separator):
        cells, start, pitch = regular
        first, step = text.count(separator, 0, start), text.count(separator, start, start + pitch)
        return Row(index, cells, range(first, first + step * len(cells), step))
    sheet.spend(_steps(text, separator))
    fields = [field if field.isalnum() else _unwrapped(field.strip()) for field in text.split(separator)]
    starts = [at for at, field in enumerate(fields) if field]
    return _row_among(index, [fields[at] for at in starts], starts)


def _cut_spaced(sheet: Sheet, texts: Sequence[str], index: int) -> Row | None:
    text = texts[index]
    if not text or (len(text) > 3 and text[:100].isalpha() and text.isascii() and " " not in text):
        return None
    text = _without_bars(text).expandtabs() if "|" in text or "\t" in text else text
    if regular := _regular(text, " "):
        cells, start, pitch = regular
        return Row(index, cells, range(start, start + pitch * len(cells), pitch))
    sheet.spend(_steps(text, " "))
    tokens, starts = _tokens(text.rstrip(",;"))
    if len(tokens) == 1 and tokens[0].startswith("*") and len(tokens[0]) > 1:
        return None
    cells_there = [token if token.isalnum() else _unwrapped(token) for token in tokens]
    starts = [
        start + token.find(cell[:1]) for start, token, cell in zip(starts, tokens, cells_there, strict=True)
    ]
    kept = [at for at, cell in enumerate(cells_there) if cell]
    return _row_among(index, [cells_there[at] for at in kept], [starts[at] for at in kept])


def _cut_solid(
    sheet: Sheet,
    texts: Sequence[str],
    end: int,
    split: Callable[[str], Sequence[str] | None],
    index: int,
) -> Row | None:
    """The first or the last run of characters is the row, and the others are beside it."""
    if not (text := texts[index]):
        return None
    if not text[:100].isalpha() or (len(text) > 100 and " " in text):
        sheet.spend(_STEPS_IN_LINE)
        text = _without_bars(text).replace(",,", " ").rstrip(",;")
    if not (tokens := text.split(maxsplit=100)):
        return None
    order = list(range(len(tokens)))[:: end or 1]
    at = next((at for at in order if len(tokens[at]) > 1 and not tokens[at].isdecimal()), order[0])
    at = order[0] if len(tokens[order[0]]) > max(len(tokens[at]), 2) else at
    cells = split(tokens[at]) if len(tokens[at]) > 1 or len(tokens) == 1 else None
    return Row(index, cells, range(len(cells)), tokens[:at], tokens[at + 1 :]) if cells else None


def _among_equals(texts: Sequence[str]) -> Container[int]:
    """The lines of a long text that are in or by a run of one length, as in a grid and seldom in a list."""
    if len(texts) <= _LONG_TEXT:
        return range(len(texts))
    filled, start = [index for index, text in enumerate(texts) if text], 0
    near: set[int] = set()
    for _, run in groupby(len(texts[index]) for index in filled):
        stop = start + len(list(run))
        near.update(filled[max(start - 1, 0) : stop + 1] if stop - start > 3 else ())
        start = stop
    return near


def _cut_gapped(sheet: Sheet, texts: Sequence[str], index: int) -> Row | None:
    if not texts[index]:
        return None
    sheet.spend(_STEPS_IN_LINE)
    text = texts[index].replace("|", " ").expandtabs()
    text = f" {text[1:]}" if text.startswith(">") else text
    if not (cells := _letters(text.replace(" ", ""))):
        return None
    if " " not in text.strip():
        indent = len(text) - len(text.lstrip())
        return Row(index, cells, range(indent, indent + len(cells)))
    sheet.spend(len(cells) // 2)
    starts = [at for at, cell in enumerate(graphemes(text)) if cell != " "]
    return Row(index, cells, starts) if len(starts) == len(cells) else None


def _letters(token: str) -> Sequence[str] | None:
    """The cells of an unspaced row, or None if it holds what no row does."""
    if token.isalnum():
        return graphemes(token)
    if len(token) < 200 and (tiles := split_tiles(token)):
        return tiles if all(len(tile) == 1 or is_tile(tile) for tile in tiles) else None
    bare = token.strip(_WRAPPING.replace("*", "") + ",;")
    bare = bare[2:-2] if bare.startswith("**") and bare.endswith("**") and bare[2:-2].isalpha() else bare
    rest = bare.translate(_UNSPACED_MARKS).encode("ascii", "ignore")
    return graphemes(bare) if rest.isalnum() or not rest else None


def letters_with_pairs(token: str) -> Sequence[str] | None:
    """The cells of an unspaced row of a small board. `qu` is one cell, and so is `Th` among capitals."""
    row = token[: 3 * _WIDEST_BOARD]
    if row.isascii() and row.isalpha() and re.sub(_PAIR, "X", row).isupper():
        cells = join_qu(re.findall(f"{_PAIR}|.", row))
    else:
        cells = join_qu(_letters(row) or "")
    return cells if len(cells) <= _WIDEST_BOARD else None


def _without_bars(text: str) -> str:
    """Bars that are drawn lines become spaces. One between two letters is part of a cell."""
    return f" {text} ".replace(" |", "  ").replace("| ", "  ")[1:-1]


def _tokens(text: str) -> tuple[list[str], list[int]]:
    """The runs between spaces, and the column where each starts."""
    parts = text.split(" ")
    lengths = map(len, parts) if text.isascii() else map(width, parts)
    starts = accumulate((length + 1 for length in lengths), initial=0)
    pairs = [(part, start) for part, start in zip(parts, starts, strict=False) if part]
    return [part for part, _ in pairs], [start for _, start in pairs]


def _unwrapped(token: str) -> str:
    """A cell without the quotes, brackets, stars or stop round it."""
    if len(token) < 2:
        return token.strip(_BRACKETS + '"')
    if is_tile(token):
        return printed(token)
    bare = token.strip(_WRAPPING + " ")
    bare = bare[:-1] if len(bare) == 2 and bare[1] in ".:" and bare[0].isalpha() else bare
    return bare or "*" * ("*" in token)


def _row_among(index: int, tokens: list[str], starts: list[int]) -> Row | None:
    """The longest stretch of tokens that could be cells. The others are text beside the row."""
    sizes = [1 if len(token) == 1 else _size(token) for token in tokens]
    breaks = [-1, *(at for at, size in enumerate(sizes) if size > 3), len(sizes)]
    start, stop = max(pairwise(breaks), key=lambda ends: sizes[ends[0] + 1 : ends[1]].count(1))
    start += 1
    while start < stop and sizes[start] == 3:
        start += 1
    while start < stop and sizes[stop - 1] == 3:
        stop -= 1
    count, singles = stop - start, sizes[start:stop].count(1)
    if not count or (count < len(tokens) and (2 * singles < count or singles < 2)):
        return None
    cells = "".join(tokens[start:stop])
    is_string = len(cells) == count and graphemes(cells) == cells
    return Row(
        index, cells if is_string else tokens[start:stop], starts[start:stop], tokens[:start], tokens[stop:]
    )


def _size(token: str) -> int:
    """How much like a word a token is: 1 for a cell, up to 3 for what may be one, and more for text."""
    if token.isalnum():
        return min(width(token[:9]), 2 if token.isdecimal() and len(token) < 5 else 9)
    if len(token) > 24 or " " in token:
        return 9
    if is_tile(token) and len(token.partition(":")[0].strip("-")) <= 4:
        return 1
    size = width(token)
    return size if not token.isascii() or token in ("--", "..", "__") else 9
