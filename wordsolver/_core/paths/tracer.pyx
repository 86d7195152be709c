"""Finds a path for one word.

That is NP-hard in general, and a plain search hangs on a board as small as 6x6 when its letters
repeat. Five cheap measures deal with the boards that people think of:

1. The board must have enough of each letter.
2. The search starts from the end of the word that fewer cells could hold.
3. A cell is tried only if the rest of the word could follow it were cells free to repeat.
4. The cell with the fewest ways onward goes first (Warnsdorff's rule).
5. A path that has shut itself in with too few cells is dropped.

One bad early step can still cost a search for ever. So it gets a budget, and when that is spent, as
much again goes on short probes in random orders. A probe of the whole word may find a path, and a probe
of a piece may show that there is none. Then the budget doubles, and the search tries the other end.
"""

cimport cython

from ..base cimport MAX_LETTERS, i32, i64, lowest_bit, u8, u32, u64
from ..board cimport EITHER, WILD, Board, Kind, PackedGrid, kind_at, number_at, steps_from
from ..buffer cimport Buffer
from ..watch cimport Watch, spend

cdef enum:
    MAX_VIABLE_BYTES = 1 << 28  # past this, measure 3 is done without
    FLOODED = 2
    UNDECIDED = -2
    FIRST_BUDGET = 1 << 18
    PROBE_BUDGET = 1 << 10  # for each letter
    LONGEST_PIECE = 12

RESERVED = "\n"


cdef struct Move:
    i32 cell
    u32 read   # letters, with this cell's
    u32 depth  # cells before it
    u32 exits  # in quarters, with the noise


cdef inline u32 longest_reading(const Kind* kind) noexcept nogil:
    return 1 if kind.reading == WILD else kind.count


@cython.final
cdef class GuessTracer:
    """Traces words, given as folded letters, on a grid whose palette is in code points.

    No wildcard reads as RESERVED, so a caller can use that letter to mark one cell.
    """

    cdef PackedGrid grid
    cdef Tracer tracer

    def __cinit__(self, PackedGrid grid):
        self.grid, self.tracer = grid, Tracer()
        self.tracer.watch, self.tracer.reserved = Watch(), ord(RESERVED)
        self.tracer.open(&grid.board)

    def trace(self, str letters, Watch watch):
        """The cells of one path, or none."""
        cdef u32[MAX_LETTERS] word
        cdef u32 length = len(letters), count, i
        if length > MAX_LETTERS:
            raise ValueError("the word is too long")
        for i in range(length):
            word[i] = ord(letters[i])
        self.tracer.watch = watch
        with nogil:
            count = self.tracer.find(word, length) if length else 0
        return [self.tracer.path[i] for i in range(count)]


