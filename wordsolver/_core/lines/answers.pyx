"""What is made of the occurrences: single ones unpacked, each word's answer, and the leftover."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.object cimport PyObject
from cpython.unicode cimport PyUnicode_DecodeUTF8
from libc.string cimport memcpy

from ..base cimport MAX_DEPTH, WORD_BITS, i32, u8, u32, u64
from ..board cimport Board, enter, kind_at, number_at, opposite
from ..buffer cimport Buffer
from ..results cimport WS_TUPLES_ARE_BARE, PyTuple_SetItem, place, tuple_of, untracked, ws_allocate
from ..watch cimport Watch, spend
from ..words.trie cimport ends_word, length_of
from .query cimport Query, Ray, cell_of, hit_direction, hit_start, hit_word, move, ray_from

cdef enum:
    UNSEEN, INSIDE, ALONE

    SHARED_SIDE = 64  # up to this row and column, a place has one tuple for all the results
    COUNTED_CELLS = 1 << 16  # in a grid up to this size, counting is quicker than reading lines again
    FAR_BACK = 24  # cells; a word that starts nearer than this is soon found again

# References are counted by hand here: under the stable ABI, each count that Cython adds is a call.
cdef extern from "Python.h":
    PyObject* PyTuple_GetItem(object items, Py_ssize_t index)
    void Py_IncRef(PyObject* value)

cdef PyObject* shared_places[SHARED_SIDE][SHARED_SIDE]


cdef struct Outer:
    # Where a longer word starts that has all of an occurrence's cells.
    u32 direction
    i32 back  # the cells from its start to the occurrence's


cdef inline u64 hit_at(const char* hits, Py_ssize_t index) noexcept nogil:
    cdef u64 hit = 0
    memcpy(&hit, hits + 8 * index, 8)
    return hit


cdef inline bint is_start_of(Query query, u64 hit, u64 other) noexcept nogil:
    if hit >> WORD_BITS != other >> WORD_BITS:  # the start and the direction
        return False
    return length_of(query.trie, hit_word(hit)) < length_of(query.trie, hit_word(other))


cdef inline PyObject* another(PyObject* value) noexcept:
    Py_IncRef(value)
    return value


cdef inline PyObject* new_place(i32 row, i32 col) except NULL:
    cdef bint is_shared = row < SHARED_SIDE and col < SHARED_SIDE
    if is_shared and shared_places[row][col]:
        return another(shared_places[row][col])
    made = place(row, col)
    if is_shared:
        shared_places[row][col] = another(<PyObject*>made)
    return another(<PyObject*>made)


cpdef line_cells(Query query, i32 start, u32 direction, u32 span):
    """The (row, col) of each of the cells on a line."""
    cdef Ray ray = ray_from(query.board, start, direction & 7)
    cdef u32 count = max(span, <u32>1), i
    cells = tuple_of(count)
    for i in range(count):
        PyTuple_SetItem(cells, i, new_place(ray.row, ray.col))
        move(query.board, &ray, 1)
    return untracked(cells)


def unpack(Query query, bytes hits, Py_ssize_t first, Py_ssize_t last, tuple directions, match_type):
    """A `match_type`, which is a named tuple, for each of a range of packed occurrences."""
    cdef const char* data = hits
    cdef u64 hit
    cdef u32 span
    cdef Py_ssize_t index
    if not issubclass(match_type, tuple) or len(directions) != 8:
        raise TypeError("a match must be a tuple, and there must be eight directions")
    matches = []
    for index in range(max(first, 0), min(last, len(hits) // 8)):
        hit = hit_at(data, index)
        word, direction, span = query.listed.spelling(hit_word(hit)), hit_direction(hit), query.span_of(hit)
        cells = line_cells(query, hit_start(hit), direction, span)
        match = ws_allocate(match_type, 5) if WS_TUPLES_ARE_BARE else tuple_of(5)
        PyTuple_SetItem(match, 0, another(<PyObject*>word))
        PyTuple_SetItem(match, 1, another(PyTuple_GetItem(cells, 0)))
        PyTuple_SetItem(match, 2, another(PyTuple_GetItem(cells, span - 1)))
        PyTuple_SetItem(match, 3, another(PyTuple_GetItem(directions, direction)))
        PyTuple_SetItem(match, 4, another(<PyObject*>cells))
        matches.append(untracked(match if WS_TUPLES_ARE_BARE else tuple.__new__(match_type, match)))
        if index % 4096 == 4095:
            PyErr_CheckSignals()
    return matches


def starts(Query query, stream):
    """Each `[row, col]` at which some of the packed occurrences start."""
    cdef i32 start, before = -1
    cdef Py_ssize_t index
    cdef bytes hits
    found = []
    for hits in stream:
        for index in range(len(hits) // 8):
            start = hit_start(hit_at(hits, index))
            if start != before:
                found.append([start // query.board.cols, start % query.board.cols])
            before = start
    return found


@cython.final
@cython.no_gc
cdef class Answers:
    """Chooses each word's answer while the occurrences stream past, in memory that only the list sizes."""

    cdef Query query
    cdef Watch watch
    cdef u64* chosen
    cdef u8* states
    cdef Buffer memory
    cdef Buffer uses  # if all the occurrences are known: how many cross each cell, up to two
    cdef Outer[8] far_outers  # for the occurrences in each direction: the last that was FAR_BACK, if any

    def __cinit__(self, Query query):
        self.query, self.watch, self.memory = query, Watch(), Buffer()
        self.chosen = <u64*>self.memory.zeros(query.trie.word_count * (sizeof(u64) + 1))
        self.states = <u8*>(self.chosen + query.trie.word_count)

    def add_all(self, bytes hits):
        """Take every occurrence at once, which is quicker than `add`."""
        cdef const Board* board = self.query.board
        cdef u8* uses
        cdef Py_ssize_t index
        cdef u64 hit
        cdef Ray ray
        cdef u32 _
        if len(hits) // 8 <= board.size <= COUNTED_CELLS:
            self.uses = Buffer()
            uses = <u8*>self.uses.zeros(board.size)
            for index in range(len(hits) // 8):
                hit = hit_at(hits, index)
                ray = ray_from(board, hit_start(hit), hit_direction(hit))
                for _ in range(self.query.span_of(hit)):
                    uses[cell_of(board, &ray)] += uses[cell_of(board, &ray)] < 2
                    move(board, &ray, 1)
        self.add(hits)

    def add(self, bytes hits):
        """Take the next occurrences, in order."""
        cdef const char* data = hits
        cdef Py_ssize_t count = len(hits) // 8, index
        cdef u64 hit
        cdef u32 word
        cdef bint inside
        with nogil:
            for index in range(count):
                hit = hit_at(data, index)
                word = hit_word(hit)
                spend(self.watch, 1)
                if self.states[word] == ALONE:
                    continue
                # Where words nest, nearly every occurrence is the start of the next one.
                inside = index + 1 < count and is_start_of(self.query, hit, hit_at(data, index + 1))
                if not (inside or self.is_inside(hit)):
                    self.chosen[word], self.states[word] = hit, ALONE
                elif self.states[word] == UNSEEN:
                    self.chosen[word], self.states[word] = hit, INSIDE

    def hits(self):
        """The answers, packed, in list order."""
        cdef Buffer found = Buffer()
        cdef u32 word
        for word in range(self.query.trie.word_count):
            if self.states[word] != UNSEEN:
                found.append(self.chosen + word, sizeof(u64))
        return found.data[:found.size]

    def missing(self):
        """The words that are long enough and do not occur."""
        cdef u32 word
        words = []
        for word in range(self.query.trie.word_count):
            if self.states[word] == UNSEEN and length_of(self.query.trie, word) >= self.query.min_length:
                words.append(self.query.listed.spelling(word))
                spend(self.watch, 16)
        return words

    def leftover(self, list texts):
        """The cells in no answer, row by row. `texts` has the UTF-8 to write for each kind of cell."""
        cdef const Board* board = self.query.board
        cdef Buffer cover = Buffer(), text = Buffer(), table = Buffer(), out = Buffer()
        cdef u8* covered = <u8*>cover.zeros(board.size // 8 + 1)
        cdef size_t* starts = <size_t*>table.zeros((board.kind_count + 1) * sizeof(size_t))
        cdef u32 word, number, _
        cdef i32 cell
        cdef Ray ray
        for number in range(board.kind_count):
            if number < len(texts):
                text.append(<const char*><bytes>texts[number], len(texts[number]))
            starts[number + 1] = text.size
        out.reserve(board.size)
        with nogil:
            for word in range(self.query.trie.word_count):
                if self.states[word] != UNSEEN:
                    ray = ray_from(board, hit_start(self.chosen[word]), hit_direction(self.chosen[word]))
                    for _ in range(self.query.span_of(self.chosen[word])):
                        cell = cell_of(board, &ray)
                        covered[cell >> 3] |= 1 << (cell & 7)
                        if not move(board, &ray, 1):
                            break
            for cell in range(board.size):
                if not covered[cell >> 3] >> (cell & 7) & 1:
                    number = number_at(board, cell)
                    out.append(text.data + starts[number], starts[number + 1] - starts[number])
                spend(self.watch, 1)
        return PyUnicode_DecodeUTF8(<char*>out.data, out.size, "surrogatepass")

    cdef int is_inside(self, u64 hit) except -1 nogil:
        # Reads again the lines through the occurrence's first cell, looking for a word that covers it.
        cdef const Board* board = self.query.board
        cdef u32 own = hit_direction(hit), span = self.query.span_of(hit), direction, turn, _
        cdef i32 back
        cdef Ray ray = ray_from(board, hit_start(hit), own)
        for _ in range(0 if self.uses is None else span):
            if self.uses.data[cell_of(board, &ray)] < 2:
                return False
            move(board, &ray, 1)
        if self.far_outers[own].back and self.is_inside_like(&self.far_outers[own], hit, span):
            return True
        for turn in range(8):
            direction = own ^ turn  # its own first, which is the likeliest
            if not self.query.directions >> direction & 1:
                continue
            if span > 1 and not board.wrap and direction != own and direction != opposite(own):
                continue
            ray = ray_from(board, hit_start(hit), direction)
            for back in range(min(<i32>self.query.trie.longest, self.query.periods[direction])):
                if self.covers(ray, direction, back, hit, span):
                    if back >= FAR_BACK:
                        self.far_outers[own] = Outer(direction, back)
                    return True
                if not move(board, &ray, -1):
                    break
        return False

    cdef int is_inside_like(self, Outer* outer, u64 hit, u32 span) except -1 nogil:
        # The occurrence before is often next to this one, and inside the same word or one beside it.
        cdef i32 back
        cdef Ray ray
        for back in range(outer.back + 1, max(outer.back - 2, -1), -1):
            ray = ray_from(self.query.board, hit_start(hit), outer.direction)
            if move(self.query.board, &ray, -back) and self.covers(ray, outer.direction, back, hit, span):
                outer.back = back
                return True
        return False

    cdef int covers(self, Ray ray, u32 direction, u32 back, u64 hit, u32 span) except -1 nogil:
        # Whether the longest word along the ray has all the hit's cells, and more.
        # The hit starts `back` cells along it.
        cdef const Board* board = self.query.board
        cdef i32[MAX_DEPTH + 1] cells
        cdef u32 node = 0, count = 0, longest = 0, i, _
        while count < <u32>self.query.periods[direction]:
            cells[count] = cell_of(board, &ray)
            node = enter(self.query.trie, node, kind_at(board, cells[count]))
            if not node:
                break
            count += 1
            if ends_word(self.query.trie, node):
                longest = count
            if not move(board, &ray, 1):
                break
        spend(self.watch, 2 + count)
        if longest <= max(span, back):
            return False
        if direction == hit_direction(hit):
            if back + span <= longest:
                return True
        elif span == 1 or (direction == opposite(hit_direction(hit)) and span <= back + 1):
            return True
        if not board.wrap:
            return False
        # On a grid that wraps, a line may come round to the hit's other cells later.
        ray = ray_from(board, hit_start(hit), hit_direction(hit))
        for _ in range(span):
            i = 0
            while i < longest and cells[i] != cell_of(board, &ray):
                i += 1
            spend(self.watch, i // 4)
            if i == longest:
                return False
            move(board, &ray, 1)
        return True
