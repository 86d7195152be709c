"""Reads a printed word search: its grid, its list, and then each by the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.errors import quoted
from wordsolver.feedback import Note, note
from wordsolver.reading.page import Options, Page, Token
from wordsolver.reading.vision import levelling, tesseract
from wordsolver.reading.vision.agreement import Lines
from wordsolver.reading.vision.entries import Entry, entries_of
from wordsolver.reading.vision.grids import PrintedGrid
from wordsolver.reading.vision.letters import Array, model, patch_of
from wordsolver.reading.vision.listing import illegible_among, is_title, list_alone, list_among
from wordsolver.reading.vision.mending import accented
from wordsolver.reading.vision.naming import alphabet_of
from wordsolver.reading.vision.phrases import Phrase

_PHRASES = 200  # that are read, at most
_KNOWN_WORDS = 500  # a longer list is a dictionary, and some word of it would fit anywhere


class Listed(NamedTuple):
    entries: Sequence[Entry] = ()
    title: str | None = None
    notes: Sequence[Note] = ()


def page_of(listed: Listed, place: str) -> Page:
    for each in listed.notes:
        note(f"{place}: {each.message}", each.kind)
    words = [Token(entry.text, entry.phrase.box) for entry in listed.entries]
    doubts = [f"{quoted(each.text)} may be misread: {each.doubt}" for each in listed.entries if each.doubt]
    return Page(place, "point", lists=[words] if words else [], title=listed.title, doubts=doubts)


def read_with_list(grey: Array, grid: PrintedGrid, options: Options) -> Listed:
    """The list that is printed around the grid, unless one is known. Corrects `grid` in place."""
    lines = Lines(grid)
    listed = Listed()
    if options.known_words:
        lines.settle(options.known_words if len(options.known_words) <= _KNOWN_WORDS else ())
    elif phrases := levelling.phrases_around(grey, grid)[:_PHRASES]:
        listed = _read_around(phrases, lines, options)
    changes = [
        f"read row {row + 1}, column {col + 1} as {new}, not {old}, going by the word {quoted(word)}"
        for (row, col), old, new, word in lines.corrections
    ]
    changes += [
        f"read a listed word as {quoted(entry.text)}, not {quoted(entry.misread)}, going by the grid"
        for entry in listed.entries
        if entry.misread
    ]
    return listed._replace(notes=[*listed.notes, *(Note("corrected", None, each) for each in changes)])


def _read_around(phrases: Sequence[Phrase], lines: Lines, options: Options) -> Listed:
    notes = []
    try:
        read = _read(phrases, lines.grid.alphabet.script, options)
    except tesseract.UnavailableError as error:
        notes.append(Note("missing", None, f"the word list may be missing or incomplete, because {error}"))
        read = [(phrase, []) for phrase in phrases]
    # First the list corrects the grid, and only then may the grid suggest what an unsure word was.
    for may_guess in (False, True):
        entries = [entry for phrase, words in read for entry in entries_of(phrase, words, lines, may_guess)]
        listed = list_among(entries)
        lines.settle(entry.text for entry in listed if not entry.misread)
        if all(entry.is_found for entry in entries if len(entry.text) > 4):
            break
    for entry in illegible_among(entries, listed):
        message = f"left out a word of the list that is not legible. It looks like {quoted(entry.text)}"
        notes.append(Note("skipped", None, message))
    titles = [(phrase.height, words) for phrase, words in read if is_title(phrase, words, listed)]
    listed = [_with_accents(entry, lines) for entry in listed]
    return Listed(listed, " ".join(word.text for word in max(titles)[1]) if titles else None, notes)


def _with_accents(entry: Entry, lines: Lines) -> Entry:
    text = accented(entry.text, lines)
    return entry if text == entry.text else entry._replace(text=text, misread=entry.misread or entry.text)


def read_list_alone(grey: Array, options: Options) -> Listed:
    """The words of a picture that has no grid."""
    if not (phrases := levelling.phrases_alone(grey)[:_PHRASES]):
        return Listed()
    patches = [patch_of(glyph) for phrase in phrases[:30] for glyph in phrase.glyphs]
    try:
        read = _read(phrases, alphabet_of(model()(np.array(patches))).script, options)
    except tesseract.UnavailableError as error:
        return Listed(notes=[Note("missing", None, f"its words cannot be read, because {error}")])
    return Listed(list_alone([entry for phrase, words in read for entry in entries_of(phrase, words)]))


def _read(
    phrases: Sequence[Phrase], script: str, options: Options
) -> list[tuple[Phrase, list[tesseract.Word]]]:
    words = tesseract.read_lines([phrase.picture for phrase in phrases], script, options.language)
    return list(zip(phrases, words, strict=True))
