cimport cython

from ..base cimport MAX_LETTERS, i32, i64, u8, u32
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from .bounds cimport Bounds
from .points cimport Haul


@cython.final
cdef class Backtracer:
    cdef Bounds bounds
    cdef Watch watch
    cdef i32 path[MAX_LETTERS]  # the last that was found
    cdef u32 size
    cdef Haul haul              # of its cells that are not swapped

    cdef const u32* word
    cdef u32 length
    cdef u32 goal       # the least value that a path may have
    cdef u32 next_goal  # the best value that was passed over for being less, or 0
    cdef i64 end
    cdef Buffer used

    cdef int open(self, const Board* board, u32 longest, u32 swaps, const u8* is_hole) except -1 nogil
    cdef int reach(self, const u32* word, u32 length, u32 best, u32 goal, i64 end) except -1 nogil
    cdef int find_best(self, const u32* word, u32 length, u32 least, u32 most, i64 end) except -1 nogil
