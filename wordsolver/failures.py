"""Any exception as data, for the command and the app to show."""

from typing import NamedTuple

from wordsolver.errors import LimitError, Remedy, TimeLimitError, WordSolverError


class Failure(NamedTuple):
    """Why a job stopped. `kind` is input, limit, time, interrupted or bug."""

    kind: str
    message: str
    remedies: tuple[Remedy, ...] = ()


def failure_of(error: BaseException) -> Failure:
    """Any exception, in a sentence for the user."""
    if isinstance(error, KeyboardInterrupt):
        return Failure("interrupted", "interrupted")
    if isinstance(error, TimeLimitError):
        return Failure("time", str(error), error.remedies)
    if isinstance(error, WordSolverError):
        return Failure("limit" if isinstance(error, LimitError) else "input", str(error), error.remedies)
    if isinstance(error, ImportError):
        return Failure("input", str(error))
    if isinstance(error, FileNotFoundError) and error.filename:
        return Failure("input", f"{error.filename}: no such file or folder; check the name")
    if isinstance(error, OSError) and error.strerror:
        return Failure("input", f"{error.filename or 'the output'}: {error.strerror.lower()}")
    if isinstance(error, MemoryError):
        return Failure("limit", f"out of memory{f': {error}' if error.args else ''}")
    return Failure("bug", f"an unexpected {type(error).__name__}, which is a bug in wordsolver: {error}")
