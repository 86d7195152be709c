"""Corrects a listed word that is not in the grid as Tesseract read it. The letter model has a second look."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np

from wordsolver.data.bundled import bundled
from wordsolver.reading.vision.agreement import Lines, plain
from wordsolver.reading.vision.alphabets import parts
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.phrases import TEXT_HEIGHT, Phrase
from wordsolver.reading.vision.spelling import chances_of, latin_letters, spelled_by

# What Tesseract takes for each other, however sure it says it is.
_LOOK_ALIKES = ("IL1", "O0", "S5", "O6", "A4")
# What a line through them makes alike.
_STRUCK_ALIKES = ("CEGO", "ELT", "FPT", "BDO", "AH", "HNU")
_CONFIDENT = 90  # Tesseract's confidence


class CheckedWord(NamedTuple):
    """What a word that Tesseract read is taken to be."""

    text: str
    confidence: float
    is_found: bool
    doubt: str = ""


def checked(text: str, confidence: float, phrase: Phrase, lines: Lines, may_guess: bool) -> CheckedWord:
    """A reading of `phrase`, completed or corrected by the grid, with any doubt that is left.

    `may_guess` allows a near word that the print neither bears out nor rules out.
    """
    letters, is_struck = plain(text), phrase.struck is not None
    is_found = len(letters) > 2 and lines.find(text) is not None
    is_confident = confidence >= _CONFIDENT
    is_word = is_english(text) and (is_confident or not is_struck)
    # The letter model is slow, so it looks only where Tesseract may have missed something.
    is_settled = len(phrase.spans) <= len(letters) and (
        (is_found and not is_struck) or (is_word and is_confident)
    )
    seen, chance = ("", 0) if is_settled else spelled_by(phrase, lines)
    if is_found:
        text = _respelled(text, seen) if letters in plain(seen) else text
        return _completed(CheckedWord(text, confidence, True), phrase, lines)

    near, doubt = [seen] * bool(seen and (is_struck or abs(len(seen) - len(letters)) <= 2)), ""
    if not near and len(letters) > 2:
        alike = [
            np.any([lines.same_as(other) for other in _alike(each, is_struck)], axis=0) for each in letters
        ]
        near = _spellings([(alike, 0)], lines)
        may_slip = may_guess and len(letters) > 4 and not is_word and (is_struck or not is_confident)
        if not near and may_slip and not _is_as_printed(phrase, letters, lines):
            near = _spellings(_slips(alike), lines)
        doubt = "it was guessed from the grid" if may_slip or is_struck else ""
    # A real word is preferred, and is not given up for one that is none.
    if real := list(filter(is_english, near)):
        near, doubt = real, doubt * (len(set(map(plain, real))) > 1)
    if real or (near and not (is_word and len(letters) > 4)):
        return _completed(
            CheckedWord(_respelled(text, near[0]), max(confidence, 100 * chance), True, doubt), phrase, lines
        )

    if lines.may_hide(text):
        return CheckedWord(
            text, confidence, False, "it is nearly in the grid, which may be misread or cut off there"
        )
    is_clear = is_confident and not is_struck and not any(phrase.touched)
    if is_clear and (is_word or _is_as_printed(phrase, letters, lines)):
        return CheckedWord(text, confidence, False)
    return CheckedWord(text, confidence, False, "it is not in the grid, and its print is not clear")


def reread(text: str, confidence: float, phrase: Phrase) -> CheckedWord:
    """A reading of `phrase` with the accents that Tesseract's data may lack. It reads ñ as n, or as fi."""
    is_clear = confidence >= _CONFIDENT and phrase.struck is None and not any(phrase.touched)
    # The letter model is slow. A sentence is no entry, and capitals of one height have no accents.
    is_level = text.isupper() and max(map(len, phrase.glyphs)) < 1.15 * TEXT_HEIGHT
    if is_clear and (is_level or text.count(" ") > 2):
        return CheckedWord(text, confidence, False)
    seen = latin_letters(phrase)
    if accents := _count_accents(seen):
        text = _with_accents_of(text, seen)
    pairs = zip(plain(text), map(plain, seen), strict=False)
    agreed = sum(other in _alike(letter) for letter, other in pairs) if len(plain(text)) == len(seen) else 0
    is_clear |= agreed == len(seen) and not any(phrase.touched)
    if is_clear and _count_accents(text) >= accents:
        return CheckedWord(text, max(confidence, _CONFIDENT), False)
    return CheckedWord(text, confidence, False, "its print is not clear")


