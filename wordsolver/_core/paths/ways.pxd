# What the walkers share: how a path passes through a cell, and how much a board's paths can differ.

from ..base cimport i32, u32
from ..board cimport WILD, Board, Kind, enter, kind_at, worth_as
from ..buffer cimport Buffer
from ..words.trie cimport Edge, Trie, letters_below


cdef enum Outcome:
    # Of a search for one word that has a limit on its work.
    NO_PATH, FOUND, UNDECIDED


cdef struct Way:
    u32 node     # where it leads
    u32 letters  # how many it takes
    u32 worth


cdef struct Variety:
    # With neither of these, all the paths of a word are equally good.
    u32 wildcards
    bint bonuses  # or gems, or tiles with their own value


cdef inline Py_ssize_t ways_through(Trie trie, u32 node, const Kind* kind, Buffer ways) except -1 nogil:
    # Fills `ways` with a Way for each face or letter with which the cell continues from the node.
    cdef Py_ssize_t count = 0, i
    cdef Way* out
    cdef Edge edge
    ways.size = 0
    if kind.starts and node:
        return 0
    if kind.reading == WILD:
        letters_below(trie.image.nodes, &trie.code, node, ways)
        count = ways.size // sizeof(Edge)
        ways.reserve(count * sizeof(Way))
        for i in range(count - 1, -1, -1):  # in place, and a Way is the larger
            edge = (<Edge*>ways.data)[i]
            (<Way*>ways.data)[i] = Way(edge.node, 1, worth_as(kind, edge.letter))
        return count
    out = <Way*>ways.reserve(4 * sizeof(Way))  # a kind has up to four faces
    while kind:
        out[count] = Way(enter(trie, node, kind), kind.count, kind.worth)
        count += out[count].node != 0
        kind = kind.other
    return count


cdef inline Variety variety_of(const Board* board) noexcept nogil:
    cdef Variety variety = Variety(0, False)
    cdef i32 cell
    for cell in range(board.size):
        variety.wildcards += kind_at(board, cell).reading == WILD
        variety.bonuses |= kind_at(board, cell).bonus
    return variety


cdef inline bint seeks_fewest(Variety variety, const Board* board) noexcept nogil:
    # Whether a word's paths can differ in their wildcards, and in nothing else.
    return 0 < variety.wildcards < board.size and not variety.bonuses
