"""Standard error: notes, and a progress bar when it is a terminal."""

from __future__ import annotations

import contextlib
import io
import sys
import time
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.terminal import ProgressBar

_QUIET_SECONDS = 0.5  # work that ends sooner gets no bar


class Console(feedback.Listener):
    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A file or pipe gets UTF-8 whatever the locale, as a saved file does.
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
        self._wants_bar = sys.stderr is not None and sys.stderr.isatty()
        self._busy_since = time.monotonic()
        self._bar: ProgressBar | None = None

    def note(self, message: str) -> None:
        self.end_progress()
        if sys.stderr is not None:
            with contextlib.suppress(OSError):
                print(printable(message), file=sys.stderr)

    def progress(self, task: str, done: int, total: int | None) -> None:
        if self._bar is None and self._wants_bar and time.monotonic() - self._busy_since > _QUIET_SECONDS:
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
