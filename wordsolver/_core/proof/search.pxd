cimport cython

from ..base cimport i64, u32, u64
from ..buffer cimport Buffer
from ..watch cimport Watch
from .spellings cimport MAX_CELLS
from .tree cimport SLOTS, Branch, Tree


cdef struct Level:
    # The branches that wait for their cell to be fixed. For each slot:
    u32 sums[SLOTS]  # their bounds together
    u32 tops[SLOTS]  # where their stack ends


@cython.final
cdef class Search:
    cdef Tree tree
    cdef Watch watch
    cdef u32 cells, goal
    cdef u32 face_counts[MAX_CELLS]  # for each place in the order
    cdef Buffer candidates           # the keys of the boards whose bound reaches the goal
    cdef u64 stopped_at              # the key from which nothing was searched, or 0 if all was

    cdef i64 last_work               # the watch's count when the budget is spent
    cdef Level levels[MAX_CELLS + 1]
    cdef u32 bottoms[SLOTS]          # of the stacks
    cdef u32* stacks
    cdef Branch* chosen
    cdef Buffer memory

    cdef int run(self, Branch root, i64 budget) except -1 nogil
