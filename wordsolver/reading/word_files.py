"""Words that come apart from their grid: in a file of any format, or typed."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import prod
from typing import TYPE_CHECKING

from wordsolver.errors import InputError, NoPuzzleError, quoted
from wordsolver.feedback import collecting, note, tell
from wordsolver.model.compiling import CountedBatch, Source
from wordsolver.reading.dictionaries.lists import chunks_of, open_words
from wordsolver.reading.files import File, Origin
from wordsolver.reading.layout import book, lists
from wordsolver.reading.layout.candidates import Candidate, is_spelled_by, reads_as_words
from wordsolver.reading.layout.draft import Draft
from wordsolver.reading.layout.evidence import Evidence
from wordsolver.reading.layout.grids import find_grids
from wordsolver.reading.layout.owners import text_of
from wordsolver.reading.layout.paragraphs import SAMPLE_LINES, Paragraph
from wordsolver.reading.layout.sheet import Sheet, sheets_of
from wordsolver.reading.page import Options
from wordsolver.reading.sources import format_of, pages

if TYPE_CHECKING:
    from wordsolver.reading.dictionaries.fields import Table

_NUMBERING = re.compile(r"^\W*(?:[0-9]+[.)]\s*)?")


class WordFile:
    """A list for the grid to judge, or a dictionary, which streams past as it stands."""

    def __init__(self, origin: Origin, options: Options) -> None:
        self._file = open_words(origin, options.encoding)
        self._options = options._replace(words_only=True, with_words=True)
        self.name = self._file.name
        self.is_dictionary = format_of(self._file) == "text" and (
            options.board or seems_a_dictionary(self._file)
        )
        self._sheets = [] if self.is_dictionary else _sheets_with_words(self._file, self._options)
        is_likely = any(map(_may_hold_grid, self._sheets))
        grids = find_grids(self._sheets, self._options) if is_likely else []
        self._grids = [each for each in grids if not each.fault]
        self._entries: list[CountedBatch] = []  # the last listing, if it has counts or definitions

    def stream(self) -> Source:
        return Source(self.name, chunks_of(self._file), is_dictionary=True)

    def annotated(self, words: Sequence[str]) -> Source | None:
        """The words of the last listing, with any counts and definitions that their lines give."""
        if not self._entries:
            return None
        from wordsolver.reading.dictionaries.annotated import only_for

        return Source(self.name, [only_for(words, self._entries)])

    def unjudged(self) -> list[str]:
        """The words as they seem with no grid to ask."""
        with collecting():
            return _read(text_of(self._sheets), None, self._options).words

    def list_for(self, draft: Draft) -> lists.Listing:
        grids = [each for each in self._grids if _is_grid(each, draft)]
        paragraphs = text_of(self._sheets, grids)
        draft.take_shape_from(paragraphs)
        evidence = draft.evidence_for(paragraphs)
        with collecting() as notes:
            listing = _read(paragraphs, evidence, self._options, is_alone=not grids)
        with collecting() as notes_on_tables:
            tables = self._tables(listing.words)
            self._entries = [batch for table in tables for batch in _read_table(table)]
        words = [word for batch in self._entries for word in batch[0].decode().split("\n") if word]
        is_tagged = all(table.layout.has_counts and table.layout.has_tags for table in tables)
        is_free = bool(words) and not grids and not self._options.layout
        if is_free and _is_better(words, listing.words, draft.evidence, is_tagged):
            listing, notes = lists.Listing(list(dict.fromkeys(words)), [], True), notes_on_tables
        elif 2 * len(set(listing.words).difference(words)) > len(words):
            self._entries = []  # What seemed to be definitions are more words.
        tell(*notes)
        if grids and not listing.words:
            raise InputError(f"{self.name} holds a grid and no words; give the file that lists the words")
        return listing

    def _tables(self, words: Sequence[str]) -> list["Table"]:
        """The lines read as a dictionary's, if they hold counts or definitions besides these words."""
        lines = [line for sheet in self._sheets for line in sheet.lines if line.strip()]
        bare = {_NUMBERING.sub("", line).rstrip() for line in lines}
        if words and bare.issuperset(words) and not any(map(_has_count, words)):
            return []
        from wordsolver.reading.dictionaries.annotated import find_layout
        from wordsolver.reading.dictionaries.fields import Table
        from wordsolver.reading.dictionaries.tables import table_in_json, table_in_sheet

        if format_of(self._file) != "text":
            tables = list(map(table_in_sheet, self._sheets))
        else:
            with collecting():  # The first reading has told of any bad bytes.
                tables = [table_in_json(self._file)]
                lines = [] if tables[0] or not lines else "".join(self._file.text()).split("\n")
            if (layout := find_layout(lines)) and (layout.has_counts or layout.definition):
                # A puzzle's list that counts up is only numbered.
                tables = [
                    Table(self.name, lines, layout if layout.has_counts else layout._replace(counts=None))
                ]
        return list(filter(None, tables))

    def holds_grid_of(self, draft: Draft | None) -> bool:
        """Whether this file has the grid, and what was taken for one, if anything was, is its words."""
        if draft is None:
            return any(each.is_separated or not reads_as_words(each) for each in self._grids)
        return draft.found.kind not in ("fields", "spaced") and any(
            each.grid != draft.grid and is_spelled_by(draft.found, Evidence(each.grid, self._options))
            for each in self._grids
            if prod(each.grid.shape) > prod(draft.grid.shape) and not is_spelled_by(each, draft.evidence)
        )


