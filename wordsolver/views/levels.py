"""Boards that were made for a game. Their text is a board a line, and their JSON a whole level."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from wordsolver.boggle.solution import Solution
from wordsolver.model.notation import board_string
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.records import Fields, Table
from wordsolver.views.base import View
from wordsolver.views.boards import SolutionView

if TYPE_CHECKING:
    from wordsolver.rendering.key import Key


class Level(NamedTuple):
    solution: Solution


class LevelsView(View):
    result: list[Level]
    takes_a_list = True

    def text(self) -> Iterator[str]:
        return (printable(board_string(solution.board)) + "\n" for (solution,) in self.result)

    def json(self) -> Fields:
        levels = (view.json() for view in self._views(counts=True))
        return Fields([("puzzles", levels)]) if len(self.result) > 1 else next(levels)

    def table(self) -> Table:
        records = (
            {"board": board_string(solution.board), "words": len(solution), "score": solution.score}
            for (solution,) in self.result
        )
        return Table(("board", "words", "score"), records)

    def keys(self) -> list[Key]:
        return [key for view in self._views(counts=False) for key in view.keys()]  # noqa: SIM118

    def terminal_key(self) -> None:
        return None

    def _views(self, counts: bool) -> Iterator[SolutionView]:
        settings = self.settings._replace(counts=counts, time_limit=None)
        return (
            SolutionView(solution, None, place, settings) for place, (solution,) in enumerate(self.result, 1)
        )
