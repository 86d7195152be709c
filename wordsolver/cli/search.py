"""`wordsolver search`, and the short form"""

from __future__ import annotations

import functools
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.cli.output import ALL_FORMATS, deliver, is_for_terminal, save, saved_format, write
from wordsolver.cli.words import dictionary, puzzle
from wordsolver.lines.matches import AnswerKey, Match, Matches, unpack_matches
from wordsolver.lines.scan import Scan
from wordsolver.reading.files import source_name
from wordsolver.rendering import text
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.lines.hints import Hint

DICTIONARY_MIN_LENGTH = 4

_MOST_HINTS_PRINTED = 200
_MOST_OCCURRENCES_DRAWN = 1000


def run(options: Namespace) -> int:
    saved_format(options, ALL_FORMATS)
    grid, lexicon = puzzle(options)
    min_length = options.min_length or (DICTIONARY_MIN_LENGTH if lexicon is None else 1)
    if lexicon is None:
        feedback.note(
            f"{source_name(options.grid)} has no word list, so this uses the bundled English dictionary "
            f"with a minimum length of {min_length}."
        )
        lexicon = dictionary(options)
    scan = Scan(grid, lexicon, options.directions, options.wrap, min_length, options.threads)
    report = Report(scan, bool(options.all), bool(options.leftover))
    renderers = {
        "text": report.as_text,
        "txt": report.as_table,
        "json": report.as_json,
        "csv": report.as_csv,
        "svg": report.as_svg,
        "html": report.as_page,
    }
    if options.count:
        save(options, renderers)
        write(f"{scan.count()}\n")
        return 0
    # Occurrences past what a screen can show stream as plain text.
    drawn = is_for_terminal(options) and not (options.all and scan.count() > _MOST_OCCURRENCES_DRAWN)
    deliver(options, renderers, report.show if drawn else None)
    for hint in report.hints[:_MOST_HINTS_PRINTED]:
        feedback.note(hint.message)
    if len(report.hints) > _MOST_HINTS_PRINTED:
        feedback.note(f"There are {len(report.hints) - _MOST_HINTS_PRINTED:,} more hints in --format json.")
    return 0


class Report:
    """One search in every format. The occurrences stream through, and are never all held."""

    def __init__(self, scan: Scan, list_all: bool, with_leftover: bool) -> None:
        self._scan, self._list_all, self._with_leftover = scan, list_all, with_leftover
        self._complete_key: AnswerKey | None = None

    @property
    def key(self) -> AnswerKey:
        if self._complete_key is None:
            self._complete_key = AnswerKey(self._scan, self._scan.stream())
        return self._complete_key

    @functools.cached_property
    def missing(self) -> list[str]:
        return self.key.missing()

    @functools.cached_property
    def hints(self) -> list[Hint]:
        if not self.missing:
            return []
        from wordsolver.lines.hints import hints_for

        return hints_for(self._scan, self.missing)

    def as_text(self) -> Iterator[str]:
        rows, cols = self._scan.grid.shape
        yield f"Loaded grid with {rows} rows and {cols} columns\n"
        yield f"Searching for {len(self._scan.lexicon)} words...\n\n"
        yield (
            f"Found {self._scan.count()} occurrences:\n"
            if self._list_all
            else f"Found {len(self.key.answers())} words:\n"
        )
        yield from self.as_table()
        if self.missing:
            yield "\n" + text.not_found(self.missing)
        yield self._leftover_line()

    def as_table(self) -> Iterable[str]:
        return text.match_table(self._found())

    def as_json(self) -> Iterable[str]:
        from wordsolver.rendering import records

        def fields() -> Iterator[tuple[str, Any]]:
            yield from zip(("rows", "cols"), self._scan.grid.shape, strict=True)
            yield "found", map(records.match_record, self._found())
            yield "missing", self.missing
            yield "leftover", self.key.leftover()
            if self.missing:
                from wordsolver.rendering.findings import hint_record

                yield "hints", map(hint_record, self.hints)

        return records.json_object(fields())

    def as_csv(self) -> Iterable[str]:
        from wordsolver.rendering import records

        return records.csv_table(records.MATCH_FIELDS, map(records.match_record, self._found()))

    def as_svg(self) -> Iterable[str]:
        from wordsolver.rendering.svg import answers_svg

        return [answers_svg(self._scan.grid, self._held())]

    def as_page(self) -> Iterable[str]:
        from wordsolver.rendering.page import answers_page

        return [answers_page(self._scan.grid, self._held(), self.missing)]

    def show(self) -> None:
        from wordsolver.rendering.terminal import show_answers

        show_answers(self._scan.grid, self._held(), self.missing)
        write(self._leftover_line())

    def _found(self) -> Iterator[Match]:
        if not self._list_all:
            yield from self.key.answers()
            return
        key = AnswerKey(self._scan)
        for hits in self._scan.stream():
            key.add(hits)
            yield from unpack_matches(self._scan, hits)
        self._complete_key = key

    def _held(self) -> Sequence[Match]:
        return Matches(self._scan, self._scan.collect()) if self._list_all else self.key.answers()

    def _leftover_line(self) -> str:
        return f"\nLeftover: {printable(self.key.leftover())}\n" if self._with_leftover else ""
