"""From what Tesseract read in a phrase to a list's entries, checked against the grid."""

import re
from collections.abc import Sequence
from functools import cache

from wordsolver.reading.vision.agreement import Lines, plain
from wordsolver.reading.vision.mending import NOISE, UNREAD_INK, PrintedEntry, checked, is_english, reread
from wordsolver.reading.vision.phrases import Phrase
from wordsolver.reading.vision.spelling import spelled_by
from wordsolver.reading.vision.tesseract import OcrWord

_NUMBERING = re.compile(r"^\d{1,3}[.)](?=\D|$)")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_SEPARATORS = tuple(",;•·|")
_STUMPS = tuple("'`\u2018\u2019\\/([")  # what Tesseract makes of a letter whose right half is cut off
_LONGEST = 5  # words in an entry


def entries_of(
    phrase: Phrase, words: Sequence[OcrWord], lines: Lines | None = None, may_guess: bool = False
) -> list[PrintedEntry]:
    """A phrase may be one entry of several words, or several entries. The grid tells which."""
    if not lines:
        return [reread(_entry(phrase, words, run)) for run in _runs(words)]
    if runs := _runs(words):
        return [entry for run in runs for entry in _entries_in(phrase, words, run, lines, may_guess)]
    text, chance = spelled_by(phrase, lines)
    return [PrintedEntry(text, phrase, 100 * chance, True)] if text else []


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
    end = next(word.text for word in words if word.left == run[-1].left)
    has_stump = end.endswith(_STUMPS) and run[-1].confidence < NOISE
    part = phrase.between(left, right)
    return PrintedEntry(text, part, confidence, has_colon=end.endswith(":"), has_stump=has_stump)


def _entries_in(
    phrase: Phrase, words: Sequence[OcrWord], run: Sequence[OcrWord], lines: Lines, may_guess: bool
) -> list[PrintedEntry]:
    """From the left, the longest stretches that are in the grid, and the words between them.

    If too little of the run is in the grid, it is one entry.
    """

    @cache
    def entry(start: int, end: int) -> PrintedEntry:
        return checked(_entry(phrase, words, run[start:end]), lines, may_guess)

    def is_spelled(some: Sequence[OcrWord]) -> bool:
        return lines.find("".join(word.text for word in some)) is not None

    whole = entry(0, len(run))
    if whole.is_found and ((not whole.misread and whole.confidence > NOISE) or is_english(whole.text)):
        return [whole]
    pieces, start = [], 0
    while start < len(run):
        ends = range(min(len(run), start + _LONGEST), start + 1, -1)
        end = next((end for end in ends if is_spelled(run[start:end])), start + 1)
        pieces.append(entry(start, end))
        start = end
    if whole.is_found:
        # What stands beside a word of the grid is more likely a tick or a drawing than a misread letter.
        main = max(pieces, key=lambda piece: len(piece.text))
        if not main.is_found or main.misread or 2 * len(main.text) <= len(whole.text):
            return [whole]
        is_plain = is_english(main.text) or plain(main.text) == plain(whole.text)
        return [main if is_plain else main._replace(doubt=UNREAD_INK)]
    if len(pieces) > 1 and lines.find(joined := " ".join(piece.text for piece in pieces)):  # once mended
        doubt = next((piece.doubt for piece in pieces if piece.is_found and piece.doubt), "")
        return [whole.found_as(plain(joined))._replace(doubt=doubt)]
    found = [piece for piece in pieces if piece.is_found]
    worded = [piece for piece in pieces if piece.is_found or len(piece.text) > 2]  # and not a bullet
    rest_is_noise = all(piece.is_found or piece.confidence < NOISE for piece in worded)
    is_mostly_found = sum(len(piece.text) for piece in found) > sum(len(piece.text) for piece in pieces) / 2
    return worded if is_mostly_found and (rest_is_noise or len(found) > 1) else [whole]
