"""Runs each job in a process of its own, so that it can be stopped, and can break nothing else."""

import asyncio
import contextlib
import faulthandler
import os
import pickle
import signal
import struct
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")

_SIZE = struct.Struct("<Q")  # goes before each reply
_KEPT_IDLE = 2  # a process that has its modules and its word list loaded answers at once
_GRACE_SECONDS = 5


class Busy(Exception):
    """As many jobs are running as are allowed."""


class Crashed(Exception):
    """The job's process ended with no answer."""


class Workers:
    def __init__(self, limit: int) -> None:
        self._limit, self._running = limit, 0
        self._idle: list[Process] = []

    async def run(self, seconds: float, function: Callable[..., Result], *arguments: Any) -> Result:
        """The function's result. If this times out or is cancelled, the process is killed first."""
        if self._running >= self._limit:
            raise Busy
        self._running += 1
        process = None
        try:
            self._idle = [each for each in self._idle if each.returncode is None]
            process = self._idle.pop() if self._idle else await _start()
            async with asyncio.timeout(seconds):
                result: Result = await _ask(process, (seconds, function, arguments))
            if len(self._idle) < _KEPT_IDLE:
                self._idle.append(process)
                process = None
            return result
        finally:
            self._running -= 1
            if process is not None:
                await _kill(process)

    async def close(self) -> None:
        while self._idle:
            await _kill(self._idle.pop())


async def _start() -> Process:
    # The worker finds modules where this process did, and not in whatever folder it was started from.
    # In a session of its own, it can be killed along with the programs that it starts, such as Tesseract.
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", __name__),
        stdin=PIPE,
        stdout=PIPE,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        start_new_session=True,
    )


async def _ask(process: Process, job: object) -> Any:
    assert process.stdin and process.stdout
    try:
        process.stdin.write(pickle.dumps(job))
        await process.stdin.drain()
        (size,) = _SIZE.unpack(await process.stdout.readexactly(_SIZE.size))
        return pickle.loads(await process.stdout.readexactly(size))
    except (asyncio.IncompleteReadError, ConnectionError):
        raise Crashed from None


async def _kill(process: Process) -> None:
    if process.returncode is None:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
    await process.communicate()


def _work() -> None:
    """The worker's side: answer jobs until the server closes the pipe."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get into a reply
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            seconds, function, arguments = pickle.load(sys.stdin.buffer)
            # Should the server itself be killed, the job still ends.
            faulthandler.dump_traceback_later(seconds + _GRACE_SECONDS, exit=True)
            reply = pickle.dumps(function(*arguments))
            faulthandler.cancel_dump_traceback_later()
            replies.write(_SIZE.pack(len(reply)) + reply)
            replies.flush()
            del arguments, reply  # the user's puzzle is not kept while the worker waits


if __name__ == "__main__":
    _work()
