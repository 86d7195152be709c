cimport cython

from ..base cimport MAX_LETTERS, i32, u16, u32, u64
from ..board cimport Board
from ..buffer cimport Buffer


cdef enum Manner:
    REPLACE    # a new letter in one cell
    SWAP_NEAR  # with a neighbour
    SWAP_ANY
    SLIDE      # a few letters each move one cell along a line: SPLS becomes PLST
    WRITE      # a whole word


cdef struct Move:
    # Puts `kinds[i]` in `cells[i]`. No cell is named twice.
    Manner manner
    u32 count
    i32 cells[MAX_LETTERS]
    u16 kinds[MAX_LETTERS]


@cython.final
cdef class Mover:
    cdef u64 random
    cdef u32 letters
    cdef const i32* cells  # those that are not holes
    cdef u32 cell_count
    cdef i32* near         # eight for each cell: its neighbours, with itself for an edge or a hole
    cdef Buffer cell_memory, near_memory
    cdef Buffer spellings, spelling_starts  # the words that a move may write in

    cdef int set_cells(self, const Board* board, list cells) except -1
    cdef int set_words(self, list words) except -1
    cdef u16 random_letter(self) noexcept nogil
    cdef void propose(self, const u16* board, Move* move) noexcept nogil
