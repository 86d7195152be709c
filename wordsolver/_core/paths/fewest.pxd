cimport cython

from ..base cimport MAX_DEPTH, Node, i64, u32
from ..board cimport Board
from ..watch cimport Watch
from ..words.trie cimport Trie
from .backtracer cimport Backtracer
from .best cimport BestTracer
from .finds cimport Finds
from .layers cimport Layers


cdef struct Fork:
    # A node on the way from the root to the current word.
    Node node
    u32 digits  # a mask of the children that are still to visit
    u32 at      # the whole letters that lead to it
    u32 begun   # the digits since then, of a letter that has several
    u32 width   # how many those are


@cython.final
cdef class FewestWalker:
    cdef Trie trie
    cdef Layers layers
    cdef Backtracer backtracer
    cdef BestTracer tracer
    cdef bint backtracer_is_open, tracer_is_open
    cdef Finds finds
    cdef Watch watch
    cdef u32 wildcards  # on the board, once the backtracer is open
    cdef i64 first_turn
    cdef Fork forks[MAX_DEPTH + 1]
    cdef object keeps_board_alive

    cdef void prepare(self, Finds finds, Watch watch) noexcept
    cdef int open(self, const Board* board) except -1 nogil
    cdef int walk_alone(self, const Board* board) except -1 nogil
    cdef int walk(self, u32 digits) except -1 nogil
