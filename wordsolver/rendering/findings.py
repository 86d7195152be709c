"""Hints, audits and mendings as text, JSON and CSV.

`sure` says whether the puzzle was surely read right. If it was not, no form calls the puzzle sound.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.lines.matches import Match
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.records import MATCH_FIELDS, Record, match_record
from wordsolver.rendering.text import and_more

if TYPE_CHECKING:
    from wordsolver.lines.audit import Audit, Fault
    from wordsolver.lines.hints import Hint
    from wordsolver.lines.mending import Change, Mending

FAULT_FIELDS = ("kind", *MATCH_FIELDS, "change_row", "change_col", "message")

_MAX_LEFTOVER = 2000  # letters in the text; JSON has them all
_MISREAD = "the puzzle may have been misread"


def hint_record(hint: Hint) -> Record:
    line = match_record(Match(hint.word, hint.start, hint.end, hint.direction, ()))
    return {**line, "kind": hint.kind, "spelling": hint.spelling, "flag": hint.flag, "message": _said(hint)}


def _said(hint: Hint) -> str:
    return feedback.worded(hint.message, hint.remedies)


def audit_text(audit: Audit, sure: bool) -> Iterator[str]:
    return (printable(line) + "\n" for line in _lines(audit, sure))


def mending_text(mending: Mending, sure: bool) -> Iterator[str]:
    """The changes and warnings, and then the audit of the mended grid."""
    lines = [f"Changed {_counted(len(mending.changes), 'cell')}:" if mending.changes else "Changed nothing."]
    lines += [f"  {change.message}" for change in mending.changes]
    lines += [f"Warning: {warning}" for warning in mending.warnings]
    lines += ["", *_lines(mending.audit, sure, " that could not be mended")]
    return (printable(line) + "\n" for line in lines)


def book_summary(puzzles: Iterable[tuple[int, str | None, Audit | Mending, bool]]) -> Iterator[str]:
    """A line for each puzzle, and one for the book."""
    yield "Summary:\n"
    states = Counter[tuple[bool, bool]]()
    for number, title, result, sure in puzzles:
        audit: Audit = getattr(result, "audit", result)  # type: ignore[arg-type]
        kinds = Counter(fault.kind for fault in audit.faults)
        state = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
        state = (
            (state or "no faults") if sure else f"{state or 'no fault found'}, but it may have been misread"
        )
        if changes := getattr(result, "changes", ()):
            state += f"; {_counted(len(changes), 'cell')} changed"
        if getattr(result, "warnings", ()):
            state += "; see its warning"
        states[audit.ok, sure] += 1
        yield printable(f"  {number:>3}. {title or f'Puzzle {number}'}: {state}") + "\n"
    puzzle_count = _counted(states.total(), "puzzle")
    if unsure := states[True, False] + states[False, False]:
        faulty = states[False, True] + states[False, False] or "none"
        yield f"Of {puzzle_count}, {unsure} may have been misread, and a fault was found in {faulty}.\n"
    else:
        yield f"Free of faults: {states[True, True]} of {puzzle_count}.\n"


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}{'s' * (count != 1)}"


def _lines(audit: Audit, sure: bool, which: str = "") -> Iterator[str]:
    if audit.ok:
        yield "No faults." if sure else f"Found no fault in what was read, but {_MISREAD}."
    else:
        yield f"{_counted(len(audit.faults), 'fault')}{which}{'' if sure else f', but {_MISREAD}'}:"
    for fault in audit.faults:
        yield f"  {fault.message}"
        yield from (f"    {_said(hint)}" for hint in fault.hints)
    yield ""
    yield "Answers by direction:"
    yield from (f"  {direction:<20} {answers:>5}" for direction, answers in audit.directions)
    yield f"Palindromes: {', '.join(audit.palindromes) or 'none'}"
    if words := dict.fromkeys(match.word for match in audit.forbidden_in_answers):
        yield f"Forbidden, but wholly inside an answer: {', '.join(words)}"
    more = len(audit.leftover) - _MAX_LEFTOVER
    rest = f" {and_more(more)}" if more > 0 else ""
    yield f"Leftover: {audit.leftover[:_MAX_LEFTOVER] or 'none'}{rest}"


def audit_fields(audit: Audit, sure: bool) -> list[tuple[str, Any]]:
    return [
        ("ok", audit.ok and sure),
        ("faults", map(_fault_record, audit.faults)),
        ("palindromes", audit.palindromes),
        ("directions", dict(audit.directions)),
        ("leftover", audit.leftover),
        ("forbidden_in_answers", map(match_record, audit.forbidden_in_answers)),
    ]


def mending_fields(mending: Mending, sure: bool) -> list[tuple[str, Any]]:
    changes = map(_change_record, mending.changes)
    return [*audit_fields(mending.audit, sure), ("changes", changes), ("warnings", mending.warnings)]


def _change_record(change: Change) -> Record:
    row, col = change.cell
    return {
        "row": row + 1,
        "col": col + 1,
        "before": change.before,
        "after": change.after,
        "words": change.words,
    }


def _fault_record(fault: Fault) -> Record:
    return {
        "word": fault.word,
        "kind": fault.kind,
        "message": fault.message,
        "matches": list(map(match_record, fault.matches)),
        "change": fault.cell and [fault.cell[0] + 1, fault.cell[1] + 1],
        "hints": list(map(hint_record, fault.hints)),
    }


def audit_rows(audit: Audit, sure: bool) -> Iterator[Record]:
    """A row of `FAULT_FIELDS` for each fault, with its first place, and one for an unsure reading."""
    yield from map(_fault_row, audit.faults)
    if not sure:
        yield {"kind": "unsure", "message": _MISREAD}


def mending_rows(mending: Mending, sure: bool) -> Iterator[Record]:
    """As an audit's, after a row of the kind `changed` for each change, and `warning` for each warning."""
    for change in mending.changes:
        place = {"change_row": change.cell[0] + 1, "change_col": change.cell[1] + 1}
        yield {"kind": "changed", "word": change.words[0], **place, "message": change.message}
    yield from ({"kind": "warning", "message": warning} for warning in mending.warnings)
    yield from audit_rows(mending.audit, sure)


def _fault_row(fault: Fault) -> Record:
    record = _fault_record(fault)
    record["change_row"], record["change_col"] = record["change"] or (None, None)
    record["message"] = ". ".join([fault.message, *map(_said, fault.hints)])
    return {**next(iter(record["matches"]), {}), **record}
