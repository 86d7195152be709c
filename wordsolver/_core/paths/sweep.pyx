"""The frontier kernel for paths on large boards.

A path's cells no longer fit a bit mask, so this frontier does not track them. It only declines to
step straight back. Each state points to the one before it, and the rare path that spells a word
still wanted is read back and checked for a repeated cell. When the frontier outgrows its room, the
general walker takes those start cells. It also decides what each path that is found is worth.

The first path to a word may not have the fewest wildcards. So unless every path is tried anyway, for its
bonuses, paths stop at wildcards, and their start cells are noted for `fewest.pyx`.
"""

cimport cython

from ..base cimport (
    CHILDREN, DIGIT_MASK, WORD_END, Kernel, Node, child_of, i32, prefetch, shared_read, u8, u16, u32, u64
)
from ..board cimport WILD, Board, Kind, PackedGrid, kind_at, opposite
from ..buffer cimport Buffer
from ..kernels.paths.steps cimport PATH_SLICE, STEP_SLACK, PathSteps, steps_of
from ..watch cimport Watch, spend
from ..words.trie cimport Trie
from .finds cimport Finds
from .marks cimport Marks, wanted
from .rings cimport CHOICE, Rings
from .walker cimport PathWalker
from .ways cimport Variety, Way, seeks_fewest, variety_of, ways_through

cdef enum:
    STARTS = 64      # start cells in one frontier
    ROOM = 1 << 17   # its states, of all levels
    NO_STEP = 8      # the direction that led to a start cell


cdef struct State:
    u32 node
    i32 cell
    u32 origin  # the state before it * 16 + the direction from there


# For each direction that led to a cell: its ring without the way back.
cdef u64[NO_STEP + 1] ONWARD = [~(<u64>255 << 8 * opposite(way)) for way in range(8)] + [~<u64>0]


@cython.final
cdef class SharedBoard:
    """What the threads on one board share: each cell's ring of neighbours, and the marks."""

    cdef PackedGrid grid
    cdef Marks marks
    cdef Variety variety
    cdef Rings rings
    cdef Buffer held_back  # if paths stop at wildcards: for each cell, whether a path from it did

    def __cinit__(self, Trie trie, PackedGrid grid, Watch watch):
        self.grid, self.marks, self.rings, self.held_back = grid, Marks(trie), Rings(), Buffer()
        with nogil:
            self.variety = variety_of(&grid.board)
            self.rings.open(&grid.board, watch)
            self.held_back.zeros(grid.board.size if seeks_fewest(self.variety, &grid.board) else 0)

    def held_back_starts(self):
        """After the sweep, a byte for each cell: whether a path from it stopped at a wildcard."""
        return self.held_back.data[:self.held_back.size]


