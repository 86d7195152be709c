"""What the cells of a made puzzle hold: a word's letters as capitals, and the filler around them."""

import functools
import unicodedata
from collections.abc import Iterable

from wordsolver.errors import InputError, quoted
from wordsolver.lines.lookalikes import script_of
from wordsolver.model.folding import HOLES, Folding
from wordsolver.model.graphemes import graphemes
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.punctuation import without_punctuation
from wordsolver.model.tiles import WILDCARDS

Faces = tuple[str, ...]

_FEWEST_LETTERS = 16  # in the filler. With fewer, it would spell the words again and again


def faces_of_word(word: str, folding: Folding) -> Faces:
    """What each of a word's cells holds. Spaces and punctuation get no cell.

    >>> faces_of_word("Maß-Bär!", Folding(language="de"))
    ('M', 'A', 'S', 'S', 'B', 'A', 'E', 'R')
    """
    letters = graphemes(folding.letters(without_punctuation(word)))
    if not letters:
        raise InputError(f"{quoted(word)} has no letter to put in a grid; take it out of the list")
    if marks := sorted({*HOLES, *WILDCARDS}.intersection(letters)):
        raise InputError(
            f"{quoted(word)} cannot be put in a grid, where {quoted(marks[0])} does not stand for itself; "
            "spell the word without it"
        )
    return tuple(capital(letter, folding) for letter in letters)


@functools.lru_cache(maxsize=4096)
def capital(letter: str, folding: Folding) -> str:
    """A folded letter as a grid shows it: as a capital, if there is one that matches it."""
    own = LANGUAGES[folding.language].lower_case if folding.language else {}
    choices = [*(big for big, small in own.items() if small == letter), letter.title()]
    return next((face for face in choices if folding.cell(face) == letter), letter)


def filler_for(words: Iterable[Faces], folding: Folding) -> list[str]:
    """The faces to draw the filler from: the words' own, as often as they have them, and maybe more."""
    faces = [face for word in words for face in word]
    faces = [face for face in faces if face[0].isalnum()] or faces
    distinct = dict.fromkeys(faces)
    # Letters of one alphabet have neighbouring numbers in Unicode.
    nearby = (
        capital(chr(code), folding)
        for distance in range(1, 2 * _FEWEST_LETTERS)
        for letter in sorted({folding.cell(face)[0] for face in faces})
        for code in (ord(letter) + distance, ord(letter) - distance)
        if _is_plain_like(code, letter) and folding.cell(chr(code)) == chr(code)
    )
    more = []
    while len(distinct) < _FEWEST_LETTERS and (face := next(nearby, None)):
        more += [face] * (face not in distinct)
        distinct[face] = None
    return faces + more


def _is_plain_like(code: int, letter: str) -> bool:
    """Whether a character is of the same script and sort as a letter, and has no accent."""
    if not 0 < code < 0x110000:
        return False
    other = chr(code)
    return (
        (script_of(other), unicodedata.category(other)) == (script_of(letter), unicodedata.category(letter))
        and (other.isascii() or script_of(other) != "Latin")
        and not any(map(unicodedata.combining, unicodedata.normalize("NFD", other)))
        and other not in HOLES
        and other not in WILDCARDS
    )
