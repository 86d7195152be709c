"""Glyphs joined into words, and words into phrases, by the gaps between them."""

import itertools
import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from wordsolver.reading.page import Box, Token
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph

Word = tuple[Glyph, ...]

# Gaps, as shares of the size of the type.
_TOUCHING = 0.1
_SPACE = 0.2
_GUTTER = 0.8


def lines_of(glyphs: Iterable[Glyph]) -> list[list[Glyph]]:
    """The glyphs of each baseline from left to right, without the copies that fake a bold or a shadow."""
    lines: list[list[Glyph]] = []
    for glyph in sorted(glyphs, key=lambda glyph: glyph.baseline):
        last = lines[-1][-1] if lines else None
        if last is None or glyph.baseline - last.baseline > min(glyph.size, last.size) / 8:
            lines.append([])
        lines[-1].append(glyph)
    for line in lines:
        line.sort(key=lambda glyph: glyph.middle)
        line[1:] = [glyph for last, glyph in itertools.pairwise(line) if not _is_copy(last, glyph)]
    return lines


def _is_copy(first: Glyph, second: Glyph) -> bool:
    return first.text == second.text and second.middle - first.middle < (first.right - first.left) / 3


def words_of(line: Sequence[Glyph]) -> list[Word]:
    """The runs of glyphs that touch."""
    words = [[line[0]]]
    for last, glyph in itertools.pairwise(line):
        if glyph.left - last.right > _TOUCHING * glyph.size or _spaces(last, glyph):
            words.append([])
        words[-1].append(glyph)
    return list(map(tuple, words))


def phrases_of(line: Sequence[Glyph]) -> list[Word]:
    """The runs of glyphs that no more than a space parts."""
    phrases = [[line[0]]]
    for last, glyph in itertools.pairwise(line):
        gap = (glyph.left - last.right) / min(last.size, glyph.size)
        if gap > _GUTTER or (_spaces(last, glyph) > 1 and gap > 2 * _SPACE):
            phrases.append([])
        phrases[-1].append(glyph)
    return list(map(tuple, phrases))


def _spaces(last: Glyph, glyph: Glyph) -> int:
    # A space that was typed at the end of some other line leaves no gap in this one.
    return glyph.spaces if glyph.left - last.right > glyph.size / 25 else 0


def token_of(glyphs: Sequence[Glyph]) -> Token:
    """A word or a phrase as text, in the order in which its script is read."""
    gaps = [(glyph.left - last.right) / glyph.size for last, glyph in itertools.pairwise(glyphs)]
    tracking = max(sorted(gaps)[len(gaps) // 3], 0) if len(gaps) > 1 else 0
    letters = [glyphs[0].text]
    for gap, glyph in zip(gaps, glyphs[1:], strict=True):
        letters += [" ", glyph.text] if gap > tracking + _SPACE - 0.1 * bool(glyph.spaces) else [glyph.text]
    if is_right_to_left("".join(letters)):
        text = re.sub(r"[0-9A-Za-z]+", lambda run: run[0][::-1], "".join(reversed(letters)))
    else:
        text = "".join(letters)
    size, baseline = max(glyph.size for glyph in glyphs), glyphs[0].baseline
    box = Box(glyphs[0].left, baseline - 0.8 * size, glyphs[-1].right, baseline + 0.2 * size)
    # Outside a word, a glyph with no meaning is a bullet or a box to tick.
    return Token(re.sub(rf"(?<!\S){UNKNOWN}+|{UNKNOWN}+(?!\S)", "", text).strip(), box)


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in text)


def middle_of(word: Word) -> float:
    return (word[0].left + word[-1].right) / 2


class Atlas:
    """Finds the words near a point."""

    def __init__(self, lines: Sequence[Sequence[Word]]) -> None:
        self._lines = [line for line in lines if line]
        self._baselines = [line[0][0].baseline for line in self._lines]
        self._middles = [list(map(middle_of, line)) for line in self._lines]

    def within(self, left: float, top: float, right: float, bottom: float) -> Iterator[Word]:
        """The words whose middles and baselines lie in a box, from the top left."""
        for at in range(bisect_left(self._baselines, top), bisect_right(self._baselines, bottom)):
            middles = self._middles[at]
            yield from self._lines[at][bisect_left(middles, left) : bisect_right(middles, right)]
