"""Our own PDFs, whose tags say which text is a title, a cell or a word.

A tag is believed only if the page shows its text. A file that was edited is read by its layout instead.
"""

import json
import unicodedata
from collections import Counter, defaultdict

from wordsolver import limits
from wordsolver.model.cells import pack
from wordsolver.model.languages import LANGUAGES
from wordsolver.model.parts import Part
from wordsolver.model.tiles import letters_of
from wordsolver.reading.page import Page
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph


class EditedError(Exception):
    """The tags and the printed text disagree."""


class TaggedPages:
    """Gathers the parts of puzzles, since a list may run on over several pages."""

    def __init__(self) -> None:
        self._shown: defaultdict[str, defaultdict[Part, str]] = defaultdict(lambda: defaultdict(str))
        self._starts: dict[str, tuple[int, str]] = {}
        self._has_tags = False

    def take(self, glyphs: list[Glyph], index: int, place: str) -> bool:
        """False if this page has no tags. `index` is how many pages without tags come before it."""
        tags = {glyph.tag for glyph in glyphs}
        if not any(tags):
            return False
        self._has_tags = True
        parts = {tag: _parsed(tag) for tag in tags}
        for glyph in glyphs:
            if (part := parts[glyph.tag]).role:
                self._starts.setdefault(part.puzzle, (index, place))
                self._shown[part.puzzle][part] += glyph.text
        return True

    def puzzles(self) -> list[tuple[int, Page]]:
        """Each puzzle, with the `index` of its first page."""
        if self._has_tags and not self._starts:  # only the keys were taken out of a book
            raise EditedError
        return [(index, _page_of(self._shown[name], place)) for name, (index, place) in self._starts.items()]


def _parsed(tag: str) -> Part:
    try:
        part = Part(*json.loads(tag))
    except (ValueError, TypeError, RecursionError):
        raise EditedError from None
    if list(map(type, part)) != list(map(type, Part())):
        raise EditedError
    return part


def _page_of(shown: dict[Part, str], place: str) -> Page:
    if not all(_shows(text, part) for part, text in shown.items()):
        raise EditedError
    parts = sorted(shown, key=lambda part: part.place)
    cells = {part.place: part.text for part in parts if part.role == "cell"}
    *_, rows, cols, hole, total, language = parts[0]
    if len(parts) != total or min(rows, cols) < 1 or rows * cols > limits.MAX_PAGE_CHARACTERS:
        raise EditedError
    grid = pack(([cells.get(row * cols + col, hole) for col in range(cols)] for row in range(rows)), cols)
    title = next((part.text for part in parts if part.role == "title"), None)
    words = [part.text for part in parts if part.role == "word"]
    page = Page(place, "character", title=title, tables=[grid], entries=[words], is_one_puzzle=True)
    return page._replace(language=language if language in LANGUAGES else None)


def _shows(printed: str, part: Part) -> bool:
    """Order is ignored, as a script may run from the right. A ligature's glyph may not name its letters."""
    seen, tagged = _letters(printed), _letters(letters_of(part.text) if part.role == "cell" else part.text)
    return seen <= tagged if UNKNOWN in printed else seen == tagged


def _letters(text: str) -> Counter[str]:
    return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", text)))
