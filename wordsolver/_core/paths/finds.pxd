cimport cython

from ..base cimport i32, i64, u32, u64
from ..buffer cimport Buffer
from ..words.trie cimport Trie
from .points cimport Scoring


cdef struct Find:
    u32 word
    u32 path_size  # 0 if the path was not kept
    u64 path_start


@cython.final
cdef class Finds:
    cdef Trie trie
    cdef Scoring scoring
    cdef readonly i64 score
    cdef Buffer records
    cdef Buffer cells

    cdef int add(self, u32 word, const i32* path, u32 size) except -1 nogil
    cdef int add_all(self, u32* nodes, size_t count) except -1 nogil
    cdef void clear(self) noexcept nogil
    cdef const Find* record(self, Py_ssize_t index) except NULL
