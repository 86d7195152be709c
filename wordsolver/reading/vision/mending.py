"""Checks a word that Tesseract read against the grid and the letter model, and mends it or doubts it."""

from collections.abc import Iterable, Iterator, Sequence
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
# What blur makes alike, when it is enough to run letters together.
_BLURRED_ALIKES = ("DOQ", "CG")
# Tesseract's confidence is out of 100.
_CONFIDENT = 90
NOISE = 50  # what it reads with less may be a drawing
UNREAD_INK = "ink beside it was not read"
_GUESSED = "it was guessed from the grid"
_UNCLEAR = "it is not in the grid, and its print is not clear"


class PrintedEntry(NamedTuple):
    """A word, or a few, that may be an entry of the list."""

    text: str
    phrase: Phrase
    confidence: float
    is_found: bool = False  # in the grid
    misread: str = ""  # what it was read as, if the grid has corrected it
    has_colon: bool = False
    doubt: str = ""  # why it may be misread, as in "ink beside it was not read"
    has_stump: bool = False  # whether it ends in what may be half a letter

    @property
    def is_clear(self) -> bool:
        return self.confidence >= _CONFIDENT and self.phrase.struck is None and not any(self.phrase.touched)

    def found_as(self, letters: str) -> "PrintedEntry":
        """As this word of the grid."""
        if plain(letters) == plain(self.text):
            return self._replace(is_found=True)
        return self._replace(
            text=_respelled(self.text, letters), is_found=True, misread=self.misread or self.text
        )


def checked(entry: PrintedEntry, lines: Lines, may_guess: bool) -> PrintedEntry:
    """The entry, completed or corrected by the grid, with any doubt that is left.

    `may_guess` allows a near word that the print neither bears out nor rules out.
    """
    letters, phrase = plain(entry.text), entry.phrase
    is_struck, is_confident = phrase.struck is not None, entry.confidence >= _CONFIDENT
    is_found = len(letters) > 2 and lines.find(letters) is not None
    is_word = is_english(entry.text) and (is_confident or not is_struck)
    # The letter model is slow, so it looks only where Tesseract may have missed something.
    is_trusted = (is_found and not is_struck and entry.confidence > NOISE) or (is_word and is_confident)
    seen, chance = ("", 0) if is_trusted and len(phrase.spans) <= len(letters) else spelled_by(phrase, lines)
    if not is_struck and abs(len(seen) - len(letters)) > 2:
        seen, chance = "", 0

    if is_found:
        # What the letter model sees beside a word may be a lost letter, or a ring to tick.
        is_longer = letters in plain(seen) and letters != plain(seen)
        is_better = (is_longer or not is_word) if is_english(seen) else (is_longer and not is_word)
        near = [seen if is_better else letters]
        if is_longer and is_trusted and is_english(seen) == is_word:  # nothing tells which it is
            return entry.found_as(seen)._replace(doubt=_GUESSED)
        is_guess = not (is_trusted or is_word or seen) and len(letters) < 5  # in the grid by chance
    elif seen or len(letters) < 3:
        near, is_guess = [seen] * bool(seen), False
    else:
        may_slip = may_guess and len(letters) > 4 and not is_word and (is_struck or not is_confident)
        near, is_guess = _near_words(entry, lines, may_slip), may_slip or is_struck
    # A real word is preferred, and is not given up for one that is none.
    if real := list(filter(is_english, near)):
        near, is_guess = real, is_guess and len(set(real)) > 1
    elif near and entry.is_clear and _loses_a_dot(entry.text, near[0]):
        near = []
    if is_found or real or (near and not (is_word and len(letters) > 4)):
        doubt = _GUESSED * is_guess
        return _completed(
            entry.found_as(near[0])._replace(confidence=max(entry.confidence, 100 * chance), doubt=doubt),
            lines,
        )
    if lines.may_hide(letters):
        return entry._replace(doubt="it is nearly in the grid, which may be misread or cut off there")
    if entry.is_clear and (is_word or _is_as_printed(entry, lines)):
        return entry
    return _as_english(entry)._replace(doubt=_UNCLEAR)


def _as_english(entry: PrintedEntry) -> PrintedEntry:
    """The letter model's reading, if it is close to Tesseract's and only it is a word."""
    if is_english(entry.text) or not entry.text.isalnum() or not entry.text.isascii() or len(entry.text) < 5:
        return entry
    seen = "".join(latin_letters(entry.phrase)).upper()
    is_close = seen.isalpha() and SequenceMatcher(None, plain(entry.text), seen).ratio() >= 0.75
    if is_close and is_english(seen):
        return entry._replace(text=_respelled(entry.text, seen), misread=entry.text)
    return entry


