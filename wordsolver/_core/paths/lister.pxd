cimport cython

from ..base cimport MAX_LETTERS, i32, i64, u16, u32, u64
from ..buffer cimport Buffer
from ..watch cimport Watch
from .outlook cimport Outlook, Stretch
from .walks cimport Walks


cdef struct Piece:
    # A cell of a path, and the letters that it gives.
    i32 cell
    u32 width


@cython.final
cdef class Lister:
    cdef Walks walks
    cdef Watch watch
    cdef i32 path[MAX_LETTERS]  # the last that was found
    cdef u32 size
    cdef u16* guide  # for each cell: its place, from 1, on a path that is to be tried first; or 0

    cdef const i32* through  # the cells that a path must use
    cdef u32 through_count
    cdef u16* used                       # for each cell: its place in `taken`, from 1, or 0 if it is free
    cdef i32 taken[MAX_LETTERS]          # the used cells, in the order in which they were taken
    cdef Stretch stretches[MAX_LETTERS]  # the path as it was after each of them
    cdef u32 depth                       # how many those are
    cdef Piece pieces[MAX_LETTERS]       # by the index of the first letter that each gives
    cdef u64 tries                       # the moves made since the last path was found
    cdef i64 next_review                 # the watch's count of work at which the outlook is next asked
    cdef Outlook outlook                 # made on first use
    cdef u32 noise                       # how far the order of moves is left to chance
    cdef u64 seed
    cdef Buffer memory, moves, flood

    cdef int open(self, Walks walks, const i32* through, u32 through_count) except -1 nogil
    cdef int begin(self, i32 anchor, u32 first, u32 last) except -1 nogil
    cdef int advance(self, i64 end) except -1 nogil
    cdef int find(self, i32 anchor, u32 first, u32 last) except -1 nogil
