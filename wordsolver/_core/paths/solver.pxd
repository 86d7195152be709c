cimport cython

from ..base cimport i64
from ..board cimport Board
from ..watch cimport Watch
from ..words.trie cimport Trie
from .census cimport Census
from .fewest cimport FewestWalker
from .finds cimport Finds
from .frontier cimport GROUP_BOARDS, Frontier
from .points cimport Scoring
from .walker cimport PathWalker


@cython.final
cdef class Solver:
    cdef Trie trie
    cdef Frontier frontier
    cdef PathWalker walker
    cdef FewestWalker fewest
    cdef Finds finds  # for the boards whose words must be known to score them
    cdef Census census  # made by the first survey
    cdef readonly i64 walked  # how many boards have gone to one of the two walkers
    cdef Board waiting[GROUP_BOARDS]
    cdef i64* outs[GROUP_BOARDS]

    cdef int prepare(self, Scoring scoring, Watch watch) except -1
    cdef int start_census(self) except -1
    cdef int submit(self, const Board* board, i64* score) except -1 nogil
    cdef int flush(self) except -1 nogil
    cdef int list_words(self, const Board* board) except -1 nogil
