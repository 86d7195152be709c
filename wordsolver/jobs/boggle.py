"""Every word on a board."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver.boggle.solution import Entry, Solution
from wordsolver.boggle.solve import solve_boggle
from wordsolver.jobs.games import Board, boards_with_words, rules_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.model.bonuses import note_unused
from wordsolver.model.checks import watch_for
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules
from wordsolver.rendering import text

if TYPE_CHECKING:
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.records import Fields, Record, Table


def run(request: Request) -> list[SolutionReport]:
    rules = rules_for(request)
    boards = boards_with_words(request, rules, whole=bool(request.swaps))
    return [_solved(board, lexicon, rules, request) for board, lexicon in boards]


def _solved(board: Board, lexicon: Lexicon, rules: Rules, request: Request) -> SolutionReport:
    note_unused(board.grid, rules, folding_of(lexicon), trie_of(lexicon).alphabet)
    watch = watch_for(request.time_limit)
    # Only swaps make it worth leaving words out, and the totals with them.
    sought = request.top if request.swaps else None
    through = [(row - 1, col - 1) for row, col in request.through]
    if request.swaps:
        from wordsolver.boggle.swaps import best_with_swaps

        entries = best_with_swaps(board.grid, lexicon, rules, request.swaps, sought, watch, through=through)
        solution = Solution(board.grid, rules, folding_of(lexicon), entries)
    else:
        solution = solve_boggle(
            board.grid, lexicon, rules=rules, time_limit=request.time_limit, threads=request.threads
        )
        if through:
            solution = solution.through(*through, time_limit=request.time_limit)
    return SolutionReport(solution, lexicon, request.top, has_totals=sought is None).of(board.loaded)


class SolutionReport(Report):
    def __init__(self, solution: Solution, lexicon: Lexicon, top: int | None, *, has_totals: bool) -> None:
        self.solution, self.lexicon, self.top, self.has_totals = solution, lexicon, top, has_totals

    def text(self) -> Iterable[str]:
        return text.solution_text(self.solution, self._entries(), self.has_totals)

    def json(self) -> Fields:
        from wordsolver.rendering.records import Fields

        totals = [("score", self.solution.score)] * self.has_totals
        return Fields(
            [("board", cells_of(self.solution.board).each_row()), *totals, ("words", self._records())]
        )

    def table(self) -> Table:
        from wordsolver.rendering import records

        return records.path_table(records.ENTRY_FIELDS, self._records())

    def answer_keys(self) -> list[Key]:
        from wordsolver.rendering.key import boggle_key

        return [
            boggle_key(
                self.solution, self.top, title=self.title, lexicon=self.lexicon, has_totals=self.has_totals
            )
        ]

    def _entries(self) -> Iterator[Entry]:
        return itertools.islice(self.solution, self.top)

    def _records(self) -> Iterator[Record]:
        from wordsolver.rendering.records import entry_record

        solution = self.solution
        return (
            entry_record(each, solution.wildcards(each), solution.swaps(each)) for each in self._entries()
        )
