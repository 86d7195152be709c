cimport cython

from ..base cimport MAX_DEPTH, i32, i64, u8, u32
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch
from .finds cimport Finds
from .marks cimport Marks
from .tracer cimport Tracer


@cython.final
cdef class PathWalker:
    cdef Marks marks
    cdef Finds finds
    cdef Watch watch
    cdef Tracer tracer
    cdef const Board* board
    cdef bint tracer_is_open
    cdef i64 debt  # what the tracer has spent beyond its share
    cdef i32 path[MAX_DEPTH + 1]
    cdef u8* used
    cdef Buffer used_memory, moves, edges, claimed

    cdef void prepare(self, Finds finds, Watch watch) noexcept
    cdef int open(self, const Board* board) except -1 nogil
    cdef void unclaim_all(self) noexcept nogil
    cdef int walk_from(self, i32 start) except -1 nogil
    cdef int settle(self, u32 node, const i32* path, u32 size) except -1 nogil
    cdef int offer(self, u32 node, i32 cell, u32 depth) except -1 nogil
    cdef int push(self, u32 node, i32 cell, u32 depth) except -1 nogil
    cdef int trace_below(self, u32 node) except -1 nogil
