"""Where a job's puzzles come from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.jobs import Unfinished
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.provenance import provenance_of
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.files import Origin, source_name
from wordsolver.rendering import cautions
from wordsolver.views import Result

if TYPE_CHECKING:
    from wordsolver.model.rules import Rules
    from wordsolver.reading.puzzles import Loaded


class PuzzleInput(NamedTuple):
    source: Origin | Puzzle | None = None  # a path, `-`, bytes, a binary file, or a puzzle in hand
    typed_rows: Sequence[str] = ()  # or one board string. What is typed is never taken for a path
    puzzle: int | None = None  # the only one to take from a book
    layout: str | None = None
    encoding: str | None = None
    strict: bool = False  # whether a reading that is not sure is an error
    bonuses: Sequence[str] = ()  # to put on a board, each as in 1,4=DL

    @property
    def name(self) -> str:
        """What messages call the puzzle's file."""
        source = self.source
        return "the puzzle" if source is None or isinstance(source, Puzzle) else source_name(source)

    def read(
        self, lists: ListOptions, *, board: bool = False, rules: Rules | None = None, wrap: bool = False
    ) -> list[Loaded]:
        """All of a book, or the one that was chosen. Their notes and doubts are passed on."""
        from wordsolver.reading.puzzles import Loaded, Typed, load_puzzles

        if isinstance(source := self.source, Puzzle):
            words = lists.typed_words or source.words
            return [Loaded(source, words, Lexicon(words, **lists.matching) if words else None, None)]
        book = load_puzzles(
            Typed(self.typed_rows) if source is None else source,
            [*lists.words, *([Typed(lists.typed_words)] if lists.typed_words else [])],
            encoding=self.encoding,
            layout=self.layout,
            rules=rules,
            board=board,
            wrap=wrap,
            **lists.matching,
        )
        if self.puzzle is not None:
            book = [_chosen(book, self.puzzle, self.name)]
        _tell_of(book, self.strict)
        return book

    def whole(self, results: list[Result]) -> list[Result]:
        """The results, unless some puzzles of their book could not be read."""
        puzzle = results[0].puzzle
        if (provenance := puzzle and provenance_of(puzzle.grid)) and (lost := provenance.lost):
            count = "one puzzle" if lost == 1 else f"{lost:,} puzzles"
            loss = InputError(f"{count} of {self.name} could not be read, so the results are incomplete")
            raise Unfinished(results, loss)
        return results


def _chosen(book: Sequence[Loaded], number: int, name: str) -> Loaded:
    if chosen := next((each for each in book if each.number == number), None):
        return chosen
    count = len(book) + book[0].lost
    if 1 <= number <= count:
        causes = cautions.in_brief([note for note in book[0].puzzle.notes if note.kind == "unsure"])
        raise InputError(f"puzzle {number} could not be read. {causes}")
    raise InputError(
        f"{name} has {'one puzzle' if count == 1 else f'{count} puzzles'}, so there is no puzzle {number}"
    )


def _tell_of(loaded: Sequence[Loaded], is_strict: bool) -> None:
    """Pass on each note once. If `is_strict`, a reading that is not sure is an error instead."""
    book = [each.puzzle for each in loaded]
    notes = dict.fromkeys(note for puzzle in book for note in puzzle.notes)
    feedback.tell(*(note for note in notes if note.kind != "unsure"))
    if all(puzzle.sure for puzzle in book):
        return
    places = cautions.where_to_look(book, [each.number for each in loaded])
    if is_strict:
        remedies = tuple(dict.fromkeys(remedy for note in places for remedy in note.remedies))
        raise InputError(f"{cautions.UNSURE.lower()} {cautions.in_brief(places)}", remedies=remedies)
    feedback.tell(*places)
