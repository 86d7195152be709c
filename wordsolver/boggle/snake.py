"""Word searches whose words bend."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from wordsolver.boggle.solve import solve_boggle
from wordsolver.engine.phrases import fitted, respelled
from wordsolver.model.bonuses import distinct_cells
from wordsolver.model.folding import Folding
from wordsolver.model.found import FoundWords
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.lexicon import WordsLike, as_lexicon, folding_of, is_bundled, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import WILDCARDS, is_tile
from wordsolver.model.topology import Cell, Path, Topology

# Whether a word is in the grid is exact. These bound only the choice among its paths.
_MAX_PATHS = 200
_MAX_STEPS = 20_000
_MAX_CHOICE_CELLS = 10_000
_ROUNDS = 60


class Snake(NamedTuple):
    word: str
    cells: Path

    @property
    def start(self) -> Cell:
        return self.cells[0]

    @property
    def end(self) -> Cell:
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
    """Solve a word search whose words may bend.

    Each word gets one path, as the setter probably laid it: apart from the others, and not diagonal.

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

    def paths_with(diagonals: bool) -> dict[str, Path]:
        rules = Rules(min_length=min_length, q="q", diagonals=diagonals, wrap=wrap)
        return {word: path for word, _, path in solve_boggle(board, lexicon, rules=rules, threads=threads)}

    straight = paths_with(False)
    paths = paths_with(True) | straight if diagonals else straight
    shape = Topology(*grid.shape, len(paths) > len(straight), wrap)
    # Words that would fill the grid twice over are a dictionary's, and nobody laid them.
    if sum(map(len, paths.values())) <= 2 * shape.rows * shape.cols <= 2 * _MAX_CHOICE_CELLS:
        paths = _kept_apart(_choices(board, shape, paths, folding))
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


def _choices(board: Grid, shape: Topology, paths: dict[str, Path], folding: Folding) -> dict[str, list[Path]]:
    """Each word's paths, those with the fewest diagonal steps first."""
    spelled = {(r, c): folding.cell(text) for r, row in enumerate(board) for c, text in enumerate(row)}
    spelled = {cell: letters for cell, letters in spelled.items() if letters}
    near = {cell: [other for other in shape.neighbours(cell) if other in spelled] for cell in spelled}
    starting: dict[str, list[Cell]] = {}
    for cell, letters in spelled.items():
        starting.setdefault(letters[0], []).append(cell)

    def others(letters: str) -> list[Path]:
        found: list[Path] = []
        begun: list[tuple[Path, int]] = [((), 0)]
        for _ in range(_MAX_STEPS):
            if not begun or len(found) == _MAX_PATHS:
                break
            path, read = begun.pop()
            if read == len(letters):
                found.append(path)
                continue
            for cell in near[path[-1]] if path else starting[letters[0]]:
                if letters.startswith(spelled[cell], read) and cell not in path:
                    begun.append(((*path, cell), read + len(spelled[cell])))
        return found

    return {
        word: sorted({path, *others(folding.letters(word))}, key=lambda path: (_diagonal_steps(path), path))
        for word, path in paths.items()
    }


def _diagonal_steps(path: Path) -> int:
    return sum(one[0] != other[0] and one[1] != other[1] for one, other in pairwise(path))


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
