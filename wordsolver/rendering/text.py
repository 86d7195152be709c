"""Plain text: what the command prints when it is not on a terminal. Each piece ends a line."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.model.graphemes import width
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.boggle.solution import Entry, Solution
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.lines.matches import Match
    from wordsolver.model.grid import Grid
    from wordsolver.model.topology import Cell, Path

    Letters = dict[Cell, str]

# Past this many, the list was a dictionary, and nobody wants its missing words on one line.
_MISSING_LISTED = 10_000
_SAMPLE = 10


def match_table(matches: Iterable[Match]) -> Iterator[str]:
    yield f"{'Word':<15} {'Start Row':>9} {'Start Col':>9} Direction\n{'-' * 55}\n"
    for word, (row, col), _, direction, _ in matches:
        yield f"{printable(word):<15} {row + 1:>9} {col + 1:>9} {direction}\n"


def not_found(missing: Sequence[str]) -> str:
    if len(missing) <= _MISSING_LISTED:
        return f"Not found: {printable(', '.join(missing))}\n"
    return f"Not found: {printable(', '.join(missing[:_SAMPLE]))} {and_more(len(missing) - _SAMPLE)}\n"


def and_more(count: int) -> str:
    """What ends a list that is cut short in the text, and whole in JSON."""
    return feedback.worded(f"and {count} more", [Remedy("format", "json", "to list them")])


def board_rows(board: Grid) -> Iterator[str]:
    return (printable(row) + "\n" for row in str(board).splitlines())


def solution_text(solution: Solution, entries: Iterable[Entry], has_totals: bool) -> Iterator[str]:
    yield from board_rows(solution.board)
    if has_totals:
        yield f"\nFound {len(solution)} words, score {solution.score}:\n"
    else:
        yield "\nThe best words:\n"
    yield f"{'Word':<15} {'Points':>7} Path\n{'-' * 55}\n"
    for entry in entries:
        path = path_text(entry.path, solution.wildcards(entry), solution.swaps(entry))
        yield f"{printable(entry.word):<15} {entry.points:>7} {path}\n"


def counts_text(board: Grid, lengths: dict[int, int], cells: dict[Cell, tuple[int, int]]) -> Iterator[str]:
    """A table of the words by length, and the board with two counts in each cell."""
    yield "\nLetters   Words\n"
    yield from (f"{letters:>7} {words:>7}\n" for letters, words in sorted(lengths.items()))
    yield "\nWords that can start at each cell / that can use it:\n"
    names = {cell: printable(board[cell] or "#") for cell in cells}
    pitch = max(map(width, names.values()), default=0)
    starts, uses = (len(str(max((pair[at] for pair in cells.values()), default=0))) for at in (0, 1))

    def shown(cell: Cell) -> str:
        name = names[cell] + " " * (pitch - width(names[cell]))
        return f"{name} {cells[cell][0]:>{starts}}/{cells[cell][1]:<{uses}}"

    rows, cols = board.shape
    for row in range(rows):
        yield "   ".join(shown((row, col)) for col in range(cols)).rstrip() + "\n"


def verdict_text(verdicts: Iterable[Verdict]) -> Iterator[str]:
    for each in verdicts:
        if each.path:
            outcome = f"valid    {path_text(each.path, each.wildcards)}"
        else:
            outcome = f"invalid  {feedback.worded(each.message, each.remedies)}"
        yield printable(f"{each.guess:<15} {outcome}") + "\n"


def path_rows(words: Iterable[tuple[str, Path]]) -> Iterator[str]:
    yield f"{'Word':<15} Path\n{'-' * 55}\n"
    for word, path in words:
        yield f"{printable(word):<15} {path_text(path)}\n"


def path_text(path: Path, wildcards: Letters | None = None, swaps: Letters | None = None) -> str:
    """Such as `1,2 2,3=e 3,3>s`: the second cell is a wildcard for e, and the third is swapped for s."""
    if not (wildcards or swaps):
        return " ".join(map(_cell_text, path))
    marks = {cell: "=" + letter for cell, letter in (wildcards or {}).items()}
    marks |= {cell: ">" + letter for cell, letter in (swaps or {}).items()}
    return printable(" ".join([_cell_text(cell) + marks.get(cell, "") for cell in path]))


@functools.lru_cache(maxsize=4096)  # a small board's few cells come thousands of times
def _cell_text(cell: Cell) -> str:
    return f"{cell[0] + 1},{cell[1] + 1}"
