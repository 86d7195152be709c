cimport cython

from ..base cimport u32, u64
from ..buffer cimport Buffer
from .placements cimport Placements

cdef enum:
    # A term is a key and its points in 64 bits. The key's first three cells choose a bucket instead.
    POINT_BITS = 12
    MAX_TERM_POINTS = (1 << POINT_BITS) - 1
    BUCKETS = 1 << POINT_BITS


@cython.final
cdef class Terms:
    cdef u64* items
    cdef u32 ends[BUCKETS]  # of each bucket in `items`
    cdef u32 shift          # from a key to its bucket
    cdef Buffer memory, codes, spare, recent

    cdef int make(self, Placements placements, const u32* places, Buffer scratch) except -1 nogil
