cimport cython

from ..base cimport u16, u32, u64
from ..buffer cimport Buffer
from ..words.trie cimport Trie


cdef struct Worth:
    u32 total    # of a word's letters' values
    u32 dearest  # the highest of them
    u32 length


# A bit for each letter that is there, and 32 bits higher for each that is there twice.
# In an alphabet of over 32 letters, some share their bits.
ctypedef u64 Census


cdef struct Shelf:
    # Words of equal worth, which lie together in the arrays of `Shelves`.
    Worth worth
    u32 first, count
    size_t first_letter


@cython.final
cdef class Shelves:
    cdef Trie trie
    cdef u32* values     # for each letter of the alphabet
    cdef const Shelf* shelves
    cdef size_t count
    cdef u32* words      # each one's number in the trie
    cdef Census* censuses
    cdef u16* letters    # as places in the alphabet
    cdef Buffer value_memory, shelf_memory, word_memory


cdef inline void count_letter(Census* census, u32 letter) noexcept nogil:
    cdef u64 bit = <u64>1 << (letter & 31)
    census[0] |= bit | (census[0] & bit) << 32
