"""The faults of a word search."""

from __future__ import annotations

from collections.abc import Iterable

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.jobs.puzzles import name_of, puzzles_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import beside
from wordsolver.lines.audit import Audit, audit
from wordsolver.rendering import findings


def run(request: Request) -> list[AuditReport]:
    if request.common or request.exclude:
        feedback.note("An audit checks every listed word, whatever --common and --exclude say.", "unused")
    reports = []
    for puzzle, _, lexicon, _ in feedback.counted("Auditing", puzzles_for(request)):
        if lexicon is None:
            raise InputError(f"{name_of(request)} has no word list; give the file that lists its words")
        found = audit(
            puzzle.grid,
            lexicon,
            forbid=beside(lexicon, request.forbid, request) if request.forbid else None,
            directions=request.directions,
            wrap=bool(request.wrap),
            min_length=request.min_length or 1,
            threads=request.threads,
        )
        reports.append(AuditReport(found, puzzle.title))
    return reports


class AuditReport(Report):
    def __init__(self, audit: Audit, title: str | None) -> None:
        self.audit, self.title, self.ok = audit, title, audit.ok

    def text(self) -> Iterable[str]:
        return findings.audit_text(self.audit)

    def json(self):  # type: ignore[no-untyped-def]  # noqa: ANN201
        import json

        from wordsolver.rendering.records import Fields

        return Fields(json.loads("".join(findings.audit_json(self.audit))).items())

    def csv(self) -> Iterable[str]:
        return findings.audit_csv(self.audit)
