"""A solved word search: along straight lines, along bent ones, or with no list."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.lines.matches import Matches, answer_key, scan_of
from wordsolver.model.folding import Folding
from wordsolver.model.found import FoundWords, lexicon_searched
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled
from wordsolver.model.provenance import made_of
from wordsolver.rendering import text
from wordsolver.rendering.escaping import printable
from wordsolver.views import words
from wordsolver.views.base import View

if TYPE_CHECKING:
    from wordsolver.lines.hints import Hint
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.records import Fields, Record, Table

_HINTS_PRINTED = 200
_OCCURRENCES_DRAWN = 1000


class _SearchView(View):
    result: Matches | FoundWords[Any]

    @property
    def lexicon(self) -> Lexicon | None:
        result = self.result
        return scan_of(result).lexicon if isinstance(result, Matches) else lexicon_searched(result)

    @property
    def found(self) -> Sequence[Any]:
        """A `Match` for each answer, or a `Snake` if it may bend."""
        return self.result

    @functools.cached_property
    def missing(self) -> list[str]:
        return self.result.missing()

    @functools.cached_property
    def hints(self) -> list[Hint]:
        return []

    def text(self) -> Iterator[str]:
        rows, cols = self.result.grid.shape
        yield f"Loaded grid with {rows} rows and {cols} columns\n"
        yield f"Searching for {len(self.lexicon or ())} words...\n\n"
        yield self._headline() + ":\n"
        yield from self._answers_text()
        if self.missing:
            yield "\n" + text.not_found(self.missing)
        yield from self.below_drawing()

    def saved_text(self) -> Iterator[str]:
        yield from self._answers_text()
        if self.settings.tells_all and self.missing:
            yield "\n" + text.not_found(self.missing)
            yield from (f"  {printable(each)}\n" for said in self._reasons().values() for each in said)
        yield from self._definitions()

    def below_drawing(self) -> Iterator[str]:
        if self.settings.leftover:
            yield f"\nLeftover: {printable(self.result.leftover())}\n"
        yield from self._definitions()

    def table(self) -> Table:
        from wordsolver.rendering.records import Table

        columns, records = self._table()
        if self.settings.define:
            columns, records = [*columns, "definition"], words.with_facts(records, self.lexicon)
        if self.settings.tells_all and self.missing:
            reasons = self._reasons()
            missing = (
                {"word": word, "note": ". ".join(["Not found", *reasons.get(word, ())])}
                for word in self.missing
            )
            columns, records = [*columns, "note"], itertools.chain(records, missing)
        return Table(columns, records)

    def json(self) -> Fields:
        from wordsolver.rendering.records import Fields

        return Fields(self._fields())

    def keys(self) -> list[Key]:
        from wordsolver.rendering.key import search_key

        grid, lexicon = self.result.grid, self.lexicon
        folding = Folding() if lexicon is None else folding_of(lexicon)
        key = search_key(grid, self.found, self.missing, self.hints, title=self.title, folding=folding)
        leftover = self.result.leftover() if self.settings.leftover else ""
        is_unlisted = self.is_guessed or (lexicon is not None and is_bundled(lexicon))
        key = key._replace(has_secret_words=is_unlisted)
        return [key._replace(lexicon=lexicon, message=_message(self.result), leftover=leftover)]

    def remarks(self, format: str, is_drawn: bool) -> Iterator[str]:
        hints = self.hints
        if is_drawn:
            from wordsolver.rendering.labels import hint_label

            yield from (hint_label(hint, self.result.grid) for hint in hints[:_HINTS_PRINTED])
        else:
            yield from (feedback.worded(hint.message, hint.remedies) for hint in hints[:_HINTS_PRINTED])
        if len(hints) > _HINTS_PRINTED:
            more = f"There are {len(hints) - _HINTS_PRINTED:,} more hints."
            yield feedback.worded(more, [Remedy("format", "json", "to see them")])
        if self.settings.define:
            yield from words.lack_of_definitions(self.lexicon)

    def _reasons(self) -> dict[str, list[str]]:
        """Why each word is missing, where that is known."""
        from wordsolver.rendering.labels import reason_label, runs_right_to_left

        reasons: dict[str, list[str]] = {}
        is_mirrored = runs_right_to_left(self.result.grid)
        for hint in self.hints:
            reasons.setdefault(hint.word, []).append(reason_label(hint, is_mirrored))
        return reasons

    def _headline(self) -> str:
        return f"Found {len(self.found)} words"

    def _answers_text(self) -> Iterable[str]:
        return text.match_table(self.found)

    def _definitions(self) -> Iterable[str]:
        answers = self.result.answers() if self.settings.define else ()
        return words.definitions_text((each.word for each in answers), self.lexicon)

    def _table(self) -> tuple[Sequence[str], Iterable[Record]]:
        from wordsolver.rendering import records

        return records.MATCH_FIELDS, map(records.match_record, self.found)

    def _fields(self) -> Iterator[tuple[str, Any]]:
        yield from zip(("rows", "cols"), self.result.grid.shape, strict=True)
        yield "found", words.with_facts(self._table()[1], self.lexicon)
        yield "missing", self.missing
        yield "leftover", self.result.leftover()
        if self.missing:
            from wordsolver.rendering.findings import hint_record

            yield "hints", map(hint_record, self.hints)


def _message(result: Matches | FoundWords[Any]) -> str | None:
    """A made puzzle's message, unless a search for other words left other letters."""
    if not (made := made_of(result.grid)) or not made.message:
        return None
    given, left = (
        filter(str.isalnum, made.folding.letters(each)) for each in (made.message, result.leftover())
    )
    return made.message if list(given) == list(left) else None


class MatchesView(_SearchView):
    result: Matches

    @property
    def found(self) -> Matches:
        return self.result if self.settings.all else answer_key(self.result).answers()

    @functools.cached_property
    def hints(self) -> list[Hint]:
        if not self.missing:
            return []
        from wordsolver.lines.hints import explain

        return explain(self.result)

    def terminal_key(self) -> Key | None:
        return None if self.settings.all and len(self.result) > _OCCURRENCES_DRAWN else super().terminal_key()

    def _headline(self) -> str:
        return f"Found {len(self.result)} occurrences" if self.settings.all else super()._headline()


class GuessesView(_SearchView):
    is_guessed = True

    def _headline(self) -> str:
        return f"{super()._headline()} that were probably hidden, the likeliest first"


class SnakesView(_SearchView):
    def _answers_text(self) -> Iterable[str]:
        return text.path_rows(self.found)

    def _table(self) -> tuple[Sequence[str], Iterable[Record]]:
        from wordsolver.rendering import records

        return (*records.MATCH_FIELDS, "path"), (records.bent_record(*snake) for snake in self.found)
