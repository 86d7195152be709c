"""What a result says when it may be wrong: its puzzle may have been misread, or its answers are guesses."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver.feedback import Note

if TYPE_CHECKING:  # the command must start without the core, to say why that cannot load
    from wordsolver.model.puzzle import Doubt, Puzzle

GUESSED = "These answers are guesses, as the puzzle's own words were not given."
UNSURE = "Not sure of this reading:"
UNSURE_KINDS = ("unsure", "doubt")  # of the notes that `where_to_look` gives

_PLACES_IN_BRIEF = 4


def where_to_look(book: Sequence[Puzzle], numbers: Sequence[int] = ()) -> list[Note]:
    """A note for each thing that may have been misread. One that every puzzle has comes once, and first."""
    own = [list(dict.fromkeys(_unsure_notes(puzzle))) for puzzle in book]
    shared = set(own[0]).intersection(*own[1:]) if own else set()
    return [note for notes in own[:1] for note in notes if note in shared] + [
        note._replace(message=f"puzzle {number}: {note.message}")
        for number, notes in zip(numbers or range(1, len(own) + 1), own, strict=True)
        for note in notes
        if note not in shared
    ]


def in_full(messages: Sequence[str]) -> list[str]:
    """A heading, and a line for each place to look. With no places, there is nothing to say."""
    return [UNSURE, *(f"  {message}" for message in messages)] if messages else []


def in_brief(notes: Sequence[Note]) -> str:
    """The first few places to look, as one sentence with no full stop."""
    places = [note.message.removesuffix(".") for note in notes[:_PLACES_IN_BRIEF]]
    more = len(notes) - len(places)
    return "; ".join(places + [f"and {more:,} more"] * bool(more))


def on_key(puzzle: Puzzle | None, is_guessed: bool = False) -> list[str]:
    """The sentences that a picture or a page of this puzzle carries."""
    unsure = [] if puzzle is None or puzzle.sure else [f"{UNSURE} {in_brief(where_to_look([puzzle]))}."]
    return unsure + [GUESSED] * is_guessed


def _unsure_notes(puzzle: Puzzle) -> Iterator[Note]:
    yield from (note for note in puzzle.notes if note.kind == "unsure")
    yield from (Note("doubt", None, _in_words(doubt)) for doubt in puzzle.doubts)


def _in_words(doubt: Doubt) -> str:
    row, col, cell, others = doubt
    choices = " or ".join(other or "empty" for other in others) or "something else"
    return f"row {row + 1}, column {col + 1} was read as {cell or 'empty'}, but may be {choices}"
