"""The frontier kernel for paths on large boards.

A path's cells no longer fit a bit mask, so this frontier does not track them. It only declines to
step straight back. Each state points to the one before it, and the rare path that spells a word
still wanted is read back and checked for a repeated cell. Where that would not do (beside a
wildcard, or when the frontier outgrows its room) the general walker takes those start cells.
"""

cimport cython

from ..base cimport (
    DIGIT_MASK, MAX_DEPTH, Node, child_of, i32, lowest_bit, shared_read, u8, u32
)
from ..board cimport EITHER, LONG, WILD, Board, Kind, PackedGrid, edge_of, enter, kind_at, opposite
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from ..words.trie cimport Trie
from .finds cimport Finds
from .marks cimport Marks
from .walker cimport PathWalker

cdef enum:
    STARTS = 64       # start cells in one frontier
    ROOM = 1 << 17    # its states, of all levels
    SLICE = 512
    IS_LONG = 32      # beside a head: the cell has more digits
    IS_CHOICE = 64    # beside a head: the cell can be read in several ways
    NEAR_CHOICE = 1   # among the nearby digits, in the place of 0: so can a neighbour


cdef struct State:
    u32 node
    i32 cell
    u32 before  # the state before it, above the direction back to that one as a bit


cdef struct Choice:
    Node node
    u32 state
    u32 directions


@cython.final
cdef class Survey:
    """What the threads on one board share: each cell's surroundings, and the marks."""

    cdef PackedGrid grid
    cdef Marks marks
    cdef u32* nearby  # a bit for the first digit of each neighbour
    cdef u8* heads
    cdef u8* edges
    cdef u8[16] exits  # for each edge: the directions that have a neighbour
    cdef Buffer memory

    def __cinit__(self, Trie trie, PackedGrid grid, Watch watch):
        cdef const Board* board = &grid.board
        cdef const Kind* kind
        cdef const i32* steps
        cdef i32 row, col, cell = 0
        cdef u32 direction, digits, head, edge
        self.grid, self.marks, self.memory = grid, Marks(trie), Buffer()
        self.nearby = <u32*>self.memory.extend(<size_t>board.size * (sizeof(u32) + 2))
        self.heads = <u8*>(self.nearby + board.size)
        self.edges = self.heads + board.size
        cdef u32[128] bits
        for head in range(128):
            bits[head] = NEAR_CHOICE if head & IS_CHOICE else (<u32>1 << (head & DIGIT_MASK)) & ~NEAR_CHOICE
        for edge in range(16):
            for direction in range(8):
                self.exits[edge] |= (board.steps[edge][direction] != 0) << direction
        with nogil:
            for row in range(board.rows):
                for col in range(board.cols):
                    kind = kind_at(board, cell)
                    self.heads[cell] = kind.head | IS_LONG * (kind.reading == LONG)
                    self.heads[cell] |= IS_CHOICE * (kind.reading == EITHER or kind.reading == WILD)
                    self.edges[cell] = edge_of(board, row, col)
                    cell += 1
                    spend(watch, 1)
            for cell in range(board.size):
                steps = board.steps[self.edges[cell]]
                digits = 0
                for direction in range(8):
                    digits |= bits[self.heads[cell + steps[direction]]]
                self.nearby[cell] = digits
                spend(watch, 1)


