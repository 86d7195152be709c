"""Reads a printed word search: its grid, its list, and then each by the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.errors import quoted
from wordsolver.feedback import Note, note
from wordsolver.reading.page import Options, Page, Token
from wordsolver.reading.vision import levelling, tesseract
from wordsolver.reading.vision.agreement import Lines
from wordsolver.reading.vision.entries import entries_of
from wordsolver.reading.vision.grids import PrintedGrid
from wordsolver.reading.vision.letters import Array, model, patch_of
from wordsolver.reading.vision.mending import PrintedEntry, accented, without_echoes
from wordsolver.reading.vision.naming import script_of
from wordsolver.reading.vision.phrases import Phrase

_PHRASES = 400  # that are read, at most
_LEGIBLE = 60  # Tesseract's confidence, for a word to correct a cell
_KNOWN_WORDS = 500  # a longer list is a dictionary, and some word of it would fit anywhere


class PrintedText(NamedTuple):
    """All the text round a grid. The layout decides which of it is the list."""

    entries: Sequence[PrintedEntry] = ()
    notes: Sequence[Note] = ()
    doubts: Sequence[str] = ()
    found: int = 0  # how many words, printed or known, the grid spells


def page_of(text: PrintedText, place: str) -> Page:
    for each in text.notes:
        note(f"{place}: {each.message}", each.kind)
    return Page(place, "pixel", [_token(entry) for entry in text.entries], doubts=text.doubts)


def _token(entry: PrintedEntry) -> Token:
    box = entry.phrase.box
    return Token(
        entry.text + ":" * entry.has_colon,
        box._replace(bottom=box.top + entry.phrase.height),
        confidence=entry.confidence / 100,
        doubt=entry.doubt,
    )


def read_with_list(grey: Array, grid: PrintedGrid, options: Options) -> PrintedText:
    """The text that is printed around the grid, unless a list is known. Corrects `grid` in place."""
    lines = Lines(grid)
    listed = PrintedText()
    if options.known_words:
        known = options.known_words if len(options.known_words) <= _KNOWN_WORDS else ()
        lines.settle(known)
        listed = PrintedText(found=sum(lines.find(word) is not None for word in known))
    elif phrases := levelling.phrases_around(grey, grid)[:_PHRASES]:
        listed = _read_around(phrases, lines, options)
    changes = [
        f"read row {row + 1}, column {col + 1} as {new}, not {old}, going by the word {quoted(word)}"
        for (row, col), old, new, word in lines.corrections
    ]
    changes += [
        f"read a word as {quoted(entry.text)}, not {quoted(entry.misread)}, going by the grid"
        for entry in listed.entries
        if entry.misread and not entry.doubt
    ]
    return listed._replace(notes=[*listed.notes, *(Note("corrected", None, each) for each in changes)])


def _read_around(phrases: Sequence[Phrase], lines: Lines, options: Options) -> PrintedText:
    notes, doubts = [], []
    try:
        read = _read(phrases, lines.grid.alphabet.script, options)
    except tesseract.UnavailableError as error:
        notes.append(Note("missing", None, f"the word list may be missing or incomplete, because {error}"))
        doubts.append("the text around the grid was not read in full")
        read = [(phrase, []) for phrase in phrases]
    # First the list corrects the grid, and only then may the grid suggest what an unsure word was.
    results: list[list[PrintedEntry]] = [[] for _ in read]
    for may_guess in (False, True):
        for n, (phrase, words) in enumerate(read):
            if not may_guess or any(_may_change(entry, lines) for entry in results[n]):
                results[n] = entries_of(phrase, words, lines, may_guess)
        entries = without_echoes([entry for each in results for entry in each])
        lines.settle(
            entry.text
            for entry in entries
            if not entry.misread and (entry.is_found or entry.confidence > _LEGIBLE)
        )
    return PrintedText(
        [_with_accents(entry, lines) for entry in entries],
        notes,
        doubts,
        sum(entry.is_found for entry in entries),
    )


def _may_change(entry: PrintedEntry, lines: Lines) -> bool:
    """Whether a second look may read it otherwise. It is slow, and most text round a grid needs none."""
    if lines.corrections:
        return bool(entry.misread) or not entry.is_found
    return not entry.is_found and not entry.is_clear and len(entry.text) > 4


def _with_accents(entry: PrintedEntry, lines: Lines) -> PrintedEntry:
    text = accented(entry.text, lines)
    return entry if text == entry.text else entry._replace(text=text, misread=entry.misread or entry.text)


def read_list_alone(grey: Array, options: Options) -> PrintedText:
    """The words of a picture that has no grid."""
    if not (phrases := levelling.phrases_alone(grey)[:_PHRASES]):
        return PrintedText()
    outputs = model()(np.array([patch_of(glyph) for phrase in phrases[:30] for glyph in phrase.glyphs]))
    try:
        read = _read(phrases, script_of(outputs), options)
    except tesseract.UnavailableError as error:
        return PrintedText(notes=[Note("missing", None, f"its words cannot be read, because {error}")])
    return PrintedText([entry for phrase, words in read for entry in entries_of(phrase, words)])


def _read(
    phrases: Sequence[Phrase], script: str, options: Options
) -> list[tuple[Phrase, list[tesseract.OcrWord]]]:
    words = tesseract.read_lines([phrase.picture for phrase in phrases], script, options.language)
    return list(zip(phrases, words, strict=True))
