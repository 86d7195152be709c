"""A solved word search, in every form."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.jobs.report import Report
from wordsolver.lines.matches import AnswerKey, Match, Matches, unpack_matches
from wordsolver.lines.scan import Scan
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.rendering import text
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.lines.hints import Hint
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.records import Fields, Table

_HINTS_PRINTED = 200
_OCCURRENCES_DRAWN = 1000


class AnswersReport(Report):
    """Each way of searching says what it found. The forms are the same for all."""

    with_leftover = count_only = False
    _is_drawn = False  # on the terminal

    def __init__(self, grid: Grid, lexicon: Lexicon) -> None:
        self.grid, self.lexicon = grid, lexicon

    def found(self) -> Sequence[Any]:
        """A `Match` for each answer, or a `Snake` if it may bend."""
        raise NotImplementedError

    def leftover(self) -> str:
        raise NotImplementedError

    def missing(self) -> Sequence[str]:
        return []

    def hints(self) -> Sequence[Hint]:
        return []

    def count(self) -> int:
        return len(self.found())

    def each_found(self) -> Iterable[Match]:
        return self.found()

    def headline(self) -> str:
        return f"Found {len(self.found())} words"

    def text(self) -> Iterator[str]:
        rows, cols = self.grid.shape
        yield f"Loaded grid with {rows} rows and {cols} columns\n"
        yield f"Searching for {len(self.lexicon)} words...\n\n"
        yield self.headline() + ":\n"
        yield from self.saved_text()
        if missing := self.missing():
            yield "\n" + text.not_found(missing)
        yield self._leftover_line()

    def count_alone(self) -> int | None:
        return self.count() if self.count_only else None

    def saved_text(self) -> Iterable[str]:
        return text.match_table(self.each_found())

    def table(self) -> Table:
        from wordsolver.rendering import records

        return records.Table(records.MATCH_FIELDS, map(records.match_record, self.each_found()))

    def json(self) -> Fields:
        from wordsolver.rendering.records import Fields

        return Fields(self._fields())

    def answer_keys(self) -> list[Key]:
        from wordsolver.rendering.key import search_key

        folding = folding_of(self.lexicon)
        return [
            search_key(
                self.grid, self.found(), self.missing(), self.hints(), title=self.title, folding=folding
            )
        ]

    def show(self) -> bool:
        self._is_drawn = super().show()
        print(self._leftover_line(), end="")
        return True

    def remarks(self, format: str) -> Iterator[str]:
        hints = [] if self.count_only else self.hints()
        if self._is_drawn:
            from wordsolver.rendering.labels import hint_label

            yield from (hint_label(hint, self.grid) for hint in hints[:_HINTS_PRINTED])
        else:
            yield from (feedback.worded(hint.message, hint.remedies) for hint in hints[:_HINTS_PRINTED])
        if len(hints) > _HINTS_PRINTED:
            more = f"There are {len(hints) - _HINTS_PRINTED:,} more hints."
            yield feedback.worded(more, [Remedy("format", "json", "to see them")])

    def _fields(self) -> Iterator[tuple[str, Any]]:
        yield from zip(("rows", "cols"), self.grid.shape, strict=True)
        yield "found", iter(self.table().records)
        yield "missing", self.missing()
        yield "leftover", self.leftover()
        if self.missing():
            from wordsolver.rendering.findings import hint_record

            yield "hints", map(hint_record, self.hints())

    def _leftover_line(self) -> str:
        return f"\nLeftover: {printable(self.leftover())}\n" if self.with_leftover else ""


class ScanReport(AnswersReport):
    """Words along straight lines. The search runs when a form is asked for, so occurrences can stream."""

    def __init__(self, scan: Scan, lists_all: bool) -> None:
        super().__init__(scan.grid, scan.lexicon)
        self._scan, self._lists_all = scan, lists_all

    @functools.cached_property
    def _key(self) -> AnswerKey:
        return AnswerKey(self._scan, self._scan.stream())

    @functools.cached_property
    def _missing(self) -> list[str]:
        return self._key.missing()

    @functools.cached_property
    def _hints(self) -> list[Hint]:
        from wordsolver.lines.hints import hints_for

        return hints_for(self._scan, self._missing)

    def found(self) -> Sequence[Match]:
        return Matches(self._scan, self._scan.collect()) if self._lists_all else self._key.answers()

    def leftover(self) -> str:
        return self._key.leftover()

    def missing(self) -> list[str]:
        return self._missing

    def hints(self) -> list[Hint]:
        return self._hints if self._missing else []

    def count(self) -> int:
        return self._scan.count()

    def headline(self) -> str:
        return f"Found {self.count()} occurrences" if self._lists_all else super().headline()

    def each_found(self) -> Iterator[Match]:
        if not self._lists_all:
            yield from self._key.answers()
            return
        key = AnswerKey(self._scan)
        for hits in self._scan.stream():
            key.add(hits)
            yield from unpack_matches(self._scan, hits)
        self._key = key

    def show(self) -> bool:
        return not (self._lists_all and self.count() > _OCCURRENCES_DRAWN) and super().show()
