"""Unsolved puzzles. Their text, JSON and CSV read back as the same ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver.model.provenance import made_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.clean_text import clean_text
from wordsolver.rendering import puzzles as forms
from wordsolver.rendering.cautions import on_key
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.records import Fields, Table
from wordsolver.views.base import Settings, View

if TYPE_CHECKING:
    from wordsolver.rendering.key import Key


class PuzzlesView(View):
    result: list[Puzzle]
    takes_a_list = True

    def __init__(self, result: list[Puzzle], puzzle: Puzzle | None, place: int, settings: Settings) -> None:
        # Each puzzle tells its own title and doubts, and nothing may be added to a text that is read back.
        super().__init__(result, None, place, settings)

    def text(self) -> Iterator[str]:
        return (printable(line) + "\n" for line in clean_text(self.result).split("\n")[:-1])

    def saved_text(self) -> Iterable[str]:
        return [clean_text(self.result)]

    def json(self) -> Fields:
        return Fields([("puzzles", map(forms.puzzle_fields, self.result))])

    def csv(self) -> Iterable[str]:
        return forms.puzzles_csv(self.result)

    def table(self) -> Table:
        """For a book that has results beside its puzzles."""
        return Table(["word"], ({"word": word} for puzzle in self.result for word in puzzle.words))

    def keys(self) -> list[Key]:
        from wordsolver.rendering.key import blank_key

        keys = []
        for each in self.result:
            key = blank_key(each.grid, each.words, title=each.title)._replace(cautions=on_key(each))
            made = made_of(each.grid)
            keys.append(key._replace(message=made.message, folding=made.folding) if made else key)
        return keys

    def solved_keys(self) -> list[Key]:
        return [solved(key, self.settings) for key in self.keys()]

    def terminal_key(self) -> None:
        return None


def solved(blank: Key, settings: Settings) -> Key:
    """An unsolved puzzle's key, with the answers added."""
    from wordsolver.lines.search import find_words
    from wordsolver.model.lexicon import Lexicon
    from wordsolver.views.searches import MatchesView

    if not blank.to_find:
        return blank
    made = made_of(blank.grid)
    matching = (
        made.folding._asdict()
        if made
        else {"language": settings.language, "ignore_accents": settings.ignore_accents}
    )
    lexicon = Lexicon(blank.to_find, **matching)
    matches = find_words(blank.grid, lexicon, directions=made and made.directions, wrap=settings.wrap)
    (key,) = MatchesView(matches, None, 1, settings._replace(all=False)).keys()
    return key._replace(title=blank.title, to_find=blank.to_find, cautions=blank.cautions)
