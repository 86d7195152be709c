"""Reads a printed word search: its grid, its list, and then each by the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.errors import InputError, quoted
from wordsolver.feedback import note
from wordsolver.reading.page import Options
from wordsolver.reading.pictures import levelling, tesseract
from wordsolver.reading.pictures.agreement import Lines
from wordsolver.reading.pictures.entries import Entry, entries_of, text_of, tidied
from wordsolver.reading.pictures.grids import PrintedGrid
from wordsolver.reading.pictures.letters import Array, model, patch_of
from wordsolver.reading.pictures.listing import list_among, title_among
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
        read = tesseract.read_lines(
            [each.picture for each in phrases], lines.grid.alphabet.script, options.language
        )
    except tesseract.UnavailableError as error:
        note(f"{place}: the word list may be missing or incomplete, because {error}", "missing")
        read = [[] for _ in phrases]
    runs = [run for words in read for run in tidied(words)]
    lines.settle(text_of(run) for run in runs if min(word.confidence for word in run) > 70)
    entries = [
        each for phrase, words in zip(phrases, read, strict=True) for each in entries_of(phrase, words, lines)
    ]
    listed = list_among(entries)
    lines.settle(entry.text for entry in listed if not entry.misread)
    return Listed(listed, title_among(entries, listed))


def read_list_alone(grey: Array, place: str, options: Options) -> Listed:
    """The words of a picture that has no grid."""
    entries: list[Entry] = []
    if phrases := levelling.phrases_alone(grey)[:_PHRASES]:
        glyphs = [glyph for phrase in phrases for glyph in phrase.glyphs]
        script = alphabet_of(model()(np.array([patch_of(each) for each in glyphs[:300]]))).script
        try:
            read = tesseract.read_lines([each.picture for each in phrases], script, options.language)
        except tesseract.UnavailableError as error:
            raise InputError(f"{place}: its words cannot be read, because {error}") from None
        entries = [
            each
            for phrase, words in zip(phrases, read, strict=True)
            for each in entries_of(phrase, words, None)
        ]
    listed = list_among(entries) or [entry for entry in entries if entry.confidence > 70]
    if not listed:
        raise InputError(f"{place}: no list of words was found in the picture")
    return Listed(listed)
