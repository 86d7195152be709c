"""What is left to find on a board.

A large board holds most of the dictionary many times over. A subtree whose words are all settled is
never entered again, so the search gets quicker as it goes. Threads share one set of marks.
"""

cimport cython

from ..base cimport CHILDREN, WORD_END, Node, lowest_bit, shared_and, u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie


@cython.final
cdef class Marks:
    def __cinit__(self, Trie trie):
        cdef size_t node
        self.trie, self.nodes, self.parents = trie, trie.image.nodes, trie.parent_table()
        self.memory = Buffer()
        self.left = <u32*>self.memory.extend(trie.node_count * sizeof(u32))
        for node in range(trie.node_count):
            self.left[node] = self.nodes[node].mask

    cdef bint claim(self, u32 node) noexcept nogil:
        # Settles the word that ends at a node. Of several threads that try, one gets True.
        cdef u32 bit = WORD_END, left = shared_and(self.left + node, ~bit)
        if not left & WORD_END:
            return False
        while node and left == bit:
            bit = <u32>1 << self.digit_to(node)
            node = self.parents[node]
            left = shared_and(self.left + node, ~bit)
        return True

    cdef void unclaim(self, u32 node) noexcept nogil:
        # Called for every claimed node, this leaves the marks as new.
        while self.left[node] != self.nodes[node].mask:
            self.left[node] = self.nodes[node].mask
            node = self.parents[node]

    cdef u32 digit_to(self, u32 node) noexcept nogil:
        # The digit that leads to a node from its parent.
        cdef Node parent = self.nodes[self.parents[node]]
        cdef u32 digits = parent.mask & CHILDREN, _
        for _ in range(node - parent.first):
            digits &= digits - 1
        return lowest_bit(digits)
