"""The general walker for paths, which takes any board: depth first, on a stack of its own.

A word is claimed, and never sought again, once no other path could be better. That is at its first path,
unless the board has bonuses: then every path is tried. The fewest wildcards are left to `fewest.pyx`.

Where letters repeat, a few words can keep the walker busy for ever. So once a start cell has taken long,
it shares its time with the tracer, which settles the words in the way one by one. Whichever is better at
a board, the two together take about twice as long at most.
"""

cimport cython

from ..base cimport (
    CHILDREN, DIGIT_BITS, MAX_DEPTH, MAX_LETTERS, WORD_END, child_of, i32, i64, lowest_bit, u8, u32
)
from ..board cimport WILD, Board, Kind, kind_at, steps_from
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from ..words.trie cimport length_of, word_at
from .best cimport BestTracer
from .finds cimport Finds
from .marks cimport Marks, wanted
from .points cimport Haul, collect, merit_of, no_haul
from .ways cimport Variety, Way, ways_through

cdef enum:
    TURN = 1 << 16  # the work that the walker, and then the tracer, may do
    MOVE_WORK = 8


cdef struct Move:
    u32 node
    i32 cell
    u32 depth  # cells before it
    u32 worth


@cython.final
cdef class PathWalker:
    def __cinit__(self, Marks marks):
        self.marks, self.tracer = marks, BestTracer()
        self.used_memory, self.moves, self.ways, self.claimed = Buffer(), Buffer(), Buffer(), Buffer()

    cdef void prepare(self, Finds finds, Watch watch) noexcept:
        self.finds, self.watch, self.tracer.watch = finds, watch, watch

    cdef int open(self, const Board* board, Variety variety) except -1 nogil:
        self.board, self.variety, self.tracer_is_open, self.debt = board, variety, False, 0
        self.used = <u8*>self.used_memory.zeros(board.size)
        return 0

    cdef void unclaim_all(self) noexcept nogil:
        cdef size_t i
        for i in range(self.claimed.size // sizeof(u32)):
            self.marks.unclaim((<u32*>self.claimed.data)[i])
        self.claimed.size = 0

    cdef int walk_from(self, i32 start) except -1 nogil:
        cdef i64 turn_end = self.watch.work + TURN
        cdef u32 depth = 0, left, direction, i
        cdef const i32* steps
        cdef Move move
        self.moves.size = 0
        offer(self, 0, start, 0)
        while self.moves.size:
            self.moves.size -= sizeof(Move)
            move = (<Move*>(self.moves.data + self.moves.size))[0]
            while depth > move.depth:
                depth -= 1
                self.used[self.path[depth]] = False
            self.path[depth], self.worths[depth], self.used[move.cell] = move.cell, move.worth, True
            depth += 1
            spend(self.watch, MOVE_WORK)
            if self.watch.work >= turn_end:
                trace_below(self, move.node)
                turn_end = self.watch.work + TURN
            left = wanted(self.marks, move.node)
            if left & WORD_END:
                self.report(move.node, self.path, self.worths, depth)
            if left & CHILDREN and not kind_at(self.board, move.cell).ends:
                steps = steps_from(self.board, move.cell)
                for direction in range(8):
                    if not self.used[move.cell + steps[direction]]:  # no step is a step to this cell
                        offer(self, move.node, move.cell + steps[direction], depth)
        for i in range(depth):
            self.used[self.path[i]] = False
        return spend(self.watch, 1)

    cdef int report(self, u32 node, const i32* path, const u32* worths, u32 size) except -1 nogil:
        # A path spells the word at a node. `worths` matter only for the cells that have a choice.
        cdef u32 length = length_of(self.marks.trie, word_at(self.marks.trie, node)), i
        cdef bint counts = length >= self.finds.scoring.min_length
        cdef Haul haul = no_haul()
        cdef const Kind* kind
        if not (self.variety.bonuses and counts) and not claim(self, node):
            return 0
        if counts:
            for i in range(size):
                kind = kind_at(self.board, path[i])
                collect(&haul, kind, worths[i] if kind.other or kind.values else kind.worth)
            self.finds.offer(node, merit_of(self.finds.scoring, length, &haul), path, size)
        return 0


cdef int claim(PathWalker self, u32 node) except -1 nogil:
    if not self.marks.claim(node):
        return False
    self.claimed.append(&node, sizeof(u32))
    return True


cdef inline int offer(PathWalker self, u32 node, i32 cell, u32 depth) except -1 nogil:
    # Stacks a move for each way in which the cell continues from the node.
    cdef const Kind* kind = kind_at(self.board, cell)
    cdef size_t count, i
    cdef Way way
    if kind.reading == WILD:
        if self.stops_at_wildcards:
            self.held_back = True
            return 0
    elif not (kind.other or wanted(self.marks, node) >> kind.head & 1):
        return 0
    count = ways_through(self.marks.trie, node, kind, self.ways)
    for i in range(count):
        way = (<Way*>self.ways.data)[i]
        if wanted(self.marks, way.node):
            (<Move*>self.moves.extend(sizeof(Move)))[0] = Move(way.node, cell, depth, way.worth)
    return spend(self.watch, count // 2)


cdef int trace_below(PathWalker self, u32 node) except -1 nogil:
    # The tracer's turn: settle words under the node, or near it, until the turn is spent.
    cdef u32 end, left
    cdef i64 before
    self.debt -= TURN
    if not self.tracer_is_open:
        self.tracer.open(self.board)
        self.tracer_is_open = True
    while self.debt < 0:
        before = self.watch.work
        while node and not wanted(self.marks, node):
            node = self.marks.parents[node]
        end, left = node, wanted(self.marks, node)
        while left and not left & WORD_END:
            end = child_of(self.marks.nodes[end], lowest_bit(left))
            left = wanted(self.marks, end)
        if not left:
            break  # nothing is left, or another thread has just taken it
        settle(self, end)
        self.debt += self.watch.work - before
    return 0


cdef int settle(PathWalker self, u32 node) except -1 nogil:
    # Has the tracer find the best path for the word at a node, or show that it has none.
    cdef u32[MAX_DEPTH] letters
    cdef u32 length = spell(self.marks, node, letters), size = 0
    if self.finds.scoring.min_length <= length <= MAX_LETTERS:
        size = self.tracer.find(letters, length, self.finds.scoring)
    if claim(self, node) and size:
        self.finds.offer(node, self.tracer.merit, self.tracer.path, size)
    return 0


cdef u32 spell(Marks marks, u32 node, u32* letters) noexcept nogil:
    # Writes the letters that lead to a node, and returns how many they are.
    cdef u8[MAX_DEPTH] digits
    cdef u32 count = 0, length = 0, i
    while node:
        digits[count] = marks.digit_to(node)
        count += 1
        node = marks.parents[node]
    while count:
        letters[length] = 0
        for i in range(min(count, <u32>marks.trie.code.widths[digits[count - 1]])):
            count -= 1
            letters[length] |= digits[count] << DIGIT_BITS * i
        length += 1
    return length
