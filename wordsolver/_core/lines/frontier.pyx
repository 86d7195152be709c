"""The frontier kernel for lines, which takes long lists.

The grid is copied a tile at a time into digits, with a margin of its surroundings. Along each of
the four axes, the sieve picks out the few windows where a word may begin. Those become walks, which
advance together until all have ended. A walk that reaches the rim of the tile, the edge of a grid
that wraps, or a cell too long for a tile is handed to the general walker.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport DIGIT_BITS, DIGIT_MASK, Kernel, i32, prefetch, u8, u16, u32, u64
from ..board cimport Board, Kind, col_step, number_at, opposite, row_step
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport (
    HAND_OVER, IRREGULAR, PLACE_CELL, PLACE_SPAN, SIEVE_SPAN, STEP_SLACK, WINDOW, Sifting, Walks, steps_of
)
from ..watch cimport spend
from ..words.trie cimport ends_word
from .sieve cimport Sieve
from .walker cimport LineWalker, is_full

cdef enum:
    CELL_DIGITS = 6
    BATCH = 2048  # walks that gather before they advance
    QUEUE = 4096  # room for a batch, one more sifting, and the slack


cdef u32 digits_of(const Kind* kind) noexcept:
    cdef u32 digits = 0, count = 0, letter, i
    for i in range(kind.count):
        letter = kind.letters[i]
        while letter:
            if count == CELL_DIGITS:
                return HAND_OVER | IRREGULAR
            digits |= (letter & DIGIT_MASK) << DIGIT_BITS * count
            count += 1
            letter >>= DIGIT_BITS
    return digits | IRREGULAR * (kind.count > 1)


cdef inline void add_walks(Walks* walks, const u32* cells, size_t count, u32 first) noexcept nogil:
    cdef u32* nodes = walks.nodes + walks.count
    cdef u32* places = walks.places + walks.count
    cdef size_t i
    for i in range(count):
        nodes[i], places[i] = 0, (first + cells[i]) << PLACE_CELL
    walks.count += count


cdef inline void look_up(u32* out, const u32* digits, const u8* numbers, size_t count) noexcept nogil:
    # Eight numbers are read at once, which leaves one load for each cell.
    cdef size_t done = 0, i
    cdef u64 some = 0
    while done + 8 <= count:
        memcpy(&some, numbers + done, 8)
        for i in range(8):
            out[done + i] = digits[some >> 8 * i & 255]
        done += 8
    for i in range(done, count):
        out[i] = digits[numbers[i]]


@cython.final
@cython.no_gc
cdef class Frontier:
    def __cinit__(self, LineWalker walker, list sieves, Kernel kernel):
        cdef const Board* board = walker.query.board
        cdef Sieve sieve
        cdef u32 i
        for sieve in sieves:
            if sieve.shortest < WINDOW:
                self.short_words = sieve
            else:
                self.long_words = sieve
        self.query, self.walker, self.steps, self.memory = walker.query, walker, steps_of(kernel), Buffer()
        cdef size_t cells = <size_t>(board.rows + 2 * MARGIN) * (board.cols + 2 * MARGIN)
        cells = min(cells, <size_t>TILE_CELLS) + STEP_SLACK
        cdef u32* queues = <u32*>self.memory.extend((6 * QUEUE + board.kind_count + cells) * sizeof(u32))
        self.walks[0] = Walks(queues, queues + <int>QUEUE, 0)
        self.walks[1] = Walks(queues + 2 * QUEUE, queues + 3 * QUEUE, 0)
        self.events = Walks(queues + 4 * QUEUE, queues + 5 * QUEUE, 0)
        self.digits = queues + 6 * QUEUE
        self.tile = self.digits + board.kind_count
        for i in range(board.kind_count):
            self.digits[i] = digits_of(board.kinds + i)

    cdef int cover(self, i32 top, i32 bottom, i32 left, i32 right) except -1 nogil:
        self.walks[0].count = self.walks[1].count = 0
        self.left = left
        while self.left < right:
            self.width = min(right - self.left, <i32>TILE_WIDTH)
            self.top, self.pitch = top, self.width + 2 * MARGIN
            while self.top < bottom and not is_full(self.walker):
                self.height = min(bottom - self.top, TILE_CELLS // self.pitch - 2 * MARGIN)
                self.fill_tile()
                self.scan_tile(self.short_words)
                self.scan_tile(self.long_words)
                self.top += self.height
            self.left += self.width
        return 0

    cdef void fill_tile(self) noexcept nogil:
        cdef const Board* board = self.query.board
        cdef const u32* digits = self.digits
        cdef const u8* numbers
        cdef u32 outside = HAND_OVER | IRREGULAR if board.wrap else 0, flags = 0
        cdef i32 origin = self.left - MARGIN, pitch = self.pitch, row
        cdef Py_ssize_t begin = max(0, -origin), end = min(pitch, board.cols - origin), i
        cdef u32* out = self.tile
        for row in range(self.top - MARGIN, self.top + self.height + MARGIN):
            if row < 0 or row >= board.rows:
                for i in range(pitch):
                    out[i] = outside
            elif row == self.top - MARGIN or row == self.top + self.height + MARGIN - 1:
                for i in range(pitch):
                    out[i] = HAND_OVER
            else:
                if board.wide:
                    for i in range(begin, end):
                        out[i] = digits[number_at(board, row * board.cols + origin + i)]
                else:
                    numbers = board.numbers + (row * board.cols + origin + begin)
                    look_up(out + begin, digits, numbers, end - begin)
                out[0] = out[pitch - 1] = HAND_OVER
                for i in range(begin):
                    out[i] = outside
                for i in range(end, pitch):
                    out[i] = outside
            for i in range(pitch if board.wrap or self.query.has_long_cells else 0):
                flags |= out[i]
            out += pitch
        self.irregular = flags >> 31

    cdef int scan_tile(self, Sieve sieve) except -1 nogil:
        if sieve is not None:
            self.walker.shortest = max(sieve.shortest, self.query.min_length)
            self.walker.longest = sieve.longest
            self.scan_axis(sieve, 0)
            self.scan_axis(sieve, 2)
            self.scan_axis(sieve, 4)
            self.scan_axis(sieve, 5)
        return 0

    cdef int scan_axis(self, Sieve sieve, u32 direction) except -1 nogil:
        # `direction` is the axis's forward one, which leads to a later cell.
        cdef u32[SIEVE_SPAN + STEP_SLACK] passed
        cdef Sifting sifting = sieve.sifting
        cdef bint forwards = self.query.directions >> direction & 1
        cdef bint backwards = self.query.directions >> opposite(direction) & 1
        cdef i32 step = row_step(direction) * self.pitch + col_step(direction)
        cdef i32 reach = step * <i32>(sieve.shortest - 1), at = MARGIN * self.pitch + MARGIN - reach, i
        cdef i32 end = (MARGIN + self.height - 1) * self.pitch + MARGIN + self.width
        cdef u32 count
        sifting.irregular = self.irregular
        for i in range(WINDOW):
            sifting.offsets[i] = min(i * step, reach)
        while (forwards or backwards) and at < end and not is_full(self.walker):
            count = self.steps.sift(&sifting, self.tile + at, min(end - at, SIEVE_SPAN), passed)
            add_walks(&self.walks[0], passed, count * forwards, at)
            add_walks(&self.walks[1], passed, count * backwards, at + reach)
            spend(self.walker.watch, SIEVE_SPAN // 4)
            at += SIEVE_SPAN
            if max(self.walks[0].count, self.walks[1].count) >= BATCH or at >= end:
                self.finish(&self.walks[0], direction, step)
                self.finish(&self.walks[1], opposite(direction), -step)
        return 0

    cdef int finish(self, Walks* walks, u32 direction, i32 step) except -1 nogil:
        cdef u32 stride = (<u32>step << PLACE_CELL) + (1 << PLACE_SPAN), node, span, i
        cdef u32 shortest = 0 if self.irregular else self.walker.shortest
        cdef i32 cell, row, col, start
        cdef bint handed
        while walks.count and not is_full(self.walker):
            spend(self.walker.watch, walks.count)
            self.steps.advance_lines(self.query.trie.image.nodes, self.tile, stride, walks, &self.events)
            for i in range(self.events.count):
                prefetch(self.query.trie.image.word_of + self.events.nodes[i])
            for i in range(self.events.count):
                node, span = self.events.nodes[i], self.events.places[i] >> PLACE_SPAN
                cell = <u16>(self.events.places[i] >> PLACE_CELL)
                handed = self.tile[cell] & DIGIT_MASK == HAND_OVER
                if span > self.walker.longest or (span < shortest and not handed):
                    continue
                start = cell - step * <i32>span
                row, col = start // self.pitch - MARGIN, start % self.pitch - MARGIN
                if <u32>row >= <u32>self.height or <u32>col >= <u32>self.width:
                    continue  # it began in the margin, so it is another tile's
                row, col = self.top + row, self.left + col
                if ends_word(self.query.trie, node):
                    self.walker.record(row, col, direction, span, node)
                if handed:
                    self.walker.walk(row, col, direction, span)
        return 0
