"""The scores of many boards."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterable, Iterator, Sequence, Sized
from typing import TYPE_CHECKING, NamedTuple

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
from wordsolver.model.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# A task should dwarf what it costs to hand out: microseconds on a thread, milliseconds elsewhere.
BOARDS_PER_THREAD_TASK = 1 << 11
BOARDS_PER_REMOTE_TASK = 1 << 15
_FEWEST_PER_TASK = 1 << 8


class Chunk(NamedTuple):
    """Boards that are scored together, and how an error names each."""

    boards: Sequence[GridLike]
    label: str
    numbers: Sequence[int]


class Scored(NamedTuple):
    """A chunk's scores. If a board cannot be read, those before it and the error."""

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

    >>> score_boards(["quit", "ti/ex"], ["quit", "tie"], rules="word-hunt")
    [400, 100]
    """
    if isinstance(boards, str | Grid):
        raise TypeError("score_boards takes many boards; put this one in a list, or use solve_boggle")
    if not isinstance(boards, Iterable) or isinstance(boards, bytes | bytearray):
        raise TypeError(f"the boards must be an iterable of boards, not {type(boards).__name__}")
    game, lexicon = as_rules(rules), as_lexicon(words)
    total = len(boards) if isinstance(boards, Sized) else None
    threads = thread_count(threads, 1 << 20 if total is None else total // _FEWEST_PER_TASK)
    if executor is None:
        workers, size = threads, BOARDS_PER_THREAD_TASK
    else:
        workers, size = worker_count(executor), BOARDS_PER_REMOTE_TASK
    if total is not None and workers > 1:
        size = min(size, max(total // (4 * workers), _FEWEST_PER_TASK))

    scores: list[int] = []
    for part in score_chunks(_chunks(iter(boards), size), lexicon, game, threads, executor):
        scores += part
        feedback.progress("Scoring", len(scores), total)
    return scores


def score_chunks(
    chunks: Iterable[Chunk], lexicon: Lexicon, rules: Rules, threads: int, executor: Executor | None
) -> Generator[list[int]]:
    """Each chunk's scores, in order and in bounded memory. A bad board raises after all before it."""
    if executor is None:
        parts = map_in_order(functools.partial(score_chunk, rules, lexicon), chunks, threads, Watch())
    else:
        parts = map_on_executor(executor, functools.partial(score_chunk, rules), lexicon, chunks)
    with contextlib.closing(parts):
        for scores, error in parts:
            yield scores
            if error is not None:
                raise error


def score_chunk(rules: Rules, lexicon: Lexicon, chunk: Chunk, watch: Watch) -> Scored:
    boards, unread, failure = chunk.boards, [], None
    given: list[object] = [None] * len(boards) if rules.marks else [*boards]  # a batch cannot read marks

    def read_other(index: int) -> Cells:
        try:
            return cells_of(as_board(boards[index], rules))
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
        scores = batch.score(solver, palette, scoring, rules.diagonals, rules.wrap, watch)
    return Scored(scores, failure)


def _chunks(boards: Iterator[GridLike], size: int) -> Iterator[Chunk]:
    first = 1
    while some := list(itertools.islice(boards, size)):
        yield Chunk(some, "board", range(first, first + len(some)))
        first += len(some)
