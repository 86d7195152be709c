"""The packed form of a grid, and the one way that cells get into it."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from libc.math cimport sqrt
from libc.string cimport memcpy, memset

from .base cimport expect_use, u8, u16, u32
from .buffer cimport Buffer
from .text cimport PyUnicode_AsUCS4, PyUnicode_FromObject, PyUnicode_GetLength, ascii_of

from unicodedata import normalize

from wordsolver import limits
from wordsolver.errors import LimitError

cdef extern from "Python.h":
    bint PyList_CheckExact(PyObject* value)
    bint PyUnicode_CheckExact(PyObject* value)
    Py_ssize_t PyList_Size(PyObject* items)
    PyObject* PyList_GetItem(PyObject* items, Py_ssize_t index) except NULL
    Py_ssize_t length_of "PyUnicode_GetLength"(PyObject* text)
    u32 first_point "PyUnicode_ReadChar"(PyObject* text, Py_ssize_t index)

cdef enum:
    SLICE = 1 << 12
    OTHERS = 256  # the first number that is no Latin-1 character's own
    SPACE = 32
    PARENTHESIS = 40
    COLON = 58
    BRACKET = 91

cdef tuple latin1 = ("", *map(chr, range(1, 256)))
cdef Py_ssize_t cell_limit = limits.MAX_CELLS

LATIN1 = latin1


@cython.final
@cython.no_gc
cdef class Cells:
    """`numbers` indexes `kinds`, row by row: a byte a cell, or a native uint16 past 256 kinds.

    Equal grids have equal `Cells`. `kinds` is `LATIN1` itself whenever that can hold the grid,
    and otherwise the sorted distinct cells.
    """

    def __init__(self, Py_ssize_t rows, Py_ssize_t cols, tuple kinds not None, bytes numbers not None):
        if rows < 1 or cols < 1 or len(numbers) != <object>rows * cols * (1 if len(kinds) <= 256 else 2):
            raise ValueError("the cells do not fit the shape")
        self.rows, self.cols, self.kinds, self.numbers = rows, cols, kinds, numbers

    def indices(self):
        """`numbers` as integers, whatever their width."""
        return self.numbers if len(self.kinds) <= 256 else memoryview(self.numbers).cast("H")

    def row(self, Py_ssize_t number):
        return [self.kinds[index] for index in self.indices()[number * self.cols:(number + 1) * self.cols]]

    def each_row(self):
        return map(self.row, range(self.rows))

    def table(self):
        return list(self.each_row())

    def reshaped(self, rows, cols):
        return Cells(rows, cols, self.kinds, self.numbers)

    def __iter__(self):
        return iter((self.rows, self.cols, self.kinds, self.numbers))

    def __eq__(self, other):
        return tuple(self) == tuple(other) if isinstance(other, Cells) else NotImplemented

    def __hash__(self):
        return hash(tuple(self))


cdef class HasCells:
    """The base of `Grid`, through which the core sees a grid's cells."""

    def __cinit__(self, Cells cells not None):
        self._cells = cells


cpdef check_size(count):
    """Refuse a grid of `count` cells if that is too many."""
    if count > limits.MAX_CELLS:
        raise LimitError(f"the grid has more than {limits.MAX_CELLS:,} cells; split it into smaller grids")


def pack(runs, Py_ssize_t cols):
    """Pack runs of cells that together fill whole rows of `cols` cells.

    A run is a sequence of cells, or a string of composed characters that are a cell each.
    In a string, NUL is the empty cell.
    """
    cdef Packer packer = Packer.__new__(Packer)
    for run in runs:
        check_size(packer.count + len(run))
        if isinstance(run, str):
            packer.add_characters(run)
        else:
            packer.add_cells(run)
    return packer.finish(cols)


cpdef Cells plain_cells(value):
    """The cells of a grid that can be read in only one way, or else None. model/notation reads the rest."""
    if isinstance(value, HasCells):
        return (<HasCells>value)._cells
    if isinstance(value, str):
        return plain_board(value)
    if not isinstance(value, (list, tuple)) or not value:
        return None
    return plain_rows(value) if isinstance(value[0], str) else plain_table(value)


cdef Cells plain_board(text):
    # Letters, wildcards and holes: in equal rows between slashes, or filling a square.
    cdef Py_ssize_t size = 0, rows = 1, cols = 0, i
    cdef const u8* data = ascii_of(text, &size)
    if data == NULL or size > cell_limit:
        return None
    for i in range(size):
        if data[i] == b"/":
            rows, cols = rows + 1, cols or i
        elif not is_plain(data[i]):
            return spaced_board(text, data, size)
    cdef Py_ssize_t count = size - (rows - 1), pitch = cols + 1
    if rows == 1:
        rows = cols = pitch = <Py_ssize_t>sqrt(size)
    if not count or rows * cols != count:
        return None
    cdef Cells cells = new_cells(rows, cols, latin1)
    cdef char* out = PyBytes_AsString(cells.numbers)
    for i in range(rows):
        if i and pitch > cols and data[i * pitch - 1] != b"/":
            return None
        memcpy(out + i * cols, data + i * pitch, cols)
    return cells


