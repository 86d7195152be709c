"""One straight-line search: the words, the grid and the options. Threads share it."""

cimport cython

from math import lcm

from ..base cimport i32, u32, u64
from ..board cimport PackedGrid, col_step, kind_at, opposite, row_step
from ..words.trie cimport Trie, length_of


@cython.final
cdef class Query:
    """With `both_ends`, a word that reads the same both ways is found from each end."""

    def __cinit__(self, Trie trie, PackedGrid grid, directions, u32 min_length, bint both_ends=False):
        cdef u32 direction
        self.trie, self.grid, self.board, self.min_length = trie, grid, &grid.board, min_length
        rows, cols = self.board.rows, self.board.cols

        def stride(u32 direction):
            # On a narrow grid that wraps, several directions are one.
            down, right = <object>row_step(direction), <object>col_step(direction)
            return (down % rows, right % cols) if self.board.wrap else (down, right)

        chosen = {}
        for direction in range(8):
            if direction in directions and chosen.setdefault(stride(direction), direction) == direction:
                self.directions |= 1 << direction
        for direction in range(8):
            self.twins[direction] = -1 if both_ends else chosen.get(stride(opposite(direction)), -1)
            self.periods[direction] = lcm(
                rows if row_step(direction) else 1, cols if col_step(direction) else 1
            )

    cdef u32 span_of(self, u64 hit) noexcept nogil:
        # How many cells an occurrence covers.
        cdef i32 letters = length_of(self.trie, hit_word(hit))
        cdef u32 span = 0
        cdef Ray ray = ray_from(self.board, hit_start(hit), hit_direction(hit))
        while True:
            span += 1
            letters -= max(kind_at(self.board, cell_of(self.board, &ray)).count, <u32>1)
            if letters <= 0 or not move(self.board, &ray, 1):
                return span
