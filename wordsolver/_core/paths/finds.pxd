cimport cython

from ..base cimport i32, i64, u32
from ..buffer cimport Buffer
from ..words.trie cimport Trie
from .points cimport Scoring


cdef struct Find:
    u32 node
    u32 end  # the last link of its path
    i64 merit


cdef struct Link:
    i32 cell
    u32 before  # the link before it, or 0


@cython.final
cdef class Finds:
    cdef Trie trie
    cdef Scoring scoring
    cdef readonly i64 score
    cdef readonly bint is_cut  # whether `finish` dropped some words
    cdef Buffer records, links
    cdef Buffer slots  # for `offer`, which makes it: a hash table from node to record
    cdef bint in_order
    cdef object entry_type
    cdef i32 cols

    cdef int offer(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil
    cdef int add(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil
    cdef i64 total(self) except -1 nogil
    cdef void clear(self) noexcept nogil
    cpdef finish(self, top=*)
