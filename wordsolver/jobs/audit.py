"""The faults of a word search, and the puzzle without them."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.jobs.puzzles import name_of, puzzles_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import beside
from wordsolver.lines.audit import Audit, Fault, audit, forbidden_words
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.reading.puzzles import Loaded
from wordsolver.rendering import findings
from wordsolver.rendering.records import Fields, Table

if TYPE_CHECKING:
    from wordsolver.lines.mending import Mending

_UNLISTED = Audit(
    (Fault("", "unlisted", "this puzzle has no word list, so it was not checked"),), (), (), "", ()
)


def run(request: Request) -> list[AuditReport]:
    if unused := request.to_drop("common", "add", "exclude"):
        feedback.note("An audit checks the list as it is.", "unused", remedies=unused)
    if request.rude:
        feedback.note("The list of rude words is English and model-labelled, and may have gaps.", "rude")

    @functools.cache
    def forbidden(folding: Folding) -> Lexicon:
        alike = Lexicon((), **folding._asdict())
        from wordsolver.data.bundled import bundled

        lists = [beside(alike, [path], request) for path in request.forbid]
        return forbidden_words(folding, lists + [bundled("rude")] * request.rude)

    book, reports = puzzles_for(request), []
    if all(each.lexicon is None for each in book):
        raise InputError(f"{name_of(request)} has no word list; give the file that lists its words")
    for loaded in feedback.counted("Auditing", book):
        if (lexicon := loaded.lexicon) is None:
            reports.append(AuditReport(loaded, _UNLISTED))
            reports[-1].mended = loaded.puzzle
            continue
        options: dict[str, Any] = {
            "forbid": forbidden(folding_of(lexicon)) if request.forbid or request.rude else None,
            "directions": request.directions,
            "wrap": bool(request.wrap),
            "min_length": request.min_length or 1,
            "threads": request.threads,
        }
        if request.mend:
            reports.append(_mended(loaded, lexicon, options))
        else:
            reports.append(AuditReport(loaded, audit(loaded.puzzle.grid, lexicon, **options)))
    return reports


def _mended(loaded: Loaded, lexicon: Lexicon, options: dict[str, Any]) -> AuditReport:
    from wordsolver.lines.mending import mend

    puzzle = loaded.puzzle
    if repeats := len(loaded.listed) > len(lexicon):
        lexicon = Lexicon(list(lexicon), **folding_of(lexicon)._asdict())
    mending = mend(puzzle.grid, lexicon, **options)
    if repeats:
        warning = "the list had a word more than once, and now has it once"
        mending = mending._replace(warnings=(*mending.warnings, warning))
    report = MendingReport(loaded, mending)
    unsure = tuple(note for note in puzzle.notes if note.kind == "unsure")
    report.mended = puzzle._replace(grid=mending.grid, words=tuple(lexicon), notes=unsure)
    return report


class AuditReport(Report):
    def __init__(self, loaded: Loaded, audit: Audit) -> None:
        self.of(loaded)
        self.audit, self.sure = audit, loaded.puzzle.sure
        self.ok = audit.ok and self.sure
        self.result: Audit | Mending = audit

    def text(self) -> Iterable[str]:
        return findings.audit_text(self.audit, self.sure)

    def json(self) -> Fields:
        return Fields(findings.audit_fields(self.audit, self.sure))

    def table(self) -> Table:
        return Table(findings.FAULT_FIELDS, findings.audit_rows(self.audit, self.sure))

    def summary(self, book: Sequence[Report]) -> Iterable[str]:
        results = (
            (each.number, each.title, each.result, each.sure)
            for each in book
            if isinstance(each, AuditReport)
        )
        return ["\n", *findings.book_summary(results)]


class MendingReport(AuditReport):
    def __init__(self, loaded: Loaded, mending: Mending) -> None:
        super().__init__(loaded, mending.audit)
        self.result = self.mending = mending

    def text(self) -> Iterable[str]:
        return findings.mending_text(self.mending, self.sure)

    def json(self) -> Fields:
        return Fields(findings.mending_fields(self.mending, self.sure))

    def table(self) -> Table:
        return Table(findings.FAULT_FIELDS, findings.mending_rows(self.mending, self.sure))
