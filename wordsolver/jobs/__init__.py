"""Everything that a user can ask for, whole: options in; results, notes and a failure out, as data.

A job is the function `run` in the module of its name. It reads its inputs, makes a public call for each
puzzle, and returns what those gave. It takes the groups of options that it needs (`PuzzleInput`,
`ListOptions`, `RuleOptions`), and then a few of its own. The command and the app show its results as views.
"""

import importlib
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.failures import Failure, failure_of
from wordsolver.views import Result


class Outcome(NamedTuple):
    """A job that failed has no results, unless it did a part of its work."""

    results: Sequence[Result]
    notes: Sequence[feedback.Note]
    failure: Failure | None = None


class Unfinished(Exception):
    """Raised by a job that did only a part of its work, with the results of that part."""

    def __init__(self, results: Sequence[Result], cause: BaseException) -> None:
        self.results, self.cause = results, cause


def named(job: str) -> Callable[..., Sequence[Result]]:
    function: Callable[..., Sequence[Result]] = importlib.import_module(
        f"{__name__}.{job.replace(' ', '.')}"
    ).run
    return function


def run(job: str, /, *groups: Any, **options: Any) -> Outcome:
    """Do one job. It raises nothing but Ctrl-C, and writes no file but a proof's checkpoint."""
    with feedback.collecting() as notes:
        try:
            return Outcome(named(job)(*groups, **options), notes)
        except Unfinished as stop:
            return Outcome(stop.results, notes, failure_of(stop.cause))
        except Exception as error:
            return Outcome([], notes, failure_of(error))


def to_drop(**options: object) -> tuple[Remedy, ...]:
    """The remedy of leaving out each of these options that was given."""
    given = [option for option, value in options.items() if value]
    return tuple(Remedy(option, False, also=option != given[0]) for option in given)