cdef Cells plain_rows(rows):
    # Equally long strings of visible ASCII characters.
    cdef Py_ssize_t count = len(rows), cols = len(rows[0]), size = 0, row
    if not cols or cols > cell_limit // count:
        return None
    cdef Cells cells = new_cells(count, cols, latin1)
    cdef u8* out = <u8*>PyBytes_AsString(cells.numbers)
    cdef const u8* data
    row = 0
    for text in rows:
        if not isinstance(text, str):
            return None
        data = ascii_of(text, &size)
        if data == NULL or size != cols or row == count:
            return None
        memcpy(out + row * cols, data, cols)
        row += 1
    return None if row < count or is_doubtful(out, count * cols) else cells


cdef bint is_doubtful(const u8* text, size_t size) noexcept:
    # Whether it has white space, or what may begin a tile's bonus.
    cdef u8 lowest = 255, nearest = 255  # minima, since compilers take those a vector at a time
    cdef size_t i
    for i in range(size):
        lowest = min(lowest, text[i])
        nearest = min(nearest, <u8>(text[i] ^ COLON), <u8>(text[i] ^ PARENTHESIS), <u8>(text[i] ^ BRACKET))
    return lowest <= SPACE or not nearest


cdef Cells spaced_board(text, const u8* data, Py_ssize_t size):
    # Cells between spaces, each with a bonus or none, in equal rows between slashes.
    cdef Py_ssize_t i = 0
    while i < size:
        if data[i] == COLON and data[i + 1] in b"DT" and data[i + 2] in b"LW" and data[i + 3] in b" /\0":
            i += 2
        elif not (is_plain(data[i]) or data[i] in b" /"):
            return None
        i += 1
    rows = [row.split() for row in text.split("/")]
    return plain_table(rows) if len(rows) > 1 and len(rows[0]) > 1 else None


cdef inline bint is_plain(u8 character) noexcept:
    return b"a" <= character | 32 <= b"z" or character in b"?*#_"


cdef Cells plain_table(rows):
    # Equally long lists of cells.
    cdef Cells cells = single_letters(rows) if type(rows) is list else None
    if cells is not None:
        return cells
    cdef Py_ssize_t cols = 0
    for row in rows:
        if not isinstance(row, (list, tuple)) or not row or len(row) != (cols or len(row)):
            return None
        cols = len(row)
    if cols > cell_limit // len(rows):
        return None
    cdef Packer packer = Packer.__new__(Packer)
    for row in rows:
        packer.add_cells(row)
    return packer.finish(cols)


cdef Cells single_letters(list rows):
    # Lists of Latin-1 characters, which is how most programs hold a board. The references are borrowed.
    cdef Py_ssize_t count = len(rows), cols = 0, row, col
    cdef PyObject* items = PyList_GetItem(<PyObject*>rows, 0)
    cdef PyObject* cell
    cdef u32 point
    if PyList_CheckExact(items):
        cols = PyList_Size(items)
    if not 0 < cols <= SLICE // count:
        return None
    cdef Cells cells = new_cells(count, cols, latin1)
    cdef char* out = PyBytes_AsString(cells.numbers)
    for row in range(count):
        items = PyList_GetItem(<PyObject*>rows, row)
        if not PyList_CheckExact(items) or PyList_Size(items) != cols:
            return None
        for col in range(cols):
            cell = PyList_GetItem(items, col)
            point = first_point(cell, 0) if PyUnicode_CheckExact(cell) and length_of(cell) == 1 else 0
            if not 0 < point < OTHERS:
                return None
            out[row * cols + col] = point
    return cells


cdef Cells new_cells(Py_ssize_t rows, Py_ssize_t cols, tuple kinds):
    # With numbers that the caller has yet to write.
    cdef Cells cells = Cells.__new__(Cells)
    cells.rows, cells.cols, cells.kinds = rows, cols, kinds
    cells.numbers = PyBytes_FromStringAndSize(NULL, rows * cols * (1 if len(kinds) <= 256 else 2))
    return cells


