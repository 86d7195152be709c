"""Lets a block clean up when the process is told to end."""

import contextlib
import signal
from collections.abc import Iterator

_ENDINGS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextlib.contextmanager
def unwinding() -> Iterator[None]:
    """A signal that would end the process at once leaves the block first, and then ends it.

    A program's own handlers are left alone. So is any thread but the main one, which gets no signals.
    """
    received: list[int] = []

    def leave(number: int, _: object) -> None:
        received.append(number)
        if len(received) == 1:
            raise SystemExit(128 + number)

    taken = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, leave)
    except ValueError:
        taken = []
    try:
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
