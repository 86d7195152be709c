# The best boards that a search has met: a heap of a fixed size, with the worst of them on top.

from libc.string cimport memcpy

from ..base cimport i64, u16, u32, u64
from ..buffer cimport Buffer


cdef struct Rated:
    u16* cells
    u64 hash
    i64 score


cdef struct Elite:
    Rated* boards
    u32 count, room
    size_t size  # the cells of a board


cdef inline Elite new_elite(Buffer memory, u32 room, size_t size) except * nogil:
    # The buffer must outlive it.
    return Elite(<Rated*>memory.zeros(room * (sizeof(Rated) + size * sizeof(u16))), 0, room, size)


cdef inline i64 score_to_beat(const Elite* elite) noexcept nogil:
    return elite.boards[0].score if elite.count == elite.room else -1


cdef inline void admit(Elite* elite, Rated board) noexcept nogil:
    # Keeps a copy of the board if it is good enough.
    cdef Rated* heap = elite.boards
    cdef size_t at = 0, child
    cdef u16* cells = heap[0].cells
    if board.score < score_to_beat(elite):
        return
    if elite.count < elite.room:
        at, cells = elite.count, <u16*>(heap + elite.room) + elite.count * elite.size
        elite.count += 1
        while at and heap[(at - 1) // 2].score > board.score:
            heap[at] = heap[(at - 1) // 2]
            at = (at - 1) // 2
    else:
        while 2 * at + 1 < elite.count:
            child = 2 * at + 1
            child += child + 1 < elite.count and heap[child + 1].score < heap[child].score
            if heap[child].score >= board.score:
                break
            heap[at] = heap[child]
            at = child
    memcpy(cells, board.cells, elite.size * sizeof(u16))
    heap[at] = Rated(cells, board.hash, board.score)
