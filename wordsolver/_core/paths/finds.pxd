cimport cython

from ..base cimport i32, i64, u32, u64
from ..buffer cimport Buffer
from ..words.trie cimport Trie
from .points cimport Scoring


cdef struct Find:
    u32 node
    u32 path_size
    u64 path_start
    i64 merit


@cython.final
cdef class Finds:
    cdef Trie trie
    cdef Scoring scoring
    cdef readonly i64 score
    cdef Buffer records
    cdef Buffer cells
    cdef Buffer slots  # for `offer`: a hash table from node to record
    cdef bint in_order
    cdef type entry_type
    cdef i32 cols

    cdef i32* make_room(self, size_t words, size_t cells_each) except NULL nogil
    cdef int offer(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil
    cdef i64 total(self) except -1 nogil
    cdef void clear(self) noexcept nogil

    cdef inline void note(self, u32 node, i64 merit, const i32* path, u32 size) noexcept nogil:
        # A new word, after `make_room`, with its path in the cells that that gave.
        (<Find*>(self.records.data + self.records.size))[0] = Find(node, size, path - <i32*>self.cells.data, merit)
        self.records.size += sizeof(Find)
