"""A word search whose words bend."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordsolver.boggle.snake import Snake, find_snakes
from wordsolver.errors import InputError
from wordsolver.jobs.answers import AnswersReport
from wordsolver.jobs.request import Request
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.rendering import records, text


class SnakesReport(AnswersReport):
    def __init__(self, grid: Grid, lexicon: Lexicon, min_length: int, request: Request) -> None:
        if conflicts := request.to_drop("all", "directions"):
            raise InputError("a word that bends has no direction, and gets one path", remedies=conflicts)
        super().__init__(grid, lexicon)
        self._snakes = find_snakes(
            grid,
            lexicon,
            diagonals=request.diagonals is not False,
            wrap=bool(request.wrap),
            min_length=min_length,
            threads=request.threads,
        )

    def found(self) -> Sequence[Snake]:
        return self._snakes

    def missing(self) -> Sequence[str]:
        return self._snakes.missing()

    def leftover(self) -> str:
        return self._snakes.leftover()

    def saved_text(self) -> Iterable[str]:
        return text.path_rows((snake.word, snake.cells) for snake in self._snakes)

    def table(self) -> records.Table:
        rows = (records.bent_record(snake.word, snake.cells) for snake in self._snakes)
        return records.Table((*records.MATCH_FIELDS, "path"), rows)
