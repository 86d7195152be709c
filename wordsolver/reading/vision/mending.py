"""Corrects a listed word that is not in the grid as Tesseract read it. The letter model has a second look."""

from collections.abc import Iterator, Sequence

import numpy as np

from wordsolver.data.bundled import bundled
from wordsolver.reading.vision.agreement import Lines, plain
from wordsolver.reading.vision.alphabets import parts
from wordsolver.reading.vision.letters import Array, classify, patch_of

# What Tesseract takes for each other, however sure it says it is.
_LOOK_ALIKES = ("IL1", "O0", "S5", "O6", "A4")


def mended(text: str, glyphs: Sequence[Array], lines: Lines, may_guess: bool) -> str:
    """The word of the grid that `text`, whose letters look like `glyphs`, is a misreading of. Or ''.

    `may_guess` allows a near word that the glyphs neither bear out nor rule out.
    """
    letters, english = plain(text), bundled("english")
    if len(letters) < 3:
        return ""
    seen = spelled_by(glyphs, lines) if abs(len(glyphs) - len(letters)) <= 2 else ""
    alike = [np.any([lines.same_as(each) for each in _look_alikes(letter)], axis=0) for letter in letters]
    variants = [(alike, 0)]
    if may_guess and len(letters) > 4 and not _is_as_printed(glyphs, letters, lines):
        variants += _slips(alike)
    near = (
        [seen]
        if seen
        else ["".join(lines.spelling(path)) for each in variants for path in lines.placements(*each)]
    )
    real = [word for word in near if word in english]
    # A real word is not given up for one that is none.
    choices = real if real or (len(letters) > 4 and letters in english) else near
    return _respelled(text, choices[0]) if choices else ""


def completed(text: str, lines: Lines) -> str:
    """The English word of the grid that `text`, which is none, lacks the first or last letter of. Or ''."""
    english, allowed = bundled("english"), [lines.same_as(letter) for letter in plain(text)]
    if len(allowed) < 3 or not text.isalpha() or text in english:
        return ""
    anything = np.ones_like(allowed[0])
    paths = (path for each in ([anything, *allowed], [*allowed, anything]) for path in lines.placements(each))
    words = ("".join(lines.spelling(path)) for path in paths)
    return next((_respelled(text, word) for word in words if word in english), "")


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


def spelled_by(glyphs: Sequence[Array], lines: Lines) -> str:
    """The word of the grid that these glyphs spell, each being one letter. '' if there is none."""
    if not 3 <= len(glyphs) <= max(lines.grid.filled.shape):
        return ""
    chances = _glyph_chances(glyphs, lines)
    for path in lines.placements(chances > (0.03 if len(glyphs) > 4 else 0.2)):
        cells = np.array([lines.grid.chances[cell] for cell in path])
        # If glyph and cell together point to another letter, it is the cell that was misread.
        if ((cells * chances).argmax(axis=1) == cells.argmax(axis=1)).all():
            return "".join(lines.spelling(path))
    return ""


def _glyph_chances(glyphs: Sequence[Array], lines: Lines) -> Array:
    """The letter model's opinion: how much each glyph looks like each of the grid's letters, in any case."""
    patches, letters = [patch_of(glyph) for glyph in glyphs], lines.grid.letters
    own = classify(patches, [*letters, *(_other_case(letter) for letter in letters)])
    chances = np.maximum(*np.split(own, 2, axis=1))
    return np.asarray(chances @ np.array([lines.same_as(letter) for letter in lines.letters]))


def _other_case(letter: str) -> str:
    return letter.swapcase() if len(letter.swapcase()) == 1 else letter


def _look_alikes(letter: str) -> str:
    return letter + "".join(group for group in _LOOK_ALIKES if letter in group)


def _is_as_printed(glyphs: Sequence[Array], letters: str, lines: Lines) -> bool:
    """Whether it is an English word, or the letter model reads the same. Then the puzzle has a misprint."""
    if letters in bundled("english"):
        return True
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
