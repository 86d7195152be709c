"""`--dask`: the connection to a cluster, and a sentence for each way in which it fails."""

import contextlib
import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from typing import Any

from wordsolver.errors import InputError, WordSolverError

CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 10.0
NO_WORKER_SECONDS = 60.0  # long enough for dead workers to be started again


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler listens at `address`."""
    with _silenced(), _connect(address) as client, _closed_when_deserted(client) as deserted:
        try:
            _await_worker(client, address)
            yield client.get_executor()
        except (WordSolverError, MemoryError):
            raise
        except Exception as error:
            if deserted.is_set():
                cause = f"it has had no workers for {NO_WORKER_SECONDS:g} s"
            elif client.status != "running" or isinstance(error, CancelledError):
                cause = "its scheduler stopped, or dropped the work"
            elif isinstance(error, OSError) and error.errno:
                raise  # from reading or writing here
            else:
                cause = f"{type(error).__name__}: {str(error).partition(chr(10))[0].rstrip('.')}"
            raise WordSolverError(
                f"the Dask cluster at {address} failed: {cause}. See its logs, and check that the scheduler "
                "and every worker run this version of wordsolver-grid"
            ) from None


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("--dask needs Dask; install wordsolver-grid with its `dask` extra") from None
    advice = "start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786"
    if not address.strip():  # for which Dask would take its configured address, or start a cluster
        raise InputError(f"--dask names no Dask scheduler; {advice}")
    dask: Any = distributed
    try:
        return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception as error:  # of many types, for the many ways in which an address can be wrong
        raise InputError(f"no Dask scheduler answers at {address} ({error}); {advice}") from None


def _await_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"the Dask scheduler at {address} has no workers; start some with `dask worker {address}`"
        ) from None


@contextlib.contextmanager
def _closed_when_deserted(client: Any) -> Iterator[threading.Event]:
    """Dask waits for workers without end. Closing the client cancels its tasks, which ends the wait."""
    finished, deserted = threading.Event(), threading.Event()

    def keep_watch() -> None:
        last_seen = time.monotonic()
        with contextlib.suppress(Exception):  # a lost scheduler cancels the tasks by itself
            while not finished.wait(NO_WORKER_SECONDS / 10):
                if client.nthreads():
                    last_seen = time.monotonic()
                elif time.monotonic() - last_seen > NO_WORKER_SECONDS:
                    deserted.set()
                    client.close()
                    return

    threading.Thread(target=keep_watch, daemon=True).start()
    try:
        yield deserted
    finally:
        finished.set()


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    # Dask and Tornado log a traceback for every task that a lost connection leaves behind.
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
