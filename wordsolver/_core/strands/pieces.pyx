"""The first half of covering a board: every word and phrase that could be an answer, with its cost."""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport lowest_bit, popcount, u32, u64
from ..board cimport PackedGrid, enter, kind_at
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from ..words.trie cimport Trie, ends_word, word_at

from wordsolver.errors import LimitError

cdef enum:
    MAX_PIECES = 1 << 21
    SHORTEST = 4  # cells in an answer


@cython.final
cdef class Seen:
    """A set of well-mixed keys."""

    def __cinit__(self):
        self.slots = Buffer()

    cdef int reset(self, size_t most) except -1 nogil:
        self.mask = 15
        while self.mask < 2 * most:
            self.mask = 2 * self.mask + 1
        self.slots.size = 0
        memset(self.slots.extend((self.mask + 1) * sizeof(u64)), 0, (self.mask + 1) * sizeof(u64))
        return 0

    cdef bint add(self, u64 key) noexcept nogil:
        cdef u64* slots = <u64*>self.slots.data
        cdef size_t at = key >> 32 & self.mask
        key |= 1
        while slots[at] and slots[at] != key:
            at = at + 1 & self.mask
        if slots[at]:
            return False
        slots[at] = key
        return True


@cython.final
cdef class Pieces:
    """`costs` has three for each word of the trie, as in `Costs`. An infinite cost rules a use out."""

    def __cinit__(self, Trie trie, PackedGrid grid, u64 playable, list costs, tuning, Watch watch):
        self.trie, self.watch, self.board, self.playable = trie, watch, &grid.board, playable
        self.costs, self.trails, self.paths = Buffer(), Buffer(), Buffer()
        self.pieces, self.parts = Buffer(), Buffer()
        if grid.board.size > MAX_CELLS or len(costs) != trie.word_count:
            raise ValueError("the board must have at most 64 cells, and each word its costs")
        for theme, spangram, part in costs:
            (<Costs*>self.costs.extend(sizeof(Costs)))[0] = Costs(theme, spangram, part)
        self.crossing, self.diagonal, self.two_words = tuning.crossing, tuning.diagonal, tuning.two_words
        self.phrase_limit = tuning.phrase_limit
        self.phrase[2], self.phrase[3], self.phrase[4] = tuning.phrases

        cdef int cell, cols = grid.board.cols
        cdef float unused = tuning.unused_cell
        with nogil:
            for cell in range(grid.board.size):
                self.top |= <u64>(cell < cols) << cell
                self.bottom |= <u64>(cell >= grid.board.size - cols) << cell
                self.left |= <u64>(cell % cols == 0) << cell
                self.right |= <u64>(cell % cols == cols - 1) << cell
            for cell in range(grid.board.size):
                self.walk(0, cell, Shape(0, 0, 0), 0)
            self.sort_parts()
            self.offer_all(unused)
        self.board = NULL  # it is the grid's, which is not kept

    cdef int walk(self, u32 node, int cell, Shape shape, int length) except -1 nogil:
        cdef Trail* trail
        node = enter(self.trie, node, kind_at(self.board, cell))
        if not node:
            return 0
        spend(self.watch, 8)
        shape.cells |= <u64>1 << cell
        self.path[length] = cell
        if ends_word(self.trie, node):
            if self.trails.size > MAX_PIECES * sizeof(Trail):
                with gil:
                    raise LimitError(f"the words have more than {MAX_PIECES:,} paths on this board")
            trail = <Trail*>self.trails.extend(sizeof(Trail))
            trail.shape, trail.word, trail.path = shape, word_at(self.trie, node), self.paths.size
            trail.first, trail.last = self.path[0], cell
            self.paths.append(self.path, length + 1)
        cdef u64 near = self.around(<u64>1 << cell) & ~shape.cells
        cdef int other
        while near:
            other = lowest_bit(near)
            near &= near - 1
            self.walk(node, other, stepped(shape, cell, other, self.board.cols), length + 1)
        return 0

    cdef int sort_parts(self) except -1 nogil:
        # Lists the trails by their first cell, and the cheapest part of a phrase first.
        cdef const Trail* trails = <const Trail*>self.trails.data
        cdef const Costs* costs = <const Costs*>self.costs.data
        cdef size_t count = self.trails.size // sizeof(Trail), i
        cdef u64* keys = <u64*>self.parts.extend(count * sizeof(u64))
        cdef int cell
        for i in range(count):
            keys[i] = sort_key(costs[trails[i].word].part, i)
            self.starts[trails[i].first + 1] += 1
        for cell in range(MAX_CELLS):  # the walk has left them in the order of their first cells
            self.starts[cell + 1] += self.starts[cell]
            sort_keys(keys + self.starts[cell], self.starts[cell + 1] - self.starts[cell], 32, self.pieces)
        return 0

    cdef int offer_all(self, float unused) except -1 nogil:
        cdef Piece piece
        cdef const Trail* trail
        cdef const Costs* cost
        cdef size_t i
        cdef int cell
        memset(&piece, 0, sizeof(Piece))
        for cell in range(self.board.size):
            piece.shape.cells = <u64>1 << cell
            if piece.shape.cells & self.playable:
                self.offer(piece, unused, False)
        for i in range(self.trails.size // sizeof(Trail)):
            trail = <const Trail*>self.trails.data + i
            cost = <const Costs*>self.costs.data + trail.word
            piece.shape, piece.parts[0], piece.part_count, piece.cost = trail.shape, i, 1, cost.part
            self.offer(piece, cost.theme, False)
            if self.spans(trail.shape.cells):
                self.offer(piece, cost.spangram, True)
            if cost.part < self.phrase_limit:
                self.extend(piece, trail.last)
        return 0

    cdef int extend(self, Piece phrase, int last) except -1 nogil:
        # Tries each word that could come next. Until it is offered, a phrase costs only its parts.
        cdef const Costs* costs = <const Costs*>self.costs.data
        cdef const u64* keys = <const u64*>self.parts.data
        cdef const Trail* trail
        cdef u64 near = self.around(<u64>1 << last) & ~phrase.shape.cells
        cdef Piece longer = phrase
        cdef int cell
        cdef size_t at
        longer.part_count += 1
        while near and self.pieces.size < MAX_PIECES * sizeof(Piece):
            cell = lowest_bit(near)
            near &= near - 1
            for at in range(self.starts[cell], self.starts[cell + 1]):
                trail = <const Trail*>self.trails.data + <u32>keys[at]
                longer.cost = phrase.cost + costs[trail.word].part
                if longer.cost + self.phrase[longer.part_count] >= self.phrase_limit:
                    break
                spend(self.watch, 2)
                if trail.shape.cells & phrase.shape.cells:
                    continue
                longer.shape = stepped(joined(phrase.shape, trail.shape), last, cell, self.board.cols)
                longer.parts[phrase.part_count] = <u32>keys[at]
                if self.spans(longer.shape.cells) and not self.strands_cells(longer.shape.cells):
                    self.offer(longer, longer.cost + self.phrase[longer.part_count], True)
                if longer.part_count == 2 and popcount(phrase.shape.cells) > 2 < popcount(trail.shape.cells):
                    if longer.cost + self.two_words < self.phrase_limit:
                        self.offer(longer, longer.cost + self.two_words, False)
                if longer.part_count < MAX_PARTS:
                    self.extend(longer, trail.last)
        return 0

    cdef int offer(self, Piece piece, float cost, bint is_spangram) except -1 nogil:
        cdef Shape shape = piece.shape
        if cost < 1e9:
            piece.cost = cost + self.crossing * popcount(shape.falling & shape.rising)
            piece.cost += self.diagonal * (popcount(shape.falling) + popcount(shape.rising))
            piece.is_spangram = is_spangram
            self.pieces.append(&piece, sizeof(Piece))
        return 0

    cdef bint spans(self, u64 cells) noexcept nogil:
        cdef bint downwards = cells & self.top != 0 and cells & self.bottom != 0
        return downwards or (cells & self.left != 0 and cells & self.right != 0)

    cdef bint strands_cells(self, u64 cells) noexcept nogil:
        # Whether it cuts off a corner of the board that is too small for a word.
        cdef u64 rest = self.playable & ~cells, region, before
        while rest:
            region, before = rest & -rest, 0
            while region != before:
                before = region
                region = self.around(region) & rest
            if popcount(region) < SHORTEST:
                return True
            rest &= ~region
        return False

    cdef u64 around(self, u64 cells) noexcept nogil:
        # These cells and their neighbours.
        cells |= (cells & ~self.right) << 1 | (cells & ~self.left) >> 1
        if self.board.rows > 1:
            cells |= cells << self.board.cols | cells >> self.board.cols
        return cells & self.playable

    cdef tuple unpack(self, const Piece* piece):
        # Whether it is the spangram, its words' numbers, and its cells in order.
        cdef const Trail* trail
        cdef u32 i
        words, cells = [], b""
        for i in range(piece.part_count):
            trail = <const Trail*>self.trails.data + piece.parts[i]
            words.append(trail.word)
            cells += self.paths.data[trail.path:trail.path + popcount(trail.shape.cells)]
        return bool(piece.is_spangram), tuple(words), cells


cdef inline Shape stepped(Shape shape, int one, int other, int cols) noexcept nogil:
    cdef int upper = min(one, other), lower = max(one, other)
    if upper // cols != lower // cols:
        if lower % cols > upper % cols:
            shape.falling |= <u64>1 << upper
        elif lower % cols < upper % cols:
            shape.rising |= <u64>1 << upper - 1
    return shape


cdef u64 sort_key(float cost, size_t index) noexcept nogil:
    # The index rides in the low half. Floats sort by their bits, once a negative one's are flipped.
    cdef u32 bits = 0
    memcpy(&bits, &cost, 4)
    return <u64>(~bits if bits >> 31 else bits | <u32>1 << 31) << 32 | index
