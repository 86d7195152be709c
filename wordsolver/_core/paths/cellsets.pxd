cimport cython

from ..base cimport i32, u32, u64
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch


@cython.final
cdef class CellSets:
    cdef const Board* board
    cdef size_t blocks   # the u64s in one set
    cdef u32 kind_count  # of the kinds that are on the board
    cdef u32* numbers    # each one's place in the palette
    cdef u64* of_kind    # each one's cells
    cdef u64* first_col
    cdef u64* last_col
    cdef u64* spare
    cdef Buffer number_memory, set_memory

    cdef int open(self, const Board* board, Watch watch) except -1 nogil
    cdef void spread_blocks(self, const u64* cells, u64* near) noexcept nogil


cdef inline bint has_cell(const u64* cells, i32 cell) noexcept nogil:
    return cells[cell >> 6] >> (cell & 63) & 1


cdef inline void flip_cell(u64* cells, i32 cell) noexcept nogil:
    cells[cell >> 6] ^= <u64>1 << (cell & 63)


cdef inline void add_all(u64* cells, const u64* more, size_t blocks) noexcept nogil:
    cdef size_t i
    for i in range(blocks):
        cells[i] |= more[i]


cdef inline u64 spread_block(CellSets sets, u64 cells) noexcept nogil:
    # As `spread`, for a board of one block.
    cdef const Board* board = sets.board
    cdef u64 first = cells & sets.first_col[0], last = cells & sets.last_col[0]
    cdef u64 near = (cells ^ last) << 1 | (cells ^ first) >> 1
    if board.wrap:
        near |= last >> (board.cols - 1) | first << (board.cols - 1)
    cdef u64 row = cells | near if board.diagonals else cells
    if board.rows > 1:
        near |= row << board.cols | row >> board.cols
        if board.wrap:
            near |= row << (board.size - board.cols) | row >> (board.size - board.cols)
    return near


cdef inline void spread(CellSets sets, const u64* cells, u64* near) noexcept nogil:
    # Writes the cells' neighbours. Bits past the last cell may be set too.
    if sets.blocks == 1:
        near[0] = spread_block(sets, cells[0])
    else:
        sets.spread_blocks(cells, near)
