"""The results that are a table, and have no grid to draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver.model.lexicon import Lexicon, has_definitions, has_ranks
from wordsolver.model.notation import board_string
from wordsolver.rendering import records, text
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.labels import counted
from wordsolver.rendering.records import Fields, Table
from wordsolver.views.base import View
from wordsolver.views.words import with_facts

if TYPE_CHECKING:
    from wordsolver.boggle.proof.result import Proof
    from wordsolver.boggle.round import Round
    from wordsolver.boggle.surveying import Survey


class _TableView(View):
    def text(self) -> Iterable[str]:
        """A line for each row, with tabs between its fields."""
        columns, rows = self.table()
        for row in rows:
            yield "\t".join(printable(str(row.get(column, ""))) for column in columns) + "\n"


class ProofView(_TableView):
    result: Proof

    def text(self) -> Iterator[str]:
        yield from super().text()
        yield self._verdict() + "\n"

    def json(self) -> Fields:
        proof = self.result
        state = [("complete", proof.complete), ("done", proof.done), ("at_least", proof.at_least)]
        return Fields([*state, ("boards", self.table().records)])

    def table(self) -> Table:
        rows = ({"board": board_string(each.board), "score": each.score} for each in self.result.boards)
        return Table(("board", "score"), rows)

    def _verdict(self) -> str:
        proof = self.result
        if proof.at_least is None:
            return "Not proved: it was stopped before it began."
        found = f"{counted(len(proof.boards), 'board')} with {counted(proof.at_least, 'point')} or more"
        if not proof.complete:
            share = "under 0.1%" if proof.done < 0.001 else f"{min(proof.done, 0.999):.1%}"
            return f"Not proved: {share} of the search is done, and has found {found}."
        if not proof.boards:
            return f"Proved: no board has {counted(proof.at_least, 'point')} or more."
        verb = "is" if len(proof.boards) == 1 else "are"
        return f"Proved: there {verb} exactly {found}. The best has {proof.boards[0].score:,}."


class SurveyView(_TableView):
    """A survey does not keep its boards, so each goes by its number."""

    result: Survey

    def json(self) -> Fields:
        return Fields(
            [("boards", self.table().records), ("frequency", Fields(self.result.frequency.items()))]
        )

    def table(self) -> Table:
        survey, columns = self.result, ("board", "score", "count", "longest")
        rows = zip(range(1, len(survey) + 1), survey.scores, survey.counts, survey.longest, strict=True)
        return Table(columns, (dict(zip(columns, row, strict=True)) for row in rows))


class RoundView(_TableView):
    result: Round[object]

    def json(self) -> Fields:
        scores = Fields((str(player), score) for player, score in self.result.scores.items())
        return Fields([("scores", scores), ("plays", self.table().records)])

    def table(self) -> Table:
        rows = (
            {"player": str(player), **play._asdict(), **records.path_fields(play.path)}
            for player, plays in self.result.plays.items()
            for play in plays
        )
        return Table(("player", "guess", "fate", "points"), rows)


class LexiconView(View):
    result: Lexicon

    @property
    def lexicon(self) -> Lexicon:
        return self.result

    def text(self) -> Iterator[str]:
        """A word list that reads back: a word on each line, and after a tab its definition."""
        for word in self.result:
            yield f"{word}\t{definition}\n" if (definition := self.result.definition(word)) else f"{word}\n"

    def table(self) -> Table:
        columns = ["word", *["rank"] * has_ranks(self.result), *["definition"] * has_definitions(self.result)]
        return Table(columns, with_facts(({"word": word} for word in self.result), self.result))


class MatchListView(View):
    takes_a_list = True

    def text(self) -> Iterable[str]:
        return text.match_table(self.result)

    def table(self) -> Table:
        return Table(records.MATCH_FIELDS, map(records.match_record, self.result))


class ValuesView(_TableView):
    """Plain numbers or strings, such as scores, rolled boards or words."""

    result: list[object]
    takes_a_list = True

    def json(self) -> Iterator[object]:
        return iter(self.result)

    def table(self) -> Table:
        return Table(("value",), ({"value": value} for value in self.result))


class HintsView(View):
    takes_a_list = True

    def text(self) -> Iterable[str]:
        return (printable(hint.message) + "\n" for hint in self.result)

    def table(self) -> Table:
        from wordsolver.rendering.findings import hint_record

        return Table((*records.MATCH_FIELDS, "kind", "spelling", "message"), map(hint_record, self.result))
