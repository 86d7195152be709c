cimport cython

from ..base cimport MAX_LETTERS, i32, i64, u16, u32, u64
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from .points cimport Haul
from .rings cimport Rings
from .starts cimport Starts

cdef enum:
    BATCH = 32  # the paths that are extended at a time


cdef struct Path:
    u64 ring       # of its last cell, without the neighbours that it is known to have used
    u64 window     # the cells that it has used among the 8x8 around its last cell
    i32 cell
    u32 before     # the path that it extends, in the layer before
    u16 wildcards
    u16 given      # the letters that its last cell has given, if that has more to give; or else 0


cdef struct Pick:
    u64 ways  # the top bit of each byte of the path's ring that it has yet to step to
    u32 path


cdef struct Layer:
    Path* paths
    u32 count, capacity
    u32 level        # the wildcards of the paths that are being listed. All paths with fewer are listed
    bint complete
    u32 next_digits  # a mask: a letter that begins with any other digit cannot come next
    u32 checked      # the paths before this one do not spell the prefix after all
    # Places in the layer before: the next path to extend by the letter, the next to extend by
    # a wildcard, and the first that has too many wildcards for that.
    u32 by_letter, by_wildcard, wildcard_end


@cython.final
cdef class Layers:
    cdef const Board* board
    cdef Rings rings
    cdef Starts starts
    cdef Watch watch
    cdef u32 word[MAX_LETTERS]
    cdef Layer layers[MAX_LETTERS]  # layer 0 is for the first letter
    cdef size_t room                # for more paths, in all layers together
    cdef i32 path[MAX_LETTERS]      # what `find_path` found
    cdef u32 size
    cdef Haul haul
    cdef Pick picks[8 * BATCH + 1]
    cdef Buffer used

    cdef int open(self, const Board* board) except -1 nogil
    cdef void set_letter(self, u32 at, u32 letter) noexcept nogil
    cdef int is_dead_end(self, u32 at, i64 end) except -1 nogil
    cdef int find_path(self, u32 at, i64 end) except -1 nogil
