cimport cython

from ..base cimport i64, u16, u32, u64
from ..board cimport HOLE, Kind
from ..buffer cimport Buffer
from ..words.code cimport decode
from ..words.trie cimport Trie


cdef struct Worth:
    u32 total    # of a word's letters' values
    u32 dearest  # the highest of them
    u32 length


# A bit for each letter that is there, and 32 bits higher for each that is there twice.
# In an alphabet of over 32 letters, some share their bits.
ctypedef u64 LetterSet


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
    cdef LetterSet* letter_sets
    cdef u16* letters    # as places in the alphabet
    cdef Buffer value_memory, shelf_memory, word_memory


cdef inline i64 surplus_of(Shelves shelves, const Kind* face) noexcept nogil:
    # How much more a tile's face is worth than its letters would be, because it has a value of its own.
    cdef i64 surplus = 0 if face.reading == HOLE else face.worth
    cdef u32 i
    for i in range(face.count):
        surplus -= <i64>shelves.values[decode(&shelves.trie.code, face.letters[i])] * face.letter_times
    return max(surplus, 0)


cdef inline void count_letter(LetterSet* letters, u32 letter) noexcept nogil:
    cdef u64 bit = <u64>1 << (letter & 31)
    letters[0] |= bit | (letters[0] & bit) << 32
