"""Standard error: notes, and a progress bar when it is a terminal."""

from __future__ import annotations

import contextlib
import io
import sys
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.terminal import ProgressBar

_QUIET_SECONDS = 0.5  # work that ends sooner gets no bar
_POLL_SECONDS = 0.2


class Console(feedback.Listener):
    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A file or pipe gets UTF-8 whatever the locale, as a saved file does.
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
        self.wants_bar = sys.stderr is not None and sys.stderr.isatty()
        self._busy_since = time.monotonic()
        self._bar: ProgressBar | None = None

    def note(self, note: feedback.Note) -> None:
        self.end_progress()
        if sys.stderr is not None:
            with contextlib.suppress(OSError):
                print(printable(note.message), file=sys.stderr)

    def progress(self, task: str, done: int, total: int | None) -> None:
        if self._bar is None and self.wants_bar and time.monotonic() - self._busy_since > _QUIET_SECONDS:
            from wordsolver.rendering.terminal import ProgressBar

            self._bar = ProgressBar()
        if self._bar is not None:
            self._bar.update(task, done, total)

    def end_progress(self) -> None:
        self._busy_since = time.monotonic()
        if self._bar is not None:
            self._bar.close()
            self._bar = None


def end_progress() -> None:
    """Take the bar away, before results reach the terminal that shows it."""
    console = feedback.listener.get()
    if isinstance(console, Console):
        console.end_progress()


@contextlib.contextmanager
def polled_progress(report: Callable[[], tuple[str, int, int]]) -> Iterator[None]:
    """Keep the bar moving through work that stays in the core for too long to report by itself."""
    console = feedback.listener.get()
    if not (isinstance(console, Console) and console.wants_bar):
        yield
        return
    import threading

    def poll() -> None:
        while not finished.wait(_POLL_SECONDS):
            console.progress(*report())

    finished, poller = threading.Event(), threading.Thread(target=poll, daemon=True)
    poller.start()
    try:
        yield
    finally:
        finished.set()
        poller.join()
