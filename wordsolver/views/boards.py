"""The words on a board, the words that cover one, and the verdicts on guesses."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver.boggle.solution import Entry, Solution, is_whole, lexicon_of_solution
from wordsolver.model.folding import Folding
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.topology import Cell
from wordsolver.rendering import text
from wordsolver.rendering.escaping import printable
from wordsolver.views import words
from wordsolver.views.base import View

if TYPE_CHECKING:
    from wordsolver.boggle.strands import Strands
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.records import Fields, Record, Table


class SolutionView(View):
    result: Solution

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._cell_counts: dict[Cell, tuple[int, int]] = {}
        if self.settings.counts:  # now, so that a time limit cannot cut the output short
            self._cell_counts = self.result.cell_counts(time_limit=self.settings.time_limit)

    @property
    def lexicon(self) -> Lexicon | None:
        return lexicon_of_solution(self.result)

    def text(self) -> Iterator[str]:
        yield from text.solution_text(self.result, self._entries(), is_whole(self.result))
        yield from self.below_drawing()

    def below_drawing(self) -> Iterator[str]:
        if self.settings.define:
            yield from words.definitions_text((entry.word for entry in self._entries()), self.lexicon)
        if self.settings.counts:
            yield from text.counts_text(self.result.board, self.result.lengths(), self._cell_counts)

    def json(self) -> Fields:
        from wordsolver.rendering.records import Fields

        solution = self.result
        fields: list[tuple[str, Any]] = [("board", cells_of(solution.board).each_row())]
        fields += [("score", solution.score)] * is_whole(solution)
        fields.append(("words", words.with_facts(self._records(), self.lexicon)))
        if self.settings.counts:
            fields += [("lengths", solution.lengths()), ("counts", self._count_records())]
        return Fields(fields)

    def table(self) -> Table:
        from wordsolver.rendering import records

        if self.settings.counts:
            return records.Table(("row", "col", "starts", "uses"), self._count_records())
        if not self.settings.define:
            return records.path_table(records.ENTRY_FIELDS, self._records())
        defined = words.with_facts(self._records(), self.lexicon)
        return records.path_table((*records.ENTRY_FIELDS, "definition"), defined)

    def keys(self) -> list[Key]:
        from wordsolver.rendering.key import boggle_key

        return [boggle_key(self.result, self.settings.top, title=self.title)]

    def remarks(self, format: str, is_drawn: bool) -> Iterator[str]:
        if self.settings.define:
            yield from words.lack_of_definitions(self.lexicon)

    def _entries(self) -> Iterator[Entry]:
        return itertools.islice(self.result, self.settings.top)

    def _records(self) -> Iterator[Record]:
        from wordsolver.rendering.records import entry_record

        solution = self.result
        return (
            entry_record(each, solution.wildcards(each), solution.swaps(each)) for each in self._entries()
        )

    def _count_records(self) -> Iterator[Record]:
        for (row, col), (starts, uses) in self._cell_counts.items():
            yield {"row": row + 1, "col": col + 1, "starts": starts, "uses": uses}


class StrandsView(View):
    result: Strands

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.is_guessed = self.result.guessed
        self._spangram = None if self.result.spangram is None else self.result.spangram.word

    def text(self) -> Iterator[str]:
        yield from text.board_rows(self.result.board)
        yield f"\nFound {len(self.result)} words:\n"
        yield from text.path_rows((entry.word, entry.path) for entry in self.result)
        yield f"\nSpangram: {printable(self._spangram or 'none')}\n"

    def json(self) -> Fields:
        from wordsolver.rendering.records import Fields

        board, found = cells_of(self.result.board).each_row(), words.with_facts(self._records(), self.lexicon)
        return Fields([("board", board), ("spangram", self._spangram), ("words", found)])

    def table(self) -> Table:
        from wordsolver.rendering import records

        return records.Table((*records.ENTRY_FIELDS, "spangram"), self._records())

    def keys(self) -> list[Key]:
        from wordsolver.rendering.key import strands_key

        folding = Folding() if self.lexicon is None else folding_of(self.lexicon)
        key = strands_key(self.result.board, self.result, self._spangram, title=self.title, folding=folding)
        return [key._replace(lexicon=self.lexicon)]

    @property
    def lexicon(self) -> Lexicon | None:
        from wordsolver.boggle.strands import lexicon_of_strands

        return lexicon_of_strands(self.result)

    def _records(self) -> Iterator[Record]:
        from wordsolver.rendering.records import entry_record

        for entry in self.result:
            yield {**entry_record(entry, {}, {}), "spangram": entry == self.result.spangram}


class VerdictsView(View):
    result: list[Verdict]
    takes_a_list = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.ok = all(self.result)

    def text(self) -> Iterable[str]:
        return text.verdict_text(self.result)

    def table(self) -> Table:
        from wordsolver.rendering import records

        return records.path_table(records.VERDICT_FIELDS, map(records.verdict_record, self.result))

    def remarks(self, format: str, is_drawn: bool) -> Iterator[str]:
        invalid = [each for each in self.result if not each.valid and format != "text"]
        return (feedback.worded(f"{each.guess}: {each.message}", each.remedies) for each in invalid)
