"""From what Tesseract read in a phrase to a list's entries, checked against the grid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver.reading.vision.agreement import Lines, plain
from wordsolver.reading.vision.mending import completed, mended, spelled_by
from wordsolver.reading.vision.phrases import Phrase
from wordsolver.reading.vision.tesseract import Word

_NUMBERING = re.compile(r"^\d{1,3}[.)](?=\D|$)")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_SEPARATORS = tuple(",;•·|")
_LONGEST = 5  # words in an entry
_CONFIDENT = 90


class Entry(NamedTuple):
    text: str
    phrase: Phrase
    confidence: float
    is_found: bool  # in the grid
    misread: str = ""  # what it was read as, if the grid has corrected it
    has_colon: bool = False
    doubt: str = ""  # why it may be misread, as in "ink beside it was not read"


def entries_of(
    phrase: Phrase, words: Sequence[Word], lines: Lines | None = None, may_guess: bool = False
) -> list[Entry]:
    """A phrase may be one entry of several words, or several entries. The grid tells which."""
    if lines and not words and (text := spelled_by(phrase.glyphs, lines)):
        return [Entry(text, phrase, 100, True)]
    entries = []
    for run in _runs(words):
        whole = _entry(phrase, run)._replace(has_colon=words[-1].text.endswith(":"))
        pieces = list(_pieces(phrase, run, lines, may_guess)) if lines else []
        found = [piece for piece in pieces if piece.is_found]
        worded = [piece for piece in pieces if piece.is_found or len(piece.text) > 2]  # and not a bullet
        rest_is_noise = all(piece.is_found or piece.confidence < 50 for piece in worded)
        is_mostly_found = sum(len(piece.text) for piece in found) > len(whole.text) / 2
        entries += worded if is_mostly_found and (rest_is_noise or len(found) > 2) else [whole]
    return entries


def _runs(words: Sequence[Word]) -> list[list[Word]]:
    """A line's words without numbering and bullets, in the runs that commas part."""
    runs: list[list[Word]] = [[]]
    for word in words:
        for piece in re.findall(r"[^,;•·]+[,;•·]?|.", word.text):
            if text := _EDGES.sub("", _NUMBERING.sub("", piece)):
                runs[-1].append(word._replace(text=text))
            if piece.endswith(_SEPARATORS):
                runs.append([])
    return [run for run in runs if run]


def _entry(phrase: Phrase, run: Sequence[Word]) -> Entry:
    return Entry(" ".join(word.text for word in run), phrase, min(word.confidence for word in run), False)


def _pieces(phrase: Phrase, run: Sequence[Word], lines: Lines, may_guess: bool) -> Iterator[Entry]:
    """From the left, the longest stretches that are in the grid, and the single words between them."""
    while run:
        for end in range(min(len(run), _LONGEST), 0, -1):
            entry = _entry(phrase, run[:end])
            if len(plain(entry.text)) > 2 and lines.find(entry.text):
                whole = completed(entry.text, lines) if phrase.is_touched else ""
                yield entry._replace(text=whole or entry.text, is_found=True, misread=whole and entry.text)
                break
            if end in (1, len(run)) and not (end > 1 and _is_bullet_and_word(run, lines)):
                glyphs = phrase.glyphs_between(run[0].left, run[end - 1].right)
                if text := mended(entry.text, glyphs, lines, may_guess and entry.confidence < _CONFIDENT):
                    yield entry._replace(text=text, is_found=True, misread=entry.text)
                    break
        else:
            yield entry
        run = run[end:]


def _is_bullet_and_word(run: Sequence[Word], lines: Lines) -> bool:
    return len(run[0].text) == 1 and lines.find("".join(word.text for word in run[1:])) is not None
