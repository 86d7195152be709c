"""Python threads over the core's loops, which release the GIL.

The threads last for one call. Nothing is left running, so a process can fork afterwards.
"""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Generic, TypeVar

from wordsolver._core.watch import Watch

if TYPE_CHECKING:
    from concurrent.futures import Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_MAX_THREADS = 256


def map_in_order(
    task: Callable[[Item, Watch], Result], items: Iterable[Item], threads: int, watch: Watch
) -> Generator[Result]:
    """Yield each item's result. If the caller stops or fails, the running tasks are stopped too."""
    items = iter(items)
    first = list(itertools.islice(items, 2 if threads > 1 else 0))
    if len(first) < 2:
        for item in itertools.chain(first, items):
            yield task(item, watch)
        return
    with on_threads(task, threads, watch) as (submit, window):
        yield from results_in_order(submit, itertools.chain(first, items), window, None)


@contextmanager
def on_threads(
    task: Callable[[Item, Watch], Result], threads: int, watch: Watch
) -> Iterator[tuple[Callable[[Item], Future[Result]], int]]:
    """A function that starts the task on an item, and how many tasks to keep under way.

    The tasks that are still running at the end are stopped.
    """
    from concurrent.futures import ThreadPoolExecutor

    threads = min(threads, _MAX_THREADS)
    pool, shared = ThreadPoolExecutor(threads, "wordsolver"), watch.branch()

    def submit(item: Item) -> Future[Result]:
        try:
            return pool.submit(task, item, shared.branch())
        except RuntimeError as error:
            raise MemoryError("no thread could be started; try threads=1") from error

    try:
        yield submit, 2 * threads
    finally:
        shared.cancel()
        pool.shutdown(cancel_futures=True)


def results_in_order(
    submit: Callable[[Item], Future[Result]], items: Iterable[Item], window: int, watch: Watch | None
) -> Generator[Result]:
    """Keep `window` tasks under way, so that memory is bounded however many items there are.

    The watch's time limit ends the waiting.
    """
    pending: deque[Future[Result]] = deque()
    try:
        for item in items:
            pending.append(submit(item))
            if len(pending) >= window:
                yield _take_oldest(pending, watch)
        while pending:
            yield _take_oldest(pending, watch)
    finally:
        for future in pending:
            future.cancel()


def _take_oldest(pending: deque[Future[Result]], watch: Watch | None) -> Result:
    from concurrent.futures import wait

    # On Windows, Ctrl-C does not end a wait that has no time-out.
    while not pending[0].done():
        if watch is not None:
            watch.check()
        wait([pending[0]], 0.1)
    return pending.popleft().result()


class Pool(Generic[Item]):
    """Scratch objects that are costly to make and that one thread at a time may use."""

    def __init__(self, make: Callable[[], Item]) -> None:
        self._make = make
        self.idle: list[Item] = []

    def take(self) -> Item:
        try:
            return self.idle.pop()
        except IndexError:
            return self._make()

    def give_back(self, item: Item) -> None:
        """Only after success: an exception may have left the object half-way."""
        self.idle.append(item)

    @contextmanager
    def borrow(self) -> Iterator[Item]:
        item = self.take()
        yield item
        self.give_back(item)
