"""A large grid in plain rows, packed as it streams past so that its text is never held whole."""

from collections.abc import Iterator, Sequence
from itertools import chain

from wordsolver.model.cells import Cells, pack
from wordsolver.model.graphemes import graphemes
from wordsolver.reading.rows import is_blank, is_word, plain, regular

_MOST_HEADING_LINES = 5


class _NotPlainError(Exception):
    """The file needs the general reader."""


def read_plain(text: Iterator[str]) -> tuple[Cells, list[str]] | None:
    """The grid and the lines above it, or None unless all its rows are equal and nothing follows them."""
    lines: list[str] = []
    for piece in text:
        lines += plain(piece)[:-1].split("\n")
        if len(lines) > 2 * _MOST_HEADING_LINES:
            break
    sample = [line.rstrip() for line in lines[: 2 * _MOST_HEADING_LINES] if not is_blank(line)]
    if not sample:
        return None
    model = sample[-1]
    separator = next((separator for separator in "\t,; " if separator in model), "")
    cols = len(_cells(model.rstrip(separator), separator))
    start = next(at for at, line in enumerate(lines) if _could_be_row(line, separator, cols))
    first = _cells(lines[start].rstrip().rstrip(separator), separator)
    numbered = (
        first[0].isdecimal()
        and (separator or lines[start].isdecimal())
        and not model.replace(separator, "").isdecimal()
    )
    if start > _MOST_HEADING_LINES or numbered or (separator and cols < 2):
        return None
    # A line that is nearly a row is a broken one, not a title.
    if any(
        2 * len(line) > len(model) > 30 or abs(len(line) - len(model)) < 3
        for line in filter(None, lines[:start])
    ):
        return None
    heading = lines[:start]
    batches = chain([lines[start:]], (plain(piece).split("\n") for piece in text))
    del lines, sample, model, first
    try:
        return pack((run for batch in batches for run in _runs(batch, separator, cols)), cols), heading
    except _NotPlainError:
        return None


def _cells(line: str, separator: str) -> Sequence[str]:
    if not separator:
        return graphemes(line)
    return regular(line, separator) or line.split(separator.strip(" ") or None)


def _could_be_row(line: str, separator: str, cols: int) -> bool:
    cells = _cells(line.rstrip().rstrip(separator), separator)
    return len(cells) == cols


def _runs(batch: list[str], separator: str, cols: int) -> Iterator[Sequence[str]]:
    lines = list(filter(None, (line.rstrip(" " + separator) for line in batch)))
    if not lines:
        return
    # A whole batch at once, so that ten million short rows cost little more than ten thousand long ones.
    if set(map(len, lines)) == {cols + (cols - 1) * len(separator)}:
        joined = separator.join(lines)
        cells = regular(joined, separator) if separator else graphemes(joined)
        if isinstance(cells, str) and len(cells) == cols * len(lines):
            if any(mark in cells for mark in ' \t|,;"[]+='):
                raise _NotPlainError
            yield cells
            return
    for line in lines:
        row = _cells(line, separator)
        kinds = set(row)
        if len(row) != cols or any(not cell or cell.strip(' "|') != cell or is_word(cell) for cell in kinds):
            raise _NotPlainError
        yield row
