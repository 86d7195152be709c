cimport cython

from ..base cimport u32
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport Sifting
from ..words.trie cimport Trie


@cython.final
cdef class Sieve:
    cdef u32 shortest, longest  # the words that it is for; the shortest is also its window
    cdef Sifting sifting        # but for what depends on the tile
    cdef Buffer memory


cpdef list sieves_for(Trie trie, u32 min_length)
