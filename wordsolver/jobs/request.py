"""What a user asks for. Each job reads the fields that concern it, and the defaults are the command's."""

from __future__ import annotations

from collections.abc import Sequence
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, dataclass_transform

from wordsolver.errors import Remedy

if TYPE_CHECKING:
    from wordsolver.model.puzzle import Puzzle
    from wordsolver.reading.files import Origin


# A namespace, since a dataclass or a named tuple of this size takes milliseconds to define.
@dataclass_transform(kw_only_default=True)
class _Fields(SimpleNamespace):
    pass


class Request(_Fields):
    """As in `Request(source="grid.txt", wrap=True)`. Cells count from 1, as users name them."""

    # The puzzle
    source: Origin | Puzzle | None = None  # a path, `-`, bytes, a binary file, or a puzzle in hand
    typed_rows: Sequence[str] = ()  # or one board string. What is typed is never taken for a path
    typed_words: Sequence[str] = ()
    puzzle: int | None = None  # of a book
    layout: str | None = None
    encoding: str | None = None
    strict: bool = False  # whether a reading that is not sure is an error
    bonuses: Sequence[str] = ()  # each as in 1,4=DL

    # The word list, and how it is matched
    words: Sequence[Origin] = ()
    add: Sequence[str] = ()
    exclude: Sequence[str] = ()
    common: bool = False
    case_sensitive: bool | None = None  # None takes a compiled list's choice
    ignore_accents: bool | None = None
    language: str | None = None

    # The rules. None keeps the game's own
    game: str | None = None
    min_length: int | None = None
    wrap: bool | None = None
    diagonals: bool | None = None
    q: str | None = None
    points: Sequence[int] | None = None
    extra_per_letter: int | None = None
    values: str | None = None
    directions: str | None = None

    # search and audit
    all: bool = False
    count_only: bool = False
    leftover: bool = False
    snake: bool = False
    guess: int | None = None  # 0 leaves the number of words open
    forbid: Sequence[str] = ()
    rude: bool = False
    mend: bool = False

    # The games
    through: Sequence[tuple[int, int]] = ()
    top: int | None = None
    swaps: int = 0
    guesses: Sequence[str] = ()
    how_many: int | None = None  # boards to roll, or answers in Strands
    dice: str | None = None
    seed: int | str | None = None
    min_words: int | None = None
    max_words: int | None = None
    include: Sequence[str] = ()
    shape: tuple[int, int] | str | None = None
    restarts: int | None = None
    survey: bool = False
    at_least: int | None = None
    letters: str | None = None  # those of each cell, with spaces or slashes between

    # The work
    time_limit: float | None = None
    threads: int | None = None
    dask: str | None = None
    checkpoint: str | None = None

    def but(self, **changes: Any) -> Request:
        return Request(**vars(self) | changes)

    def to_drop(self, *options: str) -> tuple[Remedy, ...]:
        """The remedy of leaving out each of these options that was given."""
        given = [option for option in options if getattr(self, option)]
        return tuple(Remedy(option, False, also=option != given[0]) for option in given)
