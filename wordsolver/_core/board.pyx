"""A grid as the walkers see it: what each cell spells, and which cells are neighbours."""

cimport cython

from .base cimport DIGIT_MASK, i32, u8, u16, u32
from .buffer cimport Buffer
from .words.trie cimport Trie


@cython.final
cdef class Palette:
    """What each kind of cell spells, in a trie's codes or, without one, in code points.

    A spelling is a string of folded letters, or None for a wildcard. The kinds listed in `either`
    may also be read as their first letter alone.
    """

    def __cinit__(self, Trie trie, list spellings, either=()):
        cdef Kind* kind
        cdef u32 number
        self.count = max(len(spellings), 256)  # so that any one-byte number is a kind
        self.kind_memory, self.letter_memory = Buffer(), Buffer()
        self.kinds = <Kind*>self.kind_memory.zeros(self.count * sizeof(Kind))
        cdef size_t total = sum([len(spelling) for spelling in spellings if spelling])
        cdef u32* letters = <u32*>self.letter_memory.extend(total * sizeof(u32))
        for number, spelling in enumerate(spellings):
            kind = self.kinds + number
            if spelling is None:
                kind.reading = WILD
                continue
            kind.letters = letters
            for letter in <str>spelling:
                code = ord(letter) if trie is None else trie.codes.get(letter)
                if code is None:
                    kind.count = min(kind.count, <u32>1) if number in either else 0
                    break
                letters[kind.count] = code
                kind.count += 1
            if kind.count:
                kind.head = letters[0] & DIGIT_MASK
                kind.reading = PLAIN if kind.count == 1 and kind.head == letters[0] else LONG
            if kind.count > 1 and number in either:
                kind.reading = EITHER
            letters += kind.count


@cython.final
cdef class PackedGrid:
    def __cinit__(self, i32 rows, i32 cols, bytes numbers, Palette palette, bint diagonals, bint wrap):
        cdef const u8* data = numbers
        cdef Py_ssize_t size = <Py_ssize_t>rows * cols, i
        cdef u16 highest = 0
        self.board.wide = len(numbers) == 2 * size
        if self.board.wide:
            for i in range(size):
                highest = max(highest, (<const u16*>data)[i])
        if rows < 1 or cols < 1 or len(numbers) != size << self.board.wide or highest >= palette.count:
            raise ValueError("the cells do not fit the shape or the palette")
        self.numbers, self.palette = numbers, palette
        self.board.numbers, self.board.kinds, self.board.kind_count = data, palette.kinds, palette.count
        set_shape(&self.board, rows, cols, diagonals, wrap)


cdef void set_shape(Board* board, i32 rows, i32 cols, bint diagonals, bint wrap) noexcept nogil:
    cdef u32 edge, direction, earlier
    cdef i32 down, right, step
    cdef bint leaves
    board.rows, board.cols, board.size = rows, cols, rows * cols
    board.diagonals, board.wrap = diagonals, wrap
    for edge in range(16):
        for direction in range(8):
            down, right, leaves = row_step(direction), col_step(direction), False
            if (down < 0 and edge & 1) or (down > 0 and edge & 2):
                down, leaves = down * (1 - rows), True
            if (right < 0 and edge & 4) or (right > 0 and edge & 8):
                right, leaves = right * (1 - cols), True
            step = down * cols + right
            if (leaves and not wrap) or (direction >= 4 and not diagonals):
                step = 0
            if wrap:
                # On a narrow board, two directions can lead to one neighbour.
                for earlier in range(direction):
                    if board.steps[edge][earlier] == step:
                        step = 0
            board.steps[edge][direction] = step
