"""Many boards packed for scoring in one call.

Reading a board string in Python takes longer than scoring it, so the plain forms are read here.
Anything else goes to the package's full reader, and a test holds the two to the same results.
"""

cimport cython
from libc.math cimport sqrt
from libc.string cimport memcpy

from ..base cimport i32, i64, u8, u16, u32, u64
from ..board cimport Board, Palette, set_shape
from ..buffer cimport Buffer
from ..text cimport PyUnicode_AsUCS4
from ..watch cimport Watch
from .points cimport Scoring
from .solver cimport Solver

from unicodedata import normalize

from wordsolver.model.cells import LATIN1
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_SYMBOLS

cdef extern from "Python.h":
    str PyUnicode_DecodeUTF32(const char* data, Py_ssize_t size, const char* errors, int* byte_order)

cdef enum:
    LONGEST = 512  # characters in a board string that is read here
    POINT_BITS = 21
    RECENT_BITS = 8


cdef struct Shape:
    i32 rows, cols


cdef struct Token:
    i32 start, end, row


cdef struct Recent:
    u64 points  # up to three, packed
    u32 number


cdef inline bint stands_alone(u32 point, bint marks) noexcept:
    # Characters that are always a whole cell, and already composed.
    return (
        ord("a") <= point | 32 <= ord("z")
        or ord("0") <= point <= ord("9")
        or point in (ord("_"), ord("?"))
        or (point in (ord("#"), ord("*")) and not marks)
        or 0xC0 <= point <= 0x2AF       # Latin
        or 0x388 <= point <= 0x481      # Greek, Cyrillic
        or 0x48A <= point <= 0x52F
        or 0x5D0 <= point <= 0x5EA      # Hebrew
        or 0x621 <= point <= 0x64A      # Arabic
        or 0x3041 <= point <= 0x3096    # kana
        or 0x30A1 <= point <= 0x30FA
        or 0x4E00 <= point <= 0x9FFF    # Chinese
        or 0xAC00 <= point <= 0xD7A3    # Korean
    )


cdef inline bint are_letters(const u32* points, size_t count) noexcept:
    cdef u32 highest = 0  # a maximum, since compilers take that a vector at a time
    cdef size_t i
    for i in range(count):
        highest = max(highest, <u32>((points[i] | 32) - <u32>ord("a")))
    return highest < 26


cdef inline i32 side_of(i32 count) noexcept:
    # The side of a square of that many cells, or 0.
    cdef i32 side = <i32>sqrt(count)
    return side if side * side == count else 0


