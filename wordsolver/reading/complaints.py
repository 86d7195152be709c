"""How the reader words its errors and notes. Lines are counted from 0 here, and from 1 for the user."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.feedback import note

_MOST_RANGES = 6

# A line whose reading was a judgement, and what to say about it.
Remark = tuple[int, str]


class LineError(InputError):
    """A fault on a known line, raised by a stage that does not know the file's name."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line + 1}: {cause}")


def uneven(line: int, count: int, cols: int, advice: str = "") -> LineError:
    fix = "add what is missing, or # for a hole" if count < cols else "remove what is extra"
    cells = "cell" if count == 1 else "cells"
    return LineError(line, f"this row has {count} {cells}, but the others have {cols}; {fix}{advice}")


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of any error that lacks it."""
    try:
        yield
    except InputError as error:
        if str(error).startswith((f"{name} ", f"{name},", f"{name}:")) and not isinstance(error, LineError):
            raise
        kind = LimitError if isinstance(error, LimitError) else InputError
        raise kind(f"{name}{',' if isinstance(error, LineError) else ':'} {error}") from None


def note_skipped(name: str, skipped: Sequence[int], lines: Sequence[str]) -> None:
    """One note for all the skipped lines of a file, which are given in order."""
    if not skipped:
        return
    ranges = []
    for _, group in groupby(enumerate(skipped), key=lambda pair: pair[1] - pair[0]):
        first, *others = (line + 1 for _, line in group)
        ranges.append(f"{first}-{others[-1]}" if others else str(first))
    listed = ", ".join(ranges[:_MOST_RANGES]) + (" and more" if len(ranges) > _MOST_RANGES else "")
    example = quoted(lines[skipped[0]][:200].strip(" \t,;"))
    if len(skipped) == 1:
        note(f"{name}: skipped line {listed} ({example})")
    else:
        note(f"{name}: skipped lines {listed} (the first is {example})")
