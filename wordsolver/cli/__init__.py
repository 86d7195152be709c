"""The `wordsolver` command: arguments in, text and an exit status out. It solves nothing itself."""

import importlib
import os
import sys
from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.cli.arguments import parse
from wordsolver.cli.console import Console
from wordsolver.errors import TimeLimitError, WordSolverError

BAD_INPUT, TIME_LIMIT, INTERRUPTED = 2, 3, 130


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    console = Console()
    token = feedback.listener.set(console)
    try:
        try:
            options = parse(sys.argv[1:] if arguments is None else arguments)
            status: int = importlib.import_module(f"{__name__}.{options.command}").run(options)
            return status
        finally:
            console.end_progress()
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        _discard_output()
        return 0
    except Exception as error:
        console.note(f"wordsolver: error: {_describe(error)}")
        if isinstance(error, OSError):
            _discard_output()
        return TIME_LIMIT if isinstance(error, TimeLimitError) else BAD_INPUT
    finally:
        feedback.listener.reset(token)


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
