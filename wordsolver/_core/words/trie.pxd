cimport cython

from ..base cimport DIGIT_BITS, DIGIT_MASK, Node, bounded, child_of, u32
from ..buffer cimport Buffer
from .code cimport Code
from .image cimport Image


cdef struct Edge:
    u32 letter  # a packed code
    u32 node


@cython.final
cdef class Trie:
    cdef Image image
    cdef Code code
    cdef Buffer memory         # the image, if it was built here
    cdef Py_buffer view        # or else this
    cdef Buffer repeated       # from the builder, or None
    cdef readonly size_t size  # of the image, in bytes
    cdef readonly u32 node_count
    cdef readonly u32 word_count
    cdef readonly u32 longest  # letters in the longest word
    cdef dict codes             # by code point past Latin-1: the letter's packed code
    cdef u32 latin1_codes[256]  # the same within Latin-1, with 0 for no letter

    # Made on first use.
    cdef Buffer parents
    cdef object line_tables

    cdef int read_image(self, void* start) except -1
    cdef u32 code_of(self, u32 letter) except? 0
    cdef u32 node_for(self, letters) except? 0
    cpdef str spelling(self, u32 word)
    cdef const u32* parent_table(self) except NULL


cdef Trie built_trie(Buffer memory)
cdef int letters_below(const Node* nodes, const Code* code, u32 node, Buffer edges) except -1 nogil


cdef inline u32 descend(Trie trie, u32 node, u32 letter) noexcept nogil:
    # The node that a letter leads to, or 0: the root is nobody's child.
    cdef Node at
    while letter:
        at = trie.image.nodes[bounded(node, trie.node_count)]
        if not at.mask >> (letter & DIGIT_MASK) & 1:
            return 0
        node = child_of(at, letter & DIGIT_MASK)
        letter >>= DIGIT_BITS
    return node


cdef inline bint ends_word(Trie trie, u32 node) noexcept nogil:
    return trie.image.nodes[bounded(node, trie.node_count)].mask >> 31


cdef inline u32 word_at(Trie trie, u32 node) noexcept nogil:
    return bounded(trie.image.word_of[bounded(node, trie.node_count)], trie.word_count)


cdef inline u32 length_of(Trie trie, u32 word) noexcept nogil:
    return trie.image.lengths[bounded(word, trie.word_count)]
