"""`prove` and its result."""

import contextlib
import os
import random
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass

from wordsolver import feedback
from wordsolver._core.watch import Watch
from wordsolver.boggle.making import ShapeLike, as_shape
from wordsolver.boggle.optimizer import optimize
from wordsolver.boggle.proof.boards import Boards, boards_of
from wordsolver.boggle.proof.checkpoint import Checkpoint
from wordsolver.boggle.proof.running import ProofRun
from wordsolver.boggle.scoring import score_boards
from wordsolver.boggle.solution import Solution
from wordsolver.boggle.solve import solve_boggle
from wordsolver.errors import TimeLimitError
from wordsolver.model.checks import thread_count, watch_for, whole_number
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.model.rules import Rules, as_rules

_MAX_SCORE = 1 << 62
_CLIMBS = 8


@dataclass(frozen=True)
class Proof:
    """The boards with `at_least` points, the best first. If it is `complete`, there are no others.

    `done` is the share of the work that is finished, from 0 to 1. `at_least` is None if none was given, and
    the proof was stopped before it had chosen one.
    """

    boards: list[Solution]
    complete: bool
    done: float
    at_least: int | None


def prove(
    shape: ShapeLike,
    words: WordsLike = None,
    *,
    at_least: int | None = None,
    letters: Sequence[str] | None = None,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Proof:
    """List every board of up to 16 cells that scores `at_least`, by default the score that `optimize` finds.

    `letters` has a string for each cell, row by row, of the letters that it may hold. Without it, a cell may
    hold any letter of the list, and boards that are turns or mirrors of each other are given once.

    At the time limit or Ctrl-C, it returns what it has, and `complete` is false. The same call with the same
    `checkpoint` file goes on from there.

    >>> proof = prove((2, 2), ["tea", "eat", "seat", "quiz"])
    >>> proof.complete, [(str(solution.board), solution.score) for solution in proof.boards][0]
    (True, ('A E\\nS T', 3))
    """
    watch, lexicon, threads = watch_for(time_limit), as_lexicon(words), thread_count(threads, 1 << 20)
    at_least = None if at_least is None else whole_number("at_least", at_least, 0, _MAX_SCORE)
    boards = boards_of(as_shape(shape), lexicon, as_rules(rules), letters)
    run = ProofRun(
        boards, lexicon, None if checkpoint is None else Checkpoint(checkpoint, boards, lexicon), at_least
    )
    with contextlib.suppress(KeyboardInterrupt, TimeLimitError):
        if run.at_least is None:
            feedback.progress("Finding a score to reach", 0, 1)
            if letters is None:
                score = optimize(
                    shape,
                    lexicon,
                    rules=rules,
                    seed=0,
                    time_limit=time_limit,
                    threads=threads,
                    executor=executor,
                ).score
            else:
                score = max(_climb(boards, lexicon, seed, watch) for seed in range(_CLIMBS))
            watch.check()  # a search that was cut short gives too low a score
            run.at_least = max(score, 1)
        run.work(run.at_least, threads, executor, watch)
    if run.ledger is None:
        return Proof([], False, 0.0, run.at_least)
    scores = run.ledger.scores
    ranked = sorted(scores, key=lambda board: (-scores[board], board))
    solutions = [solve_boggle(boards.grid(board), lexicon, rules=rules) for board in ranked]
    return Proof(solutions, run.ledger.complete, run.ledger.done, run.at_least)


def _climb(boards: Boards, lexicon: Lexicon, seed: int, watch: Watch) -> int:
    """A good score within each cell's letters: from a random board, take the best change while one gains."""
    board, score = "".join(map(random.Random(seed).choice, boards.letters)), -1
    while True:
        watch.check()
        near = [
            board[:cell] + letter + board[cell + 1 :]
            for cell, letters in enumerate(boards.letters)
            for letter in letters
        ]
        scores = score_boards(map(boards.grid, near), lexicon, rules=boards.rules, threads=1)
        if max(scores) <= score:
            return score
        score, board = max(zip(scores, near, strict=True))
