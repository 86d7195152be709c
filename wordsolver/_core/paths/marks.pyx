"""What is left to find on a board.

A large board holds most of the dictionary many times over. A subtree whose words are all settled is
never entered again, so the search gets quicker as it goes. Threads share one set of marks.
"""

cimport cython

from ..base cimport CHILDREN, WORD_END, Node, lowest_bit, shared_or, u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie


@cython.final
cdef class Marks:
    def __cinit__(self, Trie trie):
        self.trie, self.nodes, self.parents = trie, trie.image.nodes, trie.parent_table()
        self.memory = Buffer()
        self.done = <u32*>self.memory.zeros(trie.node_count * sizeof(u32))

    cdef bint claim(self, u32 node) noexcept nogil:
        # Settles the word that ends at a node. Of several threads that try, one gets True.
        cdef u32 done = shared_or(self.done + node, WORD_END), bit
        if done & WORD_END:
            return False
        done |= WORD_END
        while node and done == self.nodes[node].mask:
            bit = <u32>1 << self.digit_to(node)
            node = self.parents[node]
            done = shared_or(self.done + node, bit) | bit
        return True

    cdef void unclaim(self, u32 node) noexcept nogil:
        # Called for every claimed node, this leaves the marks as new.
        while self.done[node]:
            self.done[node] = 0
            node = self.parents[node]

    cdef u32 digit_to(self, u32 node) noexcept nogil:
        # The digit that leads to a node from its parent.
        cdef Node parent = self.nodes[self.parents[node]]
        cdef u32 digits = parent.mask & CHILDREN, _
        for _ in range(node - parent.first):
            digits &= digits - 1
        return lowest_bit(digits)
