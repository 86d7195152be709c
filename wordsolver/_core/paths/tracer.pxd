cimport cython

from ..base cimport MAX_DEPTH, i32, i64, u8, u32, u64
from ..board cimport WILD, Board, Kind
from ..buffer cimport Buffer
from ..watch cimport Watch


cdef struct Wanted:
    # What a path must spell: letters or, if those are NULL, a set of cells for each step.
    const u32* word
    const u64* steps
    u32 length


@cython.final
cdef class Tracer:
    cdef const Board* board
    cdef Watch watch
    cdef i32 path[MAX_DEPTH + 1]
    cdef u32* census    # for each kind: its cells on the board
    cdef u32 wildcards  # on the board
    cdef u32 lacking    # the fewest of them that the last word could do with
    cdef i64 give_up_at  # the watch's count of work past which no path is found; `open` sets no limit

    cdef Wanted wanted
    cdef bint backwards
    cdef u32 noise      # how far a probe strays from measure 4
    cdef u64 seed
    cdef u32* present   # the kinds that are on the board
    cdef u32 present_count
    cdef u8* used       # for each cell
    cdef u64* viable    # for each count of letters read: a bit for each cell that might come next
    cdef size_t layer   # the size of one such set of bits, in u64
    cdef Buffer board_memory, viable_memory, moves, flood

    cdef int open(self, const Board* board) except -1 nogil
    cdef int find(self, const u32* word, u32 length) except -1 nogil
    cdef int find_among(self, const u64* steps, u32 length) except -1 nogil


cdef inline u32 width_of(const Kind* face) noexcept nogil:
    return 1 if face.reading == WILD else face.count


cdef inline u32 letters_given(const Kind* face, const u32* word, u32 length, u32 at) noexcept nogil:
    # How many of the word's letters one face of a cell gives from `at` on, or 0 if it does not fit there.
    cdef u32 count = width_of(face), i
    if at + count > length:
        return 0
    for i in range(face.count):
        if face.letters[i] != word[at + i]:
            return 0
    return 0 if (face.starts and at) or (face.ends and at + count < length) else count
