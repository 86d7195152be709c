"""`prove`: its arguments, and the score to reach."""

from __future__ import annotations

import contextlib
import random
from collections.abc import Sequence
from concurrent.futures import Executor
from os import PathLike

from wordsolver import feedback
from wordsolver._core.watch import Watch
from wordsolver.boggle.optimizer import optimize
from wordsolver.boggle.proof.boards import Boards, boards_of
from wordsolver.boggle.proof.checkpoint import Checkpoint
from wordsolver.boggle.proof.result import FoundBoards, Proof
from wordsolver.boggle.proof.running import ProofRun
from wordsolver.boggle.scoring import score_boards
from wordsolver.errors import Remedy, TimeLimitError
from wordsolver.model.checks import thread_count, watch_for, whole_number
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.shape import ShapeLike, as_shape

_MAX_SCORE = 1 << 62
_CLIMBS = 8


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
    checkpoint: str | PathLike[str] | None = None,
) -> Proof:
    """List every board that reaches a score, and so prove which is the best.

    For a very good board of any size, far sooner but with no proof, use `optimize`.
    At the time limit or Ctrl-C, it returns what it has, and `complete` is false.

    Args:
        shape: As for `optimize`, with up to 16 cells.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        at_least: The score to reach. `None` is the checkpoint's, or else the one that `optimize` finds.
        letters: A string for each cell, row by row, of the letters that it may hold. With `None`, a cell may
            hold any letter of the list, and boards that are turns or mirrors of each other are given once.
        rules: A `Rules`, or the name of a game. They may not have letter values.
        time_limit: Seconds, after which the call returns what it has.
        threads: How many to use. `None` is every core.
        executor: Any `concurrent.futures.Executor`, such as a Dask client's, to do the work on.
        checkpoint: A file that keeps the finished work. The same call with the same file goes on from there.

    Returns:
        The boards that were found, and whether any can be missing.

    Raises:
        LimitError: The shape is too large, or more than 250,000 boards reach the score.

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
    done_before = run.done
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
    if checkpoint is not None and time_limit and run.done == done_before < 1:
        feedback.note(
            "No part of the proof was finished, so the checkpoint has gained nothing.",
            "unfinished",
            remedies=(Remedy("time_limit", None, "with a longer time"),),
        )
    found = FoundBoards(run.ledger.scores if run.ledger else {}, boards, lexicon)
    return Proof(found, run.done == 1, run.done, run.at_least)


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
