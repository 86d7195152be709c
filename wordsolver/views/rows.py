"""A table with no limit on its length, which is shown as it is made: scores, or rolled boards."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Any, NamedTuple

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.rendering.labels import counted
from wordsolver.rendering.records import Fields, RowWriter

_WORDS_NAMED = 5


class Totals:
    """A survey's sums. They are complete once all its rows have come."""

    def __init__(self, frequency: Callable[[], dict[str, int]]) -> None:
        self.frequency = frequency
        self.boards = self.points = self.words = 0


class Rows(NamedTuple):
    """The rows come in batches, and only once."""

    columns: Sequence[str]
    batches: Generator[Sequence[Sequence[Any]], None, None]
    totals: Totals | None = None


def writer_for(rows: Rows, format: str) -> RowWriter:
    if (totals := rows.totals) is None:
        return RowWriter(format, rows.columns)

    def after_boards() -> Fields:
        return Fields([("frequency", Fields(totals.frequency().items()))])

    return RowWriter(format, rows.columns, within=("boards", after_boards))


def frequency_table(totals: Totals, format: str) -> str:
    writer = RowWriter(format, ("word", "boards"))
    return writer.render(list(totals.frequency().items())) + writer.render(None)


def summary(totals: Totals) -> Iterator[str]:
    """For the formats that have no room for the words beside the boards."""
    if not (boards := totals.boards):
        return
    means = f"{totals.points / boards:,.1f} points and {totals.words / boards:,.1f} words"
    yield f"Surveyed {counted(boards, 'board')}, with {means} on average."
    if frequency := totals.frequency():
        commonest = itertools.islice(frequency.items(), _WORDS_NAMED)
        yield f"On the most boards: {', '.join(f'{word} {count / boards:.1%}' for word, count in commonest)}."
        found = f"Found {counted(len(frequency), 'different word')}."
        yield feedback.worded(found, [Remedy("frequency", None, "to save each one's count in a file")])
