"""A grid as the walkers see it: what each cell spells, and which cells are neighbours."""

cimport cython

from .base cimport DIGIT_MASK, i32, i64, u8, u16, u32
from .buffer cimport Buffer
from .words.trie cimport Trie


@cython.final
cdef class Palette:
    """What each kind of cell spells, in a trie's codes or, without one, in code points.

    A kind is given as a string of folded letters, as None for a wildcard, or as a tile: the tuple
    `(faces, letter_times, word_times, value, starts, ends, gem)`. Its faces are up to four such strings,
    since each of a tile's two may be a Q that is read in two ways.
    `values` has the letters' points. Without it, bonuses and tiles' own values count for nothing.
    """

    def __cinit__(self, Trie trie, list kinds not None, dict values=None):
        cdef size_t faces = 0, letters = 0, valued = len(values or ()) + 1, number
        for given in kinds:
            faces += len(given[0]) if isinstance(given, tuple) else 0
            for face in given[0] if isinstance(given, tuple) else (given,):
                letters += len(<str?>face) if face is not None else 0
        self.count, self.memory = max(len(kinds), 256), Buffer()  # so that any one-byte number is a kind
        self.kinds = <Kind*>self.memory.zeros(
            (self.count + faces) * sizeof(Kind) + valued * sizeof(LetterValue) + letters * sizeof(u32)
        )
        cdef Filler filler = Filler.__new__(Filler)
        filler.trie, filler.values, filler.spare = trie, values, self.kinds + self.count
        filler.table = <LetterValue*>(filler.spare + faces)
        filler.letters = <u32*>(filler.table + valued)
        for number, given in enumerate(kinds):
            self.kinds[number].letter_times = self.kinds[number].word_times = 1
            if isinstance(given, tuple):
                filler.set_tile(self.kinds + number, given)
            else:
                filler.set_face(self.kinds + number, given, None)


@cython.final
@cython.internal
cdef class Filler:
    # Fills a palette's memory. `spare` and `letters` are where the next further face and letters go.
    cdef Trie trie
    cdef dict values
    cdef Kind* spare
    cdef u32* letters
    cdef LetterValue* table

    cdef int set_tile(self, Kind* kind, tuple tile) except -1:
        faces, letter_times, word_times, value, kind.starts, kind.ends, kind.gem = tile
        kind.bonus = kind.gem
        if self.values is not None:
            kind.letter_times, kind.word_times = letter_times, word_times
            kind.bonus |= kind.letter_times > 1 or kind.word_times > 1 or value is not None
        kind.special = kind.bonus
        cdef Kind blank = kind[0]
        cdef Kind* last = kind
        for face in faces:
            if not last.count:
                self.set_face(last, face, value)
                continue
            self.spare[0] = blank
            self.set_face(self.spare, face, value)
            if self.spare.count:
                last.reading, last.other = EITHER, self.spare
                last = self.spare
                self.spare += 1
        return 0

    cdef int set_face(self, Kind* kind, face, value) except -1:
        # A face that no word could use leaves the kind a hole.
        cdef u32 count = 0
        if self.values is not None:
            if value is None and face is None:
                kind.values = self.letter_values()
            elif value is None:
                value = sum([self.values.get(letter, 0) for letter in face])
            kind.worth = <i64>(value or 0) * kind.letter_times
        if face is None:
            kind.reading, kind.special = WILD, True
            return 0
        for letter in face:
            self.letters[count] = self.code_of(letter)
            if self.trie is not None and not self.letters[count]:
                return 0
            count += 1
        if count:
            kind.letters, kind.count, kind.head = self.letters, count, self.letters[0] & DIGIT_MASK
            kind.reading = PLAIN if count == 1 and kind.head == self.letters[0] else LONG
            self.letters += count
        return 0

    cdef const LetterValue* letter_values(self) except NULL:
        cdef size_t count = 0
        for letter, value in self.values.items():
            if self.code_of(letter):
                self.table[count] = LetterValue(self.code_of(letter), value)
                count += 1
        return self.table

    cdef u32 code_of(self, letter) except? 0:
        return ord(letter) if self.trie is None else self.trie.code_of(ord(letter))


@cython.final
cdef class PackedGrid:
    def __cinit__(
        self, i32 rows, i32 cols, bytes numbers, Palette palette not None, bint diagonals, bint wrap
    ):
        self.numbers, self.palette = numbers, palette
        describe(&self.board, rows, cols, numbers, palette, diagonals, wrap)


cdef int describe(
    Board* board, i32 rows, i32 cols, bytes numbers, Palette palette, bint diagonals, bint wrap
) except -1:
    # The numbers and the palette must outlive the board.
    cdef const u8* data = numbers
    cdef Py_ssize_t size = <Py_ssize_t>rows * cols, i
    cdef u16 highest = 0
    board.wide = len(numbers) == 2 * size
    for i in range(size if board.wide else 0):
        highest = max(highest, (<const u16*>data)[i])
    if rows < 1 or cols < 1 or len(numbers) != size << board.wide or highest >= palette.count:
        raise ValueError("the cells do not fit the shape or the palette")
    board.numbers, board.kinds, board.kind_count = data, palette.kinds, palette.count
    set_shape(board, rows, cols, diagonals, wrap)
    return 0


cdef void set_shape(Board* board, i32 rows, i32 cols, bint diagonals, bint wrap) noexcept nogil:
    cdef i32[8] steps, sides  # for each direction: its usual step, and the sides that it leaves by
    cdef u32 edge, direction
    cdef i32 down, right
    board.rows, board.cols, board.size = rows, cols, rows * cols
    board.diagonals, board.wrap = diagonals, wrap
    for direction in range(8):
        down, right = row_step(direction), col_step(direction)
        steps[direction] = down * cols + right if diagonals or direction < 4 else 0
        sides[direction] = (down < 0) | (down > 0) << 1 | (right < 0) << 2 | (right > 0) << 3
    for edge in range(16):
        for direction in range(8):
            board.steps[edge][direction] = steps[direction] * (not sides[direction] & edge)
    for edge in range(16 if wrap else 0):
        for direction in range(8 if diagonals else 4):
            wrap_step(board, board.steps[edge], direction, sides[direction] & edge)


cdef void wrap_step(const Board* board, i32* steps, u32 direction, u32 crossed) noexcept nogil:
    cdef i32 down = row_step(direction) * (1 - board.rows if crossed & 3 else 1)
    cdef i32 right = col_step(direction) * (1 - board.cols if crossed & 12 else 1)
    cdef u32 earlier
    steps[direction] = down * board.cols + right
    for earlier in range(direction):  # on a narrow board, two directions can lead to one neighbour
        if steps[earlier] == steps[direction]:
            steps[direction] = 0
