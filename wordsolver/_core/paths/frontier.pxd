cimport cython

from ..base cimport Kernel, i64, u8, u32, u64
from ..board cimport Board, Kind
from ..buffer cimport Buffer
from ..kernels.paths.steps cimport Group, Paths, PathSteps
from ..watch cimport Watch
from ..words.trie cimport Trie
from .census cimport Totals
from .finds cimport Finds
from .points cimport Scoring
from .usage cimport Usage
from .ways cimport Variety

cdef enum:
    GROUP_BOARDS = 4  # a bit each in `seen`, and sixteen in a tally


cdef struct Path:
    # One path, apart from the arrays.
    u64 used
    u32 node, parent, spot, worth
    u32 length


@cython.final
cdef class Frontier:
    cdef Trie trie
    cdef Scoring scoring
    cdef Watch watch
    cdef Kernel kernel
    cdef PathSteps steps
    cdef u32 wide_digits   # those that begin a letter of several digits, as bits

    cdef Board shape       # the one that the group is laid out for
    cdef u32 capacity      # boards of that shape in a group

    cdef Group* group
    cdef u32 boards
    cdef Variety variety
    cdef bint unfinished   # whether any spot is
    cdef const Kind* kinds[64]
    cdef Totals totals[GROUP_BOARDS]
    cdef bint lists_words
    cdef Buffer listed     # with `lists_words`: a Seen for each word of the group
    cdef Usage* usage      # if set: for each cell, the counts that the words of one board are added to

    cdef Paths* paths
    cdef u32 room          # how many there may be
    cdef u32* worths       # for each path that ends on an unfinished spot: that cell's worth
    cdef i64* merits       # for each path that spells a word, where merits differ
    cdef u8* seen          # for each node: the boards on which its word was found
    cdef u32* best         # for each node: the best path that spells its word, or 0
    cdef Buffer later      # the paths that have taken several letters at once
    cdef Buffer ways, covers, memory

    cdef bint has_room(self, const Board* board) noexcept nogil
    cdef void add(self, const Board* board) noexcept nogil
    cdef void clear(self) noexcept nogil
    cdef int run(self, Finds finds) except -1 nogil


cdef inline bint same_shape(const Board* a, const Board* b) noexcept nogil:
    return a.rows == b.rows and a.cols == b.cols and a.diagonals == b.diagonals and a.wrap == b.wrap