@cython.final
cdef class Sweeper:
    """One thread's scratch memory for a survey. Unless `fast`, the general walker does all the work."""

    cdef Survey survey
    cdef PathWalker walker
    cdef bint fast
    cdef const Board* board
    cdef State* states
    cdef u32 count
    cdef Buffer memory

    def __cinit__(self, Survey survey, bint fast=True):
        self.survey, self.fast, self.board, self.memory = survey, fast, &survey.grid.board, Buffer()
        self.states = <State*>self.memory.extend(ROOM * sizeof(State))
        self.walker = PathWalker(survey.marks)
        self.walker.open(self.board)

    def sweep(self, i32 first, i32 last, Finds finds, Watch watch):
        """Add the words not yet found that start on a range of cells."""
        cdef i32 end, cell
        if not 0 <= first <= last <= self.board.size:
            raise ValueError("the cells are not on the board")
        self.walker.prepare(finds, watch)
        with nogil:
            while first < last:
                end = min(first + STARTS, last)
                if not (self.fast and self.expand(first, end)):
                    for cell in range(first, end):
                        self.walker.walk_from(cell)
                first = end

    cdef int expand(self, i32 first, i32 last) except -1 nogil:
        # False if the frontier gave up.
        cdef u32 done = 0, end, node
        cdef i32 cell
        self.count = 0
        for cell in range(first, last):
            if self.survey.heads[cell] & IS_CHOICE:
                return False
            node = enter(self.survey.marks.trie, 0, kind_at(self.board, cell))
            self.states[self.count] = State(node, cell, 0)
            self.count += node != 0
        while done < self.count:
            end = min(done + SLICE, self.count)
            if self.count + 8 * SLICE >= ROOM or not self.step(done, end):
                return False
            spend(self.walker.watch, 2 * (end - done))
            done = end
        return True

    cdef int step(self, u32 first, u32 last) except -1 nogil:
        cdef Choice[8 * SLICE + 1] choices
        cdef u32[SLICE + 1] words
        cdef const Node* nodes = self.survey.marks.nodes
        cdef const u32* done = self.survey.marks.done
        cdef const u32* nearby = self.survey.nearby
        cdef const u8* heads = self.survey.heads
        cdef const u8* edges = self.survey.edges
        cdef State* states = self.states
        cdef State* out = states + self.count
        cdef u32 waiting = 0, found = 0, met = 0, left, digits, directions, direction, head, i
        cdef const i32* steps
        cdef const u8* here
        cdef Choice choice
        cdef State state
        cdef i32 cell

        # Keep the states whose node wants a digit that some neighbour has.
        for i in range(first, last):
            state = states[i]
            left = nodes[state.node].mask & ~shared_read(done + state.node)
            words[found] = i
            found += left >> 31
            met |= nearby[state.cell]
            digits = left & nearby[state.cell]
            choices[waiting] = Choice(nodes[state.node], i, digits)
            waiting += digits != 0
        if met & NEAR_CHOICE:
            return False
        for i in range(found):
            self.check(words[i])

        # Turn those digits into directions.
        last, waiting = waiting, 0
        for i in range(last):
            choice = choices[i]
            state = states[choice.state]
            steps = self.board.steps[edges[state.cell]]
            here, directions = heads + state.cell, 0
            for direction in range(8):
                directions |= (choice.directions >> (here[steps[direction]] & DIGIT_MASK) & 1) << direction
            choice.directions = directions & self.survey.exits[edges[state.cell]] & ~state.before
            choices[waiting] = choice
            waiting += choice.directions != 0

        # Each turn takes one direction, and queues the state again if it has more.
        i = 0
        while i < waiting:
            choice = choices[i]
            i += 1
            state = states[choice.state]
            direction = lowest_bit(choice.directions)
            cell = state.cell + self.board.steps[edges[state.cell]][direction]
            head = heads[cell]
            out[0] = State(
                child_of(choice.node, head & DIGIT_MASK), cell, choice.state << 8 | 1 << opposite(direction)
            )
            if head & IS_LONG:
                out.node = enter(self.survey.marks.trie, state.node, kind_at(self.board, cell))
                out -= out.node == 0
            out += 1
            choice.directions &= choice.directions - 1
            choices[waiting] = choice
            waiting += choice.directions != 0
        self.count = out - states
        return True

    cdef int check(self, u32 last) except -1 nogil:
        # Settles a state's word, unless its path repeats a cell.
        cdef i32[MAX_DEPTH] path
        cdef State state = self.states[last]
        cdef u32 start = MAX_DEPTH, i
        cdef bint repeats = False
        while True:
            start -= 1
            path[start] = state.cell
            repeats |= self.walker.used[state.cell]
            self.walker.used[state.cell] = True
            if not state.before:
                break
            state = self.states[state.before >> 8]
        for i in range(start, MAX_DEPTH):
            self.walker.used[path[i]] = False
        if not repeats:
            self.walker.settle(self.states[last].node, path + start, MAX_DEPTH - start)
        return spend(self.walker.watch, MAX_DEPTH - start)
