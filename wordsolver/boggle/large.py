"""Every word on a board that is too large for one frontier."""

import functools
from collections.abc import Callable

from wordsolver import feedback
from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.fewest import WildBoard, avoidable_wildcards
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
_WORDS_PER_TASK = 1 << 20  # on a board with one wildcard; with more, fewer in proportion
_DIGITS = range(1, 31)  # that a word can begin with in the trie
_RARE = 300  # wildcards are rare if there is one in more cells than this

_Task = Callable[[Finds, Watch], None]


def sweep_board(cells: Cells, lexicon: Lexicon, rules: Rules, threads: int | None, watch: Watch) -> Finds:
    """The sweep is the quicker at paths without wildcards, so it goes first unless wildcards are common."""
    rows, cols, kinds, numbers = cells
    size, trie, scoring = rows * cols, trie_of(lexicon), scoring_for(rules)
    grid = PackedGrid(rows, cols, numbers, palette_for(kinds, lexicon, rules), rules.diagonals, rules.wrap)
    finds, wildcards, starts = Finds(trie, scoring, cols, Entry), avoidable_wildcards(grid), None

    def do(task: _Task, watch: Watch) -> Finds:
        task(part := Finds(trie, scoring), watch)
        return part

    def run(tasks: list[_Task], worthwhile: int, all_new: bool) -> None:
        for done, part in enumerate(map_in_order(do, tasks, thread_count(threads, worthwhile), watch), 1):
            finds.merge(part, all_new or not finds)
            feedback.progress("Solving", size * done // len(tasks), size)

    if not wildcards or size > max(wildcards * _RARE, _CELLS_PER_TASK // 2):
        board = SharedBoard(trie, grid, watch)
        run(_by_cells(board, size), size // _CELLS_PER_TASK, False)
        starts = board.held_back_starts()
    if wildcards:
        count = min(1 + wildcards * len(lexicon) // _WORDS_PER_TASK, len(_DIGITS))
        run(_by_words(WildBoard(trie, grid, starts, watch), count), count, not finds)
    return finds


def _by_cells(board: SharedBoard, size: int) -> list[_Task]:
    """Each task starts on some of the cells, and they share what is left to find."""
    sweepers = Pool(lambda: Sweeper(board, kernels.current()))

    def sweep(first: int, finds: Finds, watch: Watch) -> None:
        with sweepers.borrow() as sweeper:
            sweeper.sweep(first, min(first + _CELLS_PER_TASK, size), finds, watch)

    return [functools.partial(sweep, first) for first in range(0, size, _CELLS_PER_TASK)]


def _by_words(board: WildBoard, count: int) -> list[_Task]:
    """Each task looks for the words with some first letters, on the whole board."""
    walkers = Pool(board.walker)

    def walk(digits: range, finds: Finds, watch: Watch) -> None:
        with walkers.borrow() as walker:
            walker.find(sum(1 << digit for digit in digits), finds, watch)

    return [functools.partial(walk, _DIGITS[first::count]) for first in range(count)]