@cython.final
cdef class Sweeper:
    """One thread's scratch memory for a board. Unless `fast`, the general walker does all the work."""

    cdef SharedBoard shared
    cdef PathWalker walker
    cdef bint fast
    cdef PathSteps steps
    cdef const Board* board
    cdef State* states
    cdef u32* worths  # for each state on a cell that has a choice
    cdef u32 count
    cdef Buffer memory, ways

    def __cinit__(self, SharedBoard shared, Kernel kernel, bint fast=True):
        self.shared, self.fast, self.board = shared, fast, &shared.grid.board
        self.memory, self.ways = Buffer(), Buffer()
        self.states = <State*>self.memory.zeros(ROOM * (sizeof(State) + sizeof(u32)))
        self.worths = <u32*>(self.states + <size_t>ROOM)
        self.steps = steps_of(kernel)
        self.walker = PathWalker(shared.marks)
        self.walker.open(self.board, shared.variety)
        self.walker.stops_at_wildcards = shared.held_back.size != 0

    def sweep(self, i32 first, i32 last, Finds finds, Watch watch):
        """Add the words still wanted that start on some cells."""
        cdef i32 end, cell
        if not 0 <= first <= last <= self.board.size:
            raise ValueError("the cells are not on the board")
        self.walker.prepare(finds, watch)
        with nogil:
            while first < last:
                end = min(first + STARTS, last)
                if not (self.fast and self.expand(first, end)):
                    for cell in range(first, end):
                        self.walker.held_back = False
                        self.walker.walk_from(cell)
                        if self.walker.held_back:
                            self.shared.held_back.data[cell] = True
                first = end

    cdef int expand(self, i32 first, i32 last) except -1 nogil:
        # This and the next two are False if there is no room.
        cdef u32 done = 0, end
        cdef i32 cell
        self.count = 0
        for cell in range(first, last):
            if not self.enter(0, cell, NO_STEP):
                return False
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
        cdef const Node* nodes = self.shared.marks.nodes
        cdef const u32* left = self.shared.marks.left
        cdef const u64* all_rings = self.shared.rings.around
        cdef const u8* edges = self.shared.rings.edges
        cdef const State* states = self.states + first
        cdef const Board* board = self.board
        cdef State* out = self.states + self.count
        cdef size_t count = last - first, pick, head, i
        cdef u64 any_mask = 0, mask
        cdef State state
        for i in range(count):
            mask = shared_read(left + states[i].node)
            masks[i], any_mask = mask | <u32>1 << CHOICE, any_mask | mask  # any node may try a choice
            rings[i] = all_rings[states[i].cell] & ONWARD[states[i].origin & 15]
            prefetch(nodes + states[i].node)
        for i in range(count if any_mask & WORD_END else 0):
            if shared_read(left + states[i].node) & WORD_END:
                self.check(first + i)
        for i in range(self.steps.pick_neighbours(masks, rings, count, picks)):
            pick = picks[i]
            state, head = states[pick >> 3], (<const u8*>rings)[pick]
            out.node = child_of(nodes[state.node], head & DIGIT_MASK)
            out.cell = state.cell + board.steps[edges[state.cell]][pick & 7]
            out.origin = (first + (pick >> 3)) << 4 | pick & 7
            if head >= CHOICE:
                self.count = out - self.states
                if not self.enter(state.node, out.cell, out.origin):
                    return False
                out = self.states + self.count
            else:
                prefetch(left + out.node)
                out += 1
        self.count = out - self.states
        return True

    cdef int enter(self, u32 node, i32 cell, u32 origin) except -1 nogil:
        # Adds a state for each way through a cell.
        cdef const Kind* kind = kind_at(self.board, cell)
        cdef size_t count, i
        cdef Way way
        if kind.reading == WILD and self.walker.stops_at_wildcards:
            if wanted(self.shared.marks, node) & CHILDREN:
                cell = cell if origin == NO_STEP else self.walker.path[self.read_back(origin >> 4) - 1]
                self.shared.held_back.data[cell] = True
            return True
        count = ways_through(self.shared.marks.trie, node, kind, self.ways)
        if self.count + count + 8 * PATH_SLICE >= ROOM:
            return False
        for i in range(count):
            way = (<Way*>self.ways.data)[i]
            self.states[self.count], self.worths[self.count] = State(way.node, cell, origin), way.worth
            self.count += wanted(self.shared.marks, way.node) != 0
        spend(self.walker.watch, 1 + count)
        return True

    cdef u32 read_back(self, u32 state) noexcept nogil:
        # Puts a state's path into the walker's, last cell first, and returns its size.
        cdef u32 size = 0
        while True:
            self.walker.path[size], self.walker.worths[size] = self.states[state].cell, self.worths[state]
            size += 1
            if self.states[state].origin == NO_STEP:
                return size
            state = self.states[state].origin >> 4

    cdef int check(self, u32 state) except -1 nogil:
        # Reports a state's word, unless its path repeats a cell.
        cdef u32 size = self.read_back(state), i
        cdef i32* path = self.walker.path
        cdef u32* worths = self.walker.worths
        cdef bint repeats = False
        for i in range(size):
            repeats |= self.walker.used[path[i]]
            self.walker.used[path[i]] = True
        for i in range(size):
            self.walker.used[path[i]] = False
        if not repeats:
            for i in range(size // 2):
                path[i], path[size - 1 - i] = path[size - 1 - i], path[i]
                worths[i], worths[size - 1 - i] = worths[size - 1 - i], worths[i]
            self.walker.report(self.states[state].node, path, worths, size)
        return spend(self.walker.watch, size)
