"""The connection to a Dask cluster, and a sentence for each way in which it fails."""

import asyncio
import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from typing import Any

from wordsolver.errors import InputError, WordSolverError

CONNECT_SECONDS = 5.0
FIRST_WORKER_SECONDS = 10.0
NO_WORKER_SECONDS = 60.0  # long enough for dead workers to be started again

_POLL_SECONDS = 1.0
_STOPPED = "its scheduler stopped, or dropped the work"


class WorkDropped(WordSolverError, CancelledError):
    """Still a `CancelledError`, for the programs that catch one."""


@contextlib.contextmanager
def naming_losses() -> Iterator[None]:
    """Dask tells of a lost scheduler by cancelling, in either of two ways, and without a word."""
    try:
        yield
    except (CancelledError, asyncio.CancelledError) as error:
        raise WorkDropped(f"the Dask cluster failed: {_STOPPED}") from error


@contextlib.contextmanager
def dask_executor(address: str) -> Iterator[Executor]:
    """An executor on the cluster whose scheduler listens at `address`."""
    with _silenced(), _connect(address) as client, _WatchedExecutor(client) as executor:
        try:
            with naming_losses():
                _await_worker(client, address)
                yield executor
        except Exception as error:
            if isinstance(error, WordSolverError | MemoryError) and not isinstance(error, WorkDropped):
                raise
            if client.status != "running" or isinstance(error, CancelledError):
                cause = executor.fault or _STOPPED
            elif isinstance(error, OSError) and error.errno:
                raise  # from reading here
            else:
                first_line = str(error).partition("\n")[0].rstrip(".")
                cause = f"{type(error).__name__}: {first_line}"
            raise WordSolverError(
                f"the Dask cluster at {address} failed: {cause}. See its logs, and check that the scheduler "
                "and every worker run this version of wordsolver-grid"
            ) from None


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("a cluster needs Dask; install wordsolver-grid with its `dask` extra") from None
    advice = "start one with `dask scheduler`, and give its address, such as tcp://127.0.0.1:8786"
    if not address.strip():  # for which Dask would take its configured address, or start a cluster
        raise InputError(f"an empty address names no Dask scheduler; {advice}")
    dask: Any = distributed
    client: Future[Any] = Future()

    def connect() -> None:
        try:
            client.set_result(dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False))
        except Exception as error:  # of many types, for the many ways in which an address can be wrong
            client.set_exception(error)

    # Dask's own time-out does not cover a server that accepts the connection and then says nothing.
    threading.Thread(target=connect, daemon=True).start()
    try:
        return client.result(2 * CONNECT_SECONDS)
    except Exception as error:
        cause = str(error) or "no reply"
        raise InputError(f"no Dask scheduler answers at {address} ({cause}); {advice}") from None


def _await_worker(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
    except TimeoutError:
        raise InputError(
            f"the Dask scheduler at {address} has no workers; start some with `dask worker {address}`"
        ) from None


class _WatchedExecutor(Executor):
    """Fails its tasks when the cluster is gone. Dask would wait for it without end."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._pending: set[Future[Any]] = set()
        self._finished = threading.Event()
        self.fault: str | None = None
        threading.Thread(target=self._keep_watch, daemon=True).start()

    def submit(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Future[Any]:
        # Dask's own executor takes a result for an error if its worker leaves just after handing it over.
        remote = self._client.submit(function, *arguments, **options)
        future: Future[Any] = Future()
        self._client.loop.add_callback(_pass_on, remote, future)
        self._pending.add(future)
        future.add_done_callback(self._pending.discard)
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._finished.set()

    def _keep_watch(self) -> None:
        last_seen = time.monotonic()
        while not self._finished.wait(_POLL_SECONDS):
            try:
                if self.fault is None and self._client.nthreads():
                    last_seen = time.monotonic()
                elif self.fault is None and time.monotonic() - last_seen > NO_WORKER_SECONDS:
                    self.fault = f"it has had no workers for {NO_WORKER_SECONDS:g} s"
            except Exception:
                self.fault = _STOPPED
            for future in self._pending.copy() if self.fault else ():
                with contextlib.suppress(InvalidStateError):
                    future.set_exception(CancelledError())


async def _pass_on(remote: Any, future: Future[Any]) -> None:
    with contextlib.suppress(InvalidStateError):  # it was cancelled, or the watch has failed it
        try:
            result = await remote
        except (Exception, asyncio.CancelledError) as error:
            future.set_exception(error)
        else:
            future.set_result(result)


@contextlib.contextmanager
def _silenced() -> Iterator[None]:
    # Dask and Tornado log a traceback for every task that a lost connection leaves behind.
    logging.disable()
    try:
        yield
    finally:
        logging.disable(logging.NOTSET)
