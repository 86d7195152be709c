"""From what Tesseract read in a phrase to a list's entries, checked against the grid."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from wordsolver.reading.vision.agreement import Lines
from wordsolver.reading.vision.mending import checked, is_english, reread
from wordsolver.reading.vision.phrases import Phrase
from wordsolver.reading.vision.spelling import spelled_by
from wordsolver.reading.vision.tesseract import OcrWord

_NUMBERING = re.compile(r"^\d{1,3}[.)](?=\D|$)")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_SEPARATORS = tuple(",;•·|")
_NOISE = 50  # what Tesseract reads with less confidence may be a drawing
_LONGEST = 5  # words in an entry


class PrintedEntry(NamedTuple):
    text: str
    phrase: Phrase
    confidence: float
    is_found: bool  # in the grid
    misread: str = ""  # what it was read as, if the grid has corrected it
    has_colon: bool = False
    doubt: str = ""  # why it may be misread, as in "ink beside it was not read"


def entries_of(
    phrase: Phrase, words: Sequence[OcrWord], lines: Lines | None = None, may_guess: bool = False
) -> list[PrintedEntry]:
    """A phrase may be one entry of several words, or several entries. The grid tells which."""
    if not lines:
        entries = [_unchecked(_entry(phrase, words, run)) for run in _runs(words)]
    elif runs := _runs(words):
        entries = [entry for run in runs for entry in _entries_in(phrase, words, run, lines, may_guess)]
    else:
        text, chance = spelled_by(phrase, lines)
        return [PrintedEntry(text, phrase, 100 * chance, True)] if text else []
    return entries


def _runs(words: Sequence[OcrWord]) -> list[list[OcrWord]]:
    """A line's words without numbering and bullets, in the runs that commas part."""
    runs: list[list[OcrWord]] = [[]]
    for word in words:
        for piece in re.findall(r"[^,;•·]+[,;•·]?|.", word.text):
            if text := _EDGES.sub("", _NUMBERING.sub("", piece)):
                runs[-1].append(word._replace(text=text))
            if piece.endswith(_SEPARATORS):
                runs.append([])
    return [run for run in runs if run]


def _entry(phrase: Phrase, words: Sequence[OcrWord], run: Sequence[OcrWord]) -> PrintedEntry:
    """Some of a phrase's words, with all of the print up to the words on either side of them."""
    middles = [(word.left + word.right) / 2 for word in words]
    first, last = ((word.left + word.right) / 2 for word in (run[0], run[-1]))
    before, after = [x for x in middles if x < first], [x for x in middles if x > last]
    left = phrase.space_between(max(before), first) if before else 0
    right = phrase.space_between(last, min(after)) if after else phrase.picture.shape[1]
    text, confidence = " ".join(word.text for word in run), min(word.confidence for word in run)
    has_colon = any(word.left == run[-1].left and word.text.endswith(":") for word in words)
    return PrintedEntry(text, phrase.between(left, right), confidence, False, has_colon=has_colon)


def _unchecked(entry: PrintedEntry) -> PrintedEntry:
    """With no grid to check a word by, the letter model has a second look at it."""
    text, confidence, _, doubt = reread(entry.text, entry.confidence, entry.phrase)
    return entry._replace(text=text, confidence=confidence, doubt=doubt)


def _entries_in(
    phrase: Phrase, words: Sequence[OcrWord], run: Sequence[OcrWord], lines: Lines, may_guess: bool
) -> list[PrintedEntry]:
    """From the left, the longest stretches that are in the grid, and the words between them.

    If too little of the run is in the grid, it is one entry.
    """

    @cache
    def entry(start: int, end: int) -> PrintedEntry:
        read = _entry(phrase, words, run[start:end])
        text, confidence, is_found, doubt = checked(read.text, read.confidence, read.phrase, lines, may_guess)
        return PrintedEntry(
            text, read.phrase, confidence, is_found, read.text * (text != read.text), read.has_colon, doubt
        )

    def is_spelled(some: Sequence[OcrWord]) -> bool:
        return lines.find("".join(word.text for word in some)) is not None

    whole = entry(0, len(run))
    if whole.is_found and ((not whole.misread and whole.confidence > _NOISE) or is_english(whole.text)):
        return [whole]
    pieces, start = [], 0
    while start < len(run):
        ends = range(min(len(run), start + _LONGEST), start + 1, -1)
        end = next((end for end in ends if is_spelled(run[start:end])), start + 1)
        pieces.append(entry(start, end))
        start = end
    # A tick or a drawing beside a word of the grid is not a letter that was misread.
    if whole.is_found and not any(
        len(whole.text) / 2 < len(each.text) < len(whole.text) and each.is_found and not each.misread
        for each in pieces
    ):
        return [whole]
    found = [piece for piece in pieces if piece.is_found]
    worded = [piece for piece in pieces if piece.is_found or len(piece.text) > 2]  # and not a bullet
    rest_is_noise = all(piece.is_found or piece.confidence < _NOISE for piece in worded)
    is_mostly_found = sum(len(piece.text) for piece in found) > sum(len(piece.text) for piece in pieces) / 2
    return worded if is_mostly_found and (rest_is_noise or len(found) > 1) else [whole]
