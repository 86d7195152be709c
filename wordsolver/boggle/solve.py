"""Every word on one board."""

from wordsolver import feedback, kernels
from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds, Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.paths.sweep import Survey, Sweeper
from wordsolver._core.watch import Watch
from wordsolver.arguments import thread_count, watch_for
from wordsolver.boggle.rules import Rules, as_rules, scoring_for
from wordsolver.boggle.solution import Solution
from wordsolver.grid import GridLike, as_grid
from wordsolver.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.palettes import palette_for
from wordsolver.threads import Spares, map_in_order

SMALL_BOARD = 64  # cells
_CELLS_PER_TASK = 1 << 13


def solve_boggle(
    board: GridLike,
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
    threads: int | None = None,
) -> Solution:
    """Find every word that a path of neighbouring cells spells, using no cell twice.

    >>> solution = solve_boggle("qu i/t e", ["quite", "tie", "quit", "tee"])
    >>> solution.words, solution.score
    (['quite', 'quit', 'tie'], 4)
    """
    watch = watch_for(time_limit)
    grid, game, lexicon = as_grid(board), as_rules(rules), as_lexicon(words)
    rows, cols, kinds, numbers = grid._cells
    threads = thread_count(threads, rows * cols // _CELLS_PER_TASK)
    packed = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, game.q), game.diagonals, game.wrap)
    if rows * cols <= SMALL_BOARD:
        solvers = solvers_for(lexicon)
        solver = solvers.take()
        finds = solver.solve(packed, scoring_for(game), watch)
        solvers.give_back(solver)
    else:
        finds = _sweep(packed, rows * cols, lexicon, scoring_for(game), threads, watch)
    finds.sort()
    return Solution(grid, game, lexicon._folding, finds)


def solvers_for(lexicon: Lexicon) -> Spares[Solver]:
    """The scratch memory for small boards, which stays with the lexicon from call to call."""
    kernel = kernels.current()
    solvers: Spares[Solver] | None = lexicon._derived.get((Solver, kernel))
    if solvers is None:
        trie = lexicon._trie
        solvers = lexicon._derived[Solver, kernel] = Spares(lambda: Solver(trie, kernel))
    return solvers


def _sweep(
    grid: PackedGrid, cells: int, lexicon: Lexicon, scoring: Scoring, threads: int, watch: Watch
) -> Finds:
    survey = Survey(lexicon._trie, grid, watch)
    sweepers = Spares(lambda: Sweeper(survey, kernels.current()))

    def sweep(first: int, watch: Watch) -> Finds:
        part = Finds(lexicon._trie, scoring)
        with sweepers.borrow() as sweeper:
            sweeper.sweep(first, min(first + _CELLS_PER_TASK, cells), part, watch)
        return part

    finds = Finds(lexicon._trie, scoring)
    for done, part in enumerate(map_in_order(sweep, range(0, cells, _CELLS_PER_TASK), threads, watch), 1):
        finds.merge(part)
        feedback.progress("Solving", min(done * _CELLS_PER_TASK, cells), cells)
    return finds
