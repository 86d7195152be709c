"""The frontier kernel for paths on boards of up to 64 cells.

A path is a trie node, its last cell, and the cells it has used as 64 bits. All the paths with one
number of letters are extended together, a level at a time. The last levels of one small board hold too few
paths to keep the processor busy, so as many boards as fit into the 64 bits share a frontier.

Use: `add` boards while `has_room`, `run`, read `scores`, `clear`.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport (
    AVX2, AVX512, DIGIT_BITS, MAX_LETTERS, Kernel, Node, bounded, child_of, i32, i64, u8, u32, u64
)
from ..board cimport LONG, Board, Kind, edge_of, kind_at
from ..buffer cimport Buffer
from ..kernels.steps cimport PATH_SLICE, SPOTS, STEP_SLACK, UNFINISHED, Paths, steps_of
from ..watch cimport spend
from ..words.trie cimport Trie, descend

cdef enum:
    LEVEL = 1 << 17    # the most paths of one length, which bounds the work as well as the memory
    PATH_BYTES = 13
    TALLIED = 1 << 15  # words whose count fits a quarter of a tally


cdef struct Later:
    u64 used
    u32 node
    u32 spot
    u32 length


cdef u64[1 << GROUP_BOARDS] TALLIES = [
    (bits & 1) | (bits & 2) << 15 | (bits & 4) << 30 | (bits & 8) << 45 for bits in list(range(16))
]


@cython.final
cdef class Frontier:
    def __cinit__(self, Trie trie, Kernel kernel):
        cdef size_t size = LEVEL + 5 * STEP_SLACK, i  # no power of two, or the arrays would share cache sets
        self.trie, self.kernel, self.steps = trie, kernel, steps_of(kernel)
        self.later, self.queue_memory, self.seen_memory = Buffer(), Buffer(), Buffer()
        self.seen = <u8*>self.seen_memory.zeros(trie.node_count)
        cdef u64* used = <u64*>self.queue_memory.extend(3 * size * PATH_BYTES)
        cdef u32* nodes = <u32*>(used + 3 * size)
        for i in range(3):
            self.queues[i] = Paths(nodes + i * size, <u8*>(nodes + 3 * size) + i * size, used + i * size, 0)

    cdef bint has_room(self, const Board* board) noexcept nogil:
        return not self.boards or (self.boards < self.capacity and same_shape(board, &self.shape))

    cdef bint add(self, const Board* board) noexcept nogil:
        # False, and nothing is added, if the board is not one for this kernel.
        cdef const Kind* kind
        cdef u32 spot
        cdef i32 cell
        if board.size > SPOTS:
            return False
        if not same_shape(board, &self.shape):
            self.lay_out(board)
        spot = self.boards * board.size
        for cell in range(board.size):
            kind = kind_at(board, cell)
            if kind.reading > LONG:
                return False
            self.kinds[spot], self.group.heads[spot] = kind, kind.head
            self.group.labels[spot] = spot | UNFINISHED * (kind.reading == LONG)
            self.has_long_cells |= kind.reading == LONG
            spot += 1
        self.scores[self.boards] = 0
        self.boards += 1
        return True

    cdef void clear(self) noexcept nogil:
        self.boards, self.has_long_cells = 0, False

    cdef void lay_out(self, const Board* board) noexcept nogil:
        # The tables that depend on the shape alone.
        cdef u32 spot, cell, edge, direction, near
        self.shape = board[0]
        self.capacity = min(SPOTS // board.size, <i32>GROUP_BOARDS)
        for edge in range(16):
            for direction in range(8):
                self.group.steps[edge][direction] = board.steps[edge][direction]
        for spot in range(self.capacity * board.size):
            self.board_bits[spot], cell = 1 << spot // board.size, spot % board.size
            self.group.edges[spot] = edge = edge_of(board, cell // board.cols, cell % board.cols)
            self.group.around[spot] = 0
            for direction in range(8):
                self.neighbours[spot][direction] = near = spot + board.steps[edge][direction]
                self.group.around[spot] |= <u64>1 << near

    cdef void index_digits(self) noexcept nogil:
        # The tables that depend on the letters, and stand in for AVX-512's shuffles.
        cdef u32 spots = self.boards * self.shape.size, spot, direction, near, part
        cdef Py_ssize_t half, i
        cdef u64[32] holders
        cdef u64* table
        if self.kernel == AVX512:
            return
        if self.kernel == AVX2:
            for spot in range(spots):
                for direction in range(8):
                    near = self.neighbours[spot][direction]
                    self.group.near[spot][direction] = self.group.labels[near]
                    self.group.near[spot][8 + direction] = self.group.heads[near]
            return
        memset(holders, 0, sizeof(holders))
        for spot in range(spots):
            holders[self.group.heads[spot]] |= <u64>1 << spot
            self.group.below[spot] = (<u32>1 << self.group.heads[spot]) - 1
        for part in range(4):
            table = self.group.holders[part]
            for direction in range(8):
                half = 1 << direction
                for i in range(half):
                    table[half + i] = table[i] | holders[8 * part + direction]

    cdef int run(self, Buffer found) except -1 nogil:
        # Appends the words' nodes to `found`, or sets `scores` if that is None.
        # False if a level outgrew its cap.
        cdef const Node* nodes = self.trie.image.nodes
        cdef Paths paths = self.queues[0], out = self.queues[1], words = self.queues[2], some
        cdef u32 length = 1, done, spot
        self.index_digits()
        self.later.size = 0
        for spot in range(self.boards * self.shape.size):
            paths.nodes[paths.count] = child_of(nodes[0], self.group.heads[spot])
            paths.used[paths.count], paths.spots[paths.count] = <u64>1 << spot, self.group.labels[spot]
            paths.count += nodes[0].mask >> self.group.heads[spot] & 1
        while (paths.count or self.later.size) and length <= MAX_LETTERS:
            if self.has_long_cells:
                self.finish_cells(&paths, length)
            out.count = words.count = done = 0
            while done < paths.count:
                some = Paths(paths.nodes + done, paths.spots + done, paths.used + done, 0)
                some.count = min(paths.count - done, <u32>PATH_SLICE)
                if out.count + 8 * some.count + self.later.size // sizeof(Later) > LEVEL:
                    return False
                self.steps.extend_paths(nodes, &self.group, &some, &out, &words)
                done += some.count
            if length >= self.scoring.min_length:
                self.take_words(&words, length, found)
            spend(self.watch, paths.count + self.later.size // sizeof(Later))
            paths, out, length = out, paths, length + 1
        return True

    cdef int finish_cells(self, Paths* paths, u32 length) except -1 nogil:
        # Takes the unfinished paths out of a level and through the rest of their cells.
        # Each rejoins the frontier at the level of the letters that it then has.
        cdef size_t count = paths.count, at = count, kept = 0, i
        cdef Later* later
        cdef Later path
        cdef u64 eight = 0
        while at:
            if at >= 8:
                memcpy(&eight, paths.spots + at - 8, 8)
                if not eight & UNFINISHED * 0x0101010101010101ULL:
                    at -= 8
                    continue
            at -= 1
            if paths.spots[at] & UNFINISHED:
                path.spot, path.used = paths.spots[at] - UNFINISHED, paths.used[at]
                path.node = finish(self.trie, paths.nodes[at], self.kinds[path.spot])
                path.length = length + self.kinds[path.spot].count - 1
                if path.node:
                    (<Later*>self.later.extend(sizeof(Later)))[0] = path
                count -= 1
                paths.nodes[at], paths.spots[at] = paths.nodes[count], paths.spots[count]
                paths.used[at] = paths.used[count]
        later = <Later*>self.later.data
        for i in range(self.later.size // sizeof(Later)):
            if later[i].length == length:
                paths.nodes[count], paths.spots[count] = later[i].node, later[i].spot
                paths.used[count] = later[i].used
                count += 1
            else:
                later[kept] = later[i]
                kept += 1
        paths.count, self.later.size = count, kept * sizeof(Later)
        return 0

    cdef int take_words(self, const Paths* words, u32 length, Buffer found) except -1 nogil:
        # Several paths may spell one word. Marking them all, and then counting each mark as it is
        # wiped, counts the word once for each board.
        cdef const u32* nodes = words.nodes
        cdef const u8* spots = words.spots
        cdef u8* seen = self.seen
        cdef u32* out
        cdef size_t count = words.count, done = 0, new = 0, i
        cdef u64 tally
        for i in range(count):
            seen[bounded(nodes[i], self.trie.node_count)] |= self.board_bits[spots[i]]
        if found is not None:
            out = <u32*>found.reserve(count * sizeof(u32))
            for i in range(count):
                out[new] = nodes[i]
                new += seen[nodes[i]] != 0
                seen[nodes[i]] = 0
            found.size += new * sizeof(u32)
            return 0
        while done < count:
            tally = 0
            for i in range(done, min(done + TALLIED, count)):
                tally += TALLIES[seen[nodes[i]]]
                seen[nodes[i]] = 0
            for i in range(GROUP_BOARDS):
                self.scores[i] += <i64>(tally >> 16 * i & 0xFFFF) * self.scoring.points[length]
            done += TALLIED
        return 0


cdef inline bint same_shape(const Board* a, const Board* b) noexcept nogil:
    return a.rows == b.rows and a.cols == b.cols and a.diagonals == b.diagonals and a.wrap == b.wrap


cdef inline u32 finish(Trie trie, u32 node, const Kind* kind) noexcept nogil:
    # The node after the rest of a cell whose first digit led here, or 0.
    cdef u32 i
    node = descend(trie, node, kind.letters[0] >> DIGIT_BITS)
    for i in range(1, kind.count):
        if node:
            node = descend(trie, node, kind.letters[i])
    return node
