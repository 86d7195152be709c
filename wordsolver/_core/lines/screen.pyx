"""The filter for a short list, such as a puzzle's. It takes no time to make, and needs no hashing.

The words are dealt into 16 groups, which are the bits of a number. A cell has four such numbers: the
groups with its letter first, second, third and fourth. A line is worth walking only if some group
has its first cell first, its second cell second, and so on. That is three ANDs, which the compiler
does for a vector of cells at once.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport DIGIT_MASK, i32, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Kind, col_step, kind_at, row_step
from ..buffer cimport Buffer
from ..watch cimport spend
from ..words.trie cimport Trie
from .tables cimport Prefix, openings
from .walker cimport LineWalker, is_full

cdef enum:
    GROUPS = 16
    EVERY_GROUP = 0xFFFF
    MARGIN = DEPTH - 1
    TILE_CELLS = 4096  # with the margin
    TILE_WIDTH = 58    # without


cdef struct Tile:
    i32 top, left, height, width, pitch
    u16 planes[DEPTH][TILE_CELLS]
    u16 ways[TILE_CELLS]  # the directions that are worth walking


@cython.final
cdef class Screen:
    def __cinit__(self, Trie trie not None):
        cdef Buffer found = openings(trie, DEPTH)
        cdef const Prefix* prefixes = <const Prefix*>found.data
        cdef size_t count = found.size // sizeof(Prefix), i
        cdef u32 group, place, digit
        for i in range(count):
            group = 1 << i * GROUPS // count  # neighbours in the trie begin alike
            for place in range(prefixes[i].count):
                self.groups[prefixes[i].letters[place] & DIGIT_MASK][place] |= group
            for place in range(prefixes[i].count, DEPTH):
                for digit in range(32):
                    self.groups[digit][place] |= group

    cdef int cover(self, LineWalker walker, i32 top, i32 bottom, i32 left, i32 right) except -1 nogil:
        cdef Tile tile
        tile.left = left
        while tile.left < right:
            tile.width = min(right - tile.left, <i32>TILE_WIDTH)
            tile.top, tile.pitch = top, tile.width + 2 * MARGIN
            while tile.top < bottom and not is_full(walker):
                tile.height = min(bottom - tile.top, TILE_CELLS // tile.pitch - 2 * MARGIN)
                fill(&tile, walker.query.board, self.groups)
                if walker.query.has_long_cells:
                    open_around_long_cells(&tile, walker.query.board)
                find_ways(&tile, walker.query.directions)
                walk(&tile, walker)
                spend(walker.watch, tile.height * tile.width)
                tile.top += tile.height
            tile.left += tile.width
        return 0


cdef void fill(Tile* tile, const Board* board, const u16[32][DEPTH] groups) noexcept nogil:
    cdef i32 left = max(tile.left - MARGIN, 0), right = min(tile.left + tile.width + MARGIN, board.cols), row
    cdef size_t cells = (tile.height + 2 * MARGIN) * tile.pitch, width = right - left, place, at, i
    cdef const Kind* kinds = board.kinds
    cdef const u8* numbers
    cdef u16 outside
    for place in range(DEPTH):
        outside = EVERY_GROUP if board.wrap else groups[0][place]
        for i in range(cells):
            tile.planes[place][i] = outside
    for row in range(max(tile.top - MARGIN, 0), min(tile.top + tile.height + MARGIN, board.rows)):
        at = (row - tile.top + MARGIN) * tile.pitch + left - tile.left + MARGIN
        if board.wide:
            for i in range(width):
                set_cell(tile, at + i, groups[kind_at(board, row * board.cols + left + i).head])
        else:
            numbers = board.numbers + (row * board.cols + left)
            for i in range(width):
                set_cell(tile, at + i, groups[kinds[numbers[i]].head])


cdef inline void set_cell(Tile* tile, size_t at, const u16* groups) noexcept nogil:
    cdef size_t place
    for place in range(DEPTH):
        tile.planes[place][at] = groups[place]


cdef void open_around_long_cells(Tile* tile, const Board* board) noexcept nogil:
    # After a cell of several letters, a line's cells are out of step with the word's places.
    cdef i32 rows = tile.height + 2 * MARGIN, row, col, near_row, near_col, place
    cdef i32 top = tile.top - MARGIN, left = tile.left - MARGIN
    for row in range(max(-top, 0), min(board.rows - top, rows)):
        for col in range(max(-left, 0), min(board.cols - left, tile.pitch)):
            if kind_at(board, (top + row) * board.cols + left + col).count > 1:
                for near_row in range(max(row - MARGIN, 0), min(row + DEPTH, rows)):
                    for near_col in range(max(col - MARGIN, 0), min(col + DEPTH, tile.pitch)):
                        for place in range(1, DEPTH):
                            tile.planes[place][near_row * tile.pitch + near_col] = EVERY_GROUP


cdef void find_ways(Tile* tile, u32 directions) noexcept nogil:
    cdef Py_ssize_t first = MARGIN * tile.pitch + MARGIN, step, i
    cdef Py_ssize_t last = first + (tile.height - 1) * tile.pitch + tile.width
    cdef u32 direction
    cdef u16 bit, shared
    memset(tile.ways + first, 0, (last - first + 4) * sizeof(u16))
    for direction in range(8):
        step, bit = row_step(direction) * tile.pitch + col_step(direction), directions & 1 << direction
        for i in range(first, last if bit else first):
            shared = (
                tile.planes[0][i] & tile.planes[1][i + step]
                & tile.planes[2][i + 2 * step] & tile.planes[3][i + 3 * step]
            )
            tile.ways[i] |= bit if shared else 0


cdef int walk(const Tile* tile, LineWalker walker) except -1 nogil:
    cdef const u16* ways
    cdef i32 row, col, at
    cdef u64 some = 0  # the ways of four cells
    cdef u32 bit
    for row in range(tile.height):
        ways = tile.ways + (row + MARGIN) * tile.pitch + MARGIN
        col = 0
        while col < tile.width:
            memcpy(&some, ways + col, sizeof(u64))
            while some:
                bit, some = lowest_bit(some), some & (some - 1)
                at = col + bit // 16
                if at < tile.width:
                    walker.walk(tile.top + row, tile.left + at, bit % 16, 0)
            col += 4
    return 0
