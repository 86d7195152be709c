"""The most that any path for a word could gain, were cells free to repeat. The caller says what is a gain.

A *walk* is a path that may repeat cells, so all that matters about it is where it ends, and its *value*:
1, plus its gains. A plane of bytes has the best value for each cell, or 0 if no walk ends there. For the
next letter, each cell that holds it takes the best of its neighbours and adds its own gain. Those loops have
no branches, so compilers turn them into vector code. A word reuses the planes of the prefix that it
shares with the word before.

With swaps, there is a plane for each number of them that a walk may have made so far.
A tile counts as holding each of its letters, and a walk may stay on one that has several.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport DIGIT_MASK, i32, u8, u32, u64
from ..board cimport WILD, Board, Kind, kind_at, number_at
from ..buffer cimport Buffer
from ..watch cimport spend

cdef enum:
    MAX_BYTES = 1 << 28
    HOLDS = 128         # beside the gain in a table
    FIXED_PLANES = 35   # `ends`, `zeros`, `swappable` and 32 tables
    VECTOR = 16         # bytes


@cython.final
cdef class Bounds:
    def __cinit__(self):
        self.memory, self.long_cells, self.by_kind = Buffer(), Buffer(), Buffer()

    cdef int open(self, const Board* board, u32 longest, u32 swaps, const u8* is_hole) except -1 nogil:
        # `is_hole` has a byte for each kind, and is read only if there are swaps. Call `set_gain` next.
        cdef size_t spot
        cdef i32 row, col, cell = 0
        self.board, self.swaps, self.stride = board, swaps, <size_t>board.cols + 2
        self.area = (<size_t>board.rows + 2) * self.stride + VECTOR
        cdef u64 room = MAX_BYTES // self.area
        self.longest = min(<u64>longest, (room - FIXED_PLANES) // (swaps + 1)) if room > FIXED_PLANES else 0
        if not self.longest:
            return 0
        cdef size_t count = self.longest * (swaps + 1)
        cdef size_t size = self.longest * sizeof(u32) + (FIXED_PLANES + count) * self.area + count
        self.word = <u32*>self.memory.zeros(size)
        self.ends = <u8*>(self.word + self.longest)
        self.zeros, self.swappable = self.ends + self.area, self.ends + 2 * self.area
        self.tables, self.planes = self.ends + 3 * self.area, self.ends + FIXED_PLANES * self.area
        self.alive = self.planes + count * self.area
        self.long_cells.size = 0
        memset(self.alive, True, swaps + 1)
        memset(self.planes, 1, (swaps + 1) * self.area)
        for row in range(board.rows):
            for col in range(board.cols):
                spot = spot_of(self, row, col)
                self.swappable[spot] = 255 if swaps != 0 and is_hole[number_at(board, cell)] == 0 else 0
                if is_long(kind_at(board, cell)):
                    self.long_cells.append(&spot, sizeof(size_t))
                cell += 1
            spend(self.watch, board.cols)
        return 0

    cdef void set_gain(self, Gain gain, void* context) noexcept nogil:
        self.gain, self.context, self.tables_made, self.known = gain, context, 0, 0

    cdef int bound(self, const u32* word, u32 length) except -1 nogil:
        # The best value of any walk for a word, or 0 if it has none. UNBOUNDED if the word is too long.
        cdef u32 read = 0, swaps
        if length > self.longest:
            return UNBOUNDED
        while read < min(self.known, length - 1) and self.word[read] == word[read]:
            read += 1
        while read < length - 1:
            for swaps in range(self.swaps + 1):
                advance(self, read, swaps, word[read])
            self.word[read] = word[read]
            read += 1
            self.known = read
        return take_letter(self, read, self.swaps, word[read])


cdef inline bint is_long(const Kind* face) noexcept nogil:
    while face and face.count < 2:
        face = face.other
    return face != NULL


cdef bint holds(const Kind* face, u32 digit) noexcept nogil:
    cdef bint found = face.reading == WILD
    cdef u32 i
    while face:
        for i in range(face.count):
            found |= face.letters[i] & DIGIT_MASK == digit
        face = face.other
    return found


cdef const u8* table_for(Bounds self, u32 digit) except NULL nogil:
    # Made on first use.
    cdef u8* table = self.tables + digit * self.area
    cdef const Board* board = self.board
    cdef const Kind* kind
    cdef i32 row, col
    cdef u32 number
    if self.tables_made >> digit & 1:
        return table
    cdef u8* by_kind = <u8*>self.by_kind.reserve(board.kind_count)
    for number in range(board.kind_count):
        kind = board.kinds + number
        by_kind[number] = self.gain(self.context, kind, digit) | HOLDS * holds(kind, digit)
    for row in range(board.rows):
        for col in range(board.cols):
            table[spot_of(self, row, col)] = by_kind[number_at(board, row * board.cols + col)]
    self.tables_made |= <u32>1 << digit
    spend(self.watch, board.size // 2 + 4 * board.kind_count)
    return table


cdef inline int advance(Bounds self, u32 read, u32 swaps, u32 letter) except -1 nogil:
    # Fills the plane for one more letter.
    cdef size_t index = (read + 1) * (self.swaps + 1) + swaps, first = spot_of(self, 0, 0), spot, i
    cdef u8* plane = self.planes + index * self.area
    self.alive[index] = take_letter(self, read, swaps, letter) != 0
    if self.alive[index]:
        if self.board.wrap:
            copy_borders(self)
        spread(self.ends + first, plane + first, span(self), self.stride, self.board.diagonals)
        for i in range(self.long_cells.size // sizeof(size_t)):
            spot = (<size_t*>self.long_cells.data)[i]
            plane[spot] = max(plane[spot], self.ends[spot])
    return 0


cdef inline size_t span(Bounds self) noexcept nogil:
    # From the first cell of a plane to the last, in whole vectors.
    return (self.board.rows * self.stride - 2 + VECTOR - 1) // VECTOR * VECTOR


cdef int take_letter(Bounds self, u32 read, u32 swaps, u32 letter) except -1 nogil:
    # Fills `ends`, and returns its best value. If that is 0, `ends` may be left as it was.
    cdef const u8* direct = arrivals(self, read, swaps)
    cdef const u8* by_swap = arrivals(self, read, swaps - 1) if swaps else self.zeros
    cdef size_t first = spot_of(self, 0, 0)
    if direct == self.zeros and by_swap == self.zeros:
        return 0
    cdef const u8* table = table_for(self, letter & DIGIT_MASK)
    spend(self.watch, 8 + self.area // VECTOR)
    return add_gains(
        direct + first, by_swap + first, self.swappable + first, table + first, self.ends + first, span(self)
    )


cdef inline u8 larger(u8 one, u8 other) noexcept nogil:
    return one if one > other else other


cdef inline u8 add_gains(
    const u8* direct, const u8* by_swap, const u8* swappable, const u8* table, u8* ends, size_t count
) noexcept nogil:
    cdef u8 best = 0, value, gain, most
    cdef size_t i
    for i in range(count):
        value = larger(direct[i] & -<u8>(table[i] >= HOLDS), by_swap[i] & swappable[i])
        gain, most = table[i] & MOST_GAIN & -<u8>(value != 0), UNBOUNDED - value
        value += gain if gain < most else most
        ends[i], best = value, larger(best, value)
    return best


cdef inline void spread(const u8* ends, u8* out, size_t count, size_t stride, bint diagonals) noexcept nogil:
    # Each cell takes the best of its neighbours.
    cdef const u8* left = ends - 1
    cdef const u8* above = ends - stride - 1
    cdef const u8* below = ends + stride - 1
    cdef size_t i
    cdef u8 best
    for i in range(count):
        best = larger(larger(left[i], left[i + 2]), larger(above[i + 1], below[i + 1]))
        if diagonals:
            best = larger(best, larger(larger(above[i], above[i + 2]), larger(below[i], below[i + 2])))
        out[i] = best


cdef void copy_borders(Bounds self) noexcept nogil:
    # On a board that wraps, the border of `ends` shows the opposite side.
    cdef i32 rows = self.board.rows, cols = self.board.cols, row
    cdef u8* cells
    for row in range(1, rows + 1):
        cells = self.ends + row * self.stride
        cells[0], cells[cols + 1] = cells[cols], cells[1]
    memcpy(self.ends, self.ends + rows * self.stride, self.stride)
    memcpy(self.ends + (rows + 1) * self.stride, self.ends + self.stride, self.stride)
