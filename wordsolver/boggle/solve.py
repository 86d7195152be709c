"""Every word on one board."""

from __future__ import annotations

from collections.abc import Iterable

from wordsolver._core.paths.solver import SmallBoards, Solver
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import ALL_PATHS, Entry, Scope, Solution, SolvedWith
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.prepared import keep, prepared
from wordsolver.engine.threads import Pool
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import watch_for, whole_number
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import GAMES, Rules, as_rules
from wordsolver.model.topology import Cell, Topology

SMALL_BOARD = 64  # cells
_NO_CELLS = ()
_BEST_WORDS = Scope(is_whole=False)


def solve_boggle(
    board: GridLike,
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
    threads: int | None = None,
    swaps: int = 0,
    top: int | None = None,
    through: Iterable[Cell] = (),
    starting_at: Cell | None = None,
) -> Solution:
    """Find every word that a path of neighbouring cells spells, using no cell twice.

    Start here for one board. To check a player's guess, use `judge`. For many boards, use `score_boards`.

    Args:
        board: A `Grid`, a board string such as `"qu i/t e"`, row strings, or rows of cells.
        words: A `Lexicon`, some words, or `None` for the bundled English list. Anything but a `Lexicon`
            is compiled again on each call.
        rules: A `Rules`, or the name of a game.
        time_limit: Seconds, after which the call raises `TimeLimitError`.
        threads: How many to use on a large board. `None` is every core, if the board is large enough to gain.
        swaps: How many of a word's cells, up to 3, may be turned into other letters, as in SpellCast.
        top: Keep only this many of the best words. With `swaps`, that is far quicker.
        through: `(row, col)` cells, from 0, that every word's path must use. `top` is taken afterwards.
        starting_at: The cell on which every word's path must begin. `top` is taken afterwards.

    Returns:
        The words, each with its points and its best path.

    >>> solution = solve_boggle("qu i/t e", ["quite", "tie", "quit", "tee"])
    >>> solution.words, solution.score
    (['quite', 'quit', 'tie'], 4)
    """
    # A 4x4 board takes about as long to search as ten calls in Python do, so defaults skip their checks.
    watch = None if time_limit is None else watch_for(time_limit)
    game = rules if type(rules) is Rules else GAMES["classic"] if rules == "classic" else as_rules(rules)
    lexicon = words if type(words) is Lexicon else as_lexicon(words)
    if game.marks:
        from wordsolver.model.bonuses import as_board

        board = as_board(board, game)
    grid = as_grid(board)
    if threads is not None:
        threads = whole_number("threads", threads, 1)
    if top is not None:
        top = whole_number("top", top, 0)
    scope, kept = ALL_PATHS, top
    if swaps or type(swaps) is not int or through is not _NO_CELLS or starting_at is not None:
        scope, kept = _scope(grid, swaps, through, starting_at), None
        if scope.swaps:
            return _solve_with_swaps(grid, lexicon, game, scope, top, watch or Watch())
    cells = cells_of(grid)
    if cells.rows * cells.cols <= SMALL_BOARD:
        solver, origin = prepared(lexicon).get((rules, kernels.current())) or small_boards(lexicon, rules)
        palette = None if cells.kinds is LATIN1 else palette_for(cells.kinds, lexicon, game)
        found = solver.solve(cells, palette, kept, watch)
    else:
        from wordsolver.boggle.large import sweep_board

        found, origin = sweep_board(cells, lexicon, game, threads, watch or Watch()), SolvedWith.of(lexicon)
        found.finish(kept)
    if scope is not ALL_PATHS:
        from wordsolver.boggle.queries import narrowed

        whole = Solution(grid, game, folding_of(lexicon), found, ALL_PATHS, origin)
        return narrowed(whole, scope.through, scope.start, watch or Watch(), top)
    if top is not None and found.is_cut:
        scope = _BEST_WORDS
    return Solution(grid, game, folding_of(lexicon), found, scope, origin)


def _scope(grid: Grid, swaps: int, through: Iterable[Cell], start: Cell | None) -> Scope:
    if not isinstance(through, Iterable):
        raise TypeError(f"through must be a list of (row, col) cells, not {type(through).__name__}")
    shape, cells = Topology(*grid.shape), list(through)
    is_one_cell = len(cells) == 2 and all(isinstance(each, int) for each in cells)
    return Scope(
        whole_number("swaps", swaps, 0),
        tuple(map(shape.checked, [cells] if is_one_cell else cells)),
        None if start is None else shape.checked(start),
    )


def _solve_with_swaps(
    grid: Grid, lexicon: Lexicon, rules: Rules, scope: Scope, top: int | None, watch: Watch
) -> Solution:
    from wordsolver.boggle.swaps import best_with_swaps

    found = best_with_swaps(grid, lexicon, rules, scope.swaps, top, watch, scope.through, scope.start)
    if len(found) == top and top < len(lexicon):
        scope = scope._replace(is_whole=False)
    return Solution(grid, rules, folding_of(lexicon), found, scope, SolvedWith.of(lexicon))


def small_boards(lexicon: Lexicon, rules: Rules | str) -> tuple[SmallBoards, SolvedWith]:
    """What solves boards of up to 64 cells. It is made once, and kept with the lexicon."""
    game, kernel = as_rules(rules), kernels.current()
    kept: tuple[SmallBoards, SolvedWith] | None = prepared(lexicon).get((rules, kernel))
    if kept is None:
        scoring, palette, idle = (
            scoring_for(game),
            palette_for(LATIN1, lexicon, game),
            solvers_for(lexicon).idle,
        )
        made = SmallBoards(trie_of(lexicon), kernel, idle, scoring, palette, game.diagonals, game.wrap, Entry)
        keep(lexicon, (rules, kernel), kept := (made, SolvedWith.of(lexicon)))
    return kept


def solvers_for(lexicon: Lexicon) -> Pool[Solver]:
    """The scratch memory for small boards, which stays with the lexicon from call to call."""
    kernel = kernels.current()
    solvers: Pool[Solver] | None = prepared(lexicon).get((Solver, kernel))
    if solvers is None:
        trie = trie_of(lexicon)
        solvers = prepared(lexicon)[Solver, kernel] = Pool(lambda: Solver(trie, kernel))
    return solvers
