"""The standard streams: results on one; notes and, on a terminal, a progress bar on the other."""

from __future__ import annotations

import contextlib
import errno
import io
import os
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.cli.remedies import with_flags
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.errors import Remedy
    from wordsolver.failures import Failure
    from wordsolver.rendering.terminal import ProgressBar

_QUIET_SECONDS = 0.5  # work that ends sooner gets no bar


class Console(feedback.Listener):
    def __init__(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            # A file or pipe gets UTF-8 whatever the locale, as a saved file does.
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
        if isinstance(sys.stderr, io.TextIOWrapper) and not sys.stderr.isatty():
            sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
        self._wants_bar = sys.stderr is not None and sys.stderr.isatty()
        self._busy_since = time.monotonic()
        self._bar: ProgressBar | None = None
        self.is_heard = True  # until the reader of standard output goes away, as `head` does

    def write(self, text: str) -> None:
        with self.writing():
            sys.stdout.write(text)

    def flush(self) -> None:
        with self.writing():
            sys.stdout.flush()

    @contextlib.contextmanager
    def writing(self) -> Iterator[None]:
        """Round whatever writes results. A closed pipe is no error, and what follows it is dropped."""
        if self._bar is not None and sys.stdout.isatty():
            self.end_progress()
        try:
            yield
        except OSError as error:
            self.is_heard = False
            # Python flushes again as it exits, and would complain of the same fault.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            # Windows calls a closed pipe an invalid argument.
            if error.errno not in (errno.EPIPE, errno.EINVAL):
                raise

    def note(self, note: feedback.Note) -> None:
        self.say(with_flags(note.message, note.remedies))

    def fail(self, failure: Failure) -> None:
        self.say(f"wordsolver: error: {with_flags(failure.message, failure.remedies)}")

    def worded(self, message: str, remedies: Sequence[Remedy]) -> str:
        return with_flags(message, remedies)

    def say(self, message: str) -> None:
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
        """Take the bar away, before anything else reaches the terminal that shows it."""
        self._busy_since = time.monotonic()
        if self._bar is not None:
            self._bar.close()
            self._bar = None
