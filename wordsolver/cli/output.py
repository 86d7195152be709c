"""Standard output and `--save`."""

import contextlib
import itertools
import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from wordsolver import feedback
from wordsolver.cli.arguments import input_files
from wordsolver.cli.console import end_progress
from wordsolver.errors import InputError
from wordsolver.writing import refuse_inputs, whole_file

PLAIN_FORMATS = ("txt", "json", "csv")
ALL_FORMATS = (*PLAIN_FORMATS, "svg", "html")

_PIECES_IN_WRITE = 1024


def check_target(path: str, options: Namespace) -> None:
    """Refuse a file to write before the work is done, not after."""
    refuse_inputs(path, ["/dev/stdin" if each == "-" else each for each in input_files(options)])
    if os.path.isdir(path) or not os.path.isdir(os.path.dirname(path) or "."):
        cause = "it is a folder" if os.path.isdir(path) else "its folder does not exist"
        raise InputError(f"{path} cannot be written: {cause}")


def saved_format(options: Namespace, formats: Sequence[str]) -> str | None:
    """The format that `--save` asks for, once it is clear that the file can be written."""
    if options.save is None:
        return None
    extension: str = os.path.splitext(options.save)[1][1:].lower()
    if extension not in formats:
        raise InputError(
            f"{options.save}: the name must end in one of .{', .'.join(formats)}, which chooses the format"
        )
    check_target(options.save, options)
    return extension


def is_for_terminal(options: Namespace) -> bool:
    return bool(options.format == "text") and sys.stdout.isatty()


def deliver(
    options: Namespace,
    renderers: Mapping[str, Callable[[], Iterable[str]]],
    show: Callable[[], None] | None = None,
) -> None:
    """Save and print a result. `renderers` has each format; `txt` is the saved form of `text`."""
    save(options, renderers)
    end_progress()
    if show is not None and is_for_terminal(options):
        show()
    else:
        for text in _joined(renderers[options.format]()):
            write(text)
    sys.stdout.flush()  # before any note, which may share the pipe
    if options.save and is_for_terminal(options):
        feedback.note(f"Saved {options.save}")


def save(options: Namespace, renderers: Mapping[str, Callable[[], Iterable[str]]]) -> None:
    if extension := saved_format(options, list(renderers.keys() - {"text"})):
        with whole_file(options.save) as file:
            for text in _joined(renderers[extension]()):
                file.write(text.encode(errors="backslashreplace"))


def deliver_rows(
    options: Namespace, fields: Sequence[str], batches: Iterable[Sequence[Sequence[Any]]]
) -> None:
    """Save and print rows that come in batches, and only once."""
    from wordsolver.rendering.records import RowWriter

    extension = saved_format(options, PLAIN_FORMATS)
    printed, saved = RowWriter(options.format, fields), RowWriter(extension or "txt", fields)
    with whole_file(options.save) if extension else contextlib.nullcontext() as file:
        for batch in itertools.chain(batches, [None]):
            # With `| head`, the file is still wanted whole.
            with contextlib.suppress(BrokenPipeError) if extension else contextlib.nullcontext():
                write(printed.render(batch))
                sys.stdout.flush()
            if file is not None:
                file.write(saved.render(batch).encode(errors="backslashreplace"))


def write(text: str) -> None:
    if sys.stdout.isatty():
        end_progress()
    sys.stdout.write(text)


def _joined(pieces: Iterable[str]) -> Iterator[str]:
    pieces = iter(pieces)
    while some := list(itertools.islice(pieces, _PIECES_IN_WRITE)):
        yield "".join(some)
