"""The frontier kernel for paths on boards of up to 64 cells.

A path is a trie node, its last cell, and the cells it has used as 64 bits. All the paths of one
length are extended together, a level at a time. The last levels of one small board hold too few
paths to keep the processor busy, so as many boards as fit into the 64 bits share a frontier.

Use: `add` boards while `has_room`, `run`, read `scores` and `found`, `clear`.
"""

cimport cython
from libc.string cimport memset

from ..base cimport (
    AVX2, AVX512, DIGIT_BITS, Kernel, Node, bounded, child_of, i32, i64, lowest_bit, popcount, u8, u32, u64
)
from ..board cimport LONG, Board, Kind, edge_of, kind_at
from ..buffer cimport Buffer
from ..kernels.steps cimport PATH_SLICE, SPOTS, STEP_SLACK, UNFINISHED, Paths, steps_of
from ..watch cimport spend
from ..words.trie cimport Trie, descend, length_of, word_at

cdef enum:
    # The cap on a level bounds the work too: a board has 64 cells, so there are at most 128 levels.
    LEVEL = 1 << 17
    PATH_BYTES = 13


cdef inline Paths after(Paths paths, u32 count) noexcept nogil:
    return Paths(paths.nodes + count, paths.used + count, paths.labels + count)


@cython.final
cdef class Frontier:
    def __cinit__(self, Trie trie, Kernel kernel):
        self.trie, self.kernel, self.steps = trie, kernel, steps_of(kernel)
        self.found, self.level_memory, self.seen_memory = Buffer(), Buffer(), Buffer()
        self.seen = <u8*>self.seen_memory.zeros(trie.node_count)
        # An odd size keeps the six arrays from competing for the same cache sets.
        cdef size_t size = LEVEL + 5 * STEP_SLACK
        cdef u64* used = <u64*>self.level_memory.zeros(2 * size * PATH_BYTES)
        cdef u32* nodes = <u32*>(used + 2 * size)
        self.levels[0] = Paths(nodes, used, <u8*>(nodes + 2 * size))
        self.levels[1] = after(self.levels[0], size)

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
            self.several |= <u64>(kind.count > 1) << spot
            spot += 1
        self.scores[self.boards] = 0
        self.boards += 1
        return True

    cdef void clear(self) noexcept nogil:
        cdef const u32* found = <const u32*>self.found.data
        cdef u8* seen = self.seen
        cdef size_t i
        for i in range(self.found.size // sizeof(u32)):
            seen[found[i]] = 0
        self.found.size = self.boards = self.several = 0

    cdef void lay_out(self, const Board* board) noexcept nogil:
        # The tables that depend on the shape alone.
        cdef u32 spot, cell, edge, direction, near
        self.shape = board[0]
        self.capacity = min(SPOTS // board.size, <i32>GROUP_BOARDS)
        for edge in range(16):
            for direction in range(8):
                self.group.steps[edge][direction] = board.steps[edge][direction]
        for spot in range(self.capacity * board.size):
            self.board_of[spot], cell = spot // board.size, spot % board.size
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
                    self.group.near_heads[spot][direction] = self.group.heads[near]
            return
        memset(holders, 0, sizeof(holders))
        for spot in range(spots):
            holders[self.group.heads[spot]] |= <u64>1 << spot
        for part in range(4):
            table = self.group.holders[part]
            for direction in range(8):
                half = 1 << direction
                for i in range(half):
                    table[half + i] = table[i] | holders[8 * part + direction]

    cdef int run(self) except -1 nogil:
        # False if a level outgrew its cap.
        cdef const Node* nodes = self.trie.image.nodes
        cdef Paths paths = self.levels[0], out = self.levels[1]
        cdef u64[PATH_SLICE >> 6] events
        cdef u32 count = 0, made, done, size, spot
        self.index_digits()
        for spot in range(self.boards * self.shape.size):
            paths.nodes[count] = child_of(nodes[0], self.group.heads[spot])
            paths.used[count], paths.labels[count] = <u64>1 << spot, self.group.labels[spot]
            count += nodes[0].mask >> self.group.heads[spot] & 1
        while count:
            made = done = 0
            while done < count:
                size = min(count - done, <u32>PATH_SLICE)
                if made + 8 * size > LEVEL:
                    return False
                made += self.steps.extend_paths(
                    nodes, &self.group, after(paths, done), size, after(out, made), <u8*>events
                )
                made += self.take_events(after(paths, done), size, events, after(out, made))
                done += size
            spend(self.watch, count)
            paths, out, count = out, paths, made
        return True

    cdef u32 take_events(self, Paths paths, u32 count, const u64* events, Paths out) except? 0 nogil:
        # Scores the words, and finishes the unfinished paths into `out`. Returns how many those are.
        cdef u32* found = <u32*>self.found.reserve(count * sizeof(u32))
        cdef const i64* points = self.scoring.points
        cdef u8* seen = self.seen
        cdef u64 several = self.several, bits, used
        cdef u32 made = 0, new = 0, block, node, label, board, length, before, i
        cdef bint is_new
        for block in range((count + 63) // 64):
            bits = events[block]
            if count - 64 * block < 64:
                bits &= (<u64>1 << count % 64) - 1
            while bits:
                i = 64 * block + lowest_bit(bits)
                bits &= bits - 1
                node, used, label = paths.nodes[i], paths.used[i], paths.labels[i]
                if label & UNFINISHED:
                    label -= UNFINISHED
                    node = finish(self.trie, node, self.kinds[label])
                    out.nodes[made], out.used[made], out.labels[made] = node, used, label
                    made += node != 0
                    continue
                length = length_of(self.trie, word_at(self.trie, node)) if used & several else popcount(used)
                board, before = self.board_of[label], seen[bounded(node, self.trie.node_count)]
                is_new = ~before >> board & 1
                seen[node] = before | 1 << board
                self.scores[board] += points[length] & -<i64>is_new
                found[new] = node
                new += before == 0
        self.found.size += new * sizeof(u32)
        return made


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
