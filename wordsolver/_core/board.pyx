"""A grid as the walkers see it: what each cell spells, and which cells are neighbours."""

cimport cython

from .base cimport DIGIT_MASK, i32, u8, u16, u32
from .buffer cimport Buffer
from .words.trie cimport Trie


@cython.final
cdef class Palette:
    """What each kind of cell spells, in a trie's codes or, without one, in code points.

    A kind is given as a string of folded letters, as None for a wildcard, or as a tile: the tuple
    `(faces, letter_times, word_times, value, starts, ends, gem)`, with one or two such strings as faces.
    `values` has the letters' points. Without it, bonuses and tiles' own values count for nothing.
    """

    def __cinit__(self, Trie trie, list kinds, dict values=None):
        cdef size_t spare = 0, total = 0, number
        cdef dict codes = None if trie is None else trie.codes
        for given in kinds:
            if isinstance(given, tuple):
                spare += 1
                for face in given[0]:
                    total += len(face or "")
            elif given is not None:
                total += len(<str?>given)
        self.count, self.memory = max(len(kinds), 256), Buffer()  # so that any one-byte number is a kind
        self.kinds = <Kind*>self.memory.zeros(
            (self.count + spare) * sizeof(Kind) + (len(values or ()) + 1) * sizeof(LetterValue) + total * sizeof(u32)
        )
        cdef Kind* other = self.kinds + self.count
        cdef LetterValue* table = <LetterValue*>(other + spare)
        cdef u32* letters = <u32*>(table + len(values or ()) + 1)
        cdef Kind* kind
        for number in range(len(kinds)):
            kind, given = self.kinds + number, kinds[number]
            kind.letter_times = kind.word_times = 1
            if not isinstance(given, tuple):
                letters += set_face(kind, given, letters, codes, values, None, table)
                continue
            faces, letter_times, word_times, value, kind.starts, kind.ends, kind.gem = given
            kind.bonus = kind.gem
            if values is not None:
                kind.letter_times, kind.word_times = letter_times, word_times
                kind.bonus |= kind.letter_times > 1 or kind.word_times > 1 or value is not None
            kind.special = kind.bonus
            other[0] = kind[0]
            for face in faces:
                letters += set_face(other if kind.count else kind, face, letters, codes, values, value, table)
            if other.count:
                kind.reading, kind.other = EITHER, other
            other += 1
        for number in range(len(kinds) if values else 0):
            if self.kinds[number].values:
                fill_table(table, codes, values)
                break


cdef inline u32 code_of(letter, dict codes) except? 0:
    # 0 for a letter that no word has.
    return ord(letter) if codes is None else codes.get(letter, 0)


cdef Py_ssize_t set_face(
    Kind* kind, str face, u32* letters, dict codes, dict values, value, const LetterValue* table
) except -1:
    # Returns how many `letters` it wrote: none if no word could use the face.
    cdef Py_ssize_t count = 0
    if values is not None:
        if value is not None:
            kind.worth = value
        elif face is None:
            kind.values = table
        else:
            kind.worth = 0
            for letter in face:
                kind.worth += <u32>values.get(letter, 0)
        kind.worth *= kind.letter_times
    if face is None:
        kind.reading, kind.special = WILD, True
        return 0
    for letter in face:
        letters[count] = code_of(letter, codes)
        if codes is not None and not letters[count]:
            return 0
        count += 1
    if count:
        kind.letters, kind.count, kind.head = letters, count, letters[0] & DIGIT_MASK
        kind.reading = PLAIN if count == 1 and kind.head == letters[0] else LONG
    return count


cdef int fill_table(LetterValue* table, dict codes, dict values) except -1:
    for letter, value in values.items():
        if len(letter) == 1 and code_of(letter, codes):
            table[0] = LetterValue(code_of(letter, codes), value)
            table += 1
    return 0


@cython.final
cdef class PackedGrid:
    def __cinit__(self, i32 rows, i32 cols, bytes numbers, Palette palette not None, bint diagonals, bint wrap):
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
