"""A board's cells, grouped by the letter that they begin with. A tile with two faces is in two groups."""

cimport cython
from libc.string cimport memset

from ..base cimport DIGIT_MASK, i32, u8, u32
from ..board cimport WILD, Board, Kind, kind_at
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from ..words.trie cimport Trie
from .tracer cimport width_of


@cython.final
cdef class Starts:
    def __cinit__(self, Trie trie not None):
        self.trie, self.cell_memory, self.bound_memory = trie, Buffer(), Buffer()

    cdef int open(self, const Board* board, const u8* chosen, Watch watch) except -1 nogil:
        # Takes the cells whose byte in `chosen` is not 0, or all if that is NULL.
        # A counting sort. Placing a group's cells moves its bound from its end down to its beginning.
        cdef u32 groups = self.trie.image.header.symbol_count + 1, i
        cdef u32[4] found
        cdef i32 cell
        self.bounds = <u32*>self.bound_memory.zeros((groups + 1) * sizeof(u32))
        self.wildcards = self.letters = 0
        memset(self.supply, 0, sizeof(self.supply))
        for cell in range(board.size):
            count_letters(self, kind_at(board, cell))
            for i in range(0 if chosen and not chosen[cell] else list_groups(self, board, cell, found)):
                self.bounds[found[i]] += 1
            spend(watch, 1)
        for i in range(groups):
            self.bounds[i + 1] += self.bounds[i]
        self.cells = <i32*>self.cell_memory.reserve(self.bounds[groups] * sizeof(i32))
        for cell in reversed(range(board.size)):
            for i in range(0 if chosen and not chosen[cell] else list_groups(self, board, cell, found)):
                self.bounds[found[i]] -= 1
                self.cells[self.bounds[found[i]]] = cell
            spend(watch, 1)
        return 0


cdef inline void count_letters(Starts starts, const Kind* face) noexcept nogil:
    cdef u32 most = 0, i
    starts.wildcards += face.reading == WILD
    while face:
        for i in range(face.count):
            starts.supply[face.letters[i] & DIGIT_MASK] += 1
        most, face = max(most, width_of(face)), face.other
    starts.letters += most


cdef inline u32 list_groups(Starts starts, const Board* board, i32 cell, u32* groups) noexcept nogil:
    # Writes the distinct groups of a cell's faces, which are up to four, and returns their number.
    cdef const Kind* face = kind_at(board, cell)
    cdef u32 count = 0, i
    if face.reading == WILD:
        groups[0] = 0
        return 1
    while face and face.count:
        groups[count], i = group_of(starts, face.letters[0]), 0
        while groups[i] != groups[count]:
            i += 1
        count += i == count
        face = face.other
    return count
