cimport cython

from ..base cimport i32, u8, u32, u64
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from ..words.code cimport decode
from ..words.trie cimport Trie


@cython.final
cdef class Starts:
    cdef Trie trie
    cdef u32 wildcards  # on the whole board
    cdef u64 letters    # the most that all its cells together can give
    cdef u64 supply[32]  # for each digit: at least the letters on the board that begin with it
    cdef i32* cells   # group by group
    cdef u32* bounds  # for each group, and one more: where it begins in `cells`
    cdef Buffer cell_memory, bound_memory

    cdef int open(self, const Board* board, const u8* chosen, Watch watch) except -1 nogil


cdef inline u32 group_of(Starts starts, u32 letter) noexcept nogil:
    # Group 0 is the wildcards.
    return 1 + decode(&starts.trie.code, letter)
