"""Runs tasks that need a lexicon on the caller's executor, which may be a Dask cluster."""

from __future__ import annotations

import os
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from wordsolver._core.watch import Watch
from wordsolver.errors import InputError
from wordsolver.lexicon import Lexicon
from wordsolver.threads import results_in_order

if TYPE_CHECKING:
    from concurrent.futures import Executor

Item = TypeVar("Item")
Result = TypeVar("Result")

_CONNECT_SECONDS = 5


def worker_count(executor: Executor) -> int:
    """How many tasks an executor runs at once, as far as it shows."""
    if not callable(getattr(executor, "submit", None)):
        raise TypeError(f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}")
    if client := _dask_client(executor):
        return max(1, sum(client.nthreads().values()))
    return getattr(executor, "_max_workers", None) or max(os.cpu_count() or 1, 16)


def map_on_executor(
    executor: Executor,
    task: Callable[[Lexicon, Item], Result],
    lexicon: Lexicon,
    items: Iterable[Item],
    watch: Watch | None = None,
) -> Generator[Result]:
    """Yield `task(lexicon, item)` for each item, in order. The task must pickle."""
    window = 3 * worker_count(executor)
    argument: Any = lexicon
    if client := _dask_client(executor):
        argument = _publish(client, lexicon)
        if not hasattr(executor, "_client"):  # the client itself, whose futures are of another kind
            executor = client.get_executor(pure=False)
    yield from results_in_order(lambda item: executor.submit(task, argument, item), items, window, watch)


@contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler listens at `address`."""
    try:
        import distributed
    except ImportError:
        raise InputError("--dask needs Dask; install wordsolver-grid with its `dask` extra") from None
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"no Dask scheduler answers at {address} ({error}); "
            "start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786"
        ) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=2 * _CONNECT_SECONDS)
        except TimeoutError:
            raise InputError(
                f"the Dask scheduler at {address} has no workers; start some with `dask worker {address}`"
            ) from None
        yield client.get_executor(pure=False)


def _dask_client(executor: object) -> Any:
    distributed = sys.modules.get("distributed")
    client = getattr(executor, "_client", executor)
    return client if distributed and isinstance(client, distributed.Client) else None


def _publish(client: Any, lexicon: Lexicon) -> Any:
    """A Dask future for the lexicon. A worker fetches it once, for the first task that names it.

    It is a task's result and not scattered data, so the scheduler can make it again when every
    worker that held it has died.
    """
    restore, arguments = lexicon.__reduce__()
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")
        return client.submit(restore, *arguments, pure=False)
