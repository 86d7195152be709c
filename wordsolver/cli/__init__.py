"""The `wordsolver` command: arguments in, text and an exit status out. The jobs decide everything else."""

import os
import sys
from collections.abc import Sequence

from wordsolver import feedback, jobs
from wordsolver.cli.arguments import parse
from wordsolver.cli.console import Console
from wordsolver.cli.output import Output
from wordsolver.rendering import cautions

NO, BAD_INPUT = 1, 2
_STATUS = {"time": 3, "interrupted": 130}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if sys.stdout is None:  # closed by the shell, as in `>&-`
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    console = Console()
    token = feedback.listener.set(console)
    try:
        try:
            outcome = _run(sys.argv[1:] if arguments is None else arguments, console)
        finally:
            console.end_progress()
            console.flush()
    except (Exception, KeyboardInterrupt) as error:
        outcome = jobs.Outcome([], [], jobs.failure_of(error))
    finally:
        feedback.listener.reset(token)
    if outcome.failure is None:
        return 0 if all(report.ok for report in outcome.reports) else NO
    if outcome.failure.kind != "interrupted":
        console.fail(outcome.failure)
    return _STATUS.get(outcome.failure.kind, BAD_INPUT)


def _run(arguments: Sequence[str], console: Console) -> jobs.Outcome:
    from wordsolver.engine import kernels  # here, so that a core that cannot load is reported like any error

    command = parse(arguments)
    kernels.current()  # a kernel that cannot be had is an error in every command
    if command.name == "serve":
        from wordsolver.app import serve

        serve(command.options.host, command.options.port, not command.options.no_browser)
        return jobs.Outcome([], [])
    output = Output(command, console)
    outcome = jobs.run(command.name, command.request)
    for note in outcome.notes:
        if note.kind not in cautions.UNSURE_KINDS:
            console.note(note)
    try:
        if outcome.reports:
            output.deliver(outcome.reports)
    finally:
        # These come last, so that a long result does not push them off the screen.
        unsure = [note for note in outcome.notes if note.kind in cautions.UNSURE_KINDS]
        for line in cautions.in_full([console.worded(note.message, note.remedies) for note in unsure]):
            console.say(line)
    return outcome
