"""Runs tasks that need a lexicon on the caller's executor, which may be a Dask cluster."""

from __future__ import annotations

import contextlib
import functools
import os
import pickle
import sys
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeVar

from wordsolver._core.watch import Watch
from wordsolver.engine.threads import results_in_order
from wordsolver.model.lexicon import Lexicon

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Item = TypeVar("Item")
Result = TypeVar("Result")

_TASKS_PER_WORKER = 3
_LEXICONS_HELD = 4

# On a Dask worker: the lexicons that it has fetched, by digest, the last used at the end.
_held: dict[str, Lexicon] = {}
_holding = threading.Lock()


def worker_count(executor: Executor) -> int:
    """How many tasks an executor runs at once, as far as it shows."""
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    if client := _dask_client(executor):
        # A cluster that scales with demand has no workers until it is given tasks.
        return sum(client.nthreads().values()) or 16
    return getattr(executor, "_max_workers", None) or max(os.cpu_count() or 1, 16)


def map_on_executor(
    executor: Executor,
    task: Callable[[Lexicon, Item, Watch], Result],
    lexicon: Lexicon,
    items: Iterable[Item],
    watch: Watch | None = None,
) -> Generator[Result]:
    """Yield `task(lexicon, item, watch)` for each item, in order. The task must pickle."""
    with on_executor(executor, task, lexicon) as (submit, window):
        yield from results_in_order(submit, items, window, watch)


@contextlib.contextmanager
def on_executor(
    executor: Executor, task: Callable[[Lexicon, Item, Watch], Result], lexicon: Lexicon
) -> Iterator[tuple[Callable[[Item], Future[Result]], int]]:
    """A function that starts the task on an item, and how many tasks to keep under way."""
    from concurrent.futures import ThreadPoolExecutor

    window = _TASKS_PER_WORKER * worker_count(executor)
    client = _dask_client(executor)
    if client is None:
        # Only tasks in this process can be stopped once they have started.
        shared = Watch()
        stopper = shared if isinstance(executor, ThreadPoolExecutor) else None
        try:
            run = functools.partial(_run, task, stopper, lexicon)
            yield functools.partial(executor.submit, run), window
        finally:
            shared.cancel()
        return
    # The client's own futures are of another kind.
    cluster: Any = executor if hasattr(executor, "_client") else client.get_executor()
    from wordsolver.engine.cluster import naming_losses

    with naming_losses(), _published(client, lexicon) as (name, digest):

        def submit(item: Item) -> Future[Result]:
            # As bytes, since Dask would search a list of boards, one by one, for futures.
            work = pickle.dumps((task, item))
            future: Future[Result] = cluster.submit(wordsolver_task, name, digest, work, pure=False)
            return future

        yield submit, window


def _run(
    task: Callable[[Lexicon, Item, Watch], Result], stopper: Watch | None, lexicon: Lexicon, item: Item
) -> Result:
    return task(lexicon, item, stopper.branch() if stopper else Watch())


def _dask_client(executor: object) -> Any:
    distributed = sys.modules.get("distributed")
    client = getattr(executor, "_client", executor)
    return client if distributed and isinstance(client, distributed.Client) else None


@contextlib.contextmanager
def _published(client: Any, lexicon: Lexicon) -> Iterator[tuple[str, str]]:
    """Keep the lexicon on the scheduler, where it outlives any worker. Gives its name there, and a digest.

    It is not a future that the tasks depend on. Dask would keep those tasks on the few workers that hold
    a large one, and would take it from a worker that idles for a moment, only to send it again.
    """
    import hashlib

    from wordsolver.termination import unwinding

    data, name = pickle.dumps(lexicon), f"wordsolver-lexicon-{os.urandom(16).hex()}"
    variable = sys.modules["distributed"].Variable(name, client)
    with unwinding():
        try:
            variable.set(data)
            yield name, hashlib.sha256(data).hexdigest()
        finally:
            if client.status == "running":  # or else the scheduler is gone, and the lexicon with it
                with contextlib.suppress(OSError):
                    variable.set(b"")  # which waits, as deleting does not; the process may be about to end
                    variable.delete()


def wordsolver_task(name: str, digest: str, work: bytes) -> Any:
    """What a Dask worker runs, and what its dashboard calls it."""
    with _holding:
        _held[digest] = lexicon = _held.pop(digest) if digest in _held else _fetch(name)
        if len(_held) > _LEXICONS_HELD:
            del _held[next(iter(_held))]
    task, item = pickle.loads(work)
    return task(lexicon, item, Watch())


def _fetch(name: str) -> Lexicon:
    # The variable is gone only if the caller has stopped, so there is no point in waiting for it.
    lexicon: Lexicon = pickle.loads(sys.modules["distributed"].Variable(name).get(timeout=1))
    return lexicon
