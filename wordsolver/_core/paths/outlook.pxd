cimport cython

from ..base cimport MAX_LETTERS, i32, u16, u32, u64
from ..buffer cimport Buffer
from .walks cimport Walks


cdef struct Stretch:
    # The part of a path that has been laid: its end cells, and the letters from index `first` up to `end`.
    i32 head, tail
    u16 first, end


cdef struct Claim:
    u64 round   # the last in which the cell was looked at
    u32 letter  # 1 + the index of the letter that has the cell, or 0


@cython.final
cdef class Outlook:
    cdef Walks walks
    cdef const u16* places
    cdef u32 laid
    cdef i32 fixed_letter, fixed_cell  # one letter that is tried on one cell, or both -1
    cdef Claim* claims  # for each cell
    cdef u64 round
    cdef size_t firsts[MAX_LETTERS]  # for each letter: where its choices are in `choices`
    cdef size_t ends[MAX_LETTERS]
    cdef Buffer memory, choices

    cdef int is_hopeless(self, Stretch stretch, const u16* places, u32 laid) except -1 nogil
