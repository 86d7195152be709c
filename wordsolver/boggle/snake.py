"""Word searches whose words bend."""

from __future__ import annotations

import math
from collections import Counter
from itertools import chain, pairwise
from typing import NamedTuple

from wordsolver.boggle.queries import some_paths
from wordsolver.boggle.solution import Solution
from wordsolver.boggle.solve import solve_boggle
from wordsolver.engine.phrases import fitted, respelled
from wordsolver.model.bonuses import distinct_cells
from wordsolver.model.folding import Folding
from wordsolver.model.found import FoundWords
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.lexicon import WordsLike, as_lexicon, folding_of, is_bundled, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import WILDCARDS, is_tile
from wordsolver.model.topology import Cell, Path

# Whether a word is in the grid is exact. These bound only the choice among its paths.
_MAX_PATHS = 200
_MAX_WORK = 1 << 20  # for each word: a few milliseconds
_MAX_CHOICE_CELLS = 10_000
_ROUNDS = 60


class Snake(NamedTuple):
    """A word of a word search whose words may bend.

    Attributes:
        word: The word, as its list spells it.
        cells: Its `(row, col)` cells, from the first letter to the last.
    """

    word: str
    cells: Path

    @property
    def start(self) -> Cell:
        """The first cell."""
        return self.cells[0]

    @property
    def end(self) -> Cell:
        """The last cell."""
        return self.cells[-1]


class Snakes(FoundWords[Snake]):
    """A list with a `Snake` for each word that was found, in list order."""


def find_snakes(
    grid: GridLike,
    words: WordsLike = None,
    *,
    diagonals: bool = True,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
) -> Snakes:
    """Solve a word search whose words may bend. For straight words, use `find_words`.

    Each word gets one path, as the setter probably laid it: apart from the others, and not diagonal.

    Args:
        grid: A `Grid`, row strings, or rows of cells.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        diagonals: Whether a word may step diagonally.
        wrap: Whether a word may leave by one edge and come in at the opposite one.
        min_length: Shorter words are neither sought nor missed.
        threads: How many to use. `None` is every core, if the job is large enough to gain.

    Returns:
        A `Snake` for each word that was found, in list order.

    >>> snakes = find_snakes(["cax", "xtx"], ["cat", "emu"])
    >>> snakes[0].cells, snakes.missing()
    (((0, 0), (0, 1), (1, 1)), ['emu'])
    """
    grid, lexicon = as_grid(grid), as_lexicon(words)
    as_listed, folding = lexicon, folding_of(lexicon)
    board = _without_tiles(grid, folding)
    any_word = Rules(min_length=1, q="q", diagonals=diagonals, wrap=wrap)
    lexicon = fitted(as_listed, board, lambda words: solve_boggle(board, words, rules=any_word).words)
    trie = trie_of(lexicon)

    def solved(diagonals: bool) -> Solution:
        rules = Rules(min_length=min_length, q="q", diagonals=diagonals, wrap=wrap)
        return solve_boggle(board, lexicon, rules=rules, threads=threads)

    straight = solved(False)
    # Diagonal steps are considered only if some word needs them.
    solution = max(straight, solved(True), key=len) if diagonals else straight
    paths = {word: path for word, _, path in chain(solution, straight)}
    # Words that would fill the grid twice over are a dictionary's, and nobody laid them.
    if sum(map(len, paths.values())) <= 2 * math.prod(grid.shape) <= 2 * _MAX_CHOICE_CELLS:
        others = some_paths(solution, _MAX_PATHS, _MAX_WORK)
        paths = _kept_apart({word: sorted({path, *others[word]}, key=_order) for word, path in paths.items()})
    found = [
        Snake(respelled(word, lexicon, as_listed), paths[word])
        for word in sorted(paths, key=lambda word: trie.find(folding.letters(word)) or 0)
    ]
    listed = () if is_bundled(as_listed) else lexicon
    missing = [word for word in listed if word not in paths and len(folding.letters(word)) >= min_length]
    return Snakes(grid, as_listed, found, [respelled(word, lexicon, as_listed) for word in missing])


def _without_tiles(grid: Grid, folding: Folding) -> Grid:
    """In a word search, a cell is its letters and nothing more."""
    plain = {
        cell: "" if is_tile(letters := folding.cell(cell)) or letters in WILDCARDS else letters
        for cell in distinct_cells(grid)
        if is_tile(cell) or cell in WILDCARDS
    }
    return (
        Grid([[plain.get(cell, cell) for cell in row] for row in cells_of(grid).each_row()])
        if plain
        else grid
    )


def _order(path: Path) -> tuple[int, Path]:
    """Paths with fewer diagonal steps come first."""
    return sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(path)), path


def _kept_apart(choices: dict[str, list[Path]]) -> dict[str, Path]:
    """A path for each word, with few cells shared.

    Each word in turn takes its cheapest path. A cell that another word has costs something, and costs
    more with each round that it stays shared, until the word that can most easily do so gives way.
    """
    chosen = {word: paths[0] for word, paths in choices.items()}
    users = Counter(cell for path in chosen.values() for cell in path)
    disputes: Counter[Cell] = Counter()
    best, fewest = dict(chosen), users.total() - len(users)
    for _ in range(_ROUNDS):
        if not fewest:
            break
        for word, paths in choices.items():
            if len(paths) > 1:
                users.subtract(chosen[word])
                chosen[word] = min(
                    paths,
                    key=lambda path: sum(
                        disputes[cell] + users[cell] * (2 + disputes[cell]) for cell in path
                    ),
                )
                users.update(chosen[word])
        shared = [cell for cell, count in users.items() for _ in range(count - 1)]
        disputes.update(shared)
        if len(shared) < fewest:
            best, fewest = dict(chosen), len(shared)
    return best
