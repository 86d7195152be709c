"""What a grid spells. It settles whether a line next to the grid is a row, a title or a word."""

import functools
from collections.abc import Sequence

from wordsolver.model.folding import Folding

LOOSE = Folding(ignore_accents=True)

# Evidence is for worksheets. Past these amounts of work there is none, which keeps reading linear.
MOST_CELLS = 250_000
_MOST_SCANNED = 200_000_000


class Spelled:
    """`word in Spelled(rows)` tells whether the word lies along a line, whatever its case and accents."""

    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self._rows = rows
        self._scanned = 0

    def __contains__(self, word: str) -> bool:
        self._scanned += len(self._lines) + 1000
        if self._scanned > _MOST_SCANNED or len(word) > len(self._lines):
            return False
        letters = LOOSE.letters(word)
        return len(letters) > 1 and letters in self._lines

    def most_of(self, entry: str) -> bool:
        """Whether the grid spells the entry, or more than half of the words in it."""
        parts = entry.replace(",", " ").split()[:20]
        return entry in self or 2 * sum(len(part) > 2 and part in self for part in parts) > len(parts)

    @functools.cached_property
    def _lines(self) -> str:
        cols = max(map(len, self._rows), default=0)
        if len(self._rows) * cols > MOST_CELLS:
            return ""
        letters = {cell: LOOSE.cell(cell) or "\n" for cell in set().union(*self._rows)}
        # With a stop after each row, every line is a slice of one flat list.
        flat: list[str] = []
        for row in self._rows:
            flat += map(letters.__getitem__, row)
            flat += "\n" * (cols + 1 - len(row))
        lines = [flat[start::step] for step in {1, cols or 1, cols + 1, cols + 2} for start in range(step)]
        return "\n".join("".join(line) + "\n" + "".join(reversed(line)) for line in lines)
