cimport cython

from ..base cimport u8, u16, u32
from ..buffer cimport Buffer
from ..watch cimport Watch
from .terms cimport Terms

cdef enum:
    MAX_POINTS = 0xFFFF  # larger sums are capped at this, which is safe, since no goal is higher
    SLOTS = 256          # one for each cell and face


cdef struct Branch:
    # "If this cell holds this face, add `points`, and then whatever the branches below add."
    u32 first   # of the branches below, which lie side by side
    u32 bound   # the most that it can add: at most MAX_POINTS for each of under 2^16 sets of cells
    u16 points
    u8 slot
    u8 count    # of the branches below


@cython.final
cdef class Tree:
    cdef Watch watch
    cdef Branch* branches
    cdef size_t size, room
    cdef Buffer memory

    cdef int build(self, Terms terms, size_t room, Branch* root) except -1 nogil
    cdef int fix(self, Branch* root, u32 slot) except -1 nogil


cdef inline u32 slot_of(u32 place, u32 face) noexcept nogil:
    # For a cell's place in a key, and a face's index in that cell.
    return 16 * place + face + 1