def _loses_a_dot(text: str, letters: str) -> bool:
    """Whether a small i would become an L. A capital I looks like an l, but the dot tells an i from one."""
    return ("i", "L") in zip(filter(str.isalnum, text), plain(letters), strict=False)


def _near_words(entry: PrintedEntry, lines: Lines, may_slip: bool) -> list[str]:
    """The words of the grid that differ from the entry by look-alikes, or else by a slip."""
    letters, phrase = plain(entry.text), entry.phrase
    is_blurred = len(letters) >= max(5, 1.5 * len(phrase.spans))
    groups = _STRUCK_ALIKES * (phrase.struck is not None) + _BLURRED_ALIKES * is_blurred
    alike = (_alike(letter, groups) for letter in letters)
    pattern = [np.any([lines.same_as(letter) for letter in each], axis=0) for each in alike]
    near = _spellings([(pattern, 0)], lines)
    if not near and may_slip and not _is_as_printed(entry, lines):
        near = _spellings(_slips(pattern), lines)
    # With most of its letters changed, any word is somewhere in the grid.
    return [
        word
        for word in near
        if is_english(word) or SequenceMatcher(None, letters, plain(word)).ratio() >= 0.6
    ]


def without_echoes(entries: Sequence[PrintedEntry]) -> list[PrintedEntry]:
    """Takes back each guess that is only a part of another listed word, and so is in the grid anyway."""
    listed = " ".join(plain(entry.text) for entry in entries if entry.is_found and not entry.doubt)
    return [
        entry._replace(text=entry.misread, misread="", is_found=False, doubt=_UNCLEAR)
        if entry.misread and entry.doubt == _GUESSED and plain(entry.text) in listed
        else entry
        for entry in entries
    ]


def reread(entry: PrintedEntry) -> PrintedEntry:
    """With no grid to go by: the entry with the accents that Tesseract's data may lack, or with a doubt."""
    text, phrase = entry.text, entry.phrase
    # The letter model is slow. A sentence is no entry, and capitals of one height have no accents.
    is_level = text.isupper() and max(map(len, phrase.glyphs)) < 1.15 * TEXT_HEIGHT
    if entry.is_clear and (is_level or text.count(" ") > 2):
        return entry
    seen = latin_letters(phrase)
    if accents := _count_accents(seen):
        text = _with_accents_of(text, seen)
    pairs = zip(plain(text), map(plain, seen), strict=False)
    is_agreed = len(plain(text)) == len(seen) and all(other in _alike(letter) for letter, other in pairs)
    if (entry.is_clear or (is_agreed and not any(phrase.touched))) and _count_accents(text) >= accents:
        return entry._replace(text=text, confidence=max(entry.confidence, _CONFIDENT))
    return entry._replace(text=text, doubt="its print is not clear")


def _count_accents(letters: Iterable[str]) -> int:
    return sum(bool(parts(letter)[1]) for letter in letters)


def _with_accents_of(text: str, seen: list[str]) -> str:
    """`text` with the accented letters of `seen` in place of what was read for them, such as fi for ñ."""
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
    return bool(text) and all(plain(word) in bundled("english") for word in text.split())


def _completed(found: PrintedEntry, lines: Lines) -> PrintedEntry:
    """Other ink may have hidden a word's first or last letter, and the rest is then still in the grid."""
    allowed = lines.pattern(found.text)
    anything = np.ones_like(allowed[0])
    for path in lines.placements([*allowed, anything]) if found.has_stump else ():
        [last] = lines.spelling(path[-1:])
        if is_english(text := found.text + (last.upper() if found.text.isupper() else last.lower())):
            return found._replace(text=text, misread=found.misread or found.text, doubt=_GUESSED)
    variants = zip(([anything, *allowed], [*allowed, anything]), found.phrase.touched, strict=True)
    longer = _spellings([(each, 0) for each, is_touched in variants if is_touched], lines)
    real = list(filter(is_english, longer))
    if is_english(found.text):
        longer = real
    elif real:
        return found.found_as(real[0])
    return found._replace(doubt=UNREAD_INK) if longer else found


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


def _alike(letter: str, groups: tuple[str, ...] = ()) -> list[str]:
    """The letters that this one may be a misreading of."""
    return [letter, *"".join(each for each in _LOOK_ALIKES + groups if letter in each)]


def _is_as_printed(entry: PrintedEntry, lines: Lines) -> bool:
    """Whether the letter model reads the same as Tesseract did."""
    phrase, letters = entry.phrase, plain(entry.text)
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