def _count_accents(letters: Iterable[str]) -> int:
    return sum(bool(parts(letter)[1]) for letter in letters)


def _with_accents_of(text: str, seen: list[str]) -> str:
    """`text` with the accented letters of `seen` in place of whatever was read for them."""
    case = str.upper if sum(map(str.isupper, text)) > len(text) / 2 else str.lower
    read, mended = [plain(each).replace("L", "I") for each in text], ""
    # An accented letter matches nothing, so that it falls in one block with all that was read for it.
    wanted = [each if parts(each)[1] else plain(each).replace("L", "I") for each in seen]
    for _, start, end, first, last in SequenceMatcher(None, read, wanted, autojunk=False).get_opcodes():
        old, new = text[start:end], seen[first:last]
        if len(old) == len(new):
            mended += "".join(case(b) if parts(b)[1] else a for a, b in zip(old, new, strict=True))
        else:
            mended += case(new[0]) if len(new) == 1 and parts(new[0])[1] else old
    return mended[:1].upper() + mended[1:] if text[0].isupper() else mended


def is_english(text: str) -> bool:
    return all(plain(word) in bundled("english") for word in text.split())


def _completed(found: CheckedWord, phrase: Phrase, lines: Lines) -> CheckedWord:
    """Other ink may have hidden a word's first or last letter, and the rest is then still in the grid."""
    if not any(phrase.touched):
        return found
    allowed = [lines.same_as(letter) for letter in plain(found.text)]
    anything = np.ones_like(allowed[0])
    variants = zip(([anything, *allowed], [*allowed, anything]), phrase.touched, strict=True)
    longer = _spellings([(each, 0) for each, is_touched in variants if is_touched], lines)
    real = list(filter(is_english, longer))
    if is_english(found.text):
        longer = real
    elif real:
        return found._replace(text=_respelled(found.text, real[0]))
    return found._replace(doubt="ink beside it was not read") if longer else found


def _spellings(patterns: Iterable[tuple[list[Array], int]], lines: Lines) -> list[str]:
    return ["".join(lines.spelling(path)) for each in patterns for path in lines.placements(*each)]


def accented(text: str, lines: Lines) -> str:
    """A word that is in the grid, with the accents that it has there, which Tesseract may have dropped."""
    path = lines.find(text)
    if not path or len(path) != sum(map(str.isalnum, text)):
        return text
    cells = iter(lines.spelling(path))
    pairs = ((old, next(cells) if old.isalnum() else old) for old in text)
    return "".join(
        old if parts(new)[1] == "" else new.upper() if old.isupper() else new.lower() for old, new in pairs
    )


def _alike(letter: str, is_struck: bool = False) -> list[str]:
    """The letters that this one may be a misreading of."""
    return [letter, *"".join(each for each in _LOOK_ALIKES + _STRUCK_ALIKES * is_struck if letter in each)]


def _is_as_printed(phrase: Phrase, letters: str, lines: Lines) -> bool:
    """Whether the letter model reads the same as Tesseract did."""
    if len(phrase.spans) != len(letters):
        return False
    rows = zip(chances_of(phrase, phrase.spans, lines), letters, strict=True)
    return all(row[lines.same_as(letter)].max(initial=0) > 0.3 for row, letter in rows)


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
    for n in range(length if length > 5 else 0):  # two read as one, as LI is as U
        yield [*allowed[:n], anything, anything, *allowed[n + 1 :]], 0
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
