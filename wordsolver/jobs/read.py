"""What a file was understood to hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver.jobs.puzzles import puzzles_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.rules import Rules
from wordsolver.reading.clean_text import clean_text
from wordsolver.rendering import puzzles as forms
from wordsolver.rendering.cautions import on_key
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.records import Fields

if TYPE_CHECKING:
    from wordsolver.model.placement import Placement
    from wordsolver.rendering.key import Key


def run(request: Request) -> list[PuzzlesReport]:
    rules = None if request.game is None else Rules.named(request.game)
    book = puzzles_for(request, board=rules is not None, rules=rules)
    report = PuzzlesReport([each.puzzle for each in book], [each.placement for each in book])
    report.lost = book[0].lost
    return [report]


class PuzzlesReport(Report):
    """Unsolved puzzles. Its text, JSON and CSV read back as the same ones."""

    def __init__(self, puzzles: Sequence[Puzzle], placements: Sequence[Placement | None] = ()) -> None:
        self.puzzles, self.placements = puzzles, placements

    def text(self) -> Iterator[str]:
        return (printable(line) + "\n" for line in clean_text(self.puzzles).split("\n")[:-1])

    def saved_text(self) -> Iterable[str]:
        return [clean_text(self.puzzles)]

    def json(self) -> Fields:
        return Fields([("puzzles", map(forms.puzzle_fields, self.puzzles))])

    def csv(self) -> Iterable[str]:
        return forms.puzzles_csv(self.puzzles)

    def keys_to_save(self) -> list[Key]:
        from wordsolver.rendering.key import blank_key

        return [
            blank_key(each.grid, each.words, title=each.title)._replace(cautions=on_key(each))
            for each in self.puzzles
        ]
