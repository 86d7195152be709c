"""Solves boards on one thread, and is the one place that chooses between frontier and general walker."""

cimport cython
from libc.string cimport memset

from ..base cimport Kernel, i32, i64, u32
from ..board cimport Board, Palette, describe
from ..cells cimport Cells
from ..kernels.paths.steps cimport SPOTS
from ..watch cimport Watch
from ..words.trie cimport Trie, length_of, word_at
from .census cimport Census, Seen, Totals, add_word
from .fewest cimport FewestWalker
from .finds cimport Find, Finds
from .frontier cimport Frontier, same_shape
from .marks cimport Marks
from .points cimport Scoring
from .rings cimport Rings
from .starts cimport Starts
from .usage cimport Usage, usage_by_cell
from .walker cimport PathWalker
from .ways cimport Variety, seeks_fewest, variety_of


@cython.final
cdef class Solver:
    """Scratch memory that is worth keeping between calls, unless a call ends in an exception."""

    def __cinit__(self, Trie trie, Kernel kernel):
        self.trie, self.frontier = trie, Frontier(trie, kernel)

    cdef int prepare(self, Scoring scoring, Watch watch) except -1:
        self.finds, self.frontier.scoring, self.frontier.watch = Finds(self.trie, scoring), scoring, watch
        self.frontier.lists_words = False
        return 0

    cdef int start_census(self) except -1:
        # Until the next `prepare`, each board is also added to `census`, in the order of `submit`.
        self.census = self.census or Census(self.trie)
        self.frontier.lists_words = True
        return 0

    cdef int submit(self, const Board* board, i64* score) except -1 nogil:
        # Writes the board's score, by the next `flush` at the latest. Its cells must last until then.
        if not self.frontier.has_room(board):
            self.flush()
        if board.size > SPOTS or self.frontier.scoring.by_tile:
            score[0] = score_alone(self, board)
        else:
            copy_board(&self.waiting[self.frontier.boards], board)
            self.outs[self.frontier.boards] = score
            self.frontier.add(board)
        return 0

    cdef int flush(self) except -1 nogil:
        cdef u32 boards = self.frontier.boards, i
        cdef bint finished = boards and self.frontier.run(None)
        cdef const Totals* totals = self.frontier.totals
        self.frontier.clear()
        for i in range(boards):
            self.outs[i][0] = totals[i].score if finished else score_alone(self, &self.waiting[i])
        if finished and self.frontier.lists_words:
            count_group(self.census, self.frontier, boards)
        return 0

    cdef int list_words(self, const Board* board) except -1 nogil:
        # Leaves the board's words in `finds`, each with its path. No board may be waiting.
        return find_all(self, board, self.finds, True)


