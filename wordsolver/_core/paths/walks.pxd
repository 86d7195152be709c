cimport cython

from ..base cimport MAX_LETTERS, bounded, i32, u8, u16, u32
from ..board cimport Board
from ..buffer cimport Buffer
from ..watch cimport Watch


cdef enum:
    # In place of a cell's one letter.
    ANY_LETTER = 0x7FFFFFFE
    SEE_FACES = 0x7FFFFFFF


cdef enum Fit:
    # How a cell gives some letters of the word.
    NO_FIT, OWN_LETTERS, WILDCARD, SWAP


@cython.final
cdef class Layers:
    # For each count of letters, taken from one end of the word: the cells on which a walk for them can stop.
    cdef size_t size    # the board's cells
    cdef u8* costs      # for each count from 1, and each cell: 1 + the cheapest walk's cost, or 0 for no walk
    cdef u32 count      # of the layers that are filled
    cdef size_t firsts[MAX_LETTERS + 2]  # where each layer starts in `cells`
    cdef Buffer cells, memory


@cython.final
cdef class Walks:
    cdef const Board* board
    cdef Watch watch
    cdef const u8* is_hole  # for each kind
    cdef u32 swaps
    cdef i32 start          # the cell on which every path must begin, or -1
    cdef u32 longest        # letters that there is room for
    cdef u32 limit          # the most that a path can cost
    cdef u8 costs[4]        # for each Fit
    cdef u32* letters       # for each cell: its letter, ANY_LETTER or SEE_FACES
    cdef u8* edges          # for each cell: its `edge_of`
    cdef u32* widths        # the numbers of letters that the board's cells can give, from 1 up
    cdef u32 width_count

    cdef u32 word[MAX_LETTERS]
    cdef u32 length
    cdef Layers heads       # from the first letter on
    cdef Layers tails       # from the last letter back, with only the cells that some head leads to
    cdef u16* widest        # for each cell: the most letters that it gives in `tails`
    cdef Buffer memory, long_faces

    cdef int open(
        self, const Board* board, u32 longest, u32 swaps, const u8* is_hole, i32 start
    ) except -1 nogil
    cdef int spell(self, const u32* word, u32 length) except -1 nogil


cdef Fit fit_of_faces(Walks walks, i32 cell, u32 at, u32 width, u32 length) noexcept nogil


cdef inline u8* costs_at(Layers layers, u32 count) noexcept nogil:
    return layers.costs + bounded(count - 1, MAX_LETTERS) * layers.size


cdef inline size_t size_at(Layers layers, u32 count) noexcept nogil:
    return layers.firsts[count + 1] - layers.firsts[count]


cdef inline i32 cell_at(Layers layers, u32 count, size_t index) noexcept nogil:
    return (<const i32*>layers.cells.data)[layers.firsts[count] + bounded(index, size_at(layers, count))]


cdef inline const i32* steps_at(Walks walks, i32 cell) noexcept nogil:
    return walks.board.steps[walks.edges[bounded(cell, walks.board.size)]]


cdef inline Fit fit_of(Walks walks, i32 cell, u32 at, u32 width, u32 length) noexcept nogil:
    # Whether the cell can give `width` letters from index `at` on, in a word that ends after `length`.
    cdef u32 letter = walks.letters[bounded(cell, walks.board.size)]
    if letter == SEE_FACES:
        return fit_of_faces(walks, cell, at, width, length)
    if width > 1 or (at == 0 and walks.start >= 0):
        return NO_FIT
    if letter == walks.word[at]:
        return OWN_LETTERS
    return WILDCARD if letter == ANY_LETTER else SWAP if walks.swaps else NO_FIT
