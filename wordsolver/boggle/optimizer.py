"""The search for the highest-scoring board of a shape."""

from __future__ import annotations

import contextlib
import functools
import os
import time
from collections.abc import Generator, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsolver._core.paths.annealer import Annealer
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Solution
from wordsolver.boggle.solve import solve_boggle, solvers_for
from wordsolver.engine.executors import map_on_executor
from wordsolver.engine.palettes import WILDCARDS, make_palette, scoring_for
from wordsolver.engine.threads import map_in_order
from wordsolver.errors import InputError, TimeLimitError
from wordsolver.model.cells import check_size
from wordsolver.model.checks import thread_count, watch_for, whole_number
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, as_rules

if TYPE_CHECKING:
    from concurrent.futures import Executor

# About one restart in three reaches the best 4x4 board.
DEFAULT_RESTARTS = 24

# Rounds in one restart, for each pair of cells; and the loss that is accepted half the time at its
# start and at its end, in 65,536ths of the score on one cell's share of the board.
_ROUNDS = 80
_HOT, _COLD = 20_000, 5_000

_GRACE_SECONDS = 1.0  # for a remote restart to send its best board after the time limit


class Outcome(NamedTuple):
    """Ordered so that the greatest is the best, and the earliest restart among equals."""

    score: int
    earliness: int
    cells: list[int]


class Plan(NamedTuple):
    """All that a restart needs beside the lexicon."""

    rows: int
    cols: int
    letters: tuple[str, ...]
    rules: Rules
    seed: int


def optimize(
    shape: tuple[int, int] = (4, 4),
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    seed: int | None = None,
    restarts: int = DEFAULT_RESTARTS,
    time_limit: float | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Solution:
    """Search for the highest-scoring board by simulated annealing, from `restarts` random boards.

    At the time limit it gives the best board so far. Without one, a seed gives the same board for
    any number of threads or workers.

    >>> optimize((2, 2), ["tea", "eat", "seat", "quiz"], seed=1, restarts=4).words
    ['eat', 'seat', 'tea']
    """
    search = BoardSearch(shape, as_lexicon(words), as_rules(rules), seed)
    search.run(restarts, time_limit, threads, executor)
    return search.best()


class BoardSearch:
    """Keeps the best board so far, which outlives an interrupted `run`."""

    def __init__(self, shape: Sequence[int], lexicon: Lexicon, rules: Rules, seed: int | None) -> None:
        if not isinstance(shape, tuple | list) or len(shape) != 2:
            raise TypeError(f"the shape must be a pair such as (4, 4), not {shape!r}")
        rows, cols = whole_number("rows", shape[0], 1), whole_number("columns", shape[1], 1)
        check_size(rows * cols)
        seed = int.from_bytes(os.urandom(8)) if seed is None else whole_number("seed", seed)
        self._lexicon = lexicon
        self._plan = Plan(rows, cols, _faces(lexicon, rules), rules, seed)
        self._outcomes = [_outcome(_annealer(self._plan, lexicon, 0), 0)]
        self._running: dict[int, Annealer] = {}
        self.restarts_done = 0

    def run(
        self, restarts: int, time_limit: float | None, threads: int | None, executor: Executor | None
    ) -> None:
        restarts = whole_number("restarts", restarts, 1)
        watch, threads = watch_for(time_limit), thread_count(threads, restarts)
        if executor is None:
            finished = map_in_order(self._restart_here, range(restarts), threads, watch)
        else:
            finished = self._restarts_on(executor, restarts, time_limit)
        with contextlib.suppress(TimeLimitError), contextlib.closing(finished):
            for _ in finished:
                self.restarts_done += 1

    @property
    def best_score(self) -> int:
        """With the restarts under way on this machine. Another thread may ask during `run`."""
        running = [annealer.best_score for annealer in self._running.copy().values()]
        return max([max(self._outcomes).score, *running])

    def best(self) -> Solution:
        rows, cols, letters, rules, _ = self._plan
        cells = [letters[number] for number in max(self._outcomes).cells]
        board = Grid([cells[row * cols : (row + 1) * cols] for row in range(rows)])
        return solve_boggle(board, self._lexicon, rules=rules)

    def _keep(self, outcome: Outcome) -> None:
        # Only ever appended to, so threads need no lock.
        if outcome > self._outcomes[-1]:
            self._outcomes.append(outcome)

    def _restart_here(self, index: int, watch: Watch) -> Outcome:
        annealer = self._running[index] = _annealer(self._plan, self._lexicon, index)
        try:
            _anneal(annealer, self._plan, self._lexicon, watch)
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
    annealer = _annealer(plan, lexicon, index)
    with contextlib.suppress(TimeLimitError):
        _anneal(annealer, plan, lexicon, watch.branch(None if deadline is None else deadline - time.time()))
    return _outcome(annealer, index)


def _annealer(plan: Plan, lexicon: Lexicon, index: int) -> Annealer:
    rows, cols, letters, rules, seed = plan
    palette = make_palette(letters, folding_of(lexicon), rules.q, lexicon)
    # Any two odd constants keep the restarts of nearby seeds apart.
    state = (seed * 0xD1342543DE82EF95 + index * 0xAF251AF3B0F025B5) % 2**64
    return Annealer(rows, cols, palette, len(letters), rules.diagonals, rules.wrap, state)


def _anneal(annealer: Annealer, plan: Plan, lexicon: Lexicon, watch: Watch) -> None:
    cells = plan.rows * plan.cols
    rounds = _ROUNDS * min(max(cells, 4), 1024) ** 2
    with solvers_for(lexicon).borrow() as solver:
        annealer.run(solver, scoring_for(plan.rules), rounds, _HOT // cells, _COLD // cells, watch)


def _outcome(annealer: Annealer, index: int) -> Outcome:
    return Outcome(annealer.best_score, -index, annealer.best_cells())


def _faces(lexicon: Lexicon, rules: Rules) -> tuple[str, ...]:
    """The list's letters, most frequent first, written as on dice."""
    folding, faces = folding_of(lexicon), []
    for letter in trie_of(lexicon).alphabet:
        if letter not in WILDCARDS and folding.cell(letter) == letter:
            face = letter.upper() if folding.cell(letter.upper()) == letter else letter
            faces.append("Qu" if (letter, face, rules.q) == ("q", "Q", "qu") else face)
    if not faces:
        raise InputError("the word list has no letters to put on a board")
    return tuple(faces)
