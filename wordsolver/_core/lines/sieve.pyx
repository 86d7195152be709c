"""A table that rules out most lines by their first four cells, in both directions at once."""

cimport cython

from ..base cimport CHILDREN, DIGIT_BITS, WORD_END, Node, child_of, lowest_bit, u32
from ..buffer cimport Buffer
from ..kernels.steps cimport HAND_OVER
from ..words.trie cimport Trie

cdef enum:
    WINDOW = 4
    BIT_WORDS = 1 << 16  # 32^4 keys, sixteen to a word
    JUMPS = 1 << 15      # 32^3


@cython.final
cdef class Sieve:
    """Serves every search of this trie for words of `min_length` letters or more."""

    def __cinit__(self, Trie trie, u32 min_length):
        self.trie, self.min_length, self.memory = trie, min_length, Buffer()
        self.bits = <u32*>self.memory.zeros((BIT_WORDS + 2 * JUMPS) * sizeof(u32))
        self.jumps[0] = self.bits + <int>BIT_WORDS
        self.jumps[1] = self.jumps[0] + <int>JUMPS
        self.visit(0, 0, 0, 0)

    cdef void visit(self, u32 node, u32 depth, u32 forwards, u32 backwards) noexcept:
        # `forwards` and `backwards` are the digits that lead to the node, in either order.
        cdef Node at = self.trie.image.nodes[node]
        cdef bint is_word = at.mask & WORD_END and depth >= self.min_length
        cdef u32 digits = at.mask & CHILDREN, digit
        if depth == WINDOW - 1:
            self.jumps[0][forwards] = self.jumps[1][backwards] = node
        if is_word or depth == WINDOW:
            # No jump is made below here, since it would pass over the word.
            if is_word or digits:
                self.admit(depth, forwards, backwards)
            return
        if digits:
            # A key does not say what a cell of several digits holds.
            self.admit(
                depth + 1, forwards << DIGIT_BITS | HAND_OVER, backwards | HAND_OVER << DIGIT_BITS * depth
            )
        while digits:
            digit = lowest_bit(digits)
            digits &= digits - 1
            self.visit(
                child_of(at, digit),
                depth + 1,
                forwards << DIGIT_BITS | digit,
                backwards | digit << DIGIT_BITS * depth,
            )

    cdef void admit(self, u32 depth, u32 forwards, u32 backwards) noexcept:
        # Lets through every window that begins with these `depth` cells.
        cdef u32 free_bits = DIGIT_BITS * (WINDOW - depth), rest, key
        for rest in range(1 << free_bits):
            key = forwards << free_bits | rest
            self.bits[key >> 4] |= <u32>1 << 2 * (key & 15)
            key = rest << DIGIT_BITS * depth | backwards
            self.bits[key >> 4] |= <u32>2 << 2 * (key & 15)
