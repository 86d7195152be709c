cimport cython

from ..base cimport Kernel, i32, i64, u8, u32, u64
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..kernels.steps cimport Group, Paths, Steps
from ..watch cimport Watch
from ..words.trie cimport Trie
from .finds cimport Scoring

cdef enum:
    GROUP_BOARDS = 8  # a bit each in `seen`


@cython.final
cdef class Frontier:
    cdef Trie trie
    cdef Scoring scoring
    cdef Watch watch
    cdef Kernel kernel
    cdef Steps steps
    cdef Group group
    cdef Board shape           # the one that the group is laid out for
    cdef u32 capacity          # boards of that shape in a group
    cdef u32 boards
    cdef u8 board_of[64]
    cdef u8 neighbours[64][8]
    cdef const Kind* kinds[64]
    cdef u64 several           # the spots that have several letters
    cdef Paths levels[2]
    cdef u8* seen              # for each node: the boards on which its word was found
    cdef i64 scores[GROUP_BOARDS]
    cdef Buffer found          # the nodes of those words
    cdef Buffer level_memory, seen_memory

    cdef bint has_room(self, const Board* board) noexcept nogil
    cdef bint add(self, const Board* board) noexcept nogil
    cdef int run(self) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef void lay_out(self, const Board* board) noexcept nogil
    cdef void index_digits(self) noexcept nogil
    cdef u32 take_events(self, Paths paths, u32 count, const u64* events, Paths out) except? 0 nogil
