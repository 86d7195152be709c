cimport cython

from ..base cimport bounded, i64, u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie


cdef struct Totals:
    # Of one board.
    i64 score, words, longest


cdef struct Seen:
    u32 number  # of a word's node while it is counted, and of the word once it is handed over
    u32 boards


@cython.final
cdef class Census:
    cdef Trie trie
    cdef u32* boards     # for each node: how many boards have had its word
    cdef Buffer nodes    # those with a count above 0
    cdef Buffer words, longest  # an i64 for each board
    cdef Buffer memory

    cdef int add_board(self, const Totals* totals) except -1 nogil
    cdef int make_room(self, size_t words) except -1 nogil
    cdef tuple take(self)


cdef inline void add_word(Census census, u32 node, u32 boards) noexcept nogil:
    # Call `make_room` first.
    cdef u32 before = census.boards[bounded(node, census.trie.node_count)]
    census.boards[node] = before + boards
    (<u32*>(census.nodes.data + census.nodes.size))[0] = node
    census.nodes.size += sizeof(u32) * (before == 0)
