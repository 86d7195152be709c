"""Finds the missing words that are in the grid after all, and what hides each.

One search runs with every rule relaxed. Each of its few finds is then held against the real rules.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver._core.lines.nearby import first_few
from wordsolver.limits import MAX_LETTERS
from wordsolver.lines.bands import HIT_SIZE
from wordsolver.lines.directions import DIRECTIONS, STEPS
from wordsolver.lines.lookalikes import are_alike, shape
from wordsolver.lines.matches import Match, unpack_matches
from wordsolver.lines.scan import Scan
from wordsolver.model.cells import Cells
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of, grid_of
from wordsolver.model.lexicon import Lexicon, folding_of

_LOOSEST = Folding(case_sensitive=False, ignore_accents=True)

# With one more for each cell. Only a grid that repeats a missing word all over comes to this limit.
_MAX_HITS = 1 << 22


class LookAlike(NamedTuple):
    """A cell, its letter, and the word's letter that it only seems to be."""

    cell: tuple[int, int]
    found: str
    wanted: str


class Cause(NamedTuple):
    """Where a word is, and each thing that keeps the search from seeing it there."""

    match: Match
    look_alikes: list[LookAlike]
    accents: bool
    case: bool
    direction: bool
    wrap: bool

    def cost(self) -> tuple[int, ...]:
        """The fewest obstacles are the best explanation, and of those, the least likely to be chance."""
        obstacles = self.wrap, self.direction, self.case, self.accents, bool(self.look_alikes)
        return sum(obstacles), *obstacles


def find_causes(scan: Scan, missing: Sequence[str]) -> dict[str, Cause]:
    """The best cause for each word that has one."""
    words: dict[str, list[str]] = {}
    for word in missing:
        if len(outline := _outline(word)) <= MAX_LETTERS:
            words.setdefault(outline, []).append(word)
    cells = cells_of(scan.grid)
    grid = grid_of(Cells(cells.rows, cells.cols, tuple(map(_outline, cells.kinds)), cells.numbers))
    loose = Scan(grid, Lexicon(words), wrap=True, threads=scan.threads, both_ends=True, as_listed=True)
    best: dict[str, Cause] = {}
    for match in unpack_matches(loose, first_few(loose.query, _bounded_stream(loose))):
        for word in words.get(match.word, ()):
            for cause in _causes_at(scan, match._replace(word=word)):
                if word not in best or cause.cost() < best[word].cost():
                    best[word] = cause
    return best


def _bounded_stream(scan: Scan) -> Iterator[bytes]:
    rows, cols = scan.grid.shape
    left = _MAX_HITS + rows * cols
    for hits in scan.stream():
        yield hits
        left -= len(hits) // HIT_SIZE
        if left < 0:
            return


def _outline(text: str) -> str:
    return "".join(map(shape, _LOOSEST.letters(text)))


def _causes_at(scan: Scan, match: Match) -> Iterator[Cause]:
    own = folding_of(scan.lexicon)
    for folding in dict.fromkeys(
        (own, own._replace(ignore_accents=True), own._replace(case_sensitive=False), _LOOSEST)
    ):
        look_alikes = _look_alikes(scan.grid, match, folding)
        if look_alikes is not None:
            break
    else:
        return
    accents, case = folding.ignore_accents > own.ignore_accents, folding.case_sensitive < own.case_sensitive
    (row, col), (rows, cols), steps = match.start, scan.grid.shape, len(match.cells) - 1
    for direction in DIRECTIONS:
        # Several directions lead over the same cells if there is just one, or the grid is narrow.
        down, right = STEPS[direction]
        if not steps or ((row + down) % rows, (col + right) % cols) == match.cells[1]:
            wraps = not scan.wrap and (row + down * steps, col + right * steps) != match.end
            barred = direction not in scan.directions
            yield Cause(match._replace(direction=direction), look_alikes, accents, case, barred, wraps)


def _look_alikes(grid: Grid, match: Match, folding: Folding) -> list[LookAlike] | None:
    """The letters in which the cells differ from the word, or None if a reader could see a difference."""
    wanted = folding.letters(match.word)
    spellings = [(cell, folding.cell(grid[cell])) for cell in match.cells]
    found = [(cell, letter) for cell, letters in spellings for letter in letters]
    if len(found) != len(wanted) or not all(letters for _, letters in spellings):
        return None
    differences = [
        LookAlike(*this, that) for this, that in zip(found, wanted, strict=True) if this[1] != that
    ]
    return differences if all(are_alike(each.found, each.wanted) for each in differences) else None
