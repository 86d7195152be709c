"""Telling a book's answer keys from its puzzles.

A heading alone does not tell: "Mixtures and Solutions" is a puzzle. A key shows the letters of an earlier
puzzle again, all of them or only the answers.
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from wordsolver.reading.page import Token

Rows = Sequence[Sequence[Token]]

_HEADING = re.compile(
    r"\b(answers?|solutions?|solved|key|soluci[oó]n(es)?|respuestas|(auf)?lösung(en)?|soluzion[ei]|corrigés?"
    r"|soluç(ão|ões)|oplossing(en)?|rozwiązani[ae]|ответы?)\b",
    re.IGNORECASE,
)
_RUN = 4  # cells in a row by which a grid is looked up
_TRIES = 30
_AGREEMENT = 0.9  # under 1, since a key that is a picture has lines drawn over its letters


def is_key_heading(text: str | None) -> bool:
    return text is not None and len(text.split()) <= 8 and _HEADING.search(text) is not None


class SeenGrids:
    """The grids so far, indexed so that a look-up costs the same in a book of any length."""

    def __init__(self) -> None:
        self._places: dict[tuple[str, ...], tuple[list[list[str]], int, int]] = {}

    def add(self, rows: Rows) -> None:
        grid = _letters(rows)
        self._places.update((run, (grid, r, c)) for run, r, c in _runs(grid))

    def has_key(self, rows: Rows, headed: bool) -> bool:
        """Whether this is the key of a grid that was added. `headed` says that it is called a key.

        A whole grid that comes again with no such heading may have another list, so it is not judged here.
        """
        grid = _letters(rows)
        cells = [(r, c, text) for r, row in enumerate(grid) for c, text in enumerate(row) if text]
        for run, row, col in itertools.islice(_runs(grid), _TRIES):
            if run in self._places:
                earlier, top, left = self._places[run]
                same = sum(_at(earlier, r - row + top, c - col + left) == text for r, c, text in cells)
                if same >= _AGREEMENT * len(cells):
                    return headed or len(cells) < _AGREEMENT * sum(
                        bool(text) for row in earlier for text in row
                    )
        return False


def _letters(rows: Rows) -> list[list[str]]:
    return [[cell.text.casefold() if cell.text[:1].isalnum() else "" for cell in row] for row in rows]


def _runs(grid: list[list[str]]) -> Iterator[tuple[tuple[str, ...], int, int]]:
    for r, row in enumerate(grid):
        for c in range(len(row) - _RUN + 1):
            if all(run := tuple(row[c : c + _RUN])):
                yield run, r, c


def _at(grid: list[list[str]], row: int, col: int) -> str:
    return grid[row][col] if 0 <= row < len(grid) and 0 <= col < len(grid[row]) else ""
