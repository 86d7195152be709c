"""The search for the highest-scoring board of a shape."""

from __future__ import annotations

import contextlib
import functools
import os
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, NamedTuple

from wordsolver import feedback
from wordsolver._core.paths.annealer import Annealer
from wordsolver._core.watch import Watch
from wordsolver.boggle.annealing import (
    COLD,
    HOT,
    SHORT_LIST,
    WORDS_COLD,
    WORDS_HOT,
    Plan,
    annealer_for,
    effort_for,
    spellings,
)
from wordsolver.boggle.dice import faces_for
from wordsolver.boggle.solution import Solution
from wordsolver.boggle.solve import solve_boggle, solvers_for
from wordsolver.engine.executors import map_on_executor
from wordsolver.engine.palettes import faces_of, scoring_for
from wordsolver.engine.threads import map_in_order
from wordsolver.errors import InputError, TimeLimitError, quoted
from wordsolver.model.bonuses import as_board
from wordsolver.model.checks import thread_count, watch_for, whole_number
from wordsolver.model.folding import HOLES
from wordsolver.model.grid import Grid, GridLike, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.seeds import as_seed
from wordsolver.model.shape import ShapeLike, as_shape
from wordsolver.model.tiles import is_tile

if TYPE_CHECKING:
    from concurrent.futures import Executor

# With ENABLE2K, nearly half of the restarts reach the best 4x4 board, and a fifth the best known 5x5.
DEFAULT_RESTARTS = 24

# Heat undoes a given board. So restarts from one take turns at this many temperatures, the coldest first.
_START_HEATS = 4

_GRACE_SECONDS = 1.0  # for a remote restart to send its best board after the time limit


class Outcome(NamedTuple):
    """Ordered so that the greatest is the best, and the earliest restart among equals."""

    score: int
    earliness: int
    cells: list[int]


def optimize(
    shape: ShapeLike = (4, 4),
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    seed: int | str | None = None,
    restarts: int = DEFAULT_RESTARTS,
    time_limit: float | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    start: GridLike | None = None,
) -> Solution:
    """Search for the highest-scoring board, by simulated annealing.

    It is quick, and its board is often the best. To be sure, on a small board, use `prove`.
    If Ctrl-C or a failed cluster stops the search, the exception has the best `Solution` so far as `best`.

    Args:
        shape: `(rows, cols)` or `"4x5"`; a name such as `"donut"`; or rows of `x` for a cell and `.` for
            a hole, such as `"xx./xxx"`. It may have 10,000 cells.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        rules: A `Rules`, or the name of a game.
        seed: A number or a text. Without a time limit, it gives the same board for any number of threads
            or workers.
        restarts: How many separate searches to make, 24 by default. More are likelier to find the best board.
        time_limit: Seconds, after which the call returns the best board so far.
        threads: How many to use. `None` is every core.
        executor: Any `concurrent.futures.Executor`, such as a Dask client's, to do the work on.
        start: A board from which every search begins, in place of a random one. The result is never worse.

    Returns:
        The solution of the best board found. The board itself is its `board`.

    >>> optimize((2, 2), ["tea", "eat", "seat", "quiz"], seed=1, restarts=4).words
    ['eat', 'seat', 'tea']
    """
    search = BoardSearch(shape, as_lexicon(words), as_rules(rules), seed, start)
    try:
        search.run(restarts, time_limit, threads, executor)
    except (KeyboardInterrupt, Exception) as error:
        if search.has_begun and (isinstance(error, KeyboardInterrupt) or search.best_score):
            vars(error)["best"] = search.best()
        raise
    return search.best()


