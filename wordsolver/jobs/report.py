"""What a job gives back for one puzzle: its results, and each form that they can take."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from wordsolver.model.lexicon import Lexicon
    from wordsolver.model.placement import Placement
    from wordsolver.model.puzzle import Puzzle
    from wordsolver.reading.puzzles import Loaded
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.records import Fields, RowWriter, Table


class Report:
    """Each job's report adds its results as attributes. Forms are made only when they are asked for."""

    title: str | None = None
    placement: Placement | None = None
    puzzle: Puzzle | None = None  # as it was read, with its notes and doubts; None if there was no reading
    lost = 0  # how many other puzzles of its book could not be read
    number = 1  # of the puzzle in its book, counting those
    is_guessed = False  # whether the answers are guesses, for want of the puzzle's words
    mended: Puzzle | None = None  # the puzzle without its faults, if that was asked for
    ok = True  # False if the answer is no: an invalid guess, or an audit that cannot pass the puzzle
    brief = False  # whether a terminal should keep the board on the screen

    def of(self, loaded: Loaded | None) -> Self:
        """Tie the report to the puzzle that it is about. A board that was typed has none."""
        if loaded is not None:
            self.puzzle, self.placement, self.lost = loaded.puzzle, loaded.placement, loaded.lost
            self.title, self.number = loaded.puzzle.title, loaded.number
        return self

    def text(self) -> Iterable[str]:
        raise NotImplementedError

    def count_alone(self) -> int | None:
        """The number that is printed in place of the report, if the request was for no more than that."""
        return None

    def saved_text(self) -> Iterable[str]:
        return self.text()

    def json(self) -> Fields | Iterable[Any]:
        """An object's fields, or an array's items."""
        raise NotImplementedError

    def table(self) -> Table:
        raise NotImplementedError

    def csv(self) -> Iterable[str]:
        from wordsolver.rendering.records import csv_table

        return csv_table(*self.table())

    def answer_keys(self) -> list[Key]:
        """What every picture of it is drawn from."""
        return []

    def keys_to_save(self) -> list[Key]:
        """The `answer_keys`, with what a picture must say if they may be wrong."""
        from wordsolver.rendering.cautions import on_key

        return [key._replace(cautions=on_key(self.puzzle, self.is_guessed)) for key in self.answer_keys()]

    def show(self) -> bool:
        """Draw it on the terminal. False if plain text serves better."""
        if not (keys := self.answer_keys()):
            return False
        from wordsolver.rendering.terminal import show_key

        show_key(keys[0], brief=self.brief)
        return True

    def summary(self, book: Sequence[Report]) -> Iterable[str]:
        """The text that ends a book of such reports."""
        return ()

    def remarks(self, format: str) -> Iterable[str]:
        """What there is to say after it is printed in this format."""
        return ()


class Rows(Report):
    """A table with no limit on its length. The rows come in batches, as they are made, and only once."""

    def __init__(self, columns: Sequence[str], batches: Generator[Sequence[Sequence[Any]]]) -> None:
        self.columns, self.batches = columns, batches

    def writer(self, format: str) -> RowWriter:
        from wordsolver.rendering.records import RowWriter

        return RowWriter(format, self.columns)

    def frequency(self, format: str) -> str:
        """A survey's table of words, once all its own rows have come."""
        raise NotImplementedError


class LexiconReport(Report):
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon = lexicon


class Unfinished(Exception):
    """Raised by a job that was stopped, with the best that it had found."""

    def __init__(self, report: Report, cause: BaseException) -> None:
        self.report, self.cause = report, cause
