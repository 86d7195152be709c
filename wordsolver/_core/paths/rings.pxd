cimport cython

from ..base cimport u8, u64
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch

cdef enum:
    # A byte of a ring is a plain cell's digit, or 0 for no way in, or one of these.
    CHOICE = 31      # a tile with several faces
    UNFINISHED = 64  # added to the first digit of a cell that has more
    WILDCARD = CHOICE | UNFINISHED


@cython.final
cdef class Rings:
    cdef u64* around  # for each cell: a byte for its neighbour in each direction
    cdef u8* edges    # for each cell: its `edge_of`
    cdef Buffer memory, head_memory

    cdef int open(self, const Board* board, Watch watch) except -1 nogil
