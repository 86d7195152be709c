"""The frontier kernel for paths on large boards.

A path's cells no longer fit a bit mask, so this frontier does not track them. It only declines to
step straight back. Each state points to the one before it, and the rare path that spells a word
still wanted is read back and checked for a repeated cell. Where that would not do (beside a
wildcard, or when the frontier outgrows its room) the general walker takes those start cells.
"""

cimport cython

from ..base cimport (
    DIGIT_MASK, MAX_DEPTH, Kernel, Node, child_of, i32, prefetch, shared_read, u8, u16, u32, u64
)
from ..board cimport EITHER, LONG, WILD, Board, Kind, PackedGrid, edge_of, enter, kind_at, opposite
from ..buffer cimport Buffer
from ..kernels.steps cimport PATH_SLICE, STEP_SLACK, Steps, steps_of
from ..watch cimport Watch, spend
from ..words.trie cimport Trie
from .finds cimport Finds
from .marks cimport Marks
from .walker cimport PathWalker

cdef enum:
    STARTS = 64      # start cells in one frontier
    ROOM = 1 << 17   # its states, of all levels
    IS_LONG = 64     # beside a digit in a ring: that cell has more digits
    IS_CHOICE = 128  # the same: it can be read in several ways
    NO_STEP = 8      # the direction that led to a start cell


cdef struct State:
    u32 node
    i32 cell
    u32 origin  # the state before it * 16 + the direction from there


# For each direction that led to a cell: its ring without the way back.
cdef u64[NO_STEP + 1] ONWARD = [~(<u64>255 << 8 * opposite(way)) for way in range(8)] + [~<u64>0]


cdef inline u8 ring_byte(const Kind* kind) noexcept nogil:
    return kind.head | IS_LONG * (kind.reading == LONG) | IS_CHOICE * (kind.reading in (EITHER, WILD))


@cython.final
cdef class Survey:
    """What the threads on one board share: each cell's ring of neighbours, and the marks."""

    cdef PackedGrid grid
    cdef Marks marks
    cdef u64* rings
    cdef u8* edges
    cdef Buffer memory

    def __cinit__(self, Trie trie, PackedGrid grid, Watch watch):
        cdef const Board* board = &grid.board
        cdef Buffer head_memory = Buffer()
        cdef u8* heads = <u8*>head_memory.extend(board.size)
        cdef const i32* steps
        cdef i32 row, col, cell = 0
        cdef u32 direction
        cdef u64 ring
        self.grid, self.marks, self.memory = grid, Marks(trie), Buffer()
        self.rings = <u64*>self.memory.extend(<size_t>board.size * (sizeof(u64) + 1))
        self.edges = <u8*>(self.rings + board.size)
        with nogil:
            for row in range(board.rows):
                for col in range(board.cols):
                    heads[cell], self.edges[cell] = ring_byte(kind_at(board, cell)), edge_of(board, row, col)
                    cell += 1
                    spend(watch, 1)
            for cell in range(board.size):
                steps = board.steps[self.edges[cell]]
                ring = 0
                for direction in range(8):
                    if steps[direction]:
                        ring |= <u64>heads[cell + steps[direction]] << 8 * direction
                self.rings[cell] = ring
                spend(watch, 2)


@cython.final
cdef class Sweeper:
    """One thread's scratch memory for a survey. Unless `fast`, the general walker does all the work."""

    cdef Survey survey
    cdef PathWalker walker
    cdef bint fast
    cdef Steps steps
    cdef const Board* board
    cdef State* states
    cdef u32 count
    cdef Buffer memory

    def __cinit__(self, Survey survey, Kernel kernel, bint fast=True):
        self.survey, self.fast, self.board, self.memory = survey, fast, &survey.grid.board, Buffer()
        self.states = <State*>self.memory.extend(ROOM * sizeof(State))
        self.steps = steps_of(kernel)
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
            if ring_byte(kind_at(self.board, cell)) & IS_CHOICE:
                return False
            node = enter(self.survey.marks.trie, 0, kind_at(self.board, cell))
            self.states[self.count] = State(node, cell, NO_STEP)
            self.count += node != 0
        while done < self.count:
            end = min(done + PATH_SLICE, self.count)
            if self.count + 8 * PATH_SLICE >= ROOM or not self.step(done, end):
                return False
            spend(self.walker.watch, 2 * (end - done))
            done = end
        return True

    cdef int step(self, u32 first, u32 last) except -1 nogil:
        cdef u64[PATH_SLICE + STEP_SLACK] masks
        cdef u64[PATH_SLICE + STEP_SLACK] rings
        cdef u16[8 * PATH_SLICE + STEP_SLACK] picks
        cdef const Node* nodes = self.survey.marks.nodes
        cdef const u32* left = self.survey.marks.left
        cdef const u64* all_rings = self.survey.rings
        cdef const u8* edges = self.survey.edges
        cdef const State* states = self.states + first
        cdef const Board* board = self.board
        cdef State* out = self.states + self.count
        cdef size_t count = last - first, pick, head, i
        cdef u64 any_mask = 0, any_ring = 0
        cdef State state
        for i in range(count):
            masks[i] = shared_read(left + states[i].node)
            rings[i] = all_rings[states[i].cell] & ONWARD[states[i].origin & 15]
            prefetch(nodes + states[i].node)
            any_mask |= masks[i]
            any_ring |= rings[i]
        if any_ring & IS_CHOICE * 0x0101010101010101ULL:
            return False
        for i in range(count if any_mask >> 31 else 0):
            if masks[i] >> 31:
                self.check(first + i)
        for i in range(self.steps.pick_neighbours(masks, rings, count, picks)):
            pick = picks[i]
            state, head = states[pick >> 3], (<const u8*>rings)[pick]
            out.node = child_of(nodes[state.node], head & DIGIT_MASK)
            out.cell = state.cell + board.steps[edges[state.cell]][pick & 7]
            out.origin = (first + (pick >> 3)) << 4 | pick & 7
            if head & IS_LONG:
                out.node = enter(self.survey.marks.trie, state.node, kind_at(board, out.cell))
                if not out.node:
                    continue
            prefetch(left + out.node)
            out += 1
        self.count = out - self.states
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
            if state.origin == NO_STEP:
                break
            state = self.states[state.origin >> 4]
        for i in range(start, MAX_DEPTH):
            self.walker.used[path[i]] = False
        if not repeats:
            self.walker.settle(self.states[last].node, path + start, MAX_DEPTH - start)
        return spend(self.walker.watch, MAX_DEPTH - start)
