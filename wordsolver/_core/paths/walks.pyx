"""Where on a board each letter of one word could lie, if a cell could be used twice.

A *walk* is a path that may repeat cells. All the walks for a word are found a letter at a time, as one layer
of cells for each letter. A real path keeps to those layers, so they steer `lister.pyx` clear of most dead
ends. A layer lists its cells, so a word costs little on a large board, and a word reuses the layers of the
prefix that it shares with the word before.

A walk's *cost* is the number of swaps and wildcards on it. A walk that needs more than there are is dropped.
"""

cimport cython

from ..base cimport MAX_LETTERS, i32, u8, u16, u32
from ..board cimport WILD, Board, Kind, edge_of, kind_at, number_at
from ..buffer cimport Buffer
from ..watch cimport spend
from .tracer cimport letters_given

cdef enum:
    MOST_COUNTED = 200  # wildcards, so that a cost fits a byte


@cython.final
cdef class Layers:
    def __cinit__(self):
        self.cells, self.memory = Buffer(), Buffer()


@cython.final
cdef class Walks:
    def __cinit__(self):
        self.heads, self.tails, self.memory, self.long_faces = Layers(), Layers(), Buffer(), Buffer()

    cdef int open(
        self, const Board* board, u32 longest, u32 swaps, const u8* is_hole, i32 start
    ) except -1 nogil:
        # Call it once, with `watch` set.
        cdef size_t size = board.size
        cdef u32 wildcards = 0
        cdef i32 row, col, cell = 0
        self.board, self.longest, self.swaps, self.is_hole, self.start = board, longest, swaps, is_hole, start
        self.widths = <u32*>self.memory.zeros(MAX_LETTERS * sizeof(u32) + 7 * size + board.kind_count)
        self.letters = self.widths + MAX_LETTERS
        self.widest = <u16*>(self.letters + size)
        self.edges = <u8*>(self.widest + size)
        cdef u8* is_present = self.edges + size
        for row in range(board.rows):
            for col in range(board.cols):
                self.edges[cell] = edge_of(board, row, col)
                self.letters[cell] = SEE_FACES if cell == start else letter_of(kind_at(board, cell))
                is_present[number_at(board, cell)] = True
                wildcards += kind_at(board, cell).reading == WILD
                cell += 1
            spend(self.watch, board.cols)
        list_widths(self, is_present)
        # Wildcards that no word can use up are not counted.
        self.costs[<int>SWAP], self.costs[<int>WILDCARD] = 1, wildcards < min(longest, <u32>MOST_COUNTED)
        self.limit = swaps + wildcards * self.costs[<int>WILDCARD]
        self.heads.size = self.tails.size = size
        self.heads.costs = <u8*>self.heads.memory.zeros(longest * size)
        self.tails.costs = <u8*>self.tails.memory.zeros(longest * size)
        return 0

    cdef int spell(self, const u32* word, u32 length) except -1 nogil:
        # Fills the layers for a word of 1 to `longest` letters. False if it has no walk.
        cdef u32 shared = 0, count
        cdef size_t i
        while shared < min(self.heads.count, length) and self.word[shared] == word[shared]:
            shared += 1
        for i in range(self.tails.cells.size // sizeof(i32)):
            self.widest[(<i32*>self.tails.cells.data)[i]] = 0
        keep_only(self.heads, shared)
        keep_only(self.tails, 0)
        self.length = length
        for count in range(shared, length):
            self.word[count] = word[count]
            add_layer(self, self.heads, False)
        while self.tails.count < length:
            add_layer(self, self.tails, True)
        return size_at(self.tails, length) != 0


cdef inline u32 letter_of(const Kind* kind) noexcept nogil:
    if kind.other or kind.starts or kind.ends:
        return SEE_FACES
    return ANY_LETTER if kind.reading == WILD else kind.letters[0] if kind.count == 1 else SEE_FACES


cdef Fit fit_of_faces(Walks walks, i32 cell, u32 at, u32 width, u32 length) noexcept nogil:
    # As `fit_of`, for any cell.
    cdef const Kind* face = kind_at(walks.board, cell)
    if walks.start >= 0 and (cell == walks.start) != (at == 0):
        return NO_FIT
    while face:
        if letters_given(face, walks.word, length, at) == width:
            return WILDCARD if face.reading == WILD else OWN_LETTERS
        face = face.other
    return SWAP if width == 1 and walks.swaps and not walks.is_hole[number_at(walks.board, cell)] else NO_FIT


cdef int list_widths(Walks self, const u8* is_present) except -1 nogil:
    cdef u8[MAX_LETTERS + 1] is_width
    cdef const Kind* face
    cdef u32 number, width
    for width in range(self.longest + 1):
        is_width[width] = width == 1
    for number in range(self.board.kind_count):
        face = self.board.kinds + number if is_present[number] else NULL
        while face:
            if 1 < face.count <= self.longest:
                is_width[face.count] = True
                self.long_faces.append(&face, sizeof(Kind*))
            face = face.other
    for width in range(1, self.longest + 1):
        if is_width[width]:
            self.widths[self.width_count] = width
            self.width_count += 1
    return 0


cdef void keep_only(Layers layers, u32 count) noexcept nogil:
    # Empties the layers after the first `count`.
    cdef size_t i
    while layers.count > count:
        for i in range(size_at(layers, layers.count)):
            costs_at(layers, layers.count)[cell_at(layers, layers.count, i)] = 0
        layers.count -= 1
    layers.cells.size = layers.firsts[count + 1] * sizeof(i32)


cdef inline int add_layer(Walks self, Layers layers, bint backwards) except -1 nogil:
    # A cell that gives `width` letters continues the walks of the layer that is `width` before this one.
    cdef u32 count = layers.count + 1, width, at, cost, direction, number, letter, found
    cdef const u8* least = costs_at(layers, count)
    cdef const u32* letters = self.letters
    cdef const u8* heads
    cdef const i32* steps
    cdef i32[9] near
    cdef size_t i
    cdef i32 cell, other
    cdef bint may_swap, is_new
    for number in range(self.width_count):
        width = self.widths[number]
        if width > count:
            break
        at = self.length - count if backwards else count - width
        if width > 1 and not has_long_face(self, at, width):
            continue
        letter, heads = self.word[at], costs_at(self.heads, at + width)
        if width < count:
            for i in range(size_at(layers, count - width)):
                cell = cell_at(layers, count - width, i)
                steps, cost = steps_at(self, cell), costs_at(layers, count - width)[cell] - 1
                # Most neighbours cannot give the letter, or are known to. They are sifted with no branch.
                found, may_swap = 0, self.swaps != 0 and cost < self.limit
                for direction in range(8):
                    near[found] = other = cell + steps[direction]
                    is_new = (width > 1) | (<u8>(least[other] - 1) > cost)
                    found += (other != cell) & is_new & (
                        heads[other] != 0 if backwards else
                        (letters[other] == letter) | (letters[other] >= ANY_LETTER) | may_swap
                    )
                for direction in range(found):
                    enter(self, layers, backwards, near[direction], at, width, cost)
                spend(self.watch, 8)
        elif backwards:
            for i in range(size_at(self.heads, self.length)):
                enter(self, layers, True, cell_at(self.heads, self.length, i), at, width, 0)
                spend(self.watch, 1)
        else:
            for cell in range(self.board.size):
                enter(self, layers, False, cell, 0, width, 0)
                spend(self.watch, 1)
    layers.count, layers.firsts[count + 1] = count, layers.cells.size // sizeof(i32)
    return spend(self.watch, self.width_count)


cdef inline int enter(
    Walks self, Layers layers, bint backwards, i32 cell, u32 at, u32 width, u32 cost
) except -1 nogil:
    # Adds a cell to the layer that is being filled, if it can give the letters after a walk of this cost.
    cdef u32 head = costs_at(self.heads, at + width)[cell] if backwards else 1
    if not head or head - 1 + cost > self.limit:
        return 0
    # A head may serve a word of any length, so a suffix tile is let in wherever it ends.
    cdef Fit fit = fit_of(self, cell, at, width, self.length if backwards else at + width)
    cost += self.costs[<int>fit]
    if fit == NO_FIT or cost > self.limit:
        return 0
    cdef u8* least = costs_at(layers, layers.count + 1) + cell
    if not least[0]:
        (<i32*>layers.cells.extend(sizeof(i32)))[0] = cell
    if not least[0] or cost < least[0]:
        least[0] = cost + 1
    if backwards:
        self.widest[cell] = max(self.widest[cell], <u16>width)
    return 0


cdef int has_long_face(Walks self, u32 at, u32 width) except -1 nogil:
    # Whether any cell has these letters.
    cdef const Kind** faces = <const Kind**>self.long_faces.data
    cdef size_t count = self.long_faces.size // sizeof(Kind*), i
    spend(self.watch, count)
    for i in range(count):
        if letters_given(faces[i], self.word, at + width, at) == width:
            return True
    return False