@cython.final
cdef class Tracer:
    def __cinit__(self):
        self.census_memory, self.present, self.used_memory = Buffer(), Buffer(), Buffer()
        self.viable_memory, self.moves, self.flood = Buffer(), Buffer(), Buffer()

    cdef int open(self, const Board* board) except -1 nogil:
        cdef i32 cell
        cdef u32 number
        self.board = board
        self.census = <u32*>self.census_memory.zeros(board.kind_count * sizeof(u32))
        self.used = <u8*>self.used_memory.zeros(board.size)
        self.layer = board.size // 64 + 1
        self.present.size = 0
        for cell in range(board.size):
            number = number_at(board, cell)
            if not self.census[number]:
                self.present.append(&number, sizeof(u32))
            self.census[number] += 1
            spend(self.watch, 1)
        return 0

    cdef int find(self, const u32* word, u32 length) except -1 nogil:
        # Fills `path` and returns its size, or 0.
        cdef i64 budget = FIRST_BUDGET + 16 * <i64>self.board.size, end
        cdef int count
        self.word, self.length, self.seed = word, length, 1
        if not self.has_letters():
            return 0
        cdef bint backwards = self.cells_for_end(True) < self.cells_for_end(False)
        while True:
            self.noise = 0
            count = self.attempt(word, length, backwards, budget)
            end = self.watch.work + budget
            while count == UNDECIDED and self.watch.work < end:
                count = self.probe(word, length)
            if count != UNDECIDED:
                return count
            budget, backwards = 2 * budget, not backwards

    cdef int probe(self, const u32* word, u32 length) except -1 nogil:
        cdef u32 size = min(length, 3 + self.random(LONGEST_PIECE - 2))
        self.noise = 2 << self.random(5)
        cdef int count = self.attempt(word, length, self.random(2), PROBE_BUDGET * length)
        if count != UNDECIDED or self.has_long_cell():  # which a piece might cut through
            return count
        word += self.random(length - size + 1)
        return UNDECIDED if self.attempt(word, size, self.random(2), PROBE_BUDGET * length) else 0

    cdef int attempt(self, const u32* word, u32 length, bint backwards, i64 budget) except -1 nogil:
        # As `find`, or UNDECIDED.
        cdef i32 start = self.random(self.board.size) if self.noise else 0, count = 0, i, _
        self.word, self.length, self.backwards = word, length, backwards
        self.mark_viable()
        cdef i64 end = self.watch.work + budget
        for _ in range(self.board.size):
            spend(self.watch, 1)
            if self.is_viable(start, 0):
                count = self.search(start, end)
                if count:
                    break
            start = start + 1 if start + 1 < self.board.size else 0
        if backwards:
            for i in range(count // 2):
                self.path[i], self.path[count - 1 - i] = self.path[count - 1 - i], self.path[i]
        return count

    cdef inline u32 random(self, u32 count) noexcept nogil:
        self.seed = self.seed * 6364136223846793005ULL + 1
        return (self.seed >> 32) * count >> 32

    cdef inline bint spells(self, const Kind* kind, u32 read, u32 count) noexcept nogil:
        # Whether a cell can give the next `count` letters after `read` of them.
        cdef u32 i
        if count == 0 or read + count > self.length:
            return False
        if kind.reading == WILD:
            i = self.length - 1 - read if self.backwards else read
            return count == 1 and self.word[i] != self.reserved
        if count != kind.count and not (count == 1 and kind.reading == EITHER):
            return False
        for i in range(count):
            if kind.letters[i] != self.word[(self.length - read - count if self.backwards else read) + i]:
                return False
        return True

    cdef inline bint is_viable(self, i32 cell, u32 read) noexcept nogil:
        return self.viable == NULL or self.viable[read * self.layer + (cell >> 6)] >> (cell & 63) & 1

    cdef int has_letters(self) except -1 nogil:
        cdef const u32* present = <const u32*>self.present.data
        cdef u32 kinds = self.present.size // sizeof(u32), at, i, j
        cdef u64 needed, supply, wildcards = 0, lacking = 0
        cdef const Kind* kind
        for i in range(kinds):
            wildcards += self.census[present[i]] * (self.board.kinds[present[i]].reading == WILD)
        for at in range(self.length):
            i = needed = supply = 0
            while self.word[i] != self.word[at]:
                i += 1
            if i < at:
                continue
            for i in range(at, self.length):
                needed += self.word[i] == self.word[at]
            for i in range(kinds):
                kind = self.board.kinds + present[i]
                for j in range(kind.count):
                    supply += self.census[present[i]] * (kind.letters[j] == self.word[at])
            lacking += needed - min(needed, supply)
            spend(self.watch, kinds + self.length)
        return lacking <= wildcards

    cdef int has_long_cell(self) except -1 nogil:
        # Whether a cell of several letters fits the word anywhere.
        cdef const Kind* kind
        cdef u32 read, i
        for i in range(self.present.size // sizeof(u32)):
            kind = self.board.kinds + (<const u32*>self.present.data)[i]
            for read in range(self.length if kind.count > 1 else 0):
                if self.spells(kind, read, kind.count):
                    return True
            spend(self.watch, self.length)
        return False

    cdef u64 cells_for_end(self, bint backwards) noexcept nogil:
        cdef u64 cells = 0
        cdef u32 number, i
        cdef const Kind* kind
        self.backwards = backwards
        for i in range(self.present.size // sizeof(u32)):
            number = (<const u32*>self.present.data)[i]
            kind = self.board.kinds + number
            if self.spells(kind, 0, 1) or self.spells(kind, 0, kind.count):
                cells += self.census[number]
        return cells

    cdef int mark_viable(self) except -1 nogil:
        # Works back from the last letter: a cell is viable if it leads to a viable neighbour.
        cdef size_t size = self.length * self.layer * sizeof(u64), block
        cdef u32 read, direction
        cdef u64 cells
        cdef i32 cell
        cdef const i32* steps
        self.viable = NULL
        if size > MAX_VIABLE_BYTES:
            return 0
        self.viable = <u64*>self.viable_memory.zeros(size)
        for cell in range(self.board.size):
            mark_if_leads(self, cell, self.length)
            spend(self.watch, 1)
        for read in range(self.length - 1, 0, -1):
            spend(self.watch, self.layer // 4)
            for block in range(self.layer):
                cells = self.viable[read * self.layer + block]
                while cells:
                    cell = 64 * block + lowest_bit(cells)
                    cells &= cells - 1
                    steps = steps_from(self.board, cell)
                    for direction in range(8):
                        if steps[direction]:
                            mark_if_leads(self, cell + steps[direction], read)
                    spend(self.watch, 8)
        return 0

    cdef int search(self, i32 start, i64 end) except -1 nogil:
        cdef u32 depth = 0, tries = 0, direction, i
        cdef size_t siblings, at
        cdef const i32* steps
        cdef Move* moves
        cdef Move move
        cdef int found = 0
        self.moves.size = 0
        self.offer(start, 0, 0)
        while self.moves.size and not found:
            self.moves.size -= sizeof(Move)
            move = (<Move*>(self.moves.data + self.moves.size))[0]
            while depth > move.depth:
                depth -= 1
                self.used[self.path[depth]] = False
            self.path[depth], self.used[move.cell] = move.cell, True
            depth += 1
            tries += 1
            spend(self.watch, 16)
            if move.read == self.length:
                found = depth
            elif self.watch.work > end:
                found = UNDECIDED
            elif tries <= self.length or self.has_room(move.cell, self.length - move.read):
                siblings = self.moves.size // sizeof(Move)
                steps = steps_from(self.board, move.cell)
                for direction in range(8):
                    if not self.used[move.cell + steps[direction]]:
                        self.offer(move.cell + steps[direction], move.read, depth)
                # The top of the stack is tried first, so that is where the fewest exits go.
                moves = <Move*>self.moves.data
                for at in range(siblings + 1, self.moves.size // sizeof(Move)):
                    i = at
                    while i > siblings and moves[i - 1].exits <= moves[i].exits:
                        moves[i - 1], moves[i] = moves[i], moves[i - 1]
                        i -= 1
        for i in range(depth):
            self.used[self.path[i]] = False
        return found

    cdef int offer(self, i32 cell, u32 read, u32 depth) except -1 nogil:
        # Stacks a move for each way in which the cell continues the word.
        cdef const Kind* kind = kind_at(self.board, cell)
        cdef u32 count = longest_reading(kind), direction
        cdef const i32* steps
        cdef Move move
        while self.is_viable(cell, read):
            if self.spells(kind, read, count):
                move = Move(cell, read + count, depth, self.random(self.noise))
                steps = steps_from(self.board, cell)
                for direction in range(8 if move.read < self.length else 0):
                    if steps[direction] and not self.used[cell + steps[direction]]:
                        move.exits += 4 * self.is_viable(cell + steps[direction], move.read)
                self.moves.append(&move, sizeof(Move))
            if count == 1 or kind.reading != EITHER:
                break
            count = 1
        return 0

    cdef int has_room(self, i32 cell, u32 letters) except -1 nogil:
        # Whether the free cells that can be reached from here, by way of the word's own letters,
        # hold that many letters.
        cdef u32 count = 1, done = 0, room = 0, direction, i
        cdef i32* reached = <i32*>self.flood.reserve((letters + 9) * sizeof(i32))
        cdef const i32* steps
        cdef const Kind* kind
        cdef i32 near
        reached[0] = cell
        while done < count and room < letters:
            steps = steps_from(self.board, reached[done])
            for direction in range(8):
                near = reached[done] + steps[direction]
                if self.used[near]:
                    continue
                kind = kind_at(self.board, near)
                i = self.length - letters
                while i < self.length and not (self.spells(kind, i, 1) or self.spells(kind, i, kind.count)):
                    i += 1
                spend(self.watch, 1 + i + letters - self.length)
                if i < self.length:
                    self.used[near], reached[count] = FLOODED, near
                    count += 1
                    room += longest_reading(kind)
            done += 1
        for i in range(1, count):
            self.used[reached[i]] = False
        return room >= letters


cdef inline void mark_if_leads(Tracer tracer, i32 cell, u32 read) noexcept nogil:
    # Marks a cell wherever it can give the letters just before the first `read` end.
    cdef const Kind* kind = kind_at(tracer.board, cell)
    cdef u64* cells = tracer.viable + (cell >> 6)
    if tracer.spells(kind, read - 1, 1):
        cells[(read - 1) * tracer.layer] |= <u64>1 << (cell & 63)
    if 1 < kind.count <= read and tracer.spells(kind, read - kind.count, kind.count):
        cells[(read - kind.count) * tracer.layer] |= <u64>1 << (cell & 63)
