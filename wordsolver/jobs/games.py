"""What the Boggle jobs share: the rules, the boards and the cluster."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsolver import feedback
from wordsolver.errors import InputError, LimitError, Remedy, quoted
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.bonuses import as_board, bonus_option, with_bonuses
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.puzzle import Puzzle
from wordsolver.model.rules import GAMES, Rules

if TYPE_CHECKING:
    from concurrent.futures import Executor


class RuleOptions(NamedTuple):
    """A game, and the changes to its rules. None keeps the game's own."""

    game: str | None = None
    min_length: int | None = None
    q: str | None = None
    diagonals: bool | None = None
    wrap: bool | None = None
    points: Sequence[int] | None = None
    extra_per_letter: int | None = None
    values: str | None = None  # as in aeio=1,nrst=2

    def rules(self, default: Rules = GAMES["classic"]) -> Rules:
        changes = {name: value for name, value in self._asdict().items() if value is not None}
        rules = Rules.named(changes.pop("game")) if "game" in changes else default
        if self.points is not None:
            changes.setdefault("extra_per_letter", 0)  # the game's own belongs to the table that is replaced
        if self.values is not None:
            changes["values"] = _letter_values(self.values)
            if self.game is None:
                changes.setdefault("points", (0,))
        return dataclasses.replace(rules, **changes) if changes else rules


class GivenBoard(NamedTuple):
    grid: Grid
    lexicon: Lexicon | None = None  # the list in the board's own file
    puzzle: Puzzle | None = None  # None if the board was typed


def _letter_values(text: str) -> dict[str, int]:
    values = {}
    for part in text.replace(",", " ").split():
        letters, _, value = part.replace(":", "=").partition("=")
        if not (letters and value.isdecimal() and len(value) < 10):
            raise InputError(f"letters' values are given as in aeio=1,nrst=2, not as {quoted(part)}")
        values[letters] = int(value)
    return values


def boards_in(given: PuzzleInput, lists: ListOptions, rules: Rules, is_named: bool) -> list[GivenBoard]:
    """The rules help to read a picture only if their game `is_named`."""
    rows = given.typed_rows
    if rows and given.puzzle is None and not any("\n" in row for row in rows):
        boards = [GivenBoard(_typed_board(rows, rules))]
    else:
        book = given.read(
            lists.without_words(), board=True, rules=rules if is_named else None, wrap=rules.wrap
        )
        is_typed = given.source is None
        boards = [
            GivenBoard(as_board(each.puzzle.grid, rules), each.lexicon, None if is_typed else each.puzzle)
            for each in book
        ]
    if bonuses := [bonus_option(text) for text in given.bonuses]:
        return [board._replace(grid=with_bonuses(board.grid, bonuses)) for board in boards]
    return boards


def only_board(boards: Sequence[GivenBoard]) -> GivenBoard:
    if len(boards) > 1:
        choose = Remedy("puzzle", None, "to choose one by its number")
        raise InputError(f"the file has {len(boards)} boards", remedies=(choose,))
    return boards[0]


def with_words(
    boards: Sequence[GivenBoard], lists: ListOptions, *, whole: bool = True
) -> Iterator[tuple[GivenBoard, Lexicon]]:
    """The words are those that the options name, or else a board's own, or else the bundled ones.

    Unless the list is wanted `whole`, it may lack words that the board's letters cannot spell.
    """
    if not whole and len(boards) == 1 and not boards[0].lexicon:
        yield boards[0], lists.dictionary_for(boards[0].grid)
        return
    named, uses_own = functools.cache(lists.dictionary), not lists.names_words
    if uses_own and any(board.lexicon for board in boards):
        others = Remedy("words", None, "for others")
        feedback.note("The words are those listed with the board.", "own-list", remedies=(others,))
    for board in feedback.counted("Solving boards", boards):
        yield board, lists.changed(board.lexicon) if board.lexicon and uses_own else named()


def _typed_board(rows: Sequence[str], rules: Rules) -> Grid:
    try:
        return as_board(("/" if any(" " in row for row in rows) else " ").join(rows), rules)
    except InputError as error:
        if len(rows) > 1 or " " in rows[0] or not rows[0] or isinstance(error, LimitError):
            raise
        raise InputError(f"{error}. There is no file of that name either") from None


def executor_at(address: str | None) -> contextlib.AbstractContextManager[Executor | None]:
    """That of the Dask cluster with this scheduler, or none."""
    if address is None:
        return contextlib.nullcontext()
    from wordsolver.engine.cluster import dask_executor

    return dask_executor(address)
