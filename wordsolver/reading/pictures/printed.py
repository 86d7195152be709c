"""Reads a printed word search: its grid, its list, and then each by the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.errors import InputError, quoted
from wordsolver.feedback import note
from wordsolver.reading.page import Options
from wordsolver.reading.pictures import levelling, tesseract
from wordsolver.reading.pictures.agreement import Lines
from wordsolver.reading.pictures.entries import Entry, entries_of
from wordsolver.reading.pictures.grids import PrintedGrid
from wordsolver.reading.pictures.letters import Array, model, patch_of
from wordsolver.reading.pictures.listing import illegible_among, is_title, list_among
from wordsolver.reading.pictures.naming import alphabet_of
from wordsolver.reading.pictures.phrases import Phrase

_PHRASES = 200  # that are read, at most
_KNOWN_WORDS = 500  # a longer list is a dictionary, and some word of it would fit anywhere


class Listed(NamedTuple):
    entries: Sequence[Entry] = ()
    title: str | None = None


def read_with_list(grey: Array, grid: PrintedGrid, place: str, options: Options) -> Listed:
    """The list that is printed around the grid, unless one is known. Corrects `grid` in place."""
    lines = Lines(grid)
    listed = Listed()
    if options.known_words:
        lines.settle(options.known_words if len(options.known_words) <= _KNOWN_WORDS else ())
    elif phrases := levelling.phrases_around(grey, grid)[:_PHRASES]:
        listed = _read_around(phrases, lines, place, options)
    for (row, col), old, new, word in lines.corrections:
        where = f"row {row + 1}, column {col + 1}"
        note(f"{place}: read {where} as {new}, not {old}, going by the word {quoted(word)}", "corrected")
    for entry in listed.entries:
        if entry.misread:
            change = f"{quoted(entry.text)}, not {quoted(entry.misread)}"
            note(f"{place}: read a listed word as {change}, going by the grid", "corrected")
    return listed


def _read_around(phrases: Sequence[Phrase], lines: Lines, place: str, options: Options) -> Listed:
    try:
        read = _read(phrases, lines.grid.alphabet.script, options)
    except tesseract.UnavailableError as error:
        note(f"{place}: the word list may be missing or incomplete, because {error}", "missing")
        read = [(phrase, []) for phrase in phrases]
    # First the list corrects the grid, and only then may the grid suggest what an unsure word was.
    for may_guess in (False, True):
        entries = [entry for phrase, words in read for entry in entries_of(phrase, words, lines, may_guess)]
        listed = list_among(entries)
        lines.settle(entry.text for entry in listed if not entry.misread)
        if listed and all(entry.is_found for entry in entries if len(entry.text) > 4):
            break
    for entry in illegible_among(entries, listed):
        note(
            f"{place}: left out a word of the list that is not legible. It looks like {quoted(entry.text)}",
            "skipped",
        )
    titles = [(phrase.height, words) for phrase, words in read if is_title(phrase, words, listed)]
    return Listed(listed, " ".join(word.text for word in max(titles)[1]) if titles else None)


def read_list_alone(grey: Array, place: str, options: Options) -> Listed:
    """The words of a picture that has no grid."""
    entries: list[Entry] = []
    if phrases := levelling.phrases_alone(grey)[:_PHRASES]:
        patches = [patch_of(glyph) for phrase in phrases[:30] for glyph in phrase.glyphs]
        try:
            read = _read(phrases, alphabet_of(model()(np.array(patches))).script, options)
        except tesseract.UnavailableError as error:
            raise InputError(f"{place}: its words cannot be read, because {error}") from None
        entries = [entry for phrase, words in read for entry in entries_of(phrase, words)]
    listed = list_among(entries) or [entry for entry in entries if entry.confidence > 70]
    if not listed:
        raise InputError(f"{place}: no list of words was found in the picture")
    return Listed(listed)


def _read(
    phrases: Sequence[Phrase], script: str, options: Options
) -> list[tuple[Phrase, list[tesseract.Word]]]:
    words = tesseract.read_lines([phrase.picture for phrase in phrases], script, options.language)
    return list(zip(phrases, words, strict=True))
