"""Notes and progress: what a call has to say beside its result.

A program gets the notes through the `wordsolver` logger. A job collects them, and the command shows progress.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NamedTuple, Self, TypeVar

from wordsolver.errors import Remedy, advice

Item = TypeVar("Item")

_POLL_SECONDS = 0.2


class _NoteFields(NamedTuple):
    kind: str
    line: int | None
    message: str


class Note(_NoteFields):
    """A guess that was made, or input that was skipped. It unpacks as `kind, line, message`.

    A `Puzzle` holds the notes on its reading. Any others are warnings of the `wordsolver` logger.

    Attributes:
        kind: A short name, such as `guess` or `skipped`. `unsure` means that the answers may be wrong.
        line: The line of the file, counted from 1, or `None`.
        message: The note in words for a person.
        remedies: The options that may settle it.
    """

    remedies: tuple[Remedy, ...] = ()

    def __new__(cls, kind: str, line: int | None, message: str, *, remedies: tuple[Remedy, ...] = ()) -> Self:
        note = super().__new__(cls, kind, line, message)
        note.remedies = remedies
        return note

    def _replace(self, /, **changes: Any) -> Self:
        return type(self)(*super()._replace(**changes), remedies=self.remedies)


class Listener:
    """Logs notes and ignores progress."""

    def note(self, note: Note) -> None:
        import logging

        logging.getLogger("wordsolver").warning(advice(note.message, note.remedies))

    def alert(self, note: Note) -> None:
        self.note(note)

    def worded(self, message: str, remedies: Sequence[Remedy]) -> str:
        """A message for a result's text. Only a listener that knows how its user gives options adds them."""
        return message

    def progress(self, task: str, done: int, total: int | None) -> None:
        pass


class _Collector(Listener):
    def __init__(self, outer: Listener) -> None:
        self.notes: list[Note] = []
        self._outer = outer

    def note(self, note: Note) -> None:
        self.notes.append(note)

    def alert(self, note: Note) -> None:
        self._outer.alert(note)

    def worded(self, message: str, remedies: Sequence[Remedy]) -> str:
        return self._outer.worded(message, remedies)

    def progress(self, task: str, done: int, total: int | None) -> None:
        self._outer.progress(task, done, total)


_DEFAULT = Listener()
listener: ContextVar[Listener] = ContextVar("listener", default=_DEFAULT)


def note(
    message: str, kind: str = "note", line: int | None = None, *, remedies: tuple[Remedy, ...] = ()
) -> None:
    """Tell the user of a guess that was made, or of input that was skipped."""
    tell(Note(kind, line, message, remedies=remedies))


def alert(message: str, kind: str) -> None:
    """A note that cannot wait for the end of the work, so it is never collected."""
    listener.get().alert(Note(kind, None, message))


def tell(*notes: Note) -> None:
    """Report notes that were made earlier."""
    for each in notes:
        listener.get().note(each)


def worded(message: str, remedies: Sequence[Remedy]) -> str:
    """A message as it is written into a result: with its remedies as flags, if the command is running."""
    return listener.get().worded(message, remedies)


def progress(task: str, done: int, total: int | None) -> None:
    """Report how far a long task is. `total` is None when it is not known."""
    listener.get().progress(task, done, total)


@contextmanager
def collecting() -> Iterator[list[Note]]:
    """Keep the block's notes in a list, in place of reporting them. Progress is still reported."""
    collector = _Collector(listener.get())
    token = listener.set(collector)
    try:
        yield collector.notes
    finally:
        listener.reset(token)


def counted(task: str, items: Sequence[Item]) -> Iterator[Item]:
    """The items, with progress reported between them."""
    for done, item in enumerate(items):
        if done:
            progress(task, done, len(items))
        yield item


@contextmanager
def polled(state: Callable[[], tuple[str, int, int]]) -> Iterator[None]:
    """Report progress from a thread, through work that stays in the core too long to do so itself."""
    import threading

    def poll() -> None:
        while not finished.wait(_POLL_SECONDS):
            heard_by.progress(*state())

    heard_by, finished, poller = listener.get(), threading.Event(), threading.Thread(target=poll, daemon=True)
    poller.start()
    try:
        yield
    finally:
        finished.set()
        poller.join()
