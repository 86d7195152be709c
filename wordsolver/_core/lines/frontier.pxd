cimport cython

from ..base cimport i32, u32
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport LineSteps, Walks
from .query cimport Query
from .sieve cimport Sieve
from .walker cimport LineWalker

cdef enum:
    TILE_CELLS = 1 << 16  # what a walk's place can number
    TILE_WIDTH = 502
    MARGIN = 5            # the rest of a window, and the rim
    FULL_HEIGHT = TILE_CELLS // (TILE_WIDTH + 2 * MARGIN) - 2 * MARGIN


@cython.final
cdef class Frontier:
    cdef Query query
    cdef Sieve short_words, long_words  # either may be None
    cdef LineWalker walker
    cdef LineSteps steps
    cdef Buffer memory
    cdef u32* digits  # for each kind of cell
    cdef u32* tile
    cdef bint irregular  # whether any of its cells is
    cdef i32 top, left, height, width, pitch  # the tile's place in the grid, margin aside; its row length
    cdef Walks[2] walks  # forwards and backwards
    cdef Walks events

    cdef int cover(self, i32 top, i32 bottom, i32 left, i32 right) except -1 nogil
    cdef void fill_tile(self) noexcept nogil
    cdef int scan_tile(self, Sieve sieve) except -1 nogil
    cdef int scan_axis(self, Sieve sieve, u32 direction) except -1 nogil
    cdef int finish(self, Walks* walks, u32 direction, i32 step) except -1 nogil
