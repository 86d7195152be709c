"""A page's glyphs as puzzles: each grid with its title and the phrases that belong to it."""

import itertools
import math
import re
import statistics
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from wordsolver import feedback
from wordsolver.reading.page import Box, Page, Token
from wordsolver.reading.sources.pdf.grids import find_grids, rows_of
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph
from wordsolver.reading.sources.pdf.words import is_right_to_left, middle_of, phrases_of, token_of, words_of

# The address, and the time, that a browser prints at the foot and the head of each page.
_PRINTERS_LINE = re.compile(r"^(\w+://|www\.)|^\d+[/.-]\d+[/.-]\d+,? \d+:\d\d")
_SAMPLE = 200  # words, by which a page is judged
_PAGE_BREAK = 400  # points from the top of a page down to a row that is near its foot
_COMPARED_GRIDS = 100  # grids on a page; beyond this they are boards, with no lists to share out


class Printed:
    """A grid and the text that is printed with it."""

    def __init__(self, rows: Sequence[Sequence[Token]], place: str) -> None:
        self.rows, self.place = rows, place
        self.phrases: list[Token] = []
        self.title: str | None = None
        self.box = _around(cell.box for row in rows for cell in row if cell.text)

    def page(self) -> Page:
        # The first column of a script that is read from the right is at the right.
        rows = [row[::-1] for row in self.rows] if self._reads_from_right() else self.rows
        return Page(self.place, "point", tokens=self.phrases, grids=[rows], title=self.title)

    def _reads_from_right(self) -> bool:
        row = self.rows[len(self.rows) // 2]
        return is_right_to_left("".join(cell.text for cell in row))

    def is_legible(self) -> bool:
        return not any(UNKNOWN in cell.text for row in self.rows for cell in row)

    def take_overflow(self, lines: list[list[Glyph]]) -> list[list[Glyph]]:
        """Take from the next page's lines the rows that a page break cut off, and give back the others."""
        columns = [cell.box for cell in self.rows[-1]]

        def is_row(line: list[Glyph]) -> bool:
            middles = list(map(middle_of, words_of(line)))
            return len(middles) == len(columns) and all(
                abs(x - (box.left + box.right) / 2) < line[0].size / 2
                for x, box in zip(middles, columns, strict=True)
            )

        start = next((at for at, line in enumerate(lines[:2]) if is_row(line)), len(lines))  # after a header
        rows = list(itertools.takewhile(is_row, lines[start:]))
        if (
            not rows
            or rows[0][0].baseline > self.box.bottom - _PAGE_BREAK
            or len(self.rows) + len(rows) > 1.5 * len(columns)
            or sum(phrase.box.top > self.box.bottom for phrase in self.phrases) > 2
        ):
            return lines
        feedback.note(f"{self.place}: the grid goes on over the page, and was read as one")
        self.rows = [*self.rows, *(list(map(token_of, words_of(line))) for line in rows)]
        vars(self).pop("_lines", None)
        return lines[start + len(rows) :]

    def spells(self, text: str) -> bool:
        """Whether `text` lies along a line. This only tells whose list a word is in, so it folds roughly."""
        letters = _folded(text)
        return len(letters) > 2 and (letters in self._lines or letters[::-1] in self._lines)

    def adopt(self, phrases: Sequence[Token]) -> bool:
        """Take the text of a page beside this one, if it is mostly words of this grid."""
        words = [word for phrase in phrases for word in phrase.text.split() if len(word) > 2][:_SAMPLE]
        if not words or sum(map(self.spells, words)) * 3 < len(words):
            return False
        drop = max(each.box.bottom for each in [*self.phrases, Token("", self.box)])
        drop += _height(phrases[0]) - phrases[0].box.top
        for phrase in phrases:
            box = phrase.box
            self.phrases.append(
                phrase._replace(box=box._replace(top=box.top + drop, bottom=box.bottom + drop))
            )
        return True

    @cached_property
    def _lines(self) -> str:
        lines = defaultdict(list)
        for r, row in enumerate(self.rows):
            for c, cell in enumerate(row):
                letters = _folded(cell.text) or " "
                for line in enumerate((r, c, r + c, r - c)):
                    lines[line].append(letters)
        return " ".join(map("".join, lines.values()))


def puzzles_in(lines: list[list[Glyph]], place: str) -> tuple[list[Printed], list[Token]]:
    """The puzzles of a page in reading order, and all of its text that is not in their grids."""
    grids = find_grids(lines)
    in_grids = {glyph for cells in grids for word in cells.values() for glyph in word}
    rest = filter(None, ([glyph for glyph in line if glyph not in in_grids] for line in lines))
    phrases = [token for line in rest for token in map(token_of, phrases_of(line)) if token.text]
    phrases = [phrase for phrase in phrases if not _PRINTERS_LINE.search(phrase.text)]
    puzzles = _in_reading_order([Printed(rows_of(cells), place) for cells in grids])
    if 0 < len(puzzles) <= _COMPARED_GRIDS:
        _share_out(phrases, puzzles)
        for puzzle in puzzles:
            _take_title(puzzle)
    return puzzles, phrases


def _in_reading_order(puzzles: list[Printed]) -> list[Printed]:
    bands: list[list[Printed]] = []
    for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.box.top):
        if not bands or puzzle.box.top > (bands[-1][0].box.top + bands[-1][0].box.bottom) / 2:
            bands.append([])
        bands[-1].append(puzzle)
    return [puzzle for band in bands for puzzle in sorted(band, key=lambda puzzle: puzzle.box.left)]


