cimport cython

from ..base cimport u8, u32
from ..board cimport Kind, Palette
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport LONG_CELL, WINDOW
from ..words.trie cimport Trie


@cython.final
cdef class Spellings:
    cdef Palette letters
    cdef Kind* kinds
    cdef u32 count
    cdef u32 long_kinds, last_long_kind  # those of several letters
    cdef u8 heads[256]                   # the `flagged_head` of the first kinds
    cdef Buffer memory


@cython.final
cdef class Tables:
    cdef Spellings spellings  # the last that were used
    cdef object screen
    cdef list sieves          # by the shortest word that is sought, up to WINDOW


# The first letters of some words.
cdef struct Prefix:
    u32 letters[WINDOW]
    u32 count


cdef Tables tables_of(Trie trie)
cdef Spellings spellings_for(Trie trie, Palette letters)
cdef Buffer openings(Trie trie, u32 most)


cdef inline u8 flagged_head(const Kind* kind) noexcept nogil:
    return kind.head | LONG_CELL * (kind.count > 1)