@cython.final
cdef class SmallBoards:
    """Solves small boards by one set of rules, with no Python on the way. Any thread may call it.

    `idle` holds the solvers that no thread is using, and `palette` is the one for LATIN1.
    """

    cdef Trie trie
    cdef Kernel kernel
    cdef list idle
    cdef Scoring scoring
    cdef Palette palette
    cdef bint diagonals, wrap
    cdef type entry_type

    def __cinit__(
        self, Trie trie not None, Kernel kernel, list idle not None, Scoring scoring not None,
        Palette palette not None, bint diagonals, bint wrap, type entry_type,
    ):
        self.trie, self.kernel, self.idle, self.scoring, self.palette = trie, kernel, idle, scoring, palette
        self.diagonals, self.wrap, self.entry_type = diagonals, wrap, entry_type

    def solve(self, Cells cells not None, Palette palette, top, Watch watch):
        """The words on a board, each with its best path. The palette and the watch may be None."""
        cdef Board board
        if palette is None:
            palette = self.palette
        describe(&board, cells.rows, cells.cols, cells.numbers, palette, self.diagonals, self.wrap)
        cdef Finds finds = Finds.__new__(Finds, self.trie, self.scoring, cells.cols, self.entry_type)
        cdef Solver solver = self.idle.pop() if self.idle else Solver(self.trie, self.kernel)
        solver.frontier.scoring, solver.frontier.watch = self.scoring, Watch() if watch is None else watch
        with nogil:
            find_all(solver, &board, finds, True)
        self.idle.append(solver)
        finds.finish(top)
        return finds

    def count_cells(self, Cells cells not None, Palette palette, Watch watch):
        """For each `(row, col)`: how many words can start there, and how many can use it.

        None if the board has too many cells or paths for the frontier.
        """
        cdef Usage[SPOTS] usage
        cdef Board board
        cdef bint finished
        if palette is None:
            palette = self.palette
        describe(&board, cells.rows, cells.cols, cells.numbers, palette, self.diagonals, self.wrap)
        if board.size > SPOTS:
            return None
        cdef Solver solver = self.idle.pop() if self.idle else Solver(self.trie, self.kernel)
        solver.frontier.scoring, solver.frontier.watch = self.scoring, Watch() if watch is None else watch
        with nogil:
            solver.frontier.usage = <Usage*>memset(usage, 0, sizeof(usage))
            solver.frontier.add(&board)
            finished = solver.frontier.run(None)
            solver.frontier.clear()
            solver.frontier.usage = NULL
        self.idle.append(solver)
        return usage_by_cell(usage, board.rows, board.cols) if finished else None


cdef inline void copy_board(Board* copy, const Board* board) noexcept nogil:
    # Most of a board is the table of its shape, which seldom changes.
    if not same_shape(copy, board):
        copy[0] = board[0]
    copy.numbers, copy.wide = board.numbers, board.wide
    copy.kinds, copy.kind_count = board.kinds, board.kind_count


cdef i64 score_alone(Solver self, const Board* board) except -1 nogil:
    find_all(self, board, self.finds, self.finds.scoring.by_tile)
    if self.frontier.lists_words:
        count_finds(self.census, self.finds)
    return self.finds.total()


cdef int count_group(Census census, Frontier frontier, u32 boards) except -1 nogil:
    cdef const Seen* seen = <const Seen*>frontier.listed.data
    cdef size_t words = frontier.listed.size // sizeof(Seen), i
    census.make_room(words)
    for i in range(words):
        add_word(census, seen[i].number, seen[i].boards)
    for i in range(boards):
        census.add_board(&frontier.totals[i])
    return 0


cdef int count_finds(Census census, Finds finds) except -1 nogil:
    cdef const Find* found = <const Find*>finds.records.data
    cdef Totals totals = Totals(0, finds.records.size // sizeof(Find), 0)
    cdef i64 i
    census.make_room(totals.words)
    for i in range(totals.words):
        add_word(census, found[i].node, 1)
        totals.longest = max(totals.longest, <i64>length_of(census.trie, word_at(census.trie, found[i].node)))
    return census.add_board(&totals)


cdef int find_all(Solver self, const Board* board, Finds finds, bint best_paths) except -1 nogil:
    cdef bint finished = False
    finds.clear()
    if board.size <= SPOTS:
        self.frontier.add(board)
        finished = self.frontier.run(finds)
        self.frontier.clear()
    return 0 if finished else walk(self, board, finds, best_paths)


cdef int walk(Solver self, const Board* board, Finds finds, bint best_paths) except -1 nogil:
    cdef Variety variety = variety_of(board)
    cdef i32 cell
    self.walked += 1
    finds.clear()
    variety.bonuses &= best_paths
    if best_paths and seeks_fewest(variety, board):
        with gil:
            self.fewest = self.fewest or FewestWalker(Rings(), Starts(self.trie))
            self.fewest.prepare(finds, self.frontier.watch)
        return self.fewest.walk_alone(board)
    with gil:
        self.walker = self.walker or PathWalker(Marks(self.trie))
        self.walker.prepare(finds, self.frontier.watch)
    self.walker.open(board, variety)
    for cell in range(board.size):
        self.walker.walk_from(cell)
    self.walker.unclaim_all()
    return 0
