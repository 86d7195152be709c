"""Finds the occurrences that start in a rectangle of the grid, by the filter that suits the list."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize

from ..base cimport WORD_BITS, Kernel, i32, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..kernels.lines.steps cimport WINDOW
from ..watch cimport Watch
from .frontier cimport FULL_HEIGHT, Frontier
from .query cimport Query
from .screen cimport Screen
from .screener cimport walk_screened
from .sieve cimport sieves_for
from .tables cimport Tables, tables_of
from .walker cimport LineWalker, is_full

cdef enum:
    # A screen costs nothing to start, but lets more through with every word. A list up to the first size
    # is always screened. One up to twice that size is screened if that should cost less than a sieve.
    SCREENED_WORDS = 24
    SIEVE_COST = 4  # as in `Screen.cost`
    # The same for a small grid, in which a sieve's walks are too few to fill its queues.
    PUZZLE_CELLS = 2500
    PUZZLE_WORDS = 64
    PUZZLE_SIEVE_COST = 10

    BRIEF_CELLS = 1000  # too few to be worth handing the GIL over

BAND_ROWS = FULL_HEIGHT


def filter_for(Query query not None):
    """A screen for a short list, and sieves for a long one."""
    cdef Tables tables = tables_of(query.trie)
    cdef bint is_puzzle = query.board.size <= PUZZLE_CELLS
    cdef u32 few = PUZZLE_WORDS if is_puzzle else SCREENED_WORDS
    cdef double sieve_cost = PUZZLE_SIEVE_COST if is_puzzle else SIEVE_COST
    if query.trie.word_count <= 2 * few:
        if tables.screen is None:
            tables.screen = Screen.__new__(Screen, query.trie)
        if query.trie.word_count <= few or (<Screen>tables.screen).cost <= sieve_cost:
            return tables.screen
    # A sieve sees only so many letters, so one serves every longer minimum.
    cdef u32 shortest = min(query.min_length, <u32>WINDOW)
    if tables.sieves is None:
        tables.sieves = [None] * (WINDOW + 1)
    if tables.sieves[shortest] is None:
        tables.sieves[shortest] = sieves_for(query.trie, shortest)
    return tables.sieves[shortest]


def scan_if_small(Query query not None, line_filter, Kernel kernel, i32 most_cells, u64 room):
    """What a `Scanner` finds in the whole grid, or None if it has more than `most_cells`."""
    if query.board.size > most_cells:
        return None
    cdef Scanner scanner = Scanner.__new__(Scanner, query, line_filter, kernel)
    return scanner.scan(0, query.board.rows, 0, query.board.cols, room, Watch.__new__(Watch))


@cython.final
@cython.no_gc
cdef class Scanner:
    """One thread's scratch memory for a query. Without a filter, every line is walked."""

    cdef Query query
    cdef LineWalker walker
    cdef Kernel kernel
    cdef Screen screen
    cdef Frontier frontier
    cdef Buffer spare

    def __cinit__(self, Query query not None, line_filter, Kernel kernel):
        self.query, self.walker = query, LineWalker.__new__(LineWalker, query)
        self.kernel, self.spare = kernel, Buffer.__new__(Buffer)
        if isinstance(line_filter, Screen):
            self.screen = line_filter
        elif line_filter is not None:
            self.frontier = Frontier(self.walker, line_filter, kernel)

    cpdef scan(self, i32 top, i32 bottom, i32 left, i32 right, u64 room, Watch watch):
        """The occurrences, packed and in order; None if there are over `room`."""
        self.cover(top, bottom, left, right, room, watch)
        if self.walker.count > room:
            return None
        cdef u64* hits = <u64*>self.walker.hits.data
        if not is_in_order(hits, self.walker.count):
            with nogil:
                # The words of one line are recorded shortest first, and the sort keeps that.
                sort_keys(hits, self.walker.count, WORD_BITS, self.spare)
        return PyBytes_FromStringAndSize(<char*>hits, self.walker.hits.size)

    def count(self, i32 top, i32 bottom, i32 left, i32 right, Watch watch not None):
        self.cover(top, bottom, left, right, 0, watch)
        return self.walker.count

    cdef int cover(self, i32 top, i32 bottom, i32 left, i32 right, u64 room, Watch watch) except -1:
        if not (0 <= top < bottom <= self.query.board.rows and 0 <= left < right <= self.query.board.cols):
            raise ValueError("the rectangle is not inside the grid")
        self.walker.watch, self.walker.room, self.walker.count, self.walker.hits.size = watch, room, 0, 0
        if (bottom - top) * (right - left) <= BRIEF_CELLS:
            return self.search(top, bottom, left, right)
        with nogil:
            return self.search(top, bottom, left, right)

    cdef int search(self, i32 top, i32 bottom, i32 left, i32 right) except -1 nogil:
        cdef i32 row, col
        cdef u32 direction
        if self.screen is not None:
            return walk_screened(self.screen, self.walker, self.kernel, self.spare, top, bottom, left, right)
        if self.frontier is not None:
            return self.frontier.cover(top, bottom, left, right)
        for row in range(top, bottom):
            for col in range(left, right):
                for direction in range(8):
                    if self.query.directions >> direction & 1 and not is_full(self.walker):
                        self.walker.walk(row, col, direction, 0)
        return 0


cdef bint is_in_order(const u64* hits, size_t count) noexcept:
    cdef size_t i
    for i in range(1, count):
        if hits[i - 1] >> WORD_BITS > hits[i] >> WORD_BITS:
            return False
    return True
