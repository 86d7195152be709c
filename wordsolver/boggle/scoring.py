"""The scores of many boards."""

from __future__ import annotations

import contextlib
import functools
import itertools
import math
from array import array
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsolver import feedback
from wordsolver._core.paths.batch import Batch
from wordsolver._core.watch import Watch
from wordsolver.boggle.arrays import BoardArray, boards_in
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

    scores: array[int]
    error: Exception | None
    # For a survey: the boards' word counts and longest words, and their words as `Frequencies` takes them.
    counts: array[int] = array("q")
    longest: array[int] = array("q")
    seen: bytes = b""


def score_boards(
    boards: Iterable[GridLike],
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    threads: int | None = None,
    executor: Executor | None = None,
) -> list[int]:
    """Score many boards, far faster than a loop over `solve_boggle`.

    Start here for many boards. `survey` also counts their words, and `solve_boggle` lists one board's.

    Args:
        boards: An iterable of boards, or a NumPy array. Board strings and arrays are the fastest forms.
            An array holds strings, ASCII bytes, or integers that are ASCII codes. It may be a row of board
            strings, `(boards, rows)` of row strings, `(boards, rows, columns)` of cells, or
            `(boards, cells)` with a square board in each row. A flat list of 16, 25 or 36 cells is a
            square board too. A `(4, 4)` array or a data frame could mean two things, and is refused.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        rules: A `Rules`, or the name of a game.
        threads: How many to use. `None` is every core, if the job is large enough to gain.
        executor: Any `concurrent.futures.Executor`, such as a Dask client's, to do the work on.

    Returns:
        Each board's score, in order.

    Raises:
        InputError: A board cannot be read. The message gives its number.
        TypeError: `boards` is one bare board.

    >>> score_boards(["quit", "ti/ex"], ["quit", "tie"], rules="word-hunt")
    [400, 100]
    """
    game, scores = as_rules(rules), []
    for part in score_all(boards, as_lexicon(words), game, threads, executor):
        scores += part.scores.tolist()
    return scores


def score_all(
    boards: Iterable[GridLike],
    lexicon: Lexicon,
    rules: Rules,
    threads: int | None,
    executor: Executor | None,
    surveying: bool = False,
) -> Iterator[Scored]:
    """The results for a public function's `boards`, some at a time and in order."""
    if type(boards) is not list:
        if isinstance(boards, str | Grid):
            name = "survey" if surveying else "score_boards"
            raise TypeError(f"{name} takes many boards; put this one in a list, or use solve_boggle")
        if not isinstance(boards, Iterable) or isinstance(boards, bytes | bytearray | memoryview):
            raise TypeError(f"the boards must be an iterable of boards, not {type(boards).__name__}")
        boards = boards_in(boards)
    done, total = 0, len(boards) if isinstance(boards, Sized) else None
    is_alone = executor is None and thread_count(threads, 1) == 1
    if total is not None and total < 2 * _FEWEST_PER_TASK and is_alone:
        # A small call is over before threads could start, unless its boards turn out to be slow.
        whole = Chunk(boards if type(boards) is BoardArray else list(boards), "board", range(1, total + 1))
        first = score_chunk(rules, lexicon, whole, Watch(), _WORK_PER_THREAD_TASK, surveying)
        if first.error is not None:
            raise first.error
        yield first
        if (done := len(first.scores)) == total:
            return
        chunks = whole.rest(done)
    else:
        chunks = _chunks(boards, _chunk_size(total, thread_count(threads, 1 << 20), executor))
    for _, part in score_chunks(chunks, lexicon, rules, threads, executor, surveying):
        yield part
        done += len(part.scores)
        feedback.progress("Scoring", done, total)


