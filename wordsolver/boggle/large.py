"""Every word on a board that is too large for one frontier."""

import functools

from wordsolver import feedback
from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds
from wordsolver._core.paths.sweep import SharedBoard, Sweeper
from wordsolver._core.watch import Watch
from wordsolver.boggle.solution import Entry
from wordsolver.engine import kernels
from wordsolver.engine.palettes import palette_for, scoring_for
from wordsolver.engine.threads import Pool, map_in_order
from wordsolver.model.cells import Cells
from wordsolver.model.checks import thread_count
from wordsolver.model.lexicon import Lexicon, trie_of
from wordsolver.model.rules import Rules

_CELLS_PER_TASK = 1 << 13


def sweep_board(cells: Cells, lexicon: Lexicon, rules: Rules, threads: int | None, watch: Watch) -> Finds:
    """In tasks that share what is left to find."""
    rows, cols, kinds, numbers = cells
    size, trie, scoring = rows * cols, trie_of(lexicon), scoring_for(rules)
    grid = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, rules), rules.diagonals, rules.wrap)
    shared = SharedBoard(trie, grid, watch)
    sweepers = Pool(lambda: Sweeper(shared, kernels.current()))

    def sweep(allowance: int, first: int, watch: Watch) -> tuple[Finds, bool]:
        part = Finds(trie, scoring)
        with sweepers.borrow() as sweeper:
            return part, sweeper.sweep(first, min(first + _CELLS_PER_TASK, size), allowance, part, watch)

    finds = Finds(trie, scoring, cols, Entry)
    starts, threads = range(0, size, _CELLS_PER_TASK), thread_count(threads, size // _CELLS_PER_TASK)
    for allowance in shared.allowances():
        held_back = False
        parts = map_in_order(functools.partial(sweep, allowance), starts, threads, watch)
        for first, (part, wanted_more) in zip(starts, parts, strict=True):
            finds.merge(part)
            held_back |= wanted_more
            feedback.progress("Solving", min(first + _CELLS_PER_TASK, size), size)
        if not held_back:
            break
    return finds
