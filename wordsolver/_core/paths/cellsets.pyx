"""Sets of a board's cells, a bit for each, so that a few shifts take every path one step at once."""

cimport cython
from libc.string cimport memset

from ..base cimport i32, i64, u32, u64
from ..board cimport Board, number_at
from ..buffer cimport Buffer
from ..watch cimport Watch, spend


@cython.final
cdef class CellSets:
    def __cinit__(self):
        self.number_memory, self.set_memory = Buffer(), Buffer()

    cdef int open(self, const Board* board, Watch watch) except -1 nogil:
        cdef u32* places = <u32*>self.number_memory.zeros(2 * board.kind_count * sizeof(u32))  # from 1
        cdef i32 cell, row
        cdef u32 number
        self.board, self.blocks = board, (board.size + 63) // 64
        self.numbers, self.kind_count = places + board.kind_count, 0
        for cell in range(board.size):
            number = number_at(board, cell)
            if not places[number]:
                self.numbers[self.kind_count] = number
                self.kind_count += 1
                places[number] = self.kind_count
            spend(watch, 1)
        self.spare = <u64*>self.set_memory.zeros((3 + self.kind_count) * self.blocks * sizeof(u64))
        self.first_col, self.last_col = self.spare + self.blocks, self.spare + 2 * self.blocks
        self.of_kind = self.spare + 3 * self.blocks
        for cell in range(board.size):
            flip_cell(self.of_kind + (places[number_at(board, cell)] - 1) * self.blocks, cell)
            spend(watch, 1)
        for row in range(board.rows):
            flip_cell(self.first_col, row * board.cols)
            flip_cell(self.last_col, (row + 1) * board.cols - 1)
        return 0

    cdef void spread_blocks(self, const u64* cells, u64* near) noexcept nogil:
        # Sideways first, so that up and down from there are the diagonal steps.
        cdef const Board* board = self.board
        cdef u64* moving = self.spare
        cdef size_t blocks = self.blocks, i
        memset(near, 0, blocks * sizeof(u64))
        add_sideways(self, near, cells, self.last_col, 1)
        add_sideways(self, near, cells, self.first_col, -1)
        for i in range(blocks):
            moving[i] = cells[i] | near[i] if board.diagonals else cells[i]
        add_moved(near, moving, blocks, board.cols)
        add_moved(near, moving, blocks, -board.cols)
        if board.wrap:
            add_moved(near, moving, blocks, board.size - board.cols)
            add_moved(near, moving, blocks, board.cols - board.size)


cdef inline void add_sideways(
    CellSets sets, u64* near, const u64* cells, const u64* edge, i64 step
) noexcept nogil:
    # Adds the cells one step to the right or left. Those on the `edge` that they move to wrap, or are lost.
    cdef u64* moving = sets.spare
    cdef size_t blocks = sets.blocks, i
    for i in range(blocks):
        moving[i] = cells[i] & ~edge[i]
    add_moved(near, moving, blocks, step)
    if sets.board.wrap:
        for i in range(blocks):
            moving[i] = cells[i] & edge[i]
        add_moved(near, moving, blocks, step * (1 - sets.board.cols))


cdef inline void add_moved(u64* cells, const u64* more, i64 blocks, i64 distance) noexcept nogil:
    # Adds `more`, moved along by so many cells.
    cdef u32 shift = distance & 63
    cdef i64 skip = (distance - shift) // 64, i
    for i in range(max(skip, 0), min(blocks + skip, blocks)):
        cells[i] |= more[i - skip] << shift
    skip += 1
    for i in range(max(skip, 0), min(blocks + skip, blocks) if shift else 0):
        cells[i] |= more[i - skip] >> (64 - shift)
