"""One straight-line search: the words, the grid and the options. Threads share it."""

cimport cython
from libc.string cimport memchr

from ..base cimport i32, u8, u16, u32, u64
from ..board cimport Board, Palette, col_step, kind_at, opposite, row_step
from ..cells cimport Cells
from ..words.trie cimport Trie, length_of
from .tables cimport spellings_for


@cython.final
@cython.no_gc
cdef class Query:
    """`letters` spells the cells' kinds in code points, and `directions` has a bit for each.

    With `both_ends`, a word that reads the same both ways is found from each end. `listed` has the same
    words by number as `trie`, spelled as the results are to show them.
    """

    def __cinit__(
        self, Trie trie not None, Cells cells not None, Palette letters not None, u32 directions, bint wrap,
        u32 min_length, bint both_ends, Trie listed=None,
    ):
        cdef Board* board = self.board
        cdef u32 direction
        self.trie, self.cells, self.min_length = trie, cells, min_length
        self.listed = trie if listed is None else listed
        self.spellings = spellings_for(trie, letters)
        board.rows, board.cols, board.size, board.wrap = cells.rows, cells.cols, cells.rows * cells.cols, wrap
        board.numbers, board.wide = cells.numbers, len(cells.kinds) > 256
        board.kinds, board.kind_count = self.spellings.kinds, self.spellings.count
        if board.wide and highest(<const u16*>board.numbers, board.size) >= board.kind_count:
            raise ValueError("the palette was made for other cells")
        # Latin-1 has just one long kind, the German sharp s, and few grids hold it.
        self.has_long_cells = self.spellings.long_kinds > 0
        if self.spellings.long_kinds == 1 and not board.wide:
            self.has_long_cells = memchr(board.numbers, self.spellings.last_long_kind, board.size) != NULL
        cdef i32 cols = board.cols, diagonal = board.rows // common_factor(board.rows, cols) * cols
        for direction in range(8):
            if first_alike(board, directions, direction) == <i32>direction:
                self.directions |= 1 << direction
            self.twins[direction] = -1 if both_ends else first_alike(board, directions, opposite(direction))
            self.periods[direction] = diagonal if direction > 3 else board.rows if direction > 1 else cols

    cdef u32 span_of(self, u64 hit) noexcept nogil:
        # How many cells an occurrence covers.
        cdef i32 letters = length_of(self.trie, hit_word(hit))
        cdef u32 span = 0
        cdef Ray ray = ray_from(self.board, hit_start(hit), hit_direction(hit))
        if not self.has_long_cells and fits(self.board, ray, letters):
            return letters
        while True:
            span += 1
            letters -= max(kind_at(self.board, cell_of(self.board, &ray)).count, <u32>1)
            if letters <= 0 or not move(self.board, &ray, 1):
                return span


@cython.final
cdef class Symbols:
    """A few characters, to be looked for among the letters of many tries."""

    cdef bytes latin1
    cdef list others

    def __cinit__(self, str characters not None):
        self.latin1 = characters.encode("latin-1", "ignore")
        self.others = [ord(character) for character in characters if ord(character) > 255]

    def used_by(self, Trie trie not None):
        """Those that some word has, as a string."""
        cdef const u8* at = self.latin1
        used = ""
        while at[0]:
            if trie.latin1_codes[at[0]]:
                used += chr(at[0])
            at += 1
        if trie.codes:
            for other in self.others:
                if other in trie.codes:
                    used += chr(other)
        return used


cdef inline bint fits(const Board* board, Ray ray, i32 cells) noexcept nogil:
    # A true length always does, but one from a forged file must not lead out of the grid.
    return move(board, &ray, cells - 1)


cdef i32 first_alike(const Board* board, u32 directions, u32 direction) noexcept:
    # The first of the directions that takes the same steps as this one, or -1.
    # On a narrow grid that wraps, several do.
    cdef u32 other
    if not board.wrap:
        return <i32>direction if directions >> direction & 1 else -1
    for other in range(8):
        if (
            directions >> other & 1
            and (row_step(other) - row_step(direction)) % board.rows == 0
            and (col_step(other) - col_step(direction)) % board.cols == 0
        ):
            return other
    return -1


cdef i32 common_factor(i32 one, i32 other) noexcept:
    while other:
        one, other = other, one % other
    return one


cdef u32 highest(const u16* numbers, size_t count) noexcept:
    cdef u16 top = 0
    cdef size_t i
    for i in range(count):
        top = max(top, numbers[i])
    return top