@cython.final
@cython.no_gc
@cython.internal
cdef class Packer:
    # A Latin-1 cell is numbered by its character, and any other as it comes, from OTHERS up.
    # Numbers take a byte each until the first of the others. `finish` puts the kinds in order.

    cdef Py_ssize_t count
    cdef bint wide
    cdef Buffer numbers
    cdef dict others   # each one's number
    cdef dict listed   # the same for cells as they were given, which may not be composed
    cdef Buffer known  # the same for characters, by code point; 0 if it is yet to come

    def __cinit__(self):
        self.numbers = Buffer.__new__(Buffer)

    cdef int add_cells(self, cells) except -1:
        cdef Py_ssize_t size = 0
        cdef const u8* data
        for cell in cells:
            if not isinstance(cell, str):
                raise TypeError(f"a cell must be a string, not {type(cell).__name__}")
            data = ascii_of(cell, &size)
            self.add(data[0] if data != NULL and size == 1 and data[0] else self.number_of_listed(cell))
        return 0

    cdef int add_characters(self, text) except -1:
        cdef u32[SLICE] points
        cdef Py_ssize_t size = 0, start, i
        cdef const u8* data
        if not self.wide and text.isascii():
            data = ascii_of(text, &size)
            self.numbers.append(data, size)
            self.count += size
            return PyErr_CheckSignals()
        for start in range(0, len(text), SLICE):
            part = text[start:start + SLICE]
            PyUnicode_AsUCS4(part, points, SLICE, False)
            for i in range(PyUnicode_GetLength(part)):
                self.add(points[i] if points[i] < OTHERS else self.number_of_character(points[i]))
        return 0

    cdef inline int add(self, u32 number) except -1:
        if self.numbers.capacity - self.numbers.size < 2:
            self.numbers.reserve(2)
        if self.wide:
            (<u16*>self.numbers.data)[self.count] = number
        else:
            self.numbers.data[self.count] = number
        self.numbers.size += 1 + self.wide
        self.count += 1
        return 0 if self.count % SLICE else PyErr_CheckSignals()

    cdef int number_of_listed(self, cell) except -1:
        if self.listed is None:
            self.listed = {"": 0}
        number = self.listed.get(cell)
        if number is None:
            check_kinds(len(self.listed))
            composed = normalize("NFC", PyUnicode_FromObject(cell))
            is_latin1 = len(composed) == 1 and 0 < ord(composed) < OTHERS
            number = self.listed[cell] = ord(composed) if is_latin1 else self.number_of_other(composed)
        return number

    cdef inline int number_of_character(self, u32 point) except -1:
        if self.known is None:
            self.known = Buffer()
        cdef size_t needed = (point + 1) * sizeof(u16), have = self.known.size
        if needed > have:
            memset(self.known.extend(needed - have), 0, needed - have)
        cdef u16* number = <u16*>self.known.data + point
        if not number[0]:
            number[0] = self.number_of_other(chr(point))
        return number[0]

    cdef int number_of_other(self, cell) except -1:
        cdef Py_ssize_t i
        if not self.wide:
            self.numbers.extend(self.count)
            for i in reversed(range(self.count)):
                (<u16*>self.numbers.data)[i] = self.numbers.data[i]
            self.wide, self.others = True, {}
        number = self.others.setdefault(cell, OTHERS + len(self.others))
        check_kinds(len(self.others))
        return number

    cdef Cells finish(self, Py_ssize_t cols):
        if cols < 1 or not self.count or self.count % cols:
            raise ValueError("the cells do not fill whole rows")
        cdef Cells cells
        if not self.wide:
            cells = new_cells(self.count // cols, cols, latin1)
            expect_use(PyBytes_AsString(cells.numbers), self.count)
            memcpy(PyBytes_AsString(cells.numbers), self.numbers.data, self.count)
            return cells
        cdef const u16* numbers = <const u16*>self.numbers.data
        cdef Buffer memory = Buffer()
        cdef u16* places = <u16*>memory.zeros((OTHERS + len(self.others)) * sizeof(u16))
        cdef Py_ssize_t i
        for i in range(self.count):
            places[numbers[i]] = True
        used = {latin1[i]: i for i in range(OTHERS) if places[i]} | self.others
        check_kinds(len(used))
        cells = new_cells(self.count // cols, cols, tuple(sorted(used)))
        for i, cell in enumerate(cells.kinds):
            places[<u16>used[cell]] = i
        cdef u8* out = <u8*>PyBytes_AsString(cells.numbers)
        if len(used) <= 256:
            for i in range(self.count):
                out[i] = places[numbers[i]]
        else:
            for i in range(self.count):
                (<u16*>out)[i] = places[numbers[i]]
        return cells


cdef check_kinds(count):
    if count > limits.MAX_SYMBOLS:
        raise LimitError(f"the grid has more than {limits.MAX_SYMBOLS:,} distinct cells")
