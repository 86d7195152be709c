"""Everything that a user can ask for, whole: a request in; reports, notes and a failure out, as data.

A job runs the line from reading to rendering, and is the module of its name. The command and the app
only fill in a `Request`, call `run`, and show the `Outcome` through `formats`.
"""

import importlib
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver import feedback
from wordsolver.errors import LimitError, Remedy, TimeLimitError, WordSolverError
from wordsolver.jobs.report import Report, Unfinished
from wordsolver.jobs.request import Request

__all__ = ["Failure", "Outcome", "Report", "Request", "failure_of", "run"]


class Failure(NamedTuple):
    """Why a job stopped. `kind` is input, limit, time, interrupted or bug."""

    kind: str
    message: str
    remedies: tuple[Remedy, ...] = ()


class Outcome(NamedTuple):
    """A report for each puzzle. A job that failed has none, unless it did a part of its work."""

    reports: Sequence[Report]
    notes: Sequence[feedback.Note]
    failure: Failure | None = None


def run(job: str, request: Request) -> Outcome:
    """Do one job. It raises nothing but Ctrl-C, and writes no file but a proof's checkpoint."""
    with feedback.collecting() as notes:
        try:
            reports = importlib.import_module(f"{__name__}.{job}").run(request)
            return Outcome(reports, notes, _loss(reports[0].lost, request))
        except Unfinished as stop:
            return Outcome([stop.report], notes, failure_of(stop.cause))
        except Exception as error:
            return Outcome([], notes, failure_of(error))


def _loss(lost: int, request: Request) -> Failure | None:
    """The failure of a book from which some puzzles are missing."""
    if not lost:
        return None
    from wordsolver.jobs.puzzles import name_of

    count = "one puzzle" if lost == 1 else f"{lost:,} puzzles"
    return Failure("input", f"{count} of {name_of(request)} could not be read, so the results are incomplete")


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
