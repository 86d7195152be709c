cimport cython

from ..base cimport u16, u32
from ..buffer cimport Buffer

cdef enum:
    MAX_CELLS = 16
    END = 0xFFFF


@cython.final
cdef class Spellings:
    cdef const u16* text    # for each spelling: its faces, then END, then the word's number of letters
    cdef const u32* starts  # where each begins in `text`
    cdef size_t count
    cdef u32 cells, face_count
    cdef readonly list frequencies
    cdef Buffer text_memory, start_memory
