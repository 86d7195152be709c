cimport cython

from ..base cimport MAX_WIDTH, u8, u16, u32
from ..buffer cimport Buffer
from ..watch cimport Watch


cdef struct Entry:
    u32 start  # of its spelling in `text`
    u32 size   # with the line end
    u32 node   # from the builder: where it ends, if it is the first entry with its letters, or else 0
    u16 letters
    u8 punctuated
    u8 rank


# An entry on its way down the trie.
cdef struct Item:
    u32 start  # of its digits
    u32 node


cdef struct Reading:
    u8 digits[MAX_WIDTH]
    u32 width  # 0 for a character that is skipped


@cython.final
cdef class Entries:
    cdef readonly size_t lines
    cdef readonly set characters  # all that occur, as they were listed
    cdef Buffer text
    cdef Buffer ranks    # for each line, up to the last that was given one
    cdef list pieces     # for each `add`: its place, its lines, and how to read them
    cdef dict counts     # for each letter: how often it occurs

    # Set by `spell`.
    cdef u32 count       # the lines that have letters
    cdef Buffer records  # an Entry for each
    cdef Buffer items    # an Item for each, at the root
    cdef Buffer digits   # each one's, then 0, then its number as a u32
    cdef list symbols    # the letters, by falling frequency
    cdef u8 heads[MAX_WIDTH]

    cdef int spell(self, Watch watch) except -1
    cdef int spell_lines(
        self, const u8* source, u32 at, size_t first, size_t last, const Reading* readings, Watch watch
    ) except -1 nogil
    cdef int is_alphabetical(self, Watch watch) except -1
