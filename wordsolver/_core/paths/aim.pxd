# How far a board is from what a game's level must be like.

from libc.string cimport memset

from ..base cimport i64, u8, u32
from ..board cimport Board, Kind
from .finds cimport Find, Link
from .solver cimport Solver

cdef enum:
    ON_TARGET = 1 << 30  # the rating of a board that is as it was asked for


cdef struct Aim:
    i64 least, most  # words
    i64 to_use       # how many cells those words must use
    i64 usual        # about how many words the board will have, which sets the heat
    i64 fault        # how many words a forbidden word or an unused cell counts as
    i64 required     # how many words the required list has
    const Kind* forbidden_kinds  # the palette, in the codes of each list
    const Kind* required_kinds
    u8* used         # scratch memory, a byte for each cell


cdef inline i64 rating(
    const Aim* aim, const Board* board, Solver words, Solver forbidden, Solver required
) except -1 nogil:
    # A board that lacks a required word is the worst of all.
    if count_on(board, required, aim.required_kinds) < aim.required:
        return 0
    cdef i64 faults = count_on(board, forbidden, aim.forbidden_kinds)
    cdef i64 count = count_on(board, words, board.kinds), unused = aim.to_use, i
    cdef const Find* found = <const Find*>words.finds.records.data
    cdef const Link* links = <const Link*>words.finds.links.data
    cdef u32 link
    # A cell counts as used if it is on the one path that was found for some word.
    memset(aim.used, 0, board.size)
    for i in range(count):
        link = found[i].end if unused else 0
        while link:
            unused -= not aim.used[links[link].cell]
            aim.used[links[link].cell], link = True, links[link].before
    return max(ON_TARGET - max(aim.least - count, count - aim.most, 0) - aim.fault * (faults + unused), 1)


cdef inline i64 count_on(const Board* board, Solver solver, const Kind* kinds) except -1 nogil:
    cdef Board recoded = board[0]
    recoded.kinds = kinds
    solver.list_words(&recoded)
    return solver.finds.records.size // sizeof(Find)
