"""Many boards packed for scoring in one call.

Reading a board string in Python takes longer than scoring it, so the plain forms are read here.
Anything else goes to the package's full reader, and a test holds the two to the same results.
"""

cimport cython
from libc.math cimport sqrt

from ..base cimport i32, i64, u8, u16, u32
from ..board cimport Board, Palette, set_shape
from ..buffer cimport Buffer
from ..watch cimport Watch
from .points cimport Scoring
from .solver cimport Solver

from wordsolver.model.cells import LATIN1
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_SYMBOLS

cdef extern from "Python.h":
    Py_UCS4* PyUnicode_AsUCS4(object text, Py_UCS4* buffer, Py_ssize_t size, int copy_null) except NULL

cdef enum:
    LONGEST = 512  # characters in a board string that is read here


cdef struct Shape:
    i32 rows, cols


cdef struct Token:
    i32 start, end, row


cdef inline bint stands_alone(u32 point) noexcept:
    # Characters that are always a whole cell, and already composed.
    return (
        ord("a") <= point | 32 <= ord("z")
        or ord("0") <= point <= ord("9")
        or point in (ord("#"), ord("_"), ord("?"), ord("*"))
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


cdef inline i32 side_of(i32 count) noexcept:
    # The side of a square of that many cells, or 0.
    cdef i32 side = <i32>sqrt(count)
    return side if side * side == count else 0


@cython.final
cdef class Batch:
    """`read_other(index)` gives the packed cells of a board that is not a plain string."""

    cdef readonly list kinds
    cdef dict kind_numbers  # for those past LATIN1
    cdef Buffer shapes, numbers
    cdef Py_UCS4[LONGEST] points
    cdef Token[LONGEST] tokens
    cdef i32 token_count

    def __cinit__(self, list boards, read_other):
        cdef Shape shape
        cdef size_t before
        self.kinds, self.kind_numbers, self.shapes, self.numbers = list(LATIN1), {}, Buffer(), Buffer()
        for index in range(len(boards)):
            board, before, shape = boards[index], self.numbers.size, Shape(0, 0)
            if type(board) is str and len(<str>board) <= LONGEST:
                shape = self.read(board)
            if not shape.rows:
                self.numbers.size = before
                shape.rows, shape.cols, kinds, numbers = read_other(index)
                self.copy(kinds, numbers, shape.rows * shape.cols)
            self.shapes.append(&shape, sizeof(Shape))

    def score(
        self, Solver solver, Palette palette, Scoring scoring, bint diagonals, bint wrap,
        Watch watch, i64 budget,
    ):
        """The boards' scores, in order. The palette is the one for `kinds`.

        It stops early, after at least one board, once it has done more work than the `budget`.
        """
        cdef const Shape* shapes = <const Shape*>self.shapes.data
        cdef size_t count = self.shapes.size // sizeof(Shape), done = 0, i
        cdef i64 start = watch.work
        cdef Buffer memory = Buffer()
        cdef i64* scores = <i64*>memory.extend(count * sizeof(i64))
        cdef Board board
        if palette.count < len(self.kinds):
            raise ValueError("the palette was made for other cells")
        board.numbers, board.wide, board.rows, board.cols = self.numbers.data, True, 0, 0
        board.kinds, board.kind_count = palette.kinds, palette.count
        solver.prepare(scoring, watch)
        with nogil:
            while done < count and watch.work - start <= budget:
                if board.rows != shapes[done].rows or board.cols != shapes[done].cols:
                    set_shape(&board, shapes[done].rows, shapes[done].cols, diagonals, wrap)
                solver.submit(&board, scores + done)
                board.numbers += board.size * sizeof(u16)
                done += 1
            solver.flush()
        return [scores[i] for i in range(done)]

    cdef int number_of(self, str cell) except -1:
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

    cdef Shape read(self, str text) except *:
        # No rows if the string is not in a plain form.
        cdef i32 shortest = LONGEST, longest = 0, count, side, i
        cdef size_t before = self.numbers.size
        cdef bint join_qu
        cdef u16 number
        if not self.split(text):
            return Shape(0, 0)
        count = self.token_count
        cdef i32 rows = self.tokens[count - 1].row + 1
        for i in range(count):
            shortest = min(shortest, self.tokens[i].end - self.tokens[i].start)
            longest = max(longest, self.tokens[i].end - self.tokens[i].start)

        if count > rows and (rows > 1 or shortest == 1):  # "q u/i t", "qu i t e": a token is a cell
            if count % rows or longest > 2:
                return Shape(0, 0)
            for i in range(count):
                if self.tokens[i].row != i // (count // rows):
                    return Shape(0, 0)
                number = self.number_between(text, self.tokens[i].start, self.tokens[i].end)
                self.numbers.append(&number, sizeof(u16))
            side = side_of(count)
            return Shape(side, side) if rows == 1 and side else Shape(rows, count // rows)

        for join_qu in range(2):  # "ab/cd", "ab cd", "abcd": a token is a row, or the whole square
            self.numbers.size = before
            side = self.add_row(text, self.tokens[0], join_qu)
            if count == 1 and side_of(side):
                return Shape(side_of(side), side_of(side))
            i = 1
            while i < count and self.add_row(text, self.tokens[i], join_qu) == side:
                i += 1
            if i == count > 1:
                return Shape(count, side)
        return Shape(0, 0)

    cdef int split(self, str text) except -1:
        # Into tokens, at spaces and slashes. False for an empty row or an unusual character.
        cdef i32 size = len(text), at = 0, row = 0, count = 0, start
        PyUnicode_AsUCS4(text, self.points, LONGEST, False)
        while at < size:
            start = at
            while at < size and stands_alone(self.points[at]):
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

    cdef int add_row(self, str text, Token token, bint join_qu) except -1:
        cdef u16* out = <u16*>self.numbers.reserve((token.end - token.start) * sizeof(u16))
        cdef i32 at = token.start, cells = 0, end
        while at < token.end:
            end = at + 1
            if join_qu and end < token.end and <u32>self.points[at] | 32 == ord("q"):
                end += <u32>self.points[end] | 32 == ord("u")
            out[cells] = self.number_between(text, at, end)
            at = end
            cells += 1
        self.numbers.size += cells * sizeof(u16)
        return cells

    cdef inline int number_between(self, str text, i32 start, i32 end) except -1:
        if end > start + 1 or self.points[start] > 255:
            return self.number_of(text[start:end])
        return self.points[start]
