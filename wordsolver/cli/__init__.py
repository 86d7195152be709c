"""The `wordsolver` command: arguments in, text and an exit status out. It solves nothing itself."""

import importlib
import os
import sys
from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.cli.arguments import input_files, parse
from wordsolver.cli.console import Console
from wordsolver.errors import InputError, TimeLimitError, WordSolverError

BAD_INPUT, TIME_LIMIT, INTERRUPTED = 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    if sys.stdout is None:  # closed by the shell, as in `>&-`
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    console, status = Console(), 0
    token = feedback.listener.set(console)
    try:
        try:
            status = _run(sys.argv[1:] if arguments is None else arguments)
        finally:
            console.end_progress()
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
    except Exception as error:
        feedback.note(f"wordsolver: error: {_describe(error)}")
        if isinstance(error, OSError):
            _discard_output()
        return TIME_LIMIT if isinstance(error, TimeLimitError) else BAD_INPUT
    finally:
        feedback.listener.reset(token)
    return status


def _run(arguments: Sequence[str]) -> int:
    from wordsolver.engine import kernels  # here, so that a core that cannot load is reported like any error

    options = parse(arguments)
    kernels.current()  # a kernel that cannot be had is an error in every command
    if input_files(options).count("-") > 1:
        raise InputError("standard input can be read only once; give a file in place of one -")
    status: int = importlib.import_module(f"{__name__}.{options.command}").run(options)
    return status


def _describe(error: Exception) -> str:
    if isinstance(error, WordSolverError | ImportError):
        return str(error)
    if isinstance(error, FileNotFoundError) and error.filename:
        return f"{error.filename}: no such file or folder; check the name"
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename or 'the output'}: {error.strerror.lower()}"
    if isinstance(error, MemoryError):
        return f"out of memory{f': {error}' if error.args else ''}"
    return f"an unexpected {type(error).__name__}, which is a bug in wordsolver: {error}"


def _discard_output() -> None:
    # Python flushes again as it exits, and would complain of the same fault.
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