class BoardSearch:
    """Keeps the best board so far, which outlives an interrupted `run`."""

    def __init__(
        self,
        shape: ShapeLike,
        lexicon: Lexicon,
        rules: Rules,
        seed: int | str | None,
        start: GridLike | None = None,
    ) -> None:
        number = int.from_bytes(os.urandom(8)) if seed is None else as_seed(seed)
        self._lexicon = lexicon
        self._plan = Plan(as_shape(shape), faces_for(lexicon, rules), rules, number, None)
        if start is not None:
            self._plan = self._plan._replace(start=_start_faces(as_board(start, rules), self._plan, lexicon))
        self._outcomes = [_outcome(annealer_for(self._plan, lexicon, 0), 0)]
        self._running: dict[int, Annealer] = {}
        self._restarts_done, self.has_begun = 0, False

    def run(
        self, restarts: int, time_limit: float | None, threads: int | None, executor: Executor | None
    ) -> None:
        restarts = whole_number("restarts", restarts, 1)
        watch, threads = watch_for(time_limit), thread_count(threads, restarts)
        if executor is None:
            finished = map_in_order(self._restart_here, range(restarts), threads, watch)
        else:
            finished = self._restarts_on(executor, restarts, time_limit)
        started, self.has_begun = time.monotonic(), True

        def progress() -> tuple[str, int, int]:
            done, elapsed = self._restarts_done, time.monotonic() - started
            share = max(done / restarts, min(elapsed / time_limit, 1) if time_limit else 0)
            task = f"Best so far {self.best_score:,}, {done:,} of {restarts:,} restarts"
            return task, int(100 * share), 100

        with feedback.polled(progress), contextlib.suppress(TimeLimitError), contextlib.closing(finished):
            for _ in finished:
                self._restarts_done += 1

    @property
    def best_score(self) -> int:
        """With the restarts under way on this machine. Another thread may ask during `run`."""
        running = [annealer.best_score for annealer in self._running.copy().values()]
        return max([max(self._outcomes).score, *running])

    def best(self) -> Solution:
        kinds = self._plan.kinds()
        board = Grid(self._plan.shape.table([kinds[number] for number in max(self._outcomes).cells]))
        return solve_boggle(board, self._lexicon, rules=self._plan.rules)

    def _keep(self, outcome: Outcome) -> None:
        # Only ever appended to, so threads need no lock.
        if outcome > self._outcomes[-1]:
            self._outcomes.append(outcome)

    def _restart_here(self, index: int, watch: Watch) -> Outcome:
        annealer = self._running[index] = annealer_for(self._plan, self._lexicon, index)
        try:
            _anneal(annealer, self._plan, self._lexicon, index, watch)
        finally:
            self._keep(outcome := _outcome(annealer, index))
            del self._running[index]
        return outcome

    def _restarts_on(self, executor: Executor, restarts: int, time_limit: float | None) -> Generator[Outcome]:
        deadline = None if time_limit is None else time.time() + time_limit

        def indices() -> Iterator[int]:
            for index in range(restarts):
                if deadline is not None and time.time() >= deadline:
                    return
                yield index

        task = functools.partial(_restart_remotely, self._plan, deadline)
        patience = watch_for(None if time_limit is None else time_limit + _GRACE_SECONDS)
        outcomes = map_on_executor(executor, task, self._lexicon, indices(), patience)
        with contextlib.closing(outcomes):
            for outcome in outcomes:
                self._keep(outcome)
                yield outcome


def _restart_remotely(
    plan: Plan, deadline: float | None, lexicon: Lexicon, index: int, watch: Watch
) -> Outcome:
    annealer = annealer_for(plan, lexicon, index)
    with contextlib.suppress(TimeLimitError):
        limited = watch.branch(None if deadline is None else deadline - time.time())
        _anneal(annealer, plan, lexicon, index, limited)
    return _outcome(annealer, index)


def _start_faces(board: Grid, plan: Plan, lexicon: Lexicon) -> list[str]:
    """What the board has in the shape's cells, with plain letters written as the plan's faces."""
    rows, cols, cells = plan.shape
    if board.shape != (rows, cols):
        raise InputError(
            f"the start board is {board.shape[0]}x{board.shape[1]}, but the shape is {rows}x{cols}; "
            "give a board and a shape that agree"
        )
    given, is_cell = [face for row in cells_of(board).each_row() for face in row], set(cells)
    for cell, face in enumerate(given):
        place = f"row {cell // cols + 1}, column {cell % cols + 1}"
        if face in HOLES and cell in is_cell:
            raise InputError(
                f"the start board has a hole at {place}, but the shape has none there; fill it, or give the "
                "shape as rows such as xx./xxx"
            )
        if face not in HOLES and cell not in is_cell:
            raise InputError(f"the start board has {quoted(face)} at {place}, where the shape has a hole")
    folding, q = folding_of(lexicon), plan.rules.q
    usual = {faces_of(face, folding, q): face for face in plan.faces.values()}
    faces = [given[cell] for cell in cells]
    return [face if is_tile(face) else usual.get(faces_of(face, folding, q), face) for face in faces]


def _anneal(annealer: Annealer, plan: Plan, lexicon: Lexicon, index: int, watch: Watch) -> None:
    cells, scoring = len(plan.shape.cells), scoring_for(plan.rules)
    effort, hot = effort_for(cells, len(lexicon)), HOT
    if plan.start is not None:
        hot = COLD + (HOT - COLD) * (index % _START_HEATS) // (_START_HEATS - 1)
    with solvers_for(lexicon).borrow() as solver:
        annealer.run(solver, scoring, *effort, hot // cells, COLD // cells, [], watch)
        if len(lexicon) <= SHORT_LIST:
            hot, cold = WORDS_HOT // cells, WORDS_COLD // cells
            annealer.run(solver, scoring, *effort, hot, cold, spellings(plan, lexicon), watch)


def _outcome(annealer: Annealer, index: int) -> Outcome:
    return Outcome(annealer.best_score, -index, annealer.best_cells())
