"""Lets the word list and the grid correct each other, where the picture leaves room for it.

A listed word lies along a line. When it nearly does, either side may have been misread, or the puzzle may
have a misprint. So a letter is changed only if it also looks like the new one, and every change is reported.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wordsolver.reading.vision.grids import PrintedGrid
from wordsolver.reading.vision.lattice import Cell
from wordsolver.reading.vision.letters import Array

DIRECTIONS = [(down, across) for down in (0, 1, -1) for across in (1, 0, -1) if down or across]
_POSSIBLE = 0.01  # the least chance at which a cell may be changed to a letter
_REMOTE = 1e-5  # the same, when several words ask for it
_TELLING = 4  # a shorter word is in most grids by chance


class Correction(NamedTuple):
    cell: Cell
    old: str
    new: str
    word: str


def plain(text: str) -> str:
    """The letters and digits of a text, in capitals and without accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.replace("ß", "ẞ").upper())))


def _cells(marks: Array) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(marks).tolist()]


class Lines:
    """Looks for words along a grid's lines, and keeps the grid's chances in step with what is found."""

    def __init__(self, grid: PrintedGrid) -> None:
        self.grid = grid
        self.letters = [plain(letter) for letter in grid.letters]
        self.corrections: list[Correction] = []
        self._confirmed = np.zeros(grid.filled.shape, bool)

    def find(self, word: str) -> list[Cell] | None:
        """Where the word lies, as the grid is now read. Accents do not count."""
        return next(self.placements(self.pattern(word)), None)

    def pattern(self, word: str) -> list[Array]:
        """For each letter of a word, which of the grid's letters it is."""
        return [self.same_as(letter) for letter in plain(word)]

    def same_as(self, letter: str) -> Array:
        """Which of the grid's letters are this plain one."""
        return np.array([each == letter for each in self.letters])

    def placements(self, allowed: Sequence[Array] | Array, misses: int = 0) -> Iterator[list[Cell]]:
        """The lines whose nth cell is a letter that `allowed[n]` marks, in all but `misses` cells."""
        length, (rows, cols) = len(allowed), self.grid.filled.shape
        if not 1 < length <= max(rows, cols):
            return
        read = self.grid.chances.argmax(axis=2)
        wrong = np.full((length, rows + 2 * length, cols + 2 * length), length + misses, np.int16)
        wrong[:, length:-length, length:-length] = np.where(
            self.grid.filled, ~np.array(allowed)[:, read], length
        )
        for down, across in DIRECTIONS:
            total = sum(
                wrong[n, length + n * down :, length + n * across :][:rows, :cols] for n in range(length)
            )
            for row, col in np.argwhere(total <= misses).tolist():
                yield [(row + n * down, col + n * across) for n in range(length)]

    def may_hide(self, word: str) -> bool:
        """Whether an absent word would be found, but for a cell that may be misread or the grid's edge."""
        allowed = self.pattern(word)
        for path in self.placements(allowed, misses=1) if len(allowed) > _TELLING else ():
            if all(
                self.grid.chances[cell][marks].sum() > _REMOTE
                for cell, marks in zip(path, allowed, strict=True)
            ):
                return True
        filled = np.pad(self.grid.filled, 1)
        starts = (
            each[:length] for each in (allowed, allowed[::-1]) for length in range(_TELLING, len(allowed))
        )
        ends = (path[-2:] for start in starts for path in self.placements(start))
        return any(not filled[2 * row - above + 1, 2 * col - left + 1] for (above, left), (row, col) in ends)

    def spelling(self, path: Iterable[Cell]) -> list[str]:
        return [self.grid.letters[self.grid.chances[cell].argmax()] for cell in path]

    def settle(self, words: Iterable[str]) -> None:
        """Cells under words that are found are no longer in doubt. Other words may correct unsure cells."""
        telling = [word for word in words if len(plain(word)) >= _TELLING]
        missing = [word for word in telling if not self._confirm(word, self.find(word))]
        for word in sorted(missing, key=len, reverse=True):
            self._confirm(word, self.find(word) or self._likely_path(word))
        self._rename_clusters(
            [word for word in missing if len(plain(word)) > _TELLING and not self.find(word)]
        )

    def _rename_clusters(self, missing: Sequence[str]) -> None:
        """Misprints fall anywhere. If words want one letter in cells that look alike, those were misread."""
        wishes: defaultdict[tuple[int, str], dict[Cell, str]] = defaultdict(dict)
        for word in missing:
            for path in self.placements(self.pattern(word), misses=1):
                for cell, letter, read in zip(path, plain(word), self.spelling(path), strict=True):
                    if (
                        plain(read) != letter
                        and self.grid.chances[cell][self.same_as(letter)].sum() > _REMOTE
                    ):
                        wishes[self.grid.clusters[cell], letter][cell] = word
        for (cluster, letter), words in wishes.items():
            alike = self.grid.clusters == cluster
            if len(words) > 1 and len(words) > (alike & self._confirmed).sum():
                evidence = np.where(self.same_as(letter), 1, _REMOTE / 10)
                self._weigh(_cells(alike & ~self._confirmed), evidence, min(words.values()))

    def _likely_path(self, word: str) -> list[Cell] | None:
        """The likeliest line for a word that is not found, if the picture allows each of its letters."""
        allowed = self.pattern(word)
        best, likeliest = None, 0.0
        for path in self.placements(allowed, misses=len(allowed) // 3):
            chances = [
                self.grid.chances[cell][marks].sum() for cell, marks in zip(path, allowed, strict=True)
            ]
            if min(chances) >= _POSSIBLE and (chance := float(np.prod(chances))) > likeliest:
                best, likeliest = path, chance
        return best

    def _confirm(self, word: str, path: list[Cell] | None) -> bool:
        for cell, letter in zip(path or (), plain(word), strict=False):
            if not self._confirmed[cell]:
                self._confirmed[cell] = True
                alike = (self.grid.clusters == self.grid.clusters[cell]) & ~self._confirmed & ~self.grid.sure
                self._weigh([cell], np.where(self.same_as(letter), 1, 0), word)
                self._weigh(
                    _cells(alike),
                    np.where(self.same_as(letter), 1, 0.2),
                    word,
                )
        return path is not None

    def _weigh(self, cells: Iterable[Cell], evidence: Array, word: str) -> None:
        for cell in cells:
            [old] = self.spelling([cell])
            weighed = self.grid.chances[cell] * evidence
            self.grid.chances[cell] = weighed / weighed.sum()
            if [old] != (new := self.spelling([cell])):
                self.corrections.append(Correction(cell, old, new[0], word))
