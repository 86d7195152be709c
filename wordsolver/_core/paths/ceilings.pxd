cimport cython

from ..base cimport i64, u8, u32
from ..board cimport Board
from .backtracer cimport Backtracer
from .points cimport Scoring
from .shelves cimport Shelves


@cython.final
cdef class Ceilings:
    cdef Shelves shelves
    cdef Scoring scoring
    cdef Backtracer backtracer
    cdef u32 dearest[32]  # for each digit: the highest value of a letter that begins with it
    cdef u32 usual_total
    cdef u32 unbounded    # a walk's value from here up says nothing

    cdef int open(self, const Board* board, u32 swaps, const u8* is_hole) except -1 nogil
    cdef void expect(self, u32 usual_total) noexcept nogil
    cdef int could_score(self, const u32* word, u32 length, u32 total, i64 points) except -1 nogil
