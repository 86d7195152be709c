"""Every word on one board."""

from wordsolver import feedback
from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds, Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.paths.sweep import Survey, Sweeper
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Solution
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.prepared import prepared
from wordsolver.engine.threads import Pool, map_in_order
from wordsolver.model.checks import thread_count, watch_for
from wordsolver.model.grid import GridLike, as_grid, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, as_rules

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
    rows, cols, kinds, numbers = cells_of(grid)
    threads = thread_count(threads, rows * cols // _CELLS_PER_TASK)
    packed = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, game), game.diagonals, game.wrap)
    if rows * cols <= SMALL_BOARD:
        solvers = solvers_for(lexicon)
        solver = solvers.take()
        finds = solver.solve(packed, scoring_for(game), watch)
        solvers.give_back(solver)
    else:
        finds = _sweep(packed, rows * cols, lexicon, scoring_for(game), threads, watch)
    finds.sort()
    return Solution(grid, game, folding_of(lexicon), finds)


def solvers_for(lexicon: Lexicon) -> Pool[Solver]:
    """The scratch memory for small boards, which stays with the lexicon from call to call."""
    kernel = kernels.current()
    solvers: Pool[Solver] | None = prepared(lexicon).get((Solver, kernel))
    if solvers is None:
        trie = trie_of(lexicon)
        solvers = prepared(lexicon)[Solver, kernel] = Pool(lambda: Solver(trie, kernel))
    return solvers


def _sweep(
    grid: PackedGrid, cells: int, lexicon: Lexicon, scoring: Scoring, threads: int, watch: Watch
) -> Finds:
    survey = Survey(trie_of(lexicon), grid, watch)
    sweepers = Pool(lambda: Sweeper(survey, kernels.current()))

    def sweep(first: int, watch: Watch) -> Finds:
        part = Finds(trie_of(lexicon), scoring)
        with sweepers.borrow() as sweeper:
            sweeper.sweep(first, min(first + _CELLS_PER_TASK, cells), part, watch)
        return part

    finds = Finds(trie_of(lexicon), scoring)
    for done, part in enumerate(map_in_order(sweep, range(0, cells, _CELLS_PER_TASK), threads, watch), 1):
        finds.merge(part)
        feedback.progress("Solving", min(done * _CELLS_PER_TASK, cells), cells)
    return finds