def _share_out(phrases: list[Token], puzzles: list[Printed]) -> None:
    """A list may be nearer to the next grid than to its own, so the words that a grid spells go first.

    Each adds to its puzzle's extent, which thus follows a list down the page.
    """
    if len(puzzles) == 1:
        puzzles[0].phrases = list(phrases)
        return
    owners: dict[Token, Printed] = {}
    extents = {puzzle: puzzle.box for puzzle in puzzles}
    for phrase in phrases:
        longest = max(phrase.text.replace(",", " ").split(), key=len, default="")
        spellers = [each for each in puzzles if each.spells(phrase.text) or each.spells(longest)]
        if spellers:
            owner = owners[phrase] = min(spellers, key=lambda each: _apart(extents[each], phrase.box))
            extents[owner] = _around([extents[owner], phrase.box])
    usual = statistics.median(map(_height, owners or phrases)) if phrases else 0
    for phrase in phrases:
        apart = {each: _apart(extents[each], phrase.box) for each in puzzles}
        # A heading is about what follows it.
        is_heading = _height(phrase) > 1.1 * usual and min(apart.values()) > 0
        under = [each for each in puzzles if is_heading and each.box.bottom > phrase.box.top]
        (owners.get(phrase) or min(under or puzzles, key=apart.__getitem__)).phrases.append(phrase)


def _take_title(puzzle: Printed) -> None:
    """The largest phrase above the grid, or the nearest of the largest, unless it is one of a list."""
    above = [
        phrase
        for phrase in puzzle.phrases
        if phrase.box.bottom < puzzle.box.top + _height(phrase) / 2
        and "__" not in phrase.text
        and not phrase.text.endswith(":")
        and sum(map(str.isalnum, phrase.text)) > 1
    ]
    if above:
        title = max(above, key=lambda phrase: (round(_height(phrase)), phrase.box.top, len(phrase.text)))
        stands_out = _height(title) > 1.1 * statistics.median(map(_height, puzzle.phrases))
        if stands_out or (len(above) <= 3 and not puzzle.spells(title.text)):
            puzzle.title = title.text
            puzzle.phrases.remove(title)


def _folded(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def _height(token: Token) -> float:
    return token.box.bottom - token.box.top


def _around(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def _apart(a: Box, b: Box) -> float:
    return math.hypot(max(a.left - b.right, b.left - a.right, 0), max(a.top - b.bottom, b.top - a.bottom, 0))
