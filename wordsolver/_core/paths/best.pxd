cimport cython

from ..base cimport MAX_LETTERS, i32, i64, u8, u32, u64
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..watch cimport Watch
from .cellsets cimport CellSets
from .points cimport Scoring
from .tracer cimport Tracer

cdef enum:
    MAX_SWAPS = 3


cdef struct Bonuses:
    # All that a board's bonuses could add to one word.
    i64 letters  # how many more times letters could count
    i64 times
    u32 gems


cdef struct Source:
    # The cells that can give the next letters of a word, and that all score alike when they do.
    const Kind* kind  # of any one of them
    i64 worth
    u32 count         # letters
    bint is_swap
    u32 supply        # cells


cdef struct Place:
    # For each count of letters read.
    u32 first_source
    i64 worth_left  # the most that the remaining tiles are worth, without bonuses
    i64 dearest     # the most that one of them is
    # For each number of swaps left, were bonuses free to repeat: the most that the rest could bring.
    i64 most_worth[MAX_SWAPS + 1]
    i64 most_times[MAX_SWAPS + 1]


@cython.final
cdef class BestTracer:
    cdef Watch watch
    cdef Tracer tracer
    cdef CellSets sets
    cdef Bonuses bonuses
    cdef i32 through[MAX_LETTERS]  # the cells that the path must use
    cdef u32 through_count
    cdef i32 start  # the cell on which it must begin, or -1
    cdef u32 swaps
    cdef const u32* values  # of the word's letters, which swaps need
    cdef i64 least_points  # a path that scores less is not wanted
    cdef i64 merit
    cdef i32 path[MAX_LETTERS]

    cdef Scoring scoring
    cdef u32 length, size
    cdef i64 rank
    cdef Place places[MAX_LETTERS + 1]
    cdef u64* onward  # for each count of letters read and of swaps left: the cells that the rest could follow
    cdef u64* steps   # for each step of the plan: the cells that it may take
    cdef u64* near    # for each step: the cells that are next to those of the step before
    cdef u64* taken   # the cells that some step has no choice but to take
    cdef Buffer faces, sources, source_cells, swap_kinds, swap_cells, set_memory

    cdef int open(self, const Board* board) except -1 nogil
    cdef int allow_swaps(self, u32 swaps, const u8* is_hole) except -1 nogil
    cdef int require(self, cells, i32 start) except -1
    cdef int find(self, const u32* word, u32 length, Scoring scoring) except -1 nogil


cdef i64 check_points(i64 points) except -1
cdef tuple path_of(const i32* cells, size_t size, i32 cols)
