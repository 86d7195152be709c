"""What the Boggle jobs share: the rules, the board and the cluster that a request names."""

import contextlib
import functools
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsolver import feedback
from wordsolver.errors import InputError, LimitError, Remedy, quoted
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import adjusted, dictionary, dictionary_for_board
from wordsolver.model.bonuses import as_board, bonus_option, with_bonuses
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.rules import GAMES, Rules, changed

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from wordsolver.reading.puzzles import Loaded
else:
    Executor = Loaded = object  # not quoted, since a named tuple is slow to compile that


class Board(NamedTuple):
    grid: Grid
    lexicon: Lexicon | None = None  # the list in the board's own file
    loaded: Loaded | None = None  # None if the board was typed


def rules_for(request: Request, default: Rules = GAMES["classic"]) -> Rules:
    rules = default if request.game is None else Rules.named(request.game)
    names = "min_length", "q", "diagonals", "wrap", "points", "extra_per_letter"
    changes = {name: getattr(request, name) for name in names}
    if request.points is not None and request.extra_per_letter is None:
        changes["extra_per_letter"] = 0  # the game's own belongs to the table that is replaced
    if request.values is not None:
        changes["values"] = _letter_values(request.values)
        if request.points is None and request.game is None:
            changes["points"] = (0,)
    changes = {name: value for name, value in changes.items() if value is not None}
    return changed(rules, **changes) if changes else rules


def _letter_values(text: str) -> dict[str, int]:
    values = {}
    for part in text.replace(",", " ").split():
        letters, _, value = part.replace(":", "=").partition("=")
        if not (letters and value.isdecimal() and len(value) < 10):
            raise InputError(f"letters' values are given as in aeio=1,nrst=2, not as {quoted(part)}")
        values[letters] = int(value)
    return values


def boards_for(request: Request, rules: Rules) -> list[Board]:
    rows = request.typed_rows
    if rows and request.puzzle is None and not any("\n" in row for row in rows):
        boards = [Board(_typed_board(rows, rules))]
    else:
        from wordsolver.jobs.puzzles import puzzles_for

        named = rules if request.game else None
        book = puzzles_for(request.but(words=(), typed_words=()), board=True, rules=named)
        is_typed = request.source is None
        boards = [
            Board(as_board(each.puzzle.grid, rules), each.lexicon, None if is_typed else each)
            for each in book
        ]
    if bonuses := [bonus_option(text) for text in request.bonuses]:
        return [board._replace(grid=with_bonuses(board.grid, bonuses)) for board in boards]
    return boards


def boards_with_words(
    request: Request, rules: Rules, *, whole: bool = True
) -> Iterator[tuple[Board, Lexicon]]:
    """The words are those that the request names, or else a board's own, or else the bundled ones.

    Unless the list is wanted `whole`, it may lack words that the board's letters cannot spell.
    """
    boards, named = boards_for(request, rules), functools.cache(lambda: dictionary(request))
    if not whole and len(boards) == 1 and not boards[0].lexicon:
        yield boards[0], dictionary_for_board(request, boards[0].grid)
        return
    uses_own = not (request.words or request.typed_words)
    if uses_own and any(board.lexicon for board in boards):
        others = Remedy("words", None, "for others")
        feedback.note("The words are those listed with the board.", "own-list", remedies=(others,))
    for board in feedback.counted("Solving boards", boards):
        yield board, adjusted(board.lexicon, request) if board.lexicon and uses_own else named()


def _typed_board(rows: Sequence[str], rules: Rules) -> Grid:
    try:
        return as_board(("/" if any(" " in row for row in rows) else " ").join(rows), rules)
    except InputError as error:
        if len(rows) > 1 or " " in rows[0] or not rows[0] or isinstance(error, LimitError):
            raise
        raise InputError(f"{error}. There is no file of that name either") from None


def one_board(request: Request, rules: Rules) -> Board:
    first, *others = boards_for(request, rules)
    if others:
        choose = Remedy("puzzle", None, "to choose one by its number")
        raise InputError(f"the file has {1 + len(others)} boards", remedies=(choose,))
    return first


def executor_for(request: Request) -> contextlib.AbstractContextManager[Executor | None]:
    if request.dask is None:
        return contextlib.nullcontext()
    from wordsolver.engine.cluster import dask_executor

    return dask_executor(request.dask)
