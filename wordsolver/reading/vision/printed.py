"""Reads a printed word search: its grid, its list, and then each by the other."""

from collections.abc import Sequence
from itertools import groupby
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
from wordsolver.reading.vision.mending import accented
from wordsolver.reading.vision.naming import alphabet_of
from wordsolver.reading.vision.phrases import Phrase

_PHRASES = 200  # that are read, at most
_LEGIBLE = 60  # Tesseract's confidence, for a word to correct a cell
_KNOWN_WORDS = 500  # a longer list is a dictionary, and some word of it would fit anywhere


class Listed(NamedTuple):
    """All the text round a grid. The layout decides which of it is the list."""

    entries: Sequence[Entry] = ()
    notes: Sequence[Note] = ()


def page_of(listed: Listed, place: str) -> Page:
    for each in listed.notes:
        note(f"{place}: {each.message}", each.kind)
    phrases = groupby(listed.entries, key=lambda entry: id(entry.phrase))
    return Page(place, "pixel", [_token(list(entries)) for _, entries in phrases])


def _token(entries: Sequence[Entry]) -> Token:
    """The entries of one phrase, with commas between."""
    phrase = entries[0].phrase
    return Token(
        ", ".join(entry.text for entry in entries) + ":" * entries[-1].has_colon,
        phrase.box._replace(bottom=phrase.box.top + phrase.height),
        confidence=max(entry.confidence for entry in entries) / 100,
        doubt=next((entry.doubt for entry in entries if entry.doubt), ""),
    )


def read_with_list(grey: Array, grid: PrintedGrid, options: Options) -> Listed:
    """The text that is printed around the grid, unless a list is known. Corrects `grid` in place."""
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
        lines.settle(
            entry.text
            for entry in entries
            if not entry.misread and (entry.is_found or entry.confidence > _LEGIBLE)
        )
        if all(entry.is_found for entry in entries if len(entry.text) > 4):
            break
    return Listed([_with_accents(entry, lines) for entry in entries], notes)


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
    return Listed([entry for phrase, words in read for entry in entries_of(phrase, words)])


def _read(
    phrases: Sequence[Phrase], script: str, options: Options
) -> list[tuple[Phrase, list[tesseract.Word]]]:
    words = tesseract.read_lines([phrase.picture for phrase in phrases], script, options.language)
    return list(zip(phrases, words, strict=True))
