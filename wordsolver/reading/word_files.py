"""Words that come apart from their grid: in a file of any format, or typed."""

import re
from collections.abc import Sequence
from itertools import groupby
from math import prod

from wordsolver.errors import InputError, NoPuzzleError, quoted
from wordsolver.feedback import collecting, note
from wordsolver.model.compiling import Source, batch_with, compile_trie
from wordsolver.model.folding import Folding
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

_NUMBERING = re.compile(r"^\W*(?:[0-9]+[.)]\s*)?")


class WordFile:
    """A list for the grid to judge, or a dictionary, which streams past as it stands."""

    def __init__(self, origin: Origin, options: Options) -> None:
        self._file = open_words(origin, options.encoding)
        self._options = options._replace(words_only=True, with_words=True)
        self.name = self._file.name
        self.is_dictionary = format_of(self._file) == "text" and (options.board or _is_dictionary(self._file))
        self._sheets = [] if self.is_dictionary else _sheets_with_words(self._file, self._options)
        is_likely = any(map(_may_hold_grid, self._sheets))
        grids = find_grids(self._sheets, self._options) if is_likely else []
        self._grids = [each for each in grids if not each.fault]

    def stream(self) -> Source:
        return Source(self.name, chunks_of(self._file), is_dictionary=True)

    def annotated(self, words: Sequence[str]) -> Source | None:
        """The words that were found in a short list, with any counts and definitions that its lines give."""
        lines = [line for sheet in self._sheets for line in sheet.lines if line.strip()]
        bare = {_NUMBERING.sub("", line).rstrip() for line in lines}
        if len(lines) < len(words) or bare.issuperset(words) or format_of(self._file) != "text":
            return None
        from wordsolver.reading.dictionaries.annotated import find_layout, read_words

        with collecting():  # The first reading has told of any bad bytes.
            lines = "".join(self._file.text()).split("\n")
        layout = find_layout(lines[:SAMPLE_LINES])
        if layout and layout.counts and layout.counts.counts_up:
            layout = layout._replace(counts=None)  # A puzzle's list is only numbered.
        if not layout or not (layout.counts or layout.definition):
            return None
        exact, text = Folding(case_sensitive=True), "\n".join([*lines[layout.start :], ""])
        known = compile_trie([Source(self.name, read_words([text], layout))], exact)
        found = zip(words, map(exact.letters, words), strict=True)
        entries = ((word, known.rank(each) or 0, known.definition(each) or "") for word, each in found)
        return Source(self.name, [batch_with(entries)])

    def unjudged(self) -> list[str]:
        """The words as they seem with no grid to ask."""
        with collecting():
            return _read(text_of(self._sheets), None, self._options).words

    def list_for(self, draft: Draft) -> lists.Listing:
        grids = [each for each in self._grids if _is_grid(each, draft)]
        paragraphs = text_of(self._sheets, grids)
        draft.take_shape_from(paragraphs)
        listing = _read(paragraphs, draft.evidence_for(paragraphs), self._options, is_alone=not grids)
        if grids and not listing.words:
            raise InputError(f"{self.name} holds a grid and no words; give the file that lists the words")
        return listing

    def holds_grid_of(self, draft: Draft | None) -> bool:
        """Whether this file has the grid, and what was taken for one, if anything was, is its words."""
        if draft is None:
            return any(each.is_separated or not reads_as_words(each) for each in self._grids)
        return draft.found.kind not in ("fields", "spaced") and any(
            each.grid != draft.grid and is_spelled_by(draft.found, Evidence(each.grid, self._options))
            for each in self._grids
            if prod(each.grid.shape) > prod(draft.grid.shape) and not is_spelled_by(each, draft.evidence)
        )


def read_list(file: File) -> list[str]:
    """The entries of a file of any format, with no grid to ask."""
    options = Options(file.encoding, words_only=True)
    listing = _read(text_of(_sheets_with_words(file, options)), None, options)
    if line := next(
        (each for each in listing.lines if each.rival and len(each.rival) > len(each.entries) > 0), None
    ):
        taken = f"took only {quoted(', '.join(line.entries))} from this line, which is a guess"
        note(f"{line.sheet.place_of(line.number)}: {taken}", "guess", line.sheet.number_of(line.number))
    return listing.words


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


def _is_dictionary(file: File) -> bool:
    head = file.head()
    if file.name.lower().removesuffix(".gz").endswith((".dic", ".aff")):
        return True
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