def read_list(file: File) -> tuple[list["Table"], list[str]]:
    """Any file's tables with counts or definitions, and its other entries, with no grid to ask."""
    from wordsolver.reading.dictionaries.tables import table_in_json, table_in_sheet

    if table := table_in_json(file):
        return [table], []
    options = Options(file.encoding, words_only=True)
    sheets = _sheets_with_words(file, options)
    tables = list(map(table_in_sheet, sheets))
    others = [sheet for sheet, table in zip(sheets, tables, strict=True) if not table]
    listing = _read(text_of(others), None, options)
    if line := next(
        (each for each in listing.lines if each.rival and len(each.rival) > len(each.entries) > 0), None
    ):
        taken = f"took only {quoted(', '.join(line.entries))} from this line, which is a guess"
        note(f"{line.sheet.place_of(line.number)}: {taken}", "guess", line.sheet.number_of(line.number))
    return list(filter(None, tables)), listing.words


def _read_table(table: "Table") -> Iterator[CountedBatch]:
    from wordsolver.reading.dictionaries.annotated import read_table

    return read_table(table)


def _is_better(words: Sequence[str], others: Sequence[str], evidence: Evidence, is_tagged: bool) -> bool:
    """Whether a table's `words` are a better reading than the `others`, by what the grid spells.

    Lines with a count and a tag leave little doubt, so they lose only if the grid spells many of the others.
    """
    extra, missed = set(others).difference(words), set(words).difference(others)
    spelled = evidence.total(extra)
    if is_tagged:
        return 2 * spelled <= len(set(words))
    if not extra:
        return evidence.total(missed) > 0
    return 3 * spelled < len(extra) and evidence.total(missed) >= spelled


def _has_count(entry: str) -> bool:
    return " " in entry and any(map(str.isdecimal, entry))


def _sheets_with_words(file: File, options: Options) -> list[Sheet]:
    sheets = sheets_of(pages(file, options))
    failures = [sheet.page.failure for sheet in sheets if sheet.page.failure]
    if sheets and not any(
        sheet.lines or sheet.page.entries or sheet.page.tables or sheet.page.grids for sheet in sheets
    ):
        raise failures[0] if failures else InputError(f"{file.name} shows no words")
    for sheet in sheets:
        for doubt in sheet.page.doubts:
            note(f"{sheet.page.place}: {doubt}", "unsure")
        if sheet.page.failure and not isinstance(sheet.page.failure, NoPuzzleError):
            note(f"{sheet.page.failure}. Words may be missing there", "unsure")
    return sheets


def _read(
    paragraphs: Sequence[Paragraph], evidence: Evidence | None, options: Options, *, is_alone: bool = True
) -> lists.Listing:
    listing = lists.read_list(paragraphs, evidence, options.layout, is_alone=is_alone)
    for sheet, lines in groupby(listing.lines, key=lambda line: line.sheet):
        book.note_skipped(sheet, (line.number for line in lines if not line.entries))
    return listing


def seems_a_dictionary(file: File) -> bool:
    head = file.head()
    if file.name.lower().removesuffix(".gz").endswith((".dic", ".aff")):
        return True
    if head.lstrip(b"\xef\xbb\xbf \t\r\n")[:1] in (b"{", b"[") and file.size > 8 * SAMPLE_LINES:
        from wordsolver.reading.dictionaries.tables import table_in_json

        if table := table_in_json(file):
            return len(table.lines) > SAMPLE_LINES
    lines = head.replace(b"\0", b"").decode("latin-1").split("\n", SAMPLE_LINES + 1)
    if len(lines) <= SAMPLE_LINES + 1 and len(head) == file.size:
        return False
    if 2 * sum(" " in line.strip() for line in lines) < len(lines) > 1:
        return True
    from wordsolver.reading.dictionaries.annotated import find_layout

    return find_layout(lines[:-1]) is not None


def _may_hold_grid(sheet: Sheet) -> bool:
    """Whether some lines are as long as each other, as rows are. Most lists need no closer look."""
    lengths = groupby(len(line.rstrip()) for line in sheet.lines[:SAMPLE_LINES] if line.strip())
    return bool(sheet.page.tables or sheet.page.grids) or any(len(list(run)) > 2 for _, run in lengths)


def _is_grid(found: Candidate, draft: Draft) -> bool:
    """Whether these lines of a list's file are a grid, and not words of one length."""
    if found.kind == "given":
        return True
    if found.grid == draft.grid:
        return found.is_separated or not (draft.evidence.is_numeric or reads_as_words(found))
    is_letters = all(row.text.isalpha() for row in found.rows) and min(found.grid.shape) > 2
    return found.is_separated and is_letters and not is_spelled_by(found, draft.evidence)
