"""The frontier kernel for lines.

The grid is copied a tile at a time into digits, with a margin of its surroundings. Along each of
the four axes, the sieve picks out the few windows where a word may begin. Those become walks, which
advance together until all have ended. A walk that reaches the rim of the tile, the edge of a grid
that wraps, or a cell too long for a tile is handed to the general walker.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize

from ..base cimport DIGIT_BITS, DIGIT_MASK, WORD_BITS, Kernel, i32, prefetch, u8, u16, u32, u64
from ..board cimport Board, Kind, col_step, number_at, opposite, row_step
from ..buffer cimport Buffer, sort_keys
from ..kernels.steps cimport (
    HAND_OVER, IRREGULAR, PLACE_CELL, PLACE_SPAN, SIEVE_SPAN, STEP_SLACK, WINDOW, Sifting, Steps, Walks,
    steps_of,
)
from ..watch cimport Watch, spend
from ..words.trie cimport ends_word
from .query cimport Query
from .sieve cimport Sieve
from .walker cimport LineWalker

cdef enum:
    TILE_CELLS = 1 << 16  # what a walk's place can number
    TILE_WIDTH = 502
    MARGIN = 5            # the rest of a window, and the rim
    CELL_DIGITS = 6
    BATCH = 2048          # walks that gather before they advance
    QUEUE = 4096          # room for a batch, one more sifting, and the slack

BAND_ROWS = TILE_CELLS // (TILE_WIDTH + 2 * MARGIN) - 2 * MARGIN  # a height that fills the tiles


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


@cython.final
cdef class Scanner:
    """One thread's scratch memory for a query. Without sieves, the general walker does all the work."""

    cdef Query query
    cdef Sieve short_words, long_words  # either may be None
    cdef bint has_sieves
    cdef LineWalker walker
    cdef Steps steps
    cdef Buffer memory, spare
    cdef u32* digits  # for each kind of cell
    cdef u32* tile
    cdef bint irregular  # whether any of its cells is
    cdef i32 top, left, height, width, pitch  # the tile's place in the grid, margin aside; its row length
    cdef u32[3][2][QUEUE] queues
    cdef Walks[2] walks  # forwards and backwards
    cdef Walks events

    def __cinit__(self, Query query, list sieves, Kernel kernel):
        cdef const Board* board = query.board
        cdef u32 i
        cdef Sieve sieve
        self.has_sieves = sieves is not None
        for sieve in sieves or ():
            if sieve.trie is not query.trie:
                raise ValueError("the sieve was made for another trie")
            if sieve.shortest < WINDOW:
                self.short_words = sieve
            else:
                self.long_words = sieve
        self.query, self.walker, self.steps = query, LineWalker(query), steps_of(kernel)
        self.memory, self.spare = Buffer(), Buffer()
        cdef size_t cells = <size_t>(board.rows + 2 * MARGIN) * (board.cols + 2 * MARGIN)
        cells = min(cells, <size_t>TILE_CELLS)
        self.digits = <u32*>self.memory.zeros((board.kind_count + cells + STEP_SLACK) * sizeof(u32))
        self.tile = self.digits + board.kind_count
        for i in range(board.kind_count):
            self.digits[i] = digits_of(board.kinds + i)
        self.walks[0] = Walks(&self.queues[0][0][0], &self.queues[0][1][0], 0)
        self.walks[1] = Walks(&self.queues[1][0][0], &self.queues[1][1][0], 0)
        self.events = Walks(&self.queues[2][0][0], &self.queues[2][1][0], 0)

    def scan(self, i32 top, i32 bottom, i32 left, i32 right, u64 room, Watch watch):
        """The occurrences that start in a rectangle, packed and in order; None if there are over `room`."""
        self.cover(top, bottom, left, right, room, watch)
        if self.walker.count > room:
            return None
        with nogil:
            # Both walkers record the words of one line shortest first, and the sort keeps that.
            sort_keys(<u64*>self.walker.hits.data, self.walker.count, WORD_BITS, self.spare)
        return PyBytes_FromStringAndSize(<char*>self.walker.hits.data, self.walker.hits.size)

    def count(self, i32 top, i32 bottom, i32 left, i32 right, Watch watch):
        self.cover(top, bottom, left, right, 0, watch)
        return self.walker.count

    cdef int cover(self, i32 top, i32 bottom, i32 left, i32 right, u64 room, Watch watch) except -1:
        if not (0 <= top < bottom <= self.query.board.rows and 0 <= left < right <= self.query.board.cols):
            raise ValueError("the rectangle is not inside the grid")
        self.walker.watch, self.walker.room, self.walker.count, self.walker.hits.size = watch, room, 0, 0
        self.walks[0].count = self.walks[1].count = 0
        with nogil:
            self.left = left
            while self.left < right:
                self.width = min(right - self.left, <i32>TILE_WIDTH)
                self.pitch = self.width + 2 * MARGIN
                self.top = top
                while self.top < bottom and not 0 < room < self.walker.count:
                    self.height = min(bottom - self.top, TILE_CELLS // self.pitch - 2 * MARGIN)
                    if self.has_sieves:
                        self.fill_tile()
                        self.scan_tile(self.short_words)
                        self.scan_tile(self.long_words)
                    else:
                        self.walk_tile()
                    self.top += self.height
                self.left += self.width
        return 0

    cdef int walk_tile(self) except -1 nogil:
        cdef i32 row, col
        cdef u32 direction
        for row in range(self.top, self.top + self.height):
            for col in range(self.left, self.left + self.width):
                for direction in range(8):
                    if self.query.directions >> direction & 1:
                        self.walker.walk(row * self.query.board.cols + col, direction, 0)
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
                    for i in range(end - begin):
                        out[begin + i] = digits[numbers[i]]
                out[0] = out[pitch - 1] = HAND_OVER
                for i in range(begin):
                    out[i] = outside
                for i in range(end, pitch):
                    out[i] = outside
            for i in range(pitch):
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
        while (forwards or backwards) and at < end:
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
        while walks.count:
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
                start = (self.top + row) * self.query.board.cols + self.left + col
                if ends_word(self.query.trie, node):
                    self.walker.record(start, direction, span, node)
                if handed:
                    self.walker.walk(start, direction, span)
        return 0
