"""The scores of many boards."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsolver import feedback
from wordsolver._core.paths.batch import Batch
from wordsolver._core.watch import Watch
from wordsolver.boggle.solve import solvers_for
from wordsolver.engine.executors import map_on_executor, worker_count
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.threads import map_in_order
from wordsolver.errors import InputError
from wordsolver.model.bonuses import as_board
from wordsolver.model.cells import Cells
from wordsolver.model.checks import thread_count
from wordsolver.model.grid import Grid, GridLike, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.model.notation import BOARD_SIZES, are_cells
from wordsolver.model.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A task should dwarf what it costs to hand out: microseconds on a thread, milliseconds elsewhere.
BOARDS_PER_THREAD_TASK = 1 << 11
BOARDS_PER_REMOTE_TASK = 1 << 15
_FEWEST_PER_TASK = 1 << 8

# Boards with wildcards can be thousands of times slower than others. So a task stops after this much work,
# about a third of a second on a thread, and the rest of its boards are shared out as smaller tasks.
_WORK_PER_THREAD_TASK = 1 << 26
_WORK_PER_REMOTE_TASK = 1 << 30
_SHRINKING = 8  # a smaller task has this many times fewer boards than were done


class Chunk(NamedTuple):
    """Boards that are scored together, and how an error names each."""

    boards: Sequence[GridLike]
    label: str
    numbers: Sequence[int]

    def rest(self, done: int) -> Iterator[Chunk]:
        """The boards after those that one task had time for, in smaller chunks."""
        size = max(done // _SHRINKING, 1)
        for at in range(done, len(self.boards), size):
            yield Chunk(self.boards[at : at + size], self.label, self.numbers[at : at + size])


class Scored(NamedTuple):
    """The scores of a chunk's first boards. `error` says why the next one cannot be read, if it cannot."""

    scores: list[int]
    error: Exception | None = None


def score_boards(
    boards: Iterable[GridLike],
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    threads: int | None = None,
    executor: Executor | None = None,
) -> list[int]:
    """Each board's score, in order. Boards given as strings take no Python work at all.

    In a 2-D array of letters, each row is one square board.

    >>> score_boards(["quit", "ti/ex"], ["quit", "tie"], rules="word-hunt")
    [400, 100]
    """
    if isinstance(boards, str | Grid):
        raise TypeError("score_boards takes many boards; put this one in a list, or use solve_boggle")
    if not isinstance(boards, Iterable) or isinstance(boards, bytes | bytearray):
        raise TypeError(f"the boards must be an iterable of boards, not {type(boards).__name__}")
    game, lexicon = as_rules(rules), as_lexicon(words)
    total = len(boards) if isinstance(boards, Sized) else None
    if type(boards) is not list:
        boards = _boards_of(boards)
    scores: list[int] = []
    if executor is None and threads is None and total is not None and total < 2 * _FEWEST_PER_TASK:
        # A small call is over before threads could start, unless its boards turn out to be slow.
        whole = Chunk(list(boards), "board", range(1, total + 1))
        scores, error = score_chunk(game, lexicon, whole, Watch(), _WORK_PER_THREAD_TASK)
        if error is not None:
            raise error
        if len(scores) == total:
            return scores
        chunks = whole.rest(len(scores))
    else:
        chunks = _chunks(iter(boards), _chunk_size(total, thread_count(threads, 1 << 20), executor))
    for _, part in score_chunks(chunks, lexicon, game, threads, executor):
        scores += part
        feedback.progress("Scoring", len(scores), total)
    return scores


