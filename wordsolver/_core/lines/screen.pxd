cimport cython

from ..base cimport i32, u16
from .walker cimport LineWalker

cdef enum:
    DEPTH = 4  # the letters of a word that are screened


@cython.final
cdef class Screen:
    cdef u16 groups[32][DEPTH]  # for a letter's first digit and a place in a word: the groups that allow it

    cdef int cover(self, LineWalker walker, i32 top, i32 bottom, i32 left, i32 right) except -1 nogil
