"""Each cell's ring: what its eight neighbours spell, in one number, so that all are tested at once."""

cimport cython

from ..base cimport i32, u8, u32, u64
from ..board cimport EITHER, LONG, WILD, Board, Kind, edge_of, kind_at
from ..buffer cimport Buffer
from ..watch cimport Watch, spend


@cython.final
cdef class Rings:
    def __cinit__(self):
        self.memory, self.head_memory = Buffer(), Buffer()

    cdef int open(self, const Board* board, Watch watch) except -1 nogil:
        cdef u8* heads = <u8*>self.head_memory.reserve(board.size)
        cdef const i32* steps
        cdef i32 row, col, cell = 0
        cdef u32 direction
        cdef u64 ring
        self.around = <u64*>self.memory.reserve(<size_t>board.size * (sizeof(u64) + 1))
        self.edges = <u8*>(self.around + board.size)
        for row in range(board.rows):
            for col in range(board.cols):
                heads[cell], self.edges[cell] = ring_byte(kind_at(board, cell)), edge_of(board, row, col)
                cell += 1
                spend(watch, 1)
        for cell in range(board.size):
            steps = board.steps[self.edges[cell]]
            ring = 0
            for direction in range(0 if kind_at(board, cell).ends else 8):
                if steps[direction]:
                    ring |= <u64>heads[cell + steps[direction]] << 8 * direction
            self.around[cell] = ring
            spend(watch, 2)
        self.head_memory.release()
        return 0


cdef inline u8 ring_byte(const Kind* kind) noexcept nogil:
    if kind.starts:
        return 0
    if kind.reading == WILD:
        return WILDCARD
    return CHOICE if kind.reading == EITHER else kind.head | UNFINISHED * (kind.reading == LONG)
