cimport cython

from ..base cimport MAX_WIDTH, u8, u16, u32
from ..buffer cimport Buffer
from ..watch cimport Watch


cdef struct Entry:
    u32 start  # of its spelling in `text`
    u32 size   # with the line end
    u16 letters
    u8 punctuated
    u8 kept    # for the builder: it is the first entry with its letters


@cython.final
cdef class Entries:
    cdef readonly u32 count
    cdef Buffer records  # an Entry for each
    cdef Buffer text
    cdef Buffer folded   # each entry's letters in UTF-8, with a line end
    cdef Buffer tally    # for each code point: how often it occurs
    cdef Buffer seen     # the code points that do
    cdef list symbols    # the same, by falling frequency
    cdef u8 heads[MAX_WIDTH]

    cdef int note_letter(self, u32 point) except -1 nogil
    cdef Buffer to_digits(self, Watch watch)
