cimport cython
from libc.string cimport memcpy

from ..base cimport lowest_bit, u8, u16, u32, u64
from ..buffer cimport Buffer

cdef enum:
    MAX_SHARED = 255
    PUNCTUATED = 1 << 15

    # What `kinds_in` finds in a text.
    CAPITAL = 1
    LETTER = 2


# One line of the list.
cdef struct Entry:
    u32 start    # in `text`
    u32 edge     # from the speller: its last one, counted within its level
    u16 depth    # the same edge's level; until then, the bytes that it shares with the line before
    u16 letters  # from the speller: how many, and PUNCTUATED if a character was skipped


cdef struct Reading:
    u32 character
    u32 letter  # a space for a character that is skipped


@cython.final
cdef class Folder:
    cdef object folding
    cdef u32 options
    cdef u32 ascii_letters[128]
    cdef object label_for
    cdef bytes ascii_label


@cython.final
cdef class Entries:
    cdef Folder folder
    cdef readonly size_t lines
    cdef bint is_dictionary
    cdef Buffer text
    cdef Buffer records   # an Entry for each line, and one more for where the last one ends
    cdef Buffer details   # a Detail for each line, up to the last that was given one; or None
    cdef Buffer definitions
    cdef Buffer counts    # likewise a double for each line, which is NaN for no count; or None
    cdef Buffer readings  # each piece's characters, one piece after another
    cdef list pieces      # for each: where its lines and its readings end, and its folded text or None
    cdef list sources     # each one's name, and the lines before it
    cdef set foreign      # the characters outside ASCII, as they were listed; or None

    # Tables by code point, which grow as they are needed.
    cdef Buffer by_character  # how often each occurs in the piece at hand
    cdef Buffer by_letter     # and in all the pieces
    cdef Buffer letters       # those that occur

    cpdef add(self, text, bytes details=*, bytes definitions=*, bytes counts=*)
    cdef int add_counts(self, bytes counts, size_t lines) except -1
    cdef int add_details(self, bytes details, bytes definitions, size_t lines) except -1
    cdef void restart(self, Folder folder)
    cdef int add_words(self, words) except -1
    cdef int add_batch(self, list words) except -1
    cdef size_t split(self, const u8* text, size_t size, bint as_listed) except? 0
    cdef bint fold_characters(self, size_t first) except -1
    cdef int count_letters(self, size_t first) except -1
    cdef bytes label(self)
    cdef str place(self, size_t line)
    cdef int refuse_long(self, size_t line) except -1


cdef u32* grown(Buffer table, u32 point) except NULL nogil
cdef int kinds_in(const u8* text, size_t size) except -1 nogil


cdef inline u32* slot(Buffer table, u32 point) except NULL nogil:
    return <u32*>table.data + point if point < table.size // sizeof(u32) else grown(table, point)


cdef inline size_t first_difference(const u8* a, const u8* b, size_t most) noexcept nogil:
    # Reads up to eight bytes past `most`.
    cdef u64 x = 0, y = 0
    cdef size_t at = 0
    while True:
        memcpy(&x, a + at, 8)
        memcpy(&y, b + at, 8)
        if x != y or at + 8 >= most:
            return min(at + (lowest_bit(x ^ y) // 8 if x != y else 8), most)
        at += 8
