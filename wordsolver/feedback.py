"""Notes and progress: what a call has to say beside its result.

A program gets the notes through the `wordsolver` logger. The command installs its own listener.
"""

from contextvars import ContextVar


class Listener:
    """Logs notes and ignores progress."""

    def note(self, message: str) -> None:
        import logging

        logging.getLogger("wordsolver").warning(message)

    def progress(self, task: str, done: int, total: int | None) -> None:
        pass


_DEFAULT = Listener()
listener: ContextVar[Listener] = ContextVar("listener", default=_DEFAULT)


def note(message: str) -> None:
    """Tell the user of a guess that was made, or of input that was skipped."""
    listener.get().note(message)


def progress(task: str, done: int, total: int | None) -> None:
    """Report how far a long task is. `total` is None when it is not known."""
    listener.get().progress(task, done, total)
