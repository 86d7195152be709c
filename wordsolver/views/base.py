"""What every view has."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.provenance import Provenance, provenance_of
from wordsolver.model.puzzle import Puzzle

if TYPE_CHECKING:
    from wordsolver.rendering.key import Key
    from wordsolver.rendering.paper import PageSetup
    from wordsolver.rendering.records import Fields, Table


class Result(NamedTuple):
    """What a public call returned, and the puzzle that it is about. A board that was typed has no puzzle."""

    value: Any
    puzzle: Puzzle | None = None


class Settings(NamedTuple):
    """The choices that change how a result is shown, and not what it is."""

    top: int | None = None  # of a board's words
    all: bool = False  # every occurrence, and not one answer for each word
    leftover: bool = False
    counts: bool = False  # a board's words by length, and by cell
    time_limit: float | None = None  # for those counts
    define: bool = False
    hide_answers: bool = False  # when a page is opened
    tells_all: bool = False  # saved text and CSV tell of missing words too, and CSV of an unsure reading
    paper: str = "a4"
    per_page: int = 1
    margin: float | str | None = None
    gutter: float | str | None = None
    large_print: bool = False
    ink: str = "colour"
    with_puzzles: bool = False
    # How the words of an unsolved puzzle are found for its key, unless it was made here:
    language: str | None = None
    ignore_accents: bool = False
    wrap: bool = False

    def page(self) -> PageSetup:
        """The options of a PDF. One that makes no sense raises an error."""
        from wordsolver.rendering.paper import page_setup

        return page_setup(
            self.paper, self.margin, self.gutter, self.per_page, self.large_print, self.ink, self.with_puzzles
        )


class View:
    """One result. Each form is made only when it is asked for, and piece by piece. A view never prints."""

    takes_a_list = False  # whether several results make one view, and not a book with a view for each
    is_guessed = False  # whether the answers are guesses, for want of the puzzle's words
    ok = True  # False if the answer is no: an invalid guess, or an audit that cannot pass the puzzle

    def __init__(self, result: Any, puzzle: Puzzle | None, place: int, settings: Settings) -> None:
        """`place` is the result's own in its book, from 1."""
        self.result, self.puzzle, self.settings = result, puzzle, settings
        self.title = puzzle.title if puzzle else None
        self.provenance = (puzzle and provenance_of(puzzle.grid)) or Provenance()
        # Where some puzzles of a book could not be read, the others keep their numbers.
        self.number = self.provenance.number if self.provenance.lost else place

    @staticmethod
    def grid_of(result: Any) -> Grid | None:
        """The grid that a result of this kind is about, if it knows."""
        return getattr(result, "grid", None) or getattr(result, "board", None)

    @property
    def lexicon(self) -> Lexicon | None:
        """The list that the result was found with, if it knows."""
        return None

    def text(self) -> Iterable[str]:
        """What the command prints into a pipe."""
        raise NotImplementedError

    def saved_text(self) -> Iterable[str]:
        return self.text()

    def json(self) -> Fields | Iterable[Any]:
        """An object's fields, or an array's items."""
        return iter(self.table().records)

    def table(self) -> Table:
        raise NotImplementedError

    def csv(self) -> Iterable[str]:
        from wordsolver.rendering.records import csv_table

        return csv_table(*self.table())

    def keys(self) -> list[Key]:
        """What every picture of it is drawn from. A result with no grid has none."""
        return []

    def solved_keys(self) -> list[Key]:
        """The same with their answers, for a book that has both."""
        return self.keys()

    def terminal_key(self) -> Key | None:
        """What a terminal draws, or None if plain text serves better."""
        return next(iter(self.keys()), None)

    def below_drawing(self) -> Iterable[str]:
        """The parts of the text that a terminal's drawing lacks."""
        return ()

    def summary(self, book: Sequence[View]) -> Iterable[str]:
        """The text that ends a book of such results."""
        return ()

    def remarks(self, format: str, is_drawn: bool) -> Iterator[str]:
        """What there is to say on standard error, after it is printed in this format."""
        return iter(())
