"""The matching rules: the one place where text becomes the letters that are compared."""

import functools
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from wordsolver.errors import LimitError
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.languages import LANGUAGES, Language

HOLES = frozenset(("", "#", "_", "."))

# Spaces, hyphens, apostrophes and full stops, as keyboards and word processors write them.
_SKIPPED_ASCII = "\t\v\f\r-'`."
_SKIPPED = _SKIPPED_ASCII + (
    "\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u200b"
    "\u2028\u2029\u202f\u205f\u2060\u3000\ufeff"
    "\xad\u2010\u2011\u2012\u2013\u2014"
    "\xb4\u02bc\u2018\u2019"
)

# Variation selectors choose how an emoji is drawn, not which emoji it is.
_SELECTORS = "\ufe0e\ufe0f"

# Diacritics, and the optional points of Hebrew and Arabic. The vowel signs of Indic scripts and
# the voicing marks of kana are combining characters too, but they are not accents.
_ACCENTS = (
    "[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\ufe20-\ufe2f"
    "\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u065f\u0670]"
)

# Unicode gives these no decomposition.
_STROKED = dict(zip("łŁøØđĐħĦŧŦƀɃɨƗƶƵǥǤı", "lLoOdDhHtTbBiIzZgGi", strict=True))


class Folding(NamedTuple):
    """Which differences between two spellings count."""

    case_sensitive: bool = False
    ignore_accents: bool = False
    language: str | None = None  # a key of LANGUAGES; `language_code` makes one of what a user wrote

    def letters(self, word: str) -> str:
        """The letters of a word, one code point each."""
        if word.isascii() and word.isalpha() and not self.language:
            return word if self.case_sensitive else word.lower()
        return self.lines(word).replace(" ", "").replace("\n", "")

    def cell(self, cell: str) -> str:
        """The letters that a cell spells: none for a hole."""
        return "" if cell in HOLES else self.letters(cell)

    def each(self, characters: Iterable[str]) -> str | None:
        """For each character, the one letter that it always folds to, or a space if it is skipped.

        None if some character has no such letter.
        """
        text = "".join(characters)
        if text.isascii():
            return self.lines(text)
        letters = self.lines("\n".join(text)).split("\n")
        one_each = all(len(letter) == 1 for letter in letters)
        return "".join(letters) if one_each and not any(map(_may_join, [*text, *letters])) else None

    def lines(self, text: str) -> str:
        """Fold many words at once. Line ends stay, and a space marks each skipped character."""
        if text.isascii() and not self.language:
            return _mark_skipped(text if self.case_sensitive else text.lower(), _SKIPPED_ASCII)
        check_marks(text)
        for selector in _SELECTORS:
            text = text.replace(selector, "")
        if self.language:
            text = _in_language(text, LANGUAGES[self.language], self.case_sensitive)
        text = _mark_skipped(text, _SKIPPED)
        if self.ignore_accents:
            text = _without_accents(text)
        text = unicodedata.normalize("NFC", text)
        return text if self.case_sensitive else unicodedata.normalize("NFC", text.casefold())


def check_marks(text: str) -> None:
    """Refuse a very long run of combining marks, since normalising it takes quadratic time."""
    for end in range(MAX_LETTERS, len(text) + 1, MAX_LETTERS):
        if _is_mark(text[end - 1]) and all(map(_is_mark, text[end - MAX_LETTERS : end])):
            raise LimitError(f"a letter has {MAX_LETTERS:,} combining marks or more; remove them")


def _is_mark(character: str) -> bool:
    return unicodedata.category(character)[0] == "M"


def _may_join(character: str) -> bool:
    """Whether it may compose with the character before: marks, Hangul jamo, and some rare scripts."""
    return _is_mark(character) or "\u1100" <= character < "\u1200" or "\U00010000" <= character < "\U0001f000"


def _mark_skipped(text: str, skipped: str) -> str:
    # On megabytes of text, a scan for each character is far quicker than one `translate`.
    for character in skipped:
        if character in text:
            text = text.replace(character, " ")
    return text


def _in_language(text: str, language: Language, case_sensitive: bool) -> str:
    text = unicodedata.normalize("NFC", text)
    if not case_sensitive:
        for capital, small in language.lower_case.items():
            text = text.replace(capital, small)
        text = unicodedata.normalize("NFC", text.casefold())
    for character in set(text):
        if (spelled := _respelled(character, language)) != character:
            text = text.replace(character, spelled)
    return text


def _respelled(character: str, language: Language) -> str:
    if language.drops_accents and not character.isascii() and character.lower() not in language.kept:
        character = unicodedata.normalize("NFC", _without_accents(character))
    small = character.lower()
    spelled = language.respelled.get(small)
    if spelled is None:
        return character
    return spelled if small == character else spelled.upper()


def _without_accents(text: str) -> str:
    text = _accent_pattern().sub("", unicodedata.normalize("NFD", text))
    for stroked, plain in _STROKED.items():
        text = text.replace(stroked, plain)
    return text


@functools.cache
def _accent_pattern() -> re.Pattern[str]:
    return re.compile(_ACCENTS)
