"""The `wordsolver` command: arguments in, text and an exit status out. The jobs decide everything else."""

import os
import sys
from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.cli.arguments import Command, parse
from wordsolver.cli.console import Console
from wordsolver.failures import Failure, failure_of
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
            ok, failure = _run(sys.argv[1:] if arguments is None else arguments, console)
        finally:
            console.end_progress()
            console.flush()
    except (Exception, KeyboardInterrupt) as error:
        ok, failure = False, failure_of(error)
    finally:
        feedback.listener.reset(token)
    if failure is None:
        return 0 if ok else NO
    if failure.kind != "interrupted":
        console.fail(failure)
    return _STATUS.get(failure.kind, BAD_INPUT)


def _run(arguments: Sequence[str], console: Console) -> tuple[bool, Failure | None]:
    # Whatever needs the core is imported here, so that a core that cannot load is reported like any error.
    from wordsolver.engine import kernels

    command = parse(arguments)
    kernels.current()  # a kernel that cannot be had is an error in every command
    if command.name == "serve":
        from wordsolver.app import serve

        serve(command.given.get("host"), command.given.get("port"), "no_browser" not in command.given)
    elif command.name == "completion":
        from wordsolver.cli.completion import script_for

        console.write(script_for(command.given["shell"]) + "\n")
    else:
        return _run_job(command, console)
    return True, None


def _run_job(command: Command, console: Console) -> tuple[bool, Failure | None]:
    from wordsolver import jobs
    from wordsolver.cli.binding import job_arguments
    from wordsolver.cli.output import Output

    output = Output(command, console)
    results, notes, failure = jobs.run(command.name, **job_arguments(command.name, command.given))
    for note in notes:
        if note.kind not in cautions.UNSURE_KINDS:
            console.note(note)
    try:
        return not results or output.deliver(results), failure
    finally:
        # These come last, so that a long result does not push them off the screen.
        unsure = [note for note in notes if note.kind in cautions.UNSURE_KINDS]
        for line in cautions.in_full([console.worded(note.message, note.remedies) for note in unsure]):
            console.say(line)
