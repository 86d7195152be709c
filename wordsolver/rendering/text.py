"""Plain text: what the command prints when it is not on a terminal. Each piece ends a line."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.boggle.guess import Cell, Path
    from wordsolver.boggle.solution import Entry, Solution
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.lines.matches import Match

# Past this many, the list was a dictionary, and nobody wants its missing words on one line.
_MOST_MISSING = 10_000
_SAMPLE = 10


def match_table(matches: Iterable[Match]) -> Iterator[str]:
    yield f"{'Word':<15} {'Start Row':>9} {'Start Col':>9} Direction\n{'-' * 55}\n"
    for word, (row, col), _, direction, _ in matches:
        yield f"{printable(word):<15} {row + 1:>9} {col + 1:>9} {direction}\n"


def not_found(missing: Sequence[str]) -> str:
    if len(missing) <= _MOST_MISSING:
        return f"Not found: {printable(', '.join(missing))}\n"
    more = len(missing) - _SAMPLE
    return (
        f"Not found: {printable(', '.join(missing[:_SAMPLE]))} and {more} more (--format json lists them)\n"
    )


def solution_text(solution: Solution, entries: Iterable[Entry]) -> Iterator[str]:
    for row in str(solution.board).splitlines():
        yield printable(row) + "\n"
    yield f"\nFound {len(solution)} words, score {solution.score}:\n"
    yield f"{'Word':<15} {'Points':>7} Path\n{'-' * 55}\n"
    for entry in entries:
        path = _path(entry.path, solution.wildcards(entry))
        yield f"{printable(entry.word):<15} {entry.points:>7} {path}\n"


def verdict_text(verdicts: Iterable[Verdict]) -> Iterator[str]:
    for guess, path, reason, wildcards in verdicts:
        outcome = f"valid    {_path(path, wildcards)}" if path else f"invalid  {reason}"
        yield printable(f"{guess:<15} {outcome}") + "\n"


def _path(path: Path, wildcards: dict[Cell, str]) -> str:
    """Such as `1,2 2,3=e 3,3`, where the second cell is a wildcard that stands for an e."""
    letters = {cell: "=" + printable(letter) for cell, letter in wildcards.items()}
    return " ".join([f"{row + 1},{col + 1}{letters.get((row, col), '')}" for row, col in path])
