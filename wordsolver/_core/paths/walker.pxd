cimport cython

from ..base cimport MAX_DEPTH, i32, i64, u8, u32
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from .best cimport BestTracer
from .finds cimport Finds
from .marks cimport Marks
from .ways cimport Variety


@cython.final
cdef class PathWalker:
    cdef Marks marks
    cdef Finds finds
    cdef Watch watch
    cdef BestTracer tracer
    cdef const Board* board
    cdef Variety variety
    cdef bint stops_at_wildcards
    cdef bint held_back  # whether some path did stop at one
    cdef bint tracer_is_open
    cdef i64 debt  # what the tracer has spent beyond its share
    cdef i32 path[MAX_DEPTH + 1]
    cdef u32 worths[MAX_DEPTH + 1]
    cdef u8* used
    cdef Buffer used_memory, moves, ways, claimed

    cdef void prepare(self, Finds finds, Watch watch) noexcept
    cdef int open(self, const Board* board, Variety variety) except -1 nogil
    cdef void unclaim_all(self) noexcept nogil
    cdef int walk_from(self, i32 start) except -1 nogil
    cdef int report(self, u32 node, const i32* path, const u32* worths, u32 size) except -1 nogil
