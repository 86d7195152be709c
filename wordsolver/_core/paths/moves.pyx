"""The random changes that the search for a high-scoring board tries."""

cimport cython

from ..base cimport MAX_LETTERS, i32, u8, u16, u32, u64
from ..board cimport Board, steps_from
from ..buffer cimport Buffer
from .chance cimport random_below, random_bits


@cython.final
cdef class Mover:
    """The letters are the kinds from 0 up to `letters`, the most frequent first."""

    def __cinit__(self, u32 letters, u64 seed):
        self.letters, self.random = letters, seed
        self.cell_memory, self.near_memory = Buffer(), Buffer()
        self.spellings, self.spelling_starts = Buffer(), Buffer()

    cdef int set_cells(self, const Board* board, list cells) except -1:
        cdef Buffer memory = Buffer()
        cdef u8* is_cell = <u8*>memory.zeros(board.size)
        cdef i32 cell, other, direction
        for cell in cells:
            self.cell_memory.append(&cell, sizeof(i32))
            is_cell[cell] = True
        self.cells, self.cell_count = <const i32*>self.cell_memory.data, len(cells)
        self.near = <i32*>self.near_memory.zeros(8 * <size_t>board.size * sizeof(i32))
        for cell in cells:
            for direction in range(8):
                other = cell + steps_from(board, cell)[direction]
                self.near[8 * cell + direction] = other if is_cell[other] else cell
        return 0

    cdef int set_words(self, list words) except -1:
        cdef u32 start = 0
        cdef u16 kind
        self.spellings.size = self.spelling_starts.size = 0
        self.spelling_starts.append(&start, sizeof(u32))
        for word in words:
            if not 0 < len(word) <= MAX_LETTERS or max(word) >= self.letters:
                raise ValueError("a word does not fit the palette")
            for kind in word:
                self.spellings.append(&kind, sizeof(u16))
            start += len(word)
            self.spelling_starts.append(&start, sizeof(u32))
        return 0

    cdef u16 random_letter(self) noexcept nogil:
        # The least of three draws, which favours the frequent letters.
        cdef u64 bits = random_bits(&self.random)
        return min(bits & 0x1FFFFF, bits >> 21 & 0x1FFFFF, bits >> 43) * self.letters >> 21

    cdef void propose(self, const u16* board, Move* move) noexcept nogil:
        # The move may happen to change nothing.
        cdef u32 choice = random_below(&self.random, 40 if self.spellings.size else 20)
        cdef i32 cell = random_cell(self)
        if choice < 6:
            move.manner, move.count, move.cells[0], move.kinds[0] = REPLACE, 1, cell, self.random_letter()
        elif choice < 11:
            swap(board, move, SWAP_NEAR, cell, self.near[8 * cell + random_below(&self.random, 8)])
        elif choice < 14:
            swap(board, move, SWAP_ANY, cell, random_cell(self))
        elif choice < 20:
            slide(self, board, move, cell)
        else:
            write_word(self, board, move)


cdef inline i32 random_cell(Mover self) noexcept nogil:
    return self.cells[random_below(&self.random, self.cell_count)]


cdef inline bint is_in(const Move* move, i32 cell) noexcept nogil:
    cdef u32 i
    for i in range(move.count):
        if move.cells[i] == cell:
            return True
    return False


cdef inline void swap(const u16* board, Move* move, Manner manner, i32 a, i32 b) noexcept nogil:
    move.manner, move.count = manner, 1 + (a != b)
    move.cells[0], move.kinds[0], move.cells[1], move.kinds[1] = a, board[b], b, board[a]


cdef inline void slide(Mover self, const u16* board, Move* move, i32 cell) noexcept nogil:
    # Along two to four cells of a row or a column, with a bend now and then. The letter that is pushed
    # off one end may come back at the other.
    cdef u32 length = 2 + random_below(&self.random, 3), direction = random_below(&self.random, 4), bend
    move.manner, move.count, move.cells[0] = SLIDE, 1, cell
    while move.count < length:
        bend = random_below(&self.random, 32)
        direction = bend if bend < 8 else direction
        cell = self.near[8 * cell + direction]
        if is_in(move, cell):
            break
        move.kinds[move.count - 1], move.cells[move.count] = board[cell], cell
        move.count += 1
    if move.count == 1 or (move.count > 2 and random_below(&self.random, 3) == 0):
        move.kinds[move.count - 1] = board[move.cells[0]]
    else:
        move.kinds[move.count - 1] = self.random_letter()


cdef void write_word(Mover self, const u16* board, Move* move) noexcept nogil:
    # Along a random path, which mostly keeps to cells that have the letter already.
    cdef const u32* start = <u32*>self.spelling_starts.data
    start += random_below(&self.random, self.spelling_starts.size // sizeof(u32) - 1)
    cdef const u16* word = <u16*>self.spellings.data + start[0]
    cdef u32 length = start[1] - start[0], backwards = random_below(&self.random, 2)
    cdef u32 done, i, fitness, fittest
    cdef i32 cell
    cdef u16 kind
    move.manner, move.count = WRITE, 0
    for done in range(length):
        kind, fittest = word[length - 1 - done if backwards else done], 0
        for i in range(8):
            cell = self.near[8 * move.cells[done - 1] + i] if done else random_cell(self)
            fitness = 1 + random_below(&self.random, 1 << 16 if board[cell] == kind else 1 << 12)
            if fitness > fittest and not is_in(move, cell):
                move.cells[done], move.kinds[done], fittest = cell, kind, fitness
        if not fittest:
            return
        move.count += 1