def score_chunks(
    chunks: Iterable[Chunk],
    lexicon: Lexicon,
    rules: Rules,
    threads: int | None,
    executor: Executor | None,
    surveying: bool = False,
) -> Generator[tuple[Sequence[GridLike], Scored]]:
    """Some boards and their results at a time, in order and in bounded memory.

    A bad board raises after all before it. `threads` is None for every core.
    """
    under_way: deque[Chunk] = deque()

    def started() -> Iterator[Chunk]:
        for chunk in chunks:
            under_way.append(chunk)
            yield chunk

    if executor is None:
        task = functools.partial(
            score_chunk, rules, lexicon, budget=_WORK_PER_THREAD_TASK, surveying=surveying
        )
        results = map_in_order(task, started(), thread_count(threads, 1 << 20), Watch())
    else:
        task = functools.partial(score_chunk, rules, budget=_WORK_PER_REMOTE_TASK, surveying=surveying)
        results = map_on_executor(executor, task, lexicon, started())
    with contextlib.closing(results):
        for part in results:
            chunk, done = under_way.popleft(), len(part.scores)
            yield chunk.boards if done == len(chunk.boards) else chunk.boards[:done], part
            if part.error is not None:
                raise part.error
            if done < len(chunk.boards):
                yield from score_chunks(chunk.rest(done), lexicon, rules, threads, executor, surveying)


def score_chunk(
    rules: Rules, lexicon: Lexicon, chunk: Chunk, watch: Watch, budget: int = 1 << 62, surveying: bool = False
) -> Scored:
    """It stops early if it meets a bad board, or does more work than the `budget`."""
    boards, failure = chunk.boards, None

    def read_other(index: int) -> Cells:
        nonlocal failure
        try:
            return cells_of(as_board(_in_rows(boards[index]), rules))
        except (InputError, TypeError) as error:
            failure = type(error)(f"{chunk.label} {chunk.numbers[index]}: {error}")
            raise

    batch = Batch(read_other, rules.marks)
    try:
        if type(boards) is BoardArray:
            boards.add_to(batch)
        else:
            batch.add_boards(boards)
    except (InputError, TypeError):
        if failure is None:
            raise
    palette, scoring = palette_for(tuple(batch.kinds), lexicon, rules), scoring_for(rules)
    with solvers_for(lexicon).borrow() as solver:
        packed, census = batch.score(
            solver, palette, scoring, rules.diagonals, rules.wrap, watch, budget, surveying
        )
    scores = array("q", packed)
    failure = failure if len(scores) == batch.count else None
    if census is None:
        return Scored(scores, failure)
    counts, longest, seen = census
    return Scored(scores, failure, array("q", counts), array("q", longest), seen)


def _in_rows(board: Any) -> Any:
    """The flat list of a game's cells, as a table's `tolist()` gives, as a square and not as one column."""
    is_sequence = isinstance(board, (list, tuple)) or getattr(board, "ndim", None) == 1
    if not is_sequence or len(board) not in BOARD_SIZES:
        return board
    cells, side = list(board), math.isqrt(len(board))
    is_flat = all(isinstance(cell, str) for cell in cells) and are_cells(cells)
    return [cells[at : at + side] for at in range(0, len(cells), side)] if is_flat else board


def _chunk_size(total: int | None, threads: int, executor: Executor | None) -> int:
    if executor is None:
        workers, size = threads, BOARDS_PER_THREAD_TASK
    else:
        workers, size = worker_count(executor), BOARDS_PER_REMOTE_TASK
    if total is None or workers == 1:
        return size
    return min(size, max(total // (4 * workers), _FEWEST_PER_TASK))


def _chunks(boards: Iterable[GridLike], size: int) -> Iterator[Chunk]:
    pieces: Iterable[Sequence[GridLike]]
    if type(boards) is list or type(boards) is BoardArray:
        pieces = (boards[at : at + size] for at in range(0, len(boards), size))
    else:
        rest = iter(boards)
        pieces = iter(lambda: list(itertools.islice(rest, size)), [])
    first = 1
    for some in pieces:
        yield Chunk(some, "board", range(first, first + len(some)))
        first += len(some)
