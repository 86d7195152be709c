cimport cython

from ..base cimport u32
from ..buffer cimport Buffer
from .trie cimport Trie

cdef enum:
    NOT_FOUND = 0x7FFFFFFF


@cython.final
cdef class Finder:
    cdef Trie trie
    cdef object folding
    cdef Buffer listed_codes, folded_codes  # by code point, filled in as they are met
    cdef Buffer numbers                     # for each line of the latest text: its word, or NOT_FOUND

    cdef int find(self, bytes text) except -1
    cdef bint walk(self, bytes text, bint as_listed) except -1
    cdef u32 learn(self, u32 point, bint as_listed) except? 0


cdef int check_text(Trie trie, u32 first, u32 last) except -1
