"""The general walker for paths, which takes any board: depth first, on a stack of its own.

Where letters repeat, a few words that are not on the board can keep it busy for ever. So once a
start cell has taken long, the walker shares its time with the tracer, which settles the words in
the way one by one. Whichever is better at a board, the two together take about twice as long at most.
"""

cimport cython

from ..base cimport (
    CHILDREN, DIGIT_BITS, MAX_DEPTH, WORD_END, child_of, i32, i64, lowest_bit, u8, u32
)
from ..board cimport EITHER, WILD, Board, Kind, enter, kind_at, steps_from
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from ..words.trie cimport Edge, descend, letters_below, word_at
from .finds cimport Finds
from .marks cimport Marks, wanted
from .tracer cimport Tracer

cdef enum:
    TURN = 1 << 16  # the work that the walker, and then the tracer, may do
    MOVE_WORK = 8


cdef struct Move:
    u32 node
    i32 cell
    u32 depth  # cells before it


@cython.final
cdef class PathWalker:
    def __cinit__(self, Marks marks):
        self.marks, self.tracer = marks, Tracer()
        self.used_memory, self.moves, self.edges, self.claimed = Buffer(), Buffer(), Buffer(), Buffer()

    cdef void prepare(self, Finds finds, Watch watch) noexcept:
        self.finds, self.watch, self.tracer.watch = finds, watch, watch

    cdef int open(self, const Board* board) except -1 nogil:
        self.board, self.tracer_is_open, self.debt = board, False, 0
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
        self.offer(0, start, 0)
        while self.moves.size:
            self.moves.size -= sizeof(Move)
            move = (<Move*>(self.moves.data + self.moves.size))[0]
            while depth > move.depth:
                depth -= 1
                self.used[self.path[depth]] = False
            self.path[depth], self.used[move.cell] = move.cell, True
            depth += 1
            spend(self.watch, MOVE_WORK)
            if self.watch.work >= turn_end:
                self.trace_below(move.node)
                turn_end = self.watch.work + TURN
            left = wanted(self.marks, move.node)
            if left & WORD_END:
                self.settle(move.node, self.path, depth)
            if left & CHILDREN:
                steps = steps_from(self.board, move.cell)
                for direction in range(8):
                    if not self.used[move.cell + steps[direction]]:  # no step is a step to this cell
                        self.offer(move.node, move.cell + steps[direction], depth)
        for i in range(depth):
            self.used[self.path[i]] = False
        return spend(self.watch, 1)

    cdef int settle(self, u32 node, const i32* path, u32 size) except -1 nogil:
        # The word at a node has this path, or is not on the board if `size` is 0.
        if self.marks.claim(node):
            self.claimed.append(&node, sizeof(u32))
            if size:
                self.finds.add(word_at(self.marks.trie, node), path, size)
        return 0

    cdef int offer(self, u32 node, i32 cell, u32 depth) except -1 nogil:
        # Stacks a move for each way in which the cell continues from the node.
        cdef const Kind* kind = kind_at(self.board, cell)
        cdef size_t i
        if kind.reading == WILD:
            self.edges.size = 0
            letters_below(self.marks.nodes, &self.marks.trie.code, node, self.edges)
            for i in range(self.edges.size // sizeof(Edge)):
                self.push((<Edge*>self.edges.data)[i].node, cell, depth)
            spend(self.watch, self.edges.size // sizeof(Edge))
        elif wanted(self.marks, node) >> kind.head & 1:
            self.push(enter(self.marks.trie, node, kind), cell, depth)
            if kind.reading == EITHER:
                self.push(descend(self.marks.trie, node, kind.letters[0]), cell, depth)
        return 0

    cdef int push(self, u32 node, i32 cell, u32 depth) except -1 nogil:
        if node and wanted(self.marks, node):
            (<Move*>self.moves.extend(sizeof(Move)))[0] = Move(node, cell, depth)
        return 0

    cdef int trace_below(self, u32 node) except -1 nogil:
        # The tracer's turn: settle words under the node, or near it, until the turn is spent.
        cdef u32[MAX_DEPTH] letters
        cdef u32 end, left, length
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
            length = spell(self.marks, end, letters)
            self.settle(end, self.tracer.path, self.tracer.find(letters, length))
            self.debt += self.watch.work - before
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
