cimport cython

from ..base cimport Node, bounded, shared_read, u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie


@cython.final
cdef class Marks:
    cdef Trie trie
    cdef const Node* nodes
    cdef const u32* parents
    cdef u32* left  # for each node: the bits of its mask under which something is left to find
    cdef Buffer memory

    cdef bint claim(self, u32 node) noexcept nogil
    cdef void unclaim(self, u32 node) noexcept nogil
    cdef u32 digit_to(self, u32 node) noexcept nogil


cdef inline u32 wanted(Marks marks, u32 node) noexcept nogil:
    return shared_read(marks.left + bounded(node, marks.trie.node_count))
