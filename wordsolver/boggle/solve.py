"""Every word on one board."""

import functools

from wordsolver import feedback
from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds
from wordsolver._core.paths.solver import Solver
from wordsolver._core.paths.sweep import SharedBoard, Sweeper
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Entry, Solution
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.prepared import keep_if_room, prepared
from wordsolver.engine.threads import Pool, map_in_order
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import thread_count, watch_for, whole_number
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
    swaps: int = 0,
    top: int | None = None,
) -> Solution:
    """Find every word that a path of neighbouring cells spells, using no cell twice.

    A word may have up to `swaps` of its cells turned into other letters. `top` keeps only the best words.

    >>> solution = solve_boggle("qu i/t e", ["quite", "tie", "quit", "tee"])
    >>> solution.words, solution.score
    (['quite', 'quit', 'tie'], 4)
    """
    watch = watch_for(time_limit)
    game = as_rules(rules)
    if game.marks:
        from wordsolver.model.bonuses import as_board

        board = as_board(board, game)
    grid, lexicon = as_grid(board), as_lexicon(words)
    if threads is not None:
        threads = whole_number("threads", threads, 1)
    if top is not None:
        top = min(whole_number("top", top, 0), len(lexicon))
    if (swaps or type(swaps) is not int) and whole_number("swaps", swaps, 0):
        from wordsolver.boggle.swaps import best_with_swaps

        return Solution(
            grid, game, folding_of(lexicon), best_with_swaps(grid, lexicon, game, swaps, top, watch)
        )

    key = game, kernels.current()
    setup = prepared(lexicon).get(key)
    if setup is None:
        setup = _setup(lexicon, game)
        keep_if_room(lexicon, key, setup)
    trie, folding, scoring, palette, solvers = setup
    cells = cells_of(grid)
    if cells.kinds is not LATIN1:
        palette = palette_for(cells.kinds, lexicon, game)
    rows, cols = cells.rows, cells.cols
    packed = PackedGrid(rows, cols, cells.numbers, palette, game.diagonals, game.wrap)
    finds = Finds(trie, scoring, cols, Entry)
    if rows * cols <= SMALL_BOARD:
        solver = solvers.take()
        solver.solve(packed, finds, watch)
        solvers.give_back(solver)
    else:
        _sweep(packed, rows * cols, lexicon, game, finds, threads, watch)
    finds.finish(top)
    return Solution(grid, game, folding, finds)


def _setup(lexicon: Lexicon, rules: Rules) -> tuple[object, ...]:
    """All that a call needs for a lexicon and rules, to be had in one look-up."""
    palette = palette_for(LATIN1, lexicon, rules)
    return trie_of(lexicon), folding_of(lexicon), scoring_for(rules), palette, solvers_for(lexicon)


def solvers_for(lexicon: Lexicon) -> Pool[Solver]:
    """The scratch memory for small boards, which stays with the lexicon from call to call."""
    kernel = kernels.current()
    solvers: Pool[Solver] | None = prepared(lexicon).get((Solver, kernel))
    if solvers is None:
        trie = trie_of(lexicon)
        solvers = prepared(lexicon)[Solver, kernel] = Pool(lambda: Solver(trie, kernel))
    return solvers


def _sweep(
    grid: PackedGrid,
    cells: int,
    lexicon: Lexicon,
    rules: Rules,
    finds: Finds,
    threads: int | None,
    watch: Watch,
) -> None:
    shared = SharedBoard(trie_of(lexicon), grid, watch)
    sweepers = Pool(lambda: Sweeper(shared, kernels.current()))

    def sweep(allowance: int, first: int, watch: Watch) -> tuple[Finds, bool]:
        part = Finds(trie_of(lexicon), scoring_for(rules))
        with sweepers.borrow() as sweeper:
            return part, sweeper.sweep(first, min(first + _CELLS_PER_TASK, cells), allowance, part, watch)

    starts, threads = range(0, cells, _CELLS_PER_TASK), thread_count(threads, cells // _CELLS_PER_TASK)
    for allowance in shared.allowances():
        held_back = False
        parts = map_in_order(functools.partial(sweep, allowance), starts, threads, watch)
        for first, (part, wanted_more) in zip(starts, parts, strict=True):
            finds.merge(part)
            held_back |= wanted_more
            feedback.progress("Solving", min(first + _CELLS_PER_TASK, cells), cells)
        if not held_back:
            break
