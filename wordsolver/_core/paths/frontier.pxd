cimport cython

from ..base cimport Kernel, i64, u8, u32
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..kernels.steps cimport Group, Paths, Steps
from ..watch cimport Watch
from ..words.trie cimport Trie
from .finds cimport Scoring

cdef enum:
    GROUP_BOARDS = 4  # a bit each in `seen`, and sixteen in a tally


@cython.final
cdef class Frontier:
    cdef Trie trie
    cdef Scoring scoring
    cdef Watch watch
    cdef Kernel kernel
    cdef Steps steps
    cdef Group group
    cdef Board shape            # the one that the group is laid out for
    cdef u32 capacity           # boards of that shape in a group
    cdef u32 boards
    cdef bint has_long_cells
    cdef u8 board_bits[64]      # for each spot
    cdef u8 neighbours[64][8]
    cdef const Kind* kinds[64]
    cdef Paths queues[3]
    cdef u8* seen               # for each node: the boards on which its word was found
    cdef i64 scores[GROUP_BOARDS]
    cdef Buffer later           # the paths that have taken several letters at once
    cdef Buffer queue_memory, seen_memory

    cdef bint has_room(self, const Board* board) noexcept nogil
    cdef bint add(self, const Board* board) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef int run(self, Buffer found) except -1 nogil
    cdef void lay_out(self, const Board* board) noexcept nogil
    cdef void index_digits(self) noexcept nogil
    cdef int finish_cells(self, Paths* paths, u32 length) except -1 nogil
    cdef int take_words(self, const Paths* words, u32 length, Buffer found) except -1 nogil
