"""Solves boards on one thread, and is the one place that chooses between frontier and general walker."""

cimport cython

from ..base cimport Kernel, i32, i64, u32
from ..board cimport Board, PackedGrid
from ..kernels.steps cimport SPOTS
from ..watch cimport Watch
from ..words.trie cimport Trie
from .finds cimport Finds
from .frontier cimport Frontier
from .marks cimport Marks
from .points cimport Scoring
from .walker cimport PathWalker
from .ways cimport first_allowance, variety_of


@cython.final
cdef class Solver:
    """Scratch memory that is worth keeping between calls, unless a call ends in an exception."""

    def __cinit__(self, Trie trie, Kernel kernel):
        self.trie, self.frontier = trie, Frontier(trie, kernel)

    def solve(self, PackedGrid grid not None, Finds finds not None, Watch watch not None):
        """Put the words on a board into `finds`, each with its best path."""
        if finds.trie is not self.trie:
            raise ValueError("the finds are for another trie")
        self.frontier.scoring, self.frontier.watch = finds.scoring, watch
        with nogil:
            find_all(self, &grid.board, finds, True)

    cdef int prepare(self, Scoring scoring, Watch watch) except -1:
        self.finds, self.frontier.scoring, self.frontier.watch = Finds(self.trie, scoring), scoring, watch
        return 0

    cdef int submit(self, const Board* board, i64* score) except -1 nogil:
        # Writes the board's score, by the next `flush` at the latest. Its cells must last until then.
        if not self.frontier.has_room(board):
            self.flush()
        if board.size > SPOTS or self.frontier.scoring.by_tile:
            score[0] = score_alone(self, board)
        else:
            self.waiting[self.frontier.boards], self.outs[self.frontier.boards] = board[0], score
            self.frontier.add(board)
        return 0

    cdef int flush(self) except -1 nogil:
        cdef u32 boards = self.frontier.boards, i
        cdef bint finished = boards and self.frontier.run(None)
        self.frontier.clear()
        for i in range(boards):
            self.outs[i][0] = self.frontier.scores[i] if finished else score_alone(self, &self.waiting[i])
        return 0


cdef i64 score_alone(Solver self, const Board* board) except -1 nogil:
    find_all(self, board, self.finds, self.finds.scoring.by_tile)
    return self.finds.total()


cdef int find_all(Solver self, const Board* board, Finds finds, bint best_paths) except -1 nogil:
    cdef bint finished = False
    finds.clear()
    if board.size <= SPOTS:
        self.frontier.add(board)
        finished = self.frontier.run(finds)
        self.frontier.clear()
    return 0 if finished else walk(self, board, finds, best_paths)


cdef int walk(Solver self, const Board* board, Finds finds, bint best_paths) except -1 nogil:
    cdef i32 cell
    with gil:
        self.walker = self.walker or PathWalker(Marks(self.trie))
        self.walker.prepare(finds, self.frontier.watch)
    self.walked += 1
    finds.clear()
    self.walker.open(board, variety_of(board))
    self.walker.variety.bonuses &= best_paths
    self.walker.allowance = first_allowance(self.walker.variety, board) if best_paths else board.size
    self.walker.held_back = True
    while self.walker.held_back:
        self.walker.held_back = False
        for cell in range(board.size):
            self.walker.walk_from(cell)
        self.walker.allowance += 1
    self.walker.unclaim_all()
    return 0
