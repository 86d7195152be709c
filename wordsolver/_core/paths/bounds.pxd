cimport cython

from ..base cimport DIGIT_MASK, i32, u8, u32
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..watch cimport Watch

cdef enum:
    MOST_GAIN = 127
    UNBOUNDED = 255  # stands for any value from here up


# What a walk gains on a kind of cell, for a letter that begins with a digit. At most MOST_GAIN.
ctypedef u32 (*Gain)(void* context, const Kind* kind, u32 digit) noexcept nogil


@cython.final
cdef class Bounds:
    cdef const Board* board
    cdef Watch watch
    cdef u32 swaps
    cdef u32 longest     # the most letters that there is room for
    cdef size_t stride   # a plane has a byte for each cell, and a border of one cell all round
    cdef size_t area     # of a plane
    cdef u8* ends        # a plane: the values with which the word that `bound` was last given can end

    cdef Gain gain
    cdef void* context
    cdef u8* zeros
    cdef u8* swappable
    cdef u8* tables       # a plane for each digit: the cells' gains, and whether they hold the digit
    cdef u32 tables_made  # a bit for each digit
    cdef u8* planes       # for each count of letters read and of swaps allowed: the values on arrival
    cdef u8* alive        # for each of those: whether it has any
    cdef u32* word        # the letters that `planes` are for
    cdef u32 known        # how many those are
    cdef Buffer memory, long_cells, by_kind

    cdef int open(self, const Board* board, u32 longest, u32 swaps, const u8* is_hole) except -1 nogil
    cdef void set_gain(self, Gain gain, void* context) noexcept nogil
    cdef int bound(self, const u32* word, u32 length) except -1 nogil


cdef inline size_t spot_of(Bounds bounds, i32 row, i32 col) noexcept nogil:
    # A cell's place in a plane.
    return (row + 1) * bounds.stride + col + 1


cdef inline u32 gain_at(Bounds bounds, u32 letter, size_t spot) noexcept nogil:
    # For a letter of the word that `bound` was last given, if it found a walk.
    return bounds.tables[(letter & DIGIT_MASK) * bounds.area + spot] & MOST_GAIN


cdef inline u8* arrivals(Bounds bounds, u32 read, u32 swaps) noexcept nogil:
    # For each cell: the best value with which a walk for the first `read` letters can step onto it.
    cdef size_t index = read * (bounds.swaps + 1) + swaps
    return bounds.planes + index * bounds.area if bounds.alive[index] else bounds.zeros
