"""Hints and audits as text, JSON and CSV."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordsolver.lines.matches import Match
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.records import MATCH_FIELDS, Record, csv_table, json_object, match_record

if TYPE_CHECKING:
    from wordsolver.lines.audit import Audit, Fault
    from wordsolver.lines.hints import Hint

FAULT_FIELDS = ("kind", *MATCH_FIELDS, "change_row", "change_col", "message")

_MOST_LEFTOVER = 2000  # letters in the text; JSON has them all


def hint_record(hint: Hint) -> Record:
    line = match_record(Match(hint.word, hint.start, hint.end, hint.direction, ()))
    return {**line, "kind": hint.kind, "spelling": hint.spelling, "flag": hint.flag, "message": hint.message}


def audit_text(audit: Audit) -> Iterator[str]:
    return (printable(line) + "\n" for line in _lines(audit))


def _lines(audit: Audit) -> Iterator[str]:
    count = len(audit.faults)
    yield "No faults." if audit.ok else f"{count} fault{'s' * (count > 1)}:"
    for fault in audit.faults:
        yield f"  {fault.message}"
        yield from (f"    {hint.message}" for hint in fault.hints)
    yield ""
    yield "Answers by direction:"
    yield from (f"  {direction:<20} {answers:>5}" for direction, answers in audit.directions)
    yield f"Palindromes: {', '.join(audit.palindromes) or 'none'}"
    if words := dict.fromkeys(match.word for match in audit.forbidden_in_answers):
        yield f"Forbidden, but wholly inside an answer: {', '.join(words)}"
    more = len(audit.leftover) - _MOST_LEFTOVER
    rest = f" and {more} more (--format json has them)" if more > 0 else ""
    yield f"Leftover: {audit.leftover[:_MOST_LEFTOVER] or 'none'}{rest}"


def audit_json(audit: Audit) -> Iterator[str]:
    return json_object(
        [
            ("ok", audit.ok),
            ("faults", map(_fault_record, audit.faults)),
            ("palindromes", audit.palindromes),
            ("directions", dict(audit.directions)),
            ("leftover", audit.leftover),
            ("forbidden_in_answers", map(match_record, audit.forbidden_in_answers)),
        ]
    )


def _fault_record(fault: Fault) -> Record:
    return {
        "word": fault.word,
        "kind": fault.kind,
        "message": fault.message,
        "matches": list(map(match_record, fault.matches)),
        "change": fault.cell and [fault.cell[0] + 1, fault.cell[1] + 1],
        "hints": list(map(hint_record, fault.hints)),
    }


def audit_csv(audit: Audit) -> Iterator[str]:
    """A line for each fault, with its first place."""
    return csv_table(FAULT_FIELDS, map(_fault_row, audit.faults))


def _fault_row(fault: Fault) -> Record:
    record = _fault_record(fault)
    record["change_row"], record["change_col"] = record["change"] or (None, None)
    record["message"] = ". ".join([fault.message, *(hint.message for hint in fault.hints)])
    return {**next(iter(record["matches"]), {}), **record}
