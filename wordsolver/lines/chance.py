"""How many near misses of a word a grid would hold if its letters were shuffled."""

import math
from collections import Counter

from wordsolver.lines.directions import STEPS
from wordsolver.lines.scan import Scan
from wordsolver.model.grid import cells_of
from wordsolver.model.lexicon import folding_of

_SAMPLE_CELLS = 1 << 15


class Chance:
    """Takes the letters' frequencies from the grid itself, so it suits any alphabet."""

    def __init__(self, scan: Scan) -> None:
        self._scan = scan
        self._lines: dict[int, int] = {}
        _, cols, kinds, _ = cells_of(scan.grid)
        numbers = cells_of(scan.grid).indices()
        stride = len(numbers) // _SAMPLE_CELLS + 1
        while math.gcd(stride, cols) > 1:  # or some columns would never be sampled
            stride += 1
        sample = numbers[::stride]
        counts: Counter[str] = Counter()
        for number, count in Counter(sample).items():
            for letter in folding_of(scan.lexicon).cell(kinds[number]):
                counts[letter] += count
        total = max(counts.total(), len(sample))
        self._shares = {letter: count / total for letter, count in counts.items()}

    def of_all_letters(self, letters: str) -> float:
        """The expected number of lines with two of the letters swapped, or with one more among them."""
        product = math.prod([self._shares.get(letter, 0.0) for letter in letters])
        return self._lines_of(len(letters)) * (len(letters) - 1) * product

    def of_all_but_one(self, letters: str) -> float:
        """The expected number of lines with one of the letters wrong, or left out."""
        every, but_one = 1.0, 0.0
        for letter in letters:
            share = self._shares.get(letter, 0.0)
            every, but_one = every * share, but_one * share + every
        return self._lines_of(len(letters)) * but_one

    def _lines_of(self, length: int) -> int:
        if length not in self._lines:
            rows, cols = self._scan.grid.shape
            reach = 0 if self._scan.wrap else length - 1
            self._lines[length] = sum(
                max(rows - reach * abs(down), 0) * max(cols - reach * abs(right), 0)
                for down, right in map(STEPS.__getitem__, self._scan.directions)
            )
        return self._lines[length]
