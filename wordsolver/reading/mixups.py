"""Notice that the grid and the words were given the wrong way round."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.reading.documents import Document, holds_separated_grid, read_document, spelled_in
from wordsolver.reading.files import Source

_TOP_CHARACTERS = 100_000


class _Silence(feedback.Listener):
    def note(self, note: feedback.Note) -> None:
        pass


@contextmanager
def silence() -> Iterator[None]:
    """For a trial reading, whose notes would be wrong or said twice."""
    token = feedback.listener.set(_Silence())
    try:
        yield
    finally:
        feedback.listener.reset(token)


def swapped(grid_name: str, words_name: str) -> InputError:
    return InputError(
        f"{grid_name} looks like a list of words and {words_name} like a grid. "
        "Swap them: the grid comes first"
    )


def holds_grid(source: Source) -> bool:
    """Whether a file is plainly a grid. Almost every list of words is dismissed at a glance."""
    if source.is_zip():
        return (document := as_puzzle(source)) is not None and document.is_separated
    top = _top(source)
    if top.lstrip()[:1] in ("[", "{") or "[[" in top:
        return (
            source.size < _TOP_CHARACTERS
            and (document := as_puzzle(source)) is not None
            and document.is_separated
        )
    if not any(separator in top for separator in " \t,;|\xa0│"):
        return False
    tokens = top[:5000].replace(",", " ").replace(";", " ").split()
    return sum(len(token) == 1 and token.isalpha() for token in tokens) > 3 and holds_separated_grid(top)


def are_swapped(first: Source, second: Source, *, first_was_read: bool) -> bool:
    """Whether the file given as the words is the better grid."""
    if first.is_zip() or holds_grid(first):
        return not holds_grid(first) and holds_grid(second)
    if holds_grid(second):
        return not first_was_read or _are_found(first, second) or len(set(_lengths(first))) == 1
    if second.is_zip() or len(set(_lengths(second))) > 2:
        return False
    if first_was_read:
        return _are_found(first, second) and not _are_found(second, first)
    lengths = Counter(_lengths(first))
    ragged = 2 * max(lengths.values(), default=0) < lengths.total() and len(_lengths(second)) > 3
    return _are_found(first, second) or (ragged and as_puzzle(second) is not None)


def _top(source: Source) -> str:
    return next(islice(source.text(), 1), "")[:_TOP_CHARACTERS]


def _lengths(source: Source) -> list[int]:
    return [len(line.strip()) for line in _top(source).split("\n", 100)[:100] if line.strip()]


def _are_found(words: Source, grid: Source) -> bool:
    document = as_puzzle(grid) if grid.size < _TOP_CHARACTERS else None
    if document is None:
        return False
    spelled = spelled_in(document.cells)
    entries = [
        entry for entry in re.split(r'[\n,;"]', _top(words), maxsplit=100)[:100] if len(entry.strip()) > 2
    ]
    return 2 * sum(map(spelled.most_of, entries)) > len(entries)


def as_puzzle(source: Source) -> Document | None:
    """The file read as a puzzle, if it is one, with nothing said to the user."""
    with silence(), suppress(InputError):
        return read_document(source, words_here=True)
    return None
