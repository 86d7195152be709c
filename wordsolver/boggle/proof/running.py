"""Hands a proof's classes out to threads or workers, and keeps what comes back."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait

from wordsolver._core.watch import Watch
from wordsolver.boggle.proof.boards import BoardClass, Boards
from wordsolver.boggle.proof.checkpoint import Checkpoint
from wordsolver.boggle.proof.classes import choose_classes
from wordsolver.boggle.proof.estimate import Estimate
from wordsolver.boggle.proof.groups import Usage
from wordsolver.boggle.proof.ledger import Ledger
from wordsolver.boggle.proof.tasks import ClassSearch, Outcome, Task
from wordsolver.engine.executors import on_executor
from wordsolver.engine.threads import Pool, on_threads
from wordsolver.errors import LimitError, Remedy
from wordsolver.model.lexicon import Lexicon

MAX_BOARDS = 250_000
MEMORY = 1 << 30  # bytes, for each thread or worker

# A task hands back what it has not searched after about this much work, a few seconds' worth. So a hard class
# is shared among the cores, and a stop loses little.
BUDGET = 1 << 29

_POLL_SECONDS = 0.1


class ProofRun:
    """Its `ledger` outlives an interrupted `work`, and is None until the classes have been chosen."""

    def __init__(
        self, boards: Boards, lexicon: Lexicon, file: Checkpoint | None, at_least: int | None
    ) -> None:
        self._boards, self._lexicon, self._file = boards, lexicon, file
        self.ledger = file.read(at_least) if file else None
        self.at_least = self.ledger.at_least if self.ledger else at_least

    @property
    def done(self) -> float:
        """The share of the work that is finished. It is 1 only if the proof is complete."""
        return self.ledger.done if self.ledger else 0.0

    def work(self, at_least: int, threads: int, executor: Executor | None, watch: Watch) -> None:
        task = Task(self._boards, at_least, MEMORY, BUDGET)
        searches = Pool(lambda: ClassSearch(task, self._lexicon, watch.branch()))

        def search_here(board_class: BoardClass, watch: Watch) -> Outcome:
            with searches.borrow() as search:
                return search.run(board_class, watch)

        with searches.borrow() as search:
            if self.ledger is None:
                classes = choose_classes(self._boards, search.usage, lambda some: search.fits(some, watch))
                self.ledger = Ledger(at_least, classes)
        if executor is None:
            workers = on_threads(search_here, threads, watch)
        else:
            workers = on_executor(executor, task.run, self._lexicon)
        try:
            with workers as (submit, window):
                self._hand_out(self.ledger, search.usage, submit, window, watch)
        finally:
            self._save(self.ledger)

    def _hand_out(
        self,
        ledger: Ledger,
        usage: Usage,
        submit: Callable[[BoardClass], Future[Outcome]],
        window: int,
        watch: Watch,
    ) -> None:
        """A class is recorded as soon as it ends, whatever the order, so a slow one holds nothing up."""
        waiting, begun, estimate = list(ledger.unfinished), 0, Estimate(ledger.done)
        running: dict[Future[Outcome], BoardClass] = {}
        try:
            while True:
                _check_room(ledger)
                watch.check()
                while len(running) < window:
                    begun += not waiting
                    if not (board_class := waiting.pop() if waiting else ledger.begin_class(self._boards)):
                        break
                    running[submit(board_class)] = board_class
                if not running:
                    return
                ended, _ = wait(running, _POLL_SECONDS, FIRST_COMPLETED)
                for future in sorted(ended, key=_has_failed):  # so that a failure loses no other result
                    waiting += ledger.record(running.pop(future), future.result(), usage)
                if ended:
                    self._save(ledger)
                estimate.report(ledger.done, begun - len(running), len(ledger.scores))
        finally:
            for future in running:
                future.cancel()

    def _save(self, ledger: Ledger) -> None:
        if self._file:
            self._file.write(ledger)


def _has_failed(future: Future[Outcome]) -> bool:
    return future.cancelled() or future.exception() is not None


def _check_room(ledger: Ledger) -> None:
    if len(ledger.scores) > MAX_BOARDS:
        raise LimitError(
            f"more than {MAX_BOARDS:,} boards have a score of {ledger.at_least:,} or more, too many to list",
            remedies=(Remedy("at_least", None, "with a higher score"),),
        )
