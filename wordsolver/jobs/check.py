"""Guesses on a board."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.boggle.verdict import Referee, Verdict
from wordsolver.jobs.games import one_board, rules_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary, folding_for, names_a_list
from wordsolver.model.bonuses import note_unused
from wordsolver.model.checks import watch_for
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import folding_of
from wordsolver.model.rules import NO_RULES
from wordsolver.rendering import text

if TYPE_CHECKING:
    from wordsolver.rendering.records import Record, Table


def run(request: Request) -> list[VerdictsReport]:
    rules = rules_for(request, NO_RULES)
    grid, _, loaded = one_board(request, rules)
    lexicon = dictionary(request) if names_a_list(request) else None
    folding = folding_for(request) if lexicon is None else folding_of(lexicon)
    note_unused(grid, rules, folding, folding.letters("".join(request.guesses)))
    referee, watch = Referee(grid, rules, folding, lexicon), watch_for(request.time_limit)
    return [VerdictsReport(grid, [referee.judge(guess, watch) for guess in request.guesses]).of(loaded)]


class VerdictsReport(Report):
    def __init__(self, board: Grid, verdicts: Sequence[Verdict]) -> None:
        self.board, self.verdicts = board, verdicts
        self.ok = all(verdict.valid for verdict in verdicts)

    def text(self) -> Iterable[str]:
        return text.verdict_text(self.verdicts)

    def json(self) -> Iterator[Record]:
        from wordsolver.rendering.records import verdict_record

        return map(verdict_record, self.verdicts)

    def table(self) -> Table:
        from wordsolver.rendering import records

        return records.path_table(records.VERDICT_FIELDS, self.json())

    def show(self) -> bool:
        from wordsolver.rendering.terminal import show_verdicts

        show_verdicts(self.board, self.verdicts)
        return True

    def remarks(self, format: str) -> Iterable[str]:
        invalid = [each for each in self.verdicts if not each.valid and format != "text"]
        return [feedback.worded(f"{each.guess}: {each.message}", each.remedies) for each in invalid]
