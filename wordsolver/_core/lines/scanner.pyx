"""The frontier kernel for lines.

The grid is copied a tile at a time into digits, with a margin of its surroundings. Along each of
the four axes, the sieve picks out the few windows where a word may begin. Those become walks, which
advance together until all have ended. A walk that reaches the rim of the tile, the edge of a grid
that wraps, or a cell too long for a tile is handed to the general walker.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize

from ..base cimport DIGIT_BITS, DIGIT_MASK, WORD_BITS, Kernel, i32, u8, u16, u32, u64
from ..board cimport Board, Kind, col_step, number_at, opposite, row_step
from ..buffer cimport Buffer, sort_keys
from ..kernels.steps cimport (
    HAND_OVER, PLACE_CELL, PLACE_SPAN, SIEVE_SPAN, STEP_SLACK, Steps, Walks, steps_of
)
from ..watch cimport Watch, spend
from ..words.trie cimport ends_word
from .query cimport Query
from .sieve cimport Sieve
from .walker cimport LineWalker

cdef enum:
    TILE_CELLS = 1 << 16  # what a walk's place can number
    TILE_WIDTH = 500
    MARGIN = 4            # the rest of a window, and the rim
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
                return HAND_OVER
            digits |= (letter & DIGIT_MASK) << DIGIT_BITS * count
            count += 1
            letter >>= DIGIT_BITS
    return digits


@cython.final
cdef class Scanner:
    """One thread's scratch memory for a query. Without a sieve, the general walker does all the work."""

    cdef Query query
    cdef Sieve sieve
    cdef LineWalker walker
    cdef Steps steps
    cdef Buffer memory, spare
    cdef u32* digits  # for each kind of cell
    cdef u32* tile
    cdef i32 top, left, height, width, pitch  # the tile's place in the grid, margin aside; its row length
    cdef u32[3][2][QUEUE] queues
    cdef Walks[2] walks  # forwards and backwards
    cdef Walks events

    def __cinit__(self, Query query, Sieve sieve, Kernel kernel):
        cdef const Board* board = query.board
        cdef u32 i
        if sieve is not None and (sieve.trie is not query.trie or sieve.min_length > query.min_length):
            raise ValueError("the sieve was made for another search")
        self.query, self.sieve, self.walker, self.steps = query, sieve, LineWalker(query), steps_of(kernel)
        self.memory, self.spare = Buffer(), Buffer()
        cdef size_t cells = min(<size_t>TILE_CELLS, <size_t>(board.rows + 2 * MARGIN) * (board.cols + 2 * MARGIN))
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
                    if self.sieve is None:
                        self.walk_tile()
                    else:
                        self.fill_tile()
                        self.scan_axis(0)
                        self.scan_axis(2)
                        self.scan_axis(4)
                        self.scan_axis(5)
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
        cdef u32 outside = HAND_OVER if board.wrap else 0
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
            out += pitch

    cdef int scan_axis(self, u32 direction) except -1 nogil:
        # `direction` is the axis's forward one, which leads to a later cell.
        cdef u32[SIEVE_SPAN + STEP_SLACK] passed
        cdef u32 wanted = (self.query.directions >> direction & 1)
        wanted |= (self.query.directions >> opposite(direction) & 1) << 1
        cdef i32 step = row_step(direction) * self.pitch + col_step(direction)
        cdef i32 at = MARGIN * self.pitch + MARGIN - 3 * step
        cdef i32 end = (MARGIN + self.height - 1) * self.pitch + MARGIN + self.width
        cdef u32 count
        while wanted and at < end:
            count = self.steps.sift(self.sieve.bits, self.tile + at, step, min(end - at, SIEVE_SPAN), passed)
            self.seed(passed, count, at, step, wanted)
            spend(self.walker.watch, SIEVE_SPAN // 4)
            at += SIEVE_SPAN
            if self.walks[0].count >= BATCH or at >= end:
                self.finish(&self.walks[0], direction, step)
            if self.walks[1].count >= BATCH or at >= end:
                self.finish(&self.walks[1], opposite(direction), -step)
        return 0

    cdef inline void seed(self, const u32* passed, u32 count, i32 at, i32 step, u32 wanted) noexcept nogil:
        # A walk starts three cells in where the sieve has a jump, and else at the root.
        cdef Walks ahead = self.walks[0], behind = self.walks[1]
        cdef const u32* forwards = self.sieve.jumps[0]
        cdef const u32* backwards = self.sieve.jumps[1]
        cdef u32 leap = <u32>(3 * step) << PLACE_CELL, spanned = 3 << PLACE_SPAN, window, place, node, i
        for i in range(count):
            window = passed[i]
            place = (at + (window >> 22)) << PLACE_CELL
            node = forwards[window >> 7 & 0x7FFF]
            ahead.nodes[ahead.count] = node
            ahead.places[ahead.count] = place + ((spanned + leap) & -<u32>(node != 0))
            ahead.count += window & wanted & 1
            node = backwards[window >> 2 & 0x7FFF]
            behind.nodes[behind.count] = node
            behind.places[behind.count] = place + leap + ((spanned - leap) & -<u32>(node != 0))
            behind.count += (window & wanted) >> 1
        self.walks[0].count, self.walks[1].count = ahead.count, behind.count

    cdef int finish(self, Walks* walks, u32 direction, i32 step) except -1 nogil:
        cdef u32 stride = (<u32>step << PLACE_CELL) + (1 << PLACE_SPAN), node, span, i
        cdef u32 shortest = self.query.min_length if self.query.grid.palette.single_letters else 0
        cdef i32 cell, row, col, start
        while walks.count:
            spend(self.walker.watch, walks.count)
            self.steps.advance_lines(self.query.trie.image.nodes, self.tile, stride, walks, &self.events)
            for i in range(self.events.count):
                node, span = self.events.nodes[i], self.events.places[i] >> PLACE_SPAN
                cell = <u16>(self.events.places[i] >> PLACE_CELL)
                if span < shortest and self.tile[cell] != HAND_OVER:
                    continue
                start = cell - step * <i32>span
                row, col = start // self.pitch - MARGIN, start % self.pitch - MARGIN
                if <u32>row >= <u32>self.height or <u32>col >= <u32>self.width:
                    continue  # it began in the margin, so it is another tile's
                start = (self.top + row) * self.query.board.cols + self.left + col
                if ends_word(self.query.trie, node):
                    self.walker.record(start, direction, span, node)
                if self.tile[cell] == HAND_OVER:
                    self.walker.walk(start, direction, span)
        return 0
