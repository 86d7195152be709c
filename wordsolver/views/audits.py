"""The faults of a word search, and the changes that mend it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver.lines.audit import Audit, inputs_of
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.rendering import findings
from wordsolver.rendering.records import Fields, Table
from wordsolver.views.base import View

if TYPE_CHECKING:
    from wordsolver.lines.mending import Mending
    from wordsolver.rendering.key import Key


class AuditView(View):
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.sure = self.puzzle is None or self.puzzle.sure
        self.ok = self.sure and _audit_in(self.result).ok

    @staticmethod
    def grid_of(result: Any) -> Grid | None:
        inputs = inputs_of(_audit_in(result))
        return inputs[0] if inputs else None

    @property
    def lexicon(self) -> Lexicon | None:
        inputs = inputs_of(_audit_in(self.result))
        return inputs[1] if inputs else None

    def text(self) -> Iterable[str]:
        return findings.audit_text(self.result, self.sure)

    def json(self) -> Fields:
        return Fields(findings.audit_fields(self.result, self.sure))

    def table(self) -> Table:
        return Table(findings.FAULT_FIELDS, findings.audit_rows(self.result, self.sure))

    def terminal_key(self) -> None:
        return None

    def summary(self, book: Sequence[View]) -> Iterable[str]:
        audits = (each for each in book if isinstance(each, AuditView))
        return [
            "\n",
            *findings.book_summary((each.number, each.title, each.result, each.sure) for each in audits),
        ]


class MendingView(AuditView):
    def text(self) -> Iterable[str]:
        return findings.mending_text(self.result, self.sure)

    def json(self) -> Fields:
        return Fields(findings.mending_fields(self.result, self.sure))

    def table(self) -> Table:
        return Table(findings.FAULT_FIELDS, findings.mending_rows(self.result, self.sure))

    def keys(self) -> list[Key]:
        """The mended puzzle, unsolved."""
        from wordsolver.rendering.key import blank_key

        return [blank_key(self.result.grid, self.result.words, title=self.title)]

    def solved_keys(self) -> list[Key]:
        from wordsolver.views.puzzles import solved

        return [solved(key, self.settings) for key in self.keys()]


def _audit_in(result: Audit | Mending) -> Audit:
    return result if isinstance(result, Audit) else result.audit