@cython.final
cdef class Batch:
    """`read_other(index)` gives the packed cells of a board that is not in a plain form.

    With `marks`, that includes every board that may have SpellCast's marks.
    """

    cdef readonly list kinds
    cdef readonly Py_ssize_t count  # of the boards, which is also the index of one that could not be added
    cdef object read_other
    cdef bint marks
    cdef dict kind_numbers  # for those past LATIN1
    cdef Recent[1 << RECENT_BITS] recent  # a hash table before `kind_numbers`, so that no string is made
    cdef Buffer shapes, numbers
    cdef size_t filled  # the bytes of `numbers` that belong to whole boards
    cdef u32[LONGEST] points
    cdef Token[LONGEST] tokens
    cdef i32 token_count

    def __cinit__(self, read_other, bint marks):
        self.read_other, self.marks = read_other, marks
        self.kinds, self.kind_numbers, self.shapes, self.numbers = list(LATIN1), {}, Buffer(), Buffer()

    def add_boards(self, boards):
        cdef Py_ssize_t size
        for board in boards:
            size = len(<str>board) if type(board) is str else 0
            if 0 < size <= LONGEST:
                PyUnicode_AsUCS4(board, self.points, LONGEST, False)
                self.add(self.read(size))
            else:
                self.add(Shape(0, 0))

    def add_strings(self, bytes array not None, size_t width):
        """Add an array of board strings. Each is `width` 32-bit code points, padded with zeros."""
        cdef const u32* points = <const u32*><const char*>array
        cdef size_t size, _
        for _ in range(len(array) // sizeof(u32) // max(width, <size_t>1)):
            size = unpadded(points, width)
            if size <= LONGEST:
                memcpy(self.points, points, size * sizeof(u32))
            self.add(self.read(size) if size <= LONGEST else Shape(0, 0))
            points += width

    def add_cells(self, bytes array not None, size_t width, i32 rows, i32 cols):
        """Add an array of boards, each row by row. A cell is `width` code points, padded with zeros."""
        cdef const u32* points = <const u32*><const char*>array
        cdef size_t size = <size_t>rows * cols, _
        for _ in range(len(array) // sizeof(u32) // max(width * size, <size_t>1)):
            self.add(Shape(rows, cols) if self.read_cells(points, width, size) else Shape(0, 0))
            points += width * size

    def score(
        self, Solver solver not None, Palette palette not None, Scoring scoring not None, bint diagonals,
        bint wrap, Watch watch not None, i64 budget, bint survey,
    ):
        """The boards' scores in order, as bytes; and what `Census.take` gives for a survey, or else None.

        The palette is the one for `kinds`. It stops early, after at least one board, once it has done
        more work than the `budget`.
        """
        cdef const Shape* shapes = <const Shape*>self.shapes.data
        cdef size_t count = self.count, done = 0
        cdef i64 start = watch.work
        cdef Buffer memory = Buffer()
        cdef i64* scores = <i64*>memory.extend(count * sizeof(i64))
        cdef Board board
        if palette.count < len(self.kinds):
            raise ValueError("the palette was made for other cells")
        board.numbers, board.wide, board.rows, board.cols = self.numbers.data, True, 0, 0
        board.kinds, board.kind_count = palette.kinds, palette.count
        solver.prepare(scoring, watch)
        if survey:
            solver.start_census()
        with nogil:
            while done < count and watch.work - start <= budget:
                if board.rows != shapes[done].rows or board.cols != shapes[done].cols:
                    set_shape(&board, shapes[done].rows, shapes[done].cols, diagonals, wrap)
                solver.submit(&board, scores + done)
                board.numbers += board.size * sizeof(u16)
                done += 1
            solver.flush()
        return (<char*>scores)[:done * sizeof(i64)], solver.census.take() if survey else None

    cdef int add(self, Shape shape) except -1:
        # Ends the board whose cells were just read. If it has no rows, the full reader takes over.
        if not shape.rows:
            self.numbers.size = self.filled
            shape.rows, shape.cols, kinds, numbers = self.read_other(self.count)
            self.copy(kinds, numbers, shape.rows * shape.cols)
        (<Shape*>self.shapes.extend(sizeof(Shape)))[0] = shape
        self.filled = self.numbers.size
        self.count += 1
        return 0

    cdef int number_of(self, str cell) except -1:
        if not cell:
            return 0
        if len(cell) == 1 and 0 < ord(cell) < 256:
            return ord(cell)
        number = self.kind_numbers.get(cell)
        if number is None:
            if len(self.kind_numbers) == MAX_SYMBOLS:
                raise LimitError(f"the boards have more than {MAX_SYMBOLS:,} distinct cells")
            number = self.kind_numbers[cell] = len(self.kinds)
            self.kinds.append(cell)
        return number

    cdef int copy(self, tuple kinds, bytes numbers, i32 size) except -1:
        cdef const u8* source = numbers
        cdef u16* out = <u16*>self.numbers.extend(size * sizeof(u16))
        cdef bint wide = len(kinds) > 256
        cdef i32 i
        if len(numbers) != <Py_ssize_t>size << wide:
            raise ValueError("the cells do not fit the shape")
        if kinds is LATIN1:
            for i in range(size):
                out[i] = source[i]
        else:
            renumbered = [self.number_of(kind) for kind in kinds]
            for i in range(size):
                out[i] = renumbered[(<const u16*>source)[i] if wide else source[i]]
        return 0

    cdef int read_cells(self, const u32* points, size_t width, size_t count) except -1:
        # False if a cell may have marks.
        cdef u16* out = <u16*>self.numbers.extend(count * sizeof(u16))
        cdef size_t size, i, at
        for i in range(count):
            size = unpadded(points, width)
            for at in range(size if self.marks else 0):
                if not stands_alone(points[at], True):
                    return False
            out[i] = self.number_at(points, size)
            points += width
        return True

    cdef Shape read(self, i32 size) except *:
        # The board string in `points`. No rows if it is not in a plain form.
        cdef i32 shortest = LONGEST, longest = 0, count, side, i
        cdef size_t before = self.numbers.size
        cdef bint join_qu
        cdef u16* out
        side = side_of(size)
        if side and are_letters(self.points, size):  # "abcd", the usual form, needs no splitting
            out = <u16*>self.numbers.extend(size * sizeof(u16))
            for i in range(size):
                out[i] = self.points[i]
            return Shape(side, side)
        if not self.split(size):
            return Shape(0, 0)
        count = self.token_count
        cdef i32 rows = self.tokens[count - 1].row + 1
        for i in range(count):
            shortest = min(shortest, self.tokens[i].end - self.tokens[i].start)
            longest = max(longest, self.tokens[i].end - self.tokens[i].start)

        if count > rows and (rows > 1 or shortest == 1):  # "q u/i t", "qu i t e": a token is a cell
            if count % rows or longest > 2:
                return Shape(0, 0)
            out = <u16*>self.numbers.extend(count * sizeof(u16))
            for i in range(count):
                if self.tokens[i].row != i // (count // rows):
                    return Shape(0, 0)
                out[i] = self.number_between(self.tokens[i].start, self.tokens[i].end)
            side = side_of(count)
            return Shape(side, side) if rows == 1 and side else Shape(rows, count // rows)

        for join_qu in range(2):  # "ab/cd", "ab cd", "abcd": a token is a row, or the whole square
            self.numbers.size = before
            side = self.add_row(self.tokens[0], join_qu)
            if count == 1 and side_of(side):
                return Shape(side_of(side), side_of(side))
            i = 1
            while i < count and self.add_row(self.tokens[i], join_qu) == side:
                i += 1
            if i == count > 1:
                return Shape(count, side)
        return Shape(0, 0)

    cdef int split(self, i32 size) except -1:
        # Into tokens, at spaces and slashes. False for an empty row or an unusual character.
        cdef i32 at = 0, row = 0, count = 0, start
        while at < size:
            start = at
            while at < size and stands_alone(self.points[at], self.marks):
                at += 1
            if at > start:
                self.tokens[count] = Token(start, at, row)
                count += 1
            elif self.points[at] == " ":
                at += 1
            elif self.points[at] == "/" and count and self.tokens[count - 1].row == row:
                at += 1
                row += 1
            else:
                return False
        self.token_count = count
        return count and self.tokens[count - 1].row == row

    cdef int add_row(self, Token token, bint join_qu) except -1:
        cdef u16* out = <u16*>self.numbers.reserve((token.end - token.start) * sizeof(u16))
        cdef i32 at = token.start, cells = 0, end
        while at < token.end:
            end = at + 1
            if join_qu and end < token.end and <u32>self.points[at] | 32 == ord("q"):
                end += <u32>self.points[end] | 32 == ord("u")
            out[cells] = self.number_between(at, end)
            at = end
            cells += 1
        self.numbers.size += cells * sizeof(u16)
        return cells

    cdef inline int number_between(self, i32 start, i32 end) except -1:
        return self.number_at(self.points + start, end - start)

    cdef inline int number_at(self, const u32* points, size_t size) except -1:
        # For the cell with these code points.
        if size == 1 and points[0] < 256:
            return points[0]
        cdef u64 packed = 0
        cdef size_t i
        for i in range(size):
            if i == 3 or points[i] >> POINT_BITS:
                return self.number_of(text_of(points, size))
            packed |= <u64>points[i] << POINT_BITS * i
        cdef Recent* recent = self.recent + (packed * 0x9E3779B97F4A7C15ULL >> 64 - RECENT_BITS)
        if recent.points != packed:
            recent[0] = Recent(packed, self.number_of(text_of(points, size)))
        return recent.number


cdef inline size_t unpadded(const u32* points, size_t size) noexcept:
    while size and not points[size - 1]:
        size -= 1
    return size


cdef str text_of(const u32* points, size_t size):
    cdef int little_endian = -1
    text = PyUnicode_DecodeUTF32(<const char*>points, size * sizeof(u32), "surrogatepass", &little_endian)
    return normalize("NFC", text)
