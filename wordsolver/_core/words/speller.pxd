cimport cython

from ..base cimport MAX_WIDTH, u8, u32
from ..buffer cimport Buffer
from ..watch cimport Watch
from .entries cimport Entries


# The edges of one depth, in list order. Each is its digit, under the place of its parent in the level above.
cdef struct Level:
    u32* edges
    u32 count, room


@cython.final
cdef class Speller:
    cdef Entries entries
    cdef Watch watch
    cdef Buffer levels       # the first holds only the root
    cdef u32 depth           # of the last level
    cdef u8 heads[MAX_WIDTH]

    cdef int spell(self) except -1
    cdef int choose_code(self) except -1
    cdef int spell_lines(self, const u8* text, size_t first, size_t last, bint as_listed) except -1 nogil
    cdef Level* make_room(self, u32 depth) except NULL nogil
    cdef void release(self) noexcept nogil