def score_chunks(
    chunks: Iterable[Chunk], lexicon: Lexicon, rules: Rules, threads: int | None, executor: Executor | None
) -> Generator[tuple[Sequence[GridLike], list[int]]]:
    """Some boards and their scores at a time, in order and in bounded memory.

    A bad board raises after all before it. `threads` is None for every core.
    """
    under_way: deque[Chunk] = deque()

    def started() -> Iterator[Chunk]:
        for chunk in chunks:
            under_way.append(chunk)
            yield chunk

    if executor is None:
        task = functools.partial(score_chunk, rules, lexicon, budget=_WORK_PER_THREAD_TASK)
        results = map_in_order(task, started(), thread_count(threads, 1 << 20), Watch())
    else:
        task = functools.partial(score_chunk, rules, budget=_WORK_PER_REMOTE_TASK)
        results = map_on_executor(executor, task, lexicon, started())
    with contextlib.closing(results):
        for scores, error in results:
            chunk, done = under_way.popleft(), len(scores)
            yield chunk.boards[:done], scores
            if error is not None:
                raise error
            if done < len(chunk.boards):
                yield from score_chunks(chunk.rest(done), lexicon, rules, threads, executor)


def score_chunk(rules: Rules, lexicon: Lexicon, chunk: Chunk, watch: Watch, budget: int = 1 << 62) -> Scored:
    """It stops early if it meets a bad board, or does more work than the `budget`."""
    boards, unread, failure = chunk.boards, [], None
    given: list[object] = [None] * len(boards) if rules.marks else [*boards]  # a batch cannot read marks

    def read_other(index: int) -> Cells:
        try:
            return cells_of(as_board(_in_rows(boards[index]), rules))
        except (InputError, TypeError):
            unread.append(index)
            raise

    try:
        batch = Batch(given, read_other)
    except (InputError, TypeError) as error:
        if not unread:
            raise
        failure = type(error)(f"{chunk.label} {chunk.numbers[unread[0]]}: {error}")
        batch = Batch(given[: unread[0]], read_other)
    palette = palette_for(tuple(batch.kinds), lexicon, rules)
    with solvers_for(lexicon).borrow() as solver:
        scoring = scoring_for(rules)
        scores = batch.score(solver, palette, scoring, rules.diagonals, rules.wrap, watch, budget)
    return Scored(scores, failure if unread[:1] == [len(scores)] else None)


def _in_rows(board: Any) -> Any:
    """The flat list of a game's cells, as a table's `tolist()` gives, as a square and not as one column."""
    is_sequence = isinstance(board, (list, tuple)) or getattr(board, "ndim", None) == 1
    if not is_sequence or len(board) not in BOARD_SIZES:
        return board
    cells, side = list(board), math.isqrt(len(board))
    is_flat = all(isinstance(cell, str) for cell in cells) and are_cells(cells)
    return [cells[at : at + side] for at in range(0, len(cells), side)] if is_flat else board


def _boards_of(boards: Any) -> Any:
    """A table of cells as square boards, since a row of them would pass for a board of one column."""
    if hasattr(boards, "columns"):  # it iterates over its columns, or over their names
        raise TypeError(
            f"a {type(boards).__name__} is not taken as boards; pass its column of board strings, or its "
            ".to_numpy() if each row has the letters of one board"
        )
    if getattr(boards, "ndim", None) != 2 or not all(boards.shape):
        return boards
    (count, cols), first = boards.shape, list(boards[0])
    if not all(isinstance(cell, str) for cell in first) or (cols > 1 and not are_cells(first)):
        return boards  # each holds the rows of a board
    side = math.isqrt(cols)
    if cols == 1 or side * side != cols or (count == cols and count * cols in BOARD_SIZES):
        raise InputError(
            f"an array of shape ({count}, {cols}) could be read in more than one way; give one of shape "
            "(boards, rows, columns), or a flat one of board strings"
        )
    return boards.reshape(count, side, side)


def _chunk_size(total: int | None, threads: int, executor: Executor | None) -> int:
    if executor is None:
        workers, size = threads, BOARDS_PER_THREAD_TASK
    else:
        workers, size = worker_count(executor), BOARDS_PER_REMOTE_TASK
    if total is None or workers == 1:
        return size
    return min(size, max(total // (4 * workers), _FEWEST_PER_TASK))


def _chunks(boards: Iterator[GridLike], size: int) -> Iterator[Chunk]:
    first = 1
    while some := list(itertools.islice(boards, size)):
        yield Chunk(some, "board", range(first, first + len(some)))
        first += len(some)
