"""The words that cover a Strands board."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.boggle.strands import Strands, solve_strands
from wordsolver.jobs.games import boards_with_words
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.rules import GAMES
from wordsolver.rendering import records, text
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.key import Key


def run(request: Request) -> list[StrandsReport]:
    reports = []
    for board, lexicon in boards_with_words(request.but(game="strands"), GAMES["strands"]):
        strands = solve_strands(
            board.grid,
            lexicon,
            count=request.how_many,
            time_limit=request.time_limit,
            threads=request.threads,
        )
        if strands.unused:
            cells = text.path_text(tuple(strands.unused))
            feedback.note(f"No listed word was found for these cells: {cells}", "unused-cells")
        reports.append(StrandsReport(strands, lexicon).of(board.loaded))
    return reports


class StrandsReport(Report):
    def __init__(self, strands: Strands, lexicon: Lexicon) -> None:
        self.strands, self.lexicon, self.is_guessed = strands, lexicon, strands.guessed
        self.spangram = None if strands.spangram is None else strands.spangram.word

    def text(self) -> Iterator[str]:
        yield from text.board_rows(self.strands.board)
        yield f"\nFound {len(self.strands)} words:\n"
        yield from text.path_rows((entry.word, entry.path) for entry in self.strands)
        yield f"\nSpangram: {printable(self.spangram or 'none')}\n"

    def json(self) -> records.Fields:
        board = cells_of(self.strands.board).each_row()
        return records.Fields([("board", board), ("spangram", self.spangram), ("words", self._records())])

    def table(self) -> records.Table:
        return records.Table((*records.ENTRY_FIELDS, "spangram"), self._records())

    def answer_keys(self) -> list[Key]:
        from wordsolver.rendering.key import strands_key

        board, folding = self.strands.board, folding_of(self.lexicon)
        return [strands_key(board, self.strands, self.spangram, title=self.title, folding=folding)]

    def _records(self) -> Iterator[records.Record]:
        for entry in self.strands:
            yield {**records.entry_record(entry, {}, {}), "spangram": entry == self.strands.spangram}
