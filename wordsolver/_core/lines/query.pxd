cimport cython

from ..base cimport WORD_BITS, WORD_MASK, i32, u32, u64
from ..board cimport Board, col_step, row_step
from ..cells cimport Cells
from ..words.trie cimport Trie
from .tables cimport Spellings


@cython.final
cdef class Query:
    cdef Trie trie
    cdef Trie listed  # has the same words by number, spelled as the results show them
    cdef readonly Cells cells
    cdef Spellings spellings
    cdef Board[1] board  # without its `steps`, which are for paths
    cdef bint has_long_cells  # False only if every cell has one letter at most
    cdef u32 min_length
    cdef u32 directions  # a bit for each
    cdef i32 twins[8]    # for each: the direction that runs back over the same cells, or -1
    cdef i32 periods[8]  # for each: the most cells that a line can have

    cdef u32 span_of(self, u64 hit) noexcept nogil


# An occurrence is 64 bits that sort in the public order: start cell, direction, word.

cdef inline u64 make_hit(i32 start, u32 direction, u32 word) noexcept nogil:
    return (<u64>start << 3 | direction) << WORD_BITS | word


cdef inline i32 hit_start(u64 hit) noexcept nogil:
    return <i32>(hit >> (WORD_BITS + 3))


cdef inline u32 hit_direction(u64 hit) noexcept nogil:
    return hit >> WORD_BITS & 7


cdef inline u32 hit_word(u64 hit) noexcept nogil:
    return hit & WORD_MASK


cdef struct Ray:
    # A position on a line.
    i32 row, col, down, right


cdef inline Ray ray_from(const Board* board, i32 cell, u32 direction) noexcept nogil:
    return Ray(cell // board.cols, cell % board.cols, row_step(direction), col_step(direction))


cdef inline i32 cell_of(const Board* board, const Ray* ray) noexcept nogil:
    return ray.row * board.cols + ray.col


cdef inline bint move(const Board* board, Ray* ray, i32 cells) noexcept nogil:
    # Forwards or backwards. False if that leaves the grid.
    ray.row += ray.down * cells
    ray.col += ray.right * cells
    if <u32>ray.row < <u32>board.rows and <u32>ray.col < <u32>board.cols:
        return True
    if board.wrap:
        ray.row = (ray.row % board.rows + board.rows) % board.rows
        ray.col = (ray.col % board.cols + board.cols) % board.cols
    return board.wrap
