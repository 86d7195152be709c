"""What a reader sees as one letter, whatever number of code points it takes."""

import re
import unicodedata
from collections.abc import Sequence

from wordsolver.model.folding import check_marks

# Latin, Greek, Cyrillic, Hebrew and Arabic letters, kana, Han and whole Hangul syllables never join
# a neighbour. Text made only of these needs no segmenter, which is slow to import and to run.
_MAY_JOIN = (
    "[^\0-\u02ff\u0370-\u0482\u048a-\u052f\u05d0-\u05ea\u0620-\u064a\u1e00-\u1fff\u2010-\u2027"
    "\u2500-\u25ff\u3000-\u3029\u3041-\u3096\u30a1-\u30ff\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]"
)


def graphemes(text: str) -> Sequence[str]:
    """The composed grapheme clusters of `text`: a string if each is one character, or else a list."""
    if text.isascii():
        return text
    if not re.search(_MAY_JOIN, text):
        return unicodedata.normalize("NFC", text)
    import regex

    check_marks(text)
    text = unicodedata.normalize("NFC", text)
    # A mark after a space is a cell of its own, and a pair of flag letters needs no look behind.
    clusters: list[str] = regex.findall(r"[ \0]|\p{Regional_Indicator}{2}|\X", text)
    return text if len(clusters) == len(text) else clusters


def width(text: str) -> int:
    """How many grapheme clusters `text` has."""
    return len(text) if len(text) == 1 or text.isascii() else len(graphemes(text))


def join_qu(letters: Sequence[str]) -> list[str]:
    """The same letters, with each `qu` as one cell."""
    cells: list[str] = []
    for letter in letters:
        if letter in ("u", "U") and cells and cells[-1] in ("q", "Q"):
            cells[-1] += letter
        else:
            cells.append(letter)
    return cells
