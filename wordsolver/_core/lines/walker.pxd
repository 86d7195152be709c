cimport cython

from ..base cimport i32, u32, u64
from ..buffer cimport Buffer
from ..watch cimport Watch
from .query cimport Query, Ray


@cython.final
cdef class LineWalker:
    cdef Query query
    cdef Watch watch
    cdef u32 shortest, longest  # the letters in a word that is recorded
    cdef u64 count
    cdef u64 room  # how many occurrences to keep; the rest are only counted
    cdef Buffer hits
    cdef Buffer symmetries  # for each word: whether it is a palindrome, once that is known; or None

    cdef int walk(self, i32 row, i32 col, u32 direction, u32 known) except -1 nogil
    cdef int record(self, i32 row, i32 col, u32 direction, u32 span, u32 node) except -1 nogil
    cdef int is_repeat(self, i32 row, i32 col, u32 direction, u32 span, u32 node) except -1 nogil
    cdef int reads_backwards(self, Ray ray, u32 span, u32 node) except -1 nogil


cdef inline bint is_full(LineWalker walker) noexcept nogil:
    # Whether there are too many occurrences to keep, so that looking for more is of no use.
    return 0 < walker.room < walker.count
