"""What the five Boggle commands share."""

from __future__ import annotations

import contextlib
import itertools
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordsolver.boggle.solution import Entry, Solution
from wordsolver.cli.output import deliver
from wordsolver.model.grid import cells_of
from wordsolver.model.rules import GAMES, Rules
from wordsolver.rendering import records, text

if TYPE_CHECKING:
    from concurrent.futures import Executor


def rules_from(options: Namespace, default: Rules = GAMES["classic"]) -> Rules:
    changes = {
        "min_length": options.min_length,
        "q": options.q,
        "diagonals": False if options.no_diagonals else None,
        "wrap": options.wrap,
    }
    rules = default if options.game is None else Rules.named(options.game)
    return replace(rules, **{name: value for name, value in changes.items() if value is not None})


def executor_from(options: Namespace) -> contextlib.AbstractContextManager[Executor | None]:
    if options.dask is None:
        return contextlib.nullcontext()
    from wordsolver.cli.cluster import dask_executor

    return dask_executor(options.dask)


def with_wildcards(fields: Sequence[str], rows: Sequence[records.Record]) -> Iterator[str]:
    """A CSV table, with a column for the wildcards' letters if any were used."""
    return records.csv_table([*fields, *["wildcards"] * any("wildcards" in row for row in rows)], rows)


def deliver_solution(options: Namespace, solution: Solution) -> None:
    def entries() -> Iterator[Entry]:
        return itertools.islice(solution, options.top)

    def rows() -> Iterator[records.Record]:
        return (records.entry_record(entry, solution.wildcards(entry)) for entry in entries())

    def as_json() -> Iterable[str]:
        return records.json_object(
            [("board", cells_of(solution.board).each_row()), ("score", solution.score), ("words", rows())]
        )

    def as_text() -> Iterable[str]:
        return text.solution_text(solution, entries())

    def listed() -> Solution:
        return (
            solution
            if options.top is None
            else Solution(solution.board, solution._rules, solution._folding, list(entries()))
        )

    def as_svg() -> Iterable[str]:
        from wordsolver.rendering.svg import solution_svg

        return [solution_svg(listed())]

    def as_page() -> Iterable[str]:
        from wordsolver.rendering.page import solution_page

        return [solution_page(listed())]

    def show() -> None:
        from wordsolver.rendering.terminal import show_solution

        show_solution(solution, options.top, brief=options.command == "optimize")

    renderers = {"text": as_text, "txt": as_text, "json": as_json, "svg": as_svg, "html": as_page}
    deliver(options, {**renderers, "csv": lambda: with_wildcards(records.ENTRY_FIELDS, list(rows()))}, show)
