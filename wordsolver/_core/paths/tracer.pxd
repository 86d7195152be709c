cimport cython

from ..base cimport MAX_DEPTH, i32, i64, u8, u32, u64
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..watch cimport Watch


@cython.final
cdef class Tracer:
    cdef const Board* board
    cdef Watch watch
    cdef const u32* word
    cdef u32 length
    cdef u32 reserved  # a letter that no wildcard reads as
    cdef bint backwards
    cdef u32 noise     # how far a probe strays from measure 4
    cdef u64 seed
    cdef i32 path[MAX_DEPTH + 1]
    cdef u32* census   # for each kind: its cells on the board
    cdef u8* used      # for each cell
    cdef u64* viable   # for each count of letters read: a bit for each cell that might come next
    cdef size_t layer  # the size of one such set of bits, in u64
    cdef Buffer census_memory, present, used_memory, viable_memory, moves, flood

    cdef int open(self, const Board* board) except -1 nogil
    cdef int find(self, const u32* word, u32 length) except -1 nogil
    cdef int probe(self, const u32* word, u32 length) except -1 nogil
    cdef int attempt(self, const u32* word, u32 length, bint backwards, i64 budget) except -1 nogil
    cdef int has_letters(self) except -1 nogil
    cdef int has_long_cell(self) except -1 nogil
    cdef u64 cells_for_end(self, bint backwards) noexcept nogil
    cdef int mark_viable(self) except -1 nogil
    cdef int search(self, i32 start, i64 end) except -1 nogil
    cdef int offer(self, i32 cell, u32 read, u32 depth) except -1 nogil
    cdef int has_room(self, i32 cell, u32 letters) except -1 nogil
    cdef inline u32 random(self, u32 count) noexcept nogil
    cdef inline bint spells(self, const Kind* kind, u32 read, u32 count) noexcept nogil
    cdef inline bint is_viable(self, i32 cell, u32 read) noexcept nogil
