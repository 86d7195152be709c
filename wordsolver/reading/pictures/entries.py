"""From what Tesseract read in a phrase to a list's entries, checked against the grid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.reading.pictures.agreement import Lines, plain
from wordsolver.reading.pictures.letters import Array, classify, patch_of
from wordsolver.reading.pictures.phrases import Phrase
from wordsolver.reading.pictures.tesseract import Word

_NUMBERING = re.compile(r"^\d{1,3}[.)](?=\D|$)")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_SEPARATORS = tuple(",;•·|")
# What Tesseract takes for each other, however sure it says it is.
_LOOK_ALIKES = ("IL1", "O0", "S5", "O6", "A4")
_CONFIDENT = 85


class Entry(NamedTuple):
    text: str
    phrase: Phrase
    confidence: float
    is_found: bool  # in the grid
    misread: str = ""  # what it was read as, if the grid has corrected it


def tidied(words: Sequence[Word]) -> list[list[Word]]:
    """A line's words without numbering and bullets, in the runs that commas part."""
    runs: list[list[Word]] = [[]]
    for word in words:
        for piece in re.findall(r"[^,;•·]+[,;•·]?|.", word.text):
            if text := _EDGES.sub("", _NUMBERING.sub("", piece)):
                runs[-1].append(word._replace(text=text))
            if not text or piece.endswith(_SEPARATORS):
                runs.append([])
    return [run for run in runs if run]


def text_of(words: Sequence[Word]) -> str:
    return " ".join(word.text for word in words)


def entries_of(phrase: Phrase, words: Sequence[Word], lines: Lines | None) -> Iterator[Entry]:
    """A phrase may be one entry of several words, or several entries. The grid tells which."""
    for run in tidied(words):
        whole = Entry(text_of(run), phrase, min(word.confidence for word in run), False)
        if lines is None:
            yield whole
            continue
        pieces = list(_pieces(phrase, run, lines))
        found = [piece for piece in pieces if piece.is_found]
        rest = [piece for piece in pieces if not piece.is_found and len(piece.text) > 2]
        share = sum(len(piece.text) for piece in found) / len(whole.text)
        if share > 0.5 and (len(found) > 2 or all(piece.confidence < 50 for piece in rest)):
            yield from (piece for piece in pieces if piece.is_found or len(piece.text) > 2)
        else:
            yield whole
    if lines and not words and (text := _by_own_model(phrase.glyphs, lines)):
        yield Entry(text, phrase, 0, True)


def _pieces(phrase: Phrase, run: Sequence[Word], lines: Lines) -> Iterator[Entry]:
    """From the left, the longest stretches that are in the grid, and the single words between them."""
    while run:
        for end in range(min(len(run), 5), 0, -1):
            text, confidence = text_of(run[:end]), min(word.confidence for word in run[:end])
            if len(plain(text)) > 2 and lines.find(text):
                yield Entry(text, phrase, confidence, True)
                break
            if end in (1, len(run)) and (mended := _mended(phrase, run[:end], lines)):
                yield Entry(mended, phrase, confidence, True, text)
                break
        else:
            yield Entry(text, phrase, confidence, False)
        run = run[end:]


def _glyph_chances(glyphs: Sequence[Array], lines: Lines) -> Array:
    """The letter model's opinion: how much each glyph looks like each of the grid's letters, in any case."""
    patches, letters = [patch_of(glyph) for glyph in glyphs], lines.grid.letters
    own = classify(patches, [*letters, *(_other_case(letter) for letter in letters)])
    chances = np.maximum(*np.split(own, 2, axis=1))
    return np.asarray(chances @ np.array([lines.same_as(letter) for letter in lines.letters]))


def _other_case(letter: str) -> str:
    return letter.swapcase() if len(letter.swapcase()) == 1 else letter


def _by_own_model(glyphs: Sequence[Array], lines: Lines) -> str:
    """The word of the grid that these glyphs spell, each being one letter. '' if there is none."""
    if not 3 <= len(glyphs) <= max(lines.grid.filled.shape):
        return ""
    chances = _glyph_chances(glyphs, lines)
    path = next(lines.placements(chances > (0.03 if len(glyphs) > 4 else 0.2)), ())
    return "".join(lines.spelling(path))


def _mended(phrase: Phrase, run: Sequence[Word], lines: Lines) -> str:
    """The word of the grid that `run` is a misreading of, or ''."""
    text = text_of(run)
    letters = plain(text)
    spans = zip(phrase.glyphs, phrase.spans, strict=True)
    glyphs = [
        glyph for glyph, (start, end) in spans if run[0].left - 3 <= (start + end) / 2 <= run[-1].right + 3
    ]
    if len(letters) < 3:
        return ""
    if abs(len(glyphs) - len(letters)) <= 2 and (seen := _by_own_model(glyphs, lines)):
        return _respelled(text, seen)
    alike = [np.any([lines.same_as(each) for each in _look_alikes(letter)], axis=0) for letter in letters]
    if path := next(lines.placements(alike), None):
        return _respelled(text, "".join(lines.spelling(path)))
    if (
        min(word.confidence for word in run) >= _CONFIDENT
        or len(letters) < 5
        or _is_clear(glyphs, letters, lines)
    ):
        return ""
    for allowed, misses in _slips(alike):
        if path := next(lines.placements(allowed, misses), None):
            return _respelled(text, "".join(lines.spelling(path)))
    return ""


def _look_alikes(letter: str) -> str:
    return letter + "".join(group for group in _LOOK_ALIKES if letter in group)


def _is_clear(glyphs: Sequence[Array], letters: str, lines: Lines) -> bool:
    """Whether the letter model reads the same as Tesseract. The word is then as printed, right or wrong."""
    if len(glyphs) != len(letters):
        return False
    chances = _glyph_chances(glyphs, lines)
    return all(
        row[lines.same_as(letter)].max(initial=0) > 0.3 for row, letter in zip(chances, letters, strict=True)
    )


def _slips(allowed: list[Array]) -> Iterator[tuple[list[Array], int]]:
    """A word with a wrong, an added or a lost letter. Only a long one may have two, or anything would fit."""
    length, anything = len(allowed), np.ones_like(allowed[0])
    yield allowed, 1
    for misses in range(1 + (length >= 8)):
        for n in range(length if length > 5 else 0):
            yield allowed[:n] + allowed[n + 1 :], misses
        for n in range(1, length):
            yield [*allowed[:n], anything, *allowed[n:]], misses
    for n in range(length - 1 if length > 6 else 0):  # one letter read as two, as ñ is as fi
        yield [*allowed[:n], anything, *allowed[n + 2 :]], 0
    if length >= 8:
        yield allowed, 2


def _respelled(text: str, letters: str) -> str:
    """`letters` with the case, spaces and accents of `text`, as far as they match."""
    letters = letters.upper() if sum(map(str.isupper, text)) > len(text) / 2 else letters.lower()
    if len(letters) != len(plain(text)) or len(letters) != sum(map(str.isalnum, text)):
        return letters
    new = iter(letters)
    pairs = ((old, next(new) if old.isalnum() else old) for old in text)
    return "".join(old if plain(old) == plain(letter) else letter for old, letter in pairs)
