cimport cython

from ..base cimport u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie


@cython.final
cdef class Sieve:
    cdef u32* bits        # two for each key of four cells; see SiftStep
    cdef u32* jumps[2]    # forwards and backwards: for three cells, the node to start from
    cdef Trie trie
    cdef u32 min_length
    cdef Buffer memory

    cdef void visit(self, u32 node, u32 depth, u32 forwards, u32 backwards) noexcept
    cdef void admit(self, u32 depth, u32 forwards, u32 backwards) noexcept
