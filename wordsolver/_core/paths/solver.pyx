"""Solves boards on one thread, and is the one place that chooses between frontier and general walker."""

cimport cython

from ..base cimport Kernel, i32, i64, u32
from ..board cimport Board, PackedGrid
from ..buffer cimport Buffer
from ..watch cimport Watch
from ..words.trie cimport Trie
from .finds cimport Finds, Scoring
from .frontier cimport Frontier
from .marks cimport Marks
from .walker cimport PathWalker


@cython.final
cdef class Solver:
    """Scratch memory that is worth keeping between calls, unless a call ends in an exception."""

    def __cinit__(self, Trie trie, Kernel kernel):
        self.trie, self.frontier, self.found = trie, Frontier(trie, kernel), Buffer()

    def solve(self, PackedGrid grid, Scoring scoring, Watch watch):
        """The words on a board, unsorted. The frontier keeps no paths."""
        self.prepare(scoring, watch)
        self.found.size = 0
        with nogil:
            if self.frontier.add(&grid.board) and self.frontier.run(self.found):
                self.finds.add_all(<u32*>self.found.data, self.found.size // sizeof(u32))
            else:
                self.walk(&grid.board)
            self.frontier.clear()
        return self.finds

    cdef int prepare(self, Scoring scoring, Watch watch) except -1:
        self.finds, self.watch = Finds(self.trie, scoring), watch
        self.frontier.scoring, self.frontier.watch = scoring, watch
        return 0

    cdef int submit(self, const Board* board, i64* score) except -1 nogil:
        # Writes the board's score, by the next `flush` at the latest. Its cells must last until then.
        if not self.frontier.has_room(board):
            self.flush()
        if self.frontier.add(board):
            self.waiting[self.frontier.boards - 1], self.outs[self.frontier.boards - 1] = board[0], score
        else:
            score[0] = self.walk(board)
        return 0

    cdef int flush(self) except -1 nogil:
        cdef bint finished = self.frontier.boards and self.frontier.run(None)
        cdef u32 i
        for i in range(self.frontier.boards):
            self.outs[i][0] = self.frontier.scores[i] if finished else self.walk(&self.waiting[i])
        self.frontier.clear()
        return 0

    cdef i64 walk(self, const Board* board) except -1 nogil:
        cdef i32 cell
        if self.walker is None or self.walker.finds is not self.finds:
            with gil:
                self.walker = self.walker or PathWalker(Marks(self.trie))
                self.walker.prepare(self.finds, self.watch)
        self.walked += 1
        self.finds.clear()
        self.walker.open(board)
        for cell in range(board.size):
            self.walker.walk_from(cell)
        self.walker.unclaim_all()
        return self.finds.score
