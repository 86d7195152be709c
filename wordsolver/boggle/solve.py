"""Every word on one board."""

from wordsolver._core.paths.finds import Finds
from wordsolver._core.paths.solver import SmallBoards, Solver
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Entry, Solution
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.prepared import keep, prepared
from wordsolver.engine.threads import Pool
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import watch_for, whole_number
from wordsolver.model.grid import GridLike, as_grid, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, as_rules

SMALL_BOARD = 64  # cells


def solve_boggle(
    board: GridLike,
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
    threads: int | None = None,
    swaps: int = 0,
    top: int | None = None,
) -> Solution:
    """Find every word that a path of neighbouring cells spells, using no cell twice.

    A word may have up to `swaps` of its cells turned into other letters. `top` keeps only the best words.

    >>> solution = solve_boggle("qu i/t e", ["quite", "tie", "quit", "tee"])
    >>> solution.words, solution.score
    (['quite', 'quit', 'tie'], 4)
    """
    # A 4x4 board takes about as long to search as ten calls in Python do, so defaults skip their checks.
    watch = None if time_limit is None else watch_for(time_limit)
    game, lexicon = as_rules(rules), as_lexicon(words)
    if game.marks:
        from wordsolver.model.bonuses import as_board

        board = as_board(board, game)
    grid = as_grid(board)
    if threads is not None:
        threads = whole_number("threads", threads, 1)
    if top is not None:
        top = whole_number("top", top, 0)
    cells = cells_of(grid)
    found: Finds | list[Entry]
    if (swaps or type(swaps) is not int) and whole_number("swaps", swaps, 0):
        from wordsolver.boggle.swaps import best_with_swaps

        found = best_with_swaps(grid, lexicon, game, swaps, top, watch or Watch())
    elif cells.rows * cells.cols <= SMALL_BOARD:
        small_boards = prepared(lexicon).get((rules, kernels.current())) or _small_boards(lexicon, rules)
        palette = None if cells.kinds is LATIN1 else palette_for(cells.kinds, lexicon, game)
        found = small_boards.solve(cells, palette, top, watch)
    else:
        from wordsolver.boggle.large import sweep_board

        found = sweep_board(cells, lexicon, game, threads, watch or Watch())
        found.finish(top)
    return Solution(grid, game, folding_of(lexicon), found)


def _small_boards(lexicon: Lexicon, rules: Rules | str) -> SmallBoards:
    game, kernel, idle = as_rules(rules), kernels.current(), solvers_for(lexicon).idle
    scoring, palette = scoring_for(game), palette_for(LATIN1, lexicon, game)
    made = SmallBoards(trie_of(lexicon), kernel, idle, scoring, palette, game.diagonals, game.wrap, Entry)
    keep(lexicon, (rules, kernel), made)
    return made


def solvers_for(lexicon: Lexicon) -> Pool[Solver]:
    """The scratch memory for small boards, which stays with the lexicon from call to call."""
    kernel = kernels.current()
    solvers: Pool[Solver] | None = prepared(lexicon).get((Solver, kernel))
    if solvers is None:
        trie = trie_of(lexicon)
        solvers = prepared(lexicon)[Solver, kernel] = Pool(lambda: Solver(trie, kernel))
    return solvers
