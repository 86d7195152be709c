cimport cython

from ..base cimport i64, u8, u16, u32, u64
from ..buffer cimport Buffer
from ..watch cimport Watch
from .spellings cimport MAX_CELLS, Spellings

cdef enum:
    MAX_FACES = 15  # in one cell of a class


cdef struct BoardClass:
    u32 cells
    u32 around[MAX_CELLS]  # each cell's neighbours, as bits
    u32 counts[MAX_CELLS]
    u16 faces[MAX_CELLS][MAX_FACES]


cdef struct Block:
    # Words and paths, such that each of the words can lie along each of the paths.
    u32 length
    u32 first_word, word_count
    u32 first_path, path_count


@cython.final
cdef class Placements:
    cdef Spellings spellings
    cdef Watch watch
    cdef const BoardClass* board_class
    cdef const u16* points    # for each number of letters
    cdef u64 most

    cdef Buffer blocks
    cdef Buffer words         # where each begins in the spellings' text
    cdef Buffer paths         # four bits for each cell, the first lowest
    cdef u64 count            # of the ways to lay a word along a path
    cdef i64 worth            # of all the words that have a way
    cdef u64 uses[MAX_CELLS]  # for each cell: the points of the ways that use it

    cdef u8* group_of         # for each face
    cdef u32 group_count
    cdef u32 holders[MAX_CELLS * MAX_FACES + 2]  # for each group: the cells that may hold its faces
    cdef Buffer group_memory, sorting, trails

    cdef int find(self, const BoardClass* board_class, u64 most) except -1 nogil
