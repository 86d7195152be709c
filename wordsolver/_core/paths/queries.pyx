"""Questions about all the paths of some words on one board, of any size and with any tiles."""

cimport cython
from libc.stdint cimport INT64_MAX

from ..base cimport MAX_LETTERS, i32, i64, u8, u32
from ..board cimport Board, PackedGrid, kind_at
from ..buffer cimport Buffer
from ..text cimport PyUnicode_AsUCS4
from ..watch cimport Watch, spend
from .best cimport MAX_SWAPS, BestTracer, check_points, path_of
from .lister cimport Lister
from .points cimport Haul, Scoring, merit_of, no_haul, points_in
from .usage cimport Usage, usage_by_cell
from .walks cimport Walks, cell_at, size_at
from .ways cimport FOUND, UNDECIDED, variety_of

cdef enum:
    GLANCE_BUDGET = 1 << 14  # work that is not worth releasing the GIL for


@cython.final
cdef class Inquiry:
    """Answers one question. The grid's palette is in code points, and words are given as folded letters.

    A path counts if it makes at most `swaps` swaps, uses every cell in `through`, and begins on the cell
    `start`, unless that is -1. `is_hole` has a byte for each kind of cell. No word is longer than `longest`.
    Lists of words are quickest in alphabetical order.
    """

    cdef PackedGrid grid
    cdef bytes is_hole
    cdef list required  # but for the start
    cdef list anchors   # one cell that every path must use, if there is any
    cdef list guide
    cdef Watch watch
    cdef Walks walks
    cdef Lister lister
    cdef Buffer through
    cdef u32 word[MAX_LETTERS]

    def __cinit__(
        self, PackedGrid grid not None, bytes is_hole not None, u32 longest, u32 swaps, through, i32 start,
        Watch watch not None,
    ):
        cdef i32 cell
        self.required = sorted(set(through) - {start})
        if swaps > MAX_SWAPS or len(is_hole) < grid.board.kind_count or longest > MAX_LETTERS:
            raise ValueError("the swaps, the holes or the words do not fit")
        self.grid, self.is_hole, self.watch, self.through = grid, is_hole, watch, Buffer()
        self.anchors, self.guide = self.required[:1] if start == -1 else [start], []
        check_cells(self.anchors + self.required, &grid.board)
        for cell in self.required:
            self.through.append(&cell, sizeof(i32))
        self.walks, self.lister = Walks(), Lister()
        self.walks.watch = watch
        cdef const u8* holes = is_hole
        with nogil:
            self.walks.open(&grid.board, longest, swaps, holes, start)
            self.lister.open(self.walks, <const i32*>self.through.data, self.through.size // sizeof(i32))

    def other_paths(self, str letters not None, tuple known not None, i64 budget=INT64_MAX):
        """Iterate each path of a word but the `known` one, once, until `budget` steps of work are spent.

        The search sets out along the known path, since where paths are hard to find, others lie close to it.
        """
        cdef const Board* board = &self.grid.board
        cdef u32 length = self.read(letters), first = 0, last = length - 1
        cdef i64 end
        cdef bint has_walk
        with nogil:
            has_walk = self.walks.spell(self.word, length)
        if not has_walk:
            return
        if not known:
            raise ValueError("the known path is empty")
        end = self.watch.work + min(budget, INT64_MAX // 2)
        self.follow([row * board.cols + col for row, col in known])
        if not self.anchors:
            first = last = self.rarest_letter()
        seen = {known}  # and those that spell the word in several ways, and so come up several times
        for anchor in self.anchors or _cells_for(self.walks, first, self.guide[min(first, len(known) - 1)]):
            self.lister.begin(anchor, first, last)
            while self.advance(end):
                path = path_of(self.lister.path, self.lister.size, board.cols)
                if path not in seen:
                    if self.is_ambiguous():
                        seen.add(path)
                    yield path
            if self.watch.work >= end:
                return

    def count_cells(self, words):
        """For each `(row, col)`: how many of the words can start there, and how many can use it."""
        cdef Buffer memory = Buffer()
        cdef size_t size = self.grid.board.size
        cdef Usage* counts = <Usage*>memory.zeros(size * (sizeof(Usage) + sizeof(u32)))
        cdef u32 number = 0, length
        for letters in words:
            length, number = self.read(letters), number + 1
            with nogil:
                count_word(self, length, number, counts, <u32*>(counts + size))
        return usage_by_cell(counts, self.grid.board.rows, self.grid.board.cols)

    def best_paths(self, words, Scoring scoring not None, dict values not None):
        """For each word that has a path: the points and the cells of its best one.

        Some cell must be required. `values` has the letters' points, which swapped cells are worth.
        """
        cdef const Board* board = &self.grid.board
        cdef const u8* holes = self.is_hole
        cdef u32[MAX_LETTERS] letter_values
        cdef BestTracer best = None
        cdef i32 anchor
        cdef u32 length, i
        cdef bint has_path
        cdef Haul haul
        (anchor,) = self.anchors
        if len(self.required) <= MAX_LETTERS and (
            self.walks.swaps or variety_of(board).wildcards or variety_of(board).bonuses
        ):
            best = BestTracer()
            best.watch, best.values = self.watch, letter_values
            best.open(board)
            if self.walks.swaps:
                best.allow_swaps(self.walks.swaps, holes)
            best.require(self.required, self.walks.start)
        found = {}
        for letters in words:
            length = self.read(letters)
            for i in range(length):
                letter_values[i] = values.get(letters[i], 0) if values else 0
            with nogil:
                has_path = self.walks.spell(self.word, length) and self.lister.find(anchor, 0, length - 1)
                if has_path and best is not None:
                    has_path = best.find(self.word, length, scoring)
            if has_path and best is not None:
                points = check_points(points_in(best.merit))
                found[letters] = points, path_of(best.path, best.size, board.cols)
            elif has_path:  # all of a word's paths are equally good
                haul = no_haul()
                for i in range(length):
                    haul.worth += letter_values[i]
                points = check_points(points_in(merit_of(scoring, length, &haul)))
                found[letters] = points, path_of(self.lister.path, self.lister.size, board.cols)
        return found

    cdef u32 read(self, str letters) except 0:
        if not 0 < len(letters) <= self.walks.longest:
            raise ValueError("a word is empty, or longer than was promised")
        PyUnicode_AsUCS4(letters, self.word, MAX_LETTERS, False)
        return len(letters)

    cdef int follow(self, list cells) except -1:
        # Makes this path the lister's guide.
        check_cells(cells, &self.grid.board)
        for cell in self.guide:
            self.lister.guide[<i32>cell] = 0
        for place, cell in enumerate(cells, 1):
            self.lister.guide[<i32>cell] = place
        self.guide = cells
        return 0

    cdef int advance(self, i64 end) except -1:
        cdef int outcome = self.lister.advance(min(end, self.watch.work + GLANCE_BUDGET))
        if outcome == UNDECIDED:
            with nogil:
                outcome = self.lister.advance(end)
        spend(self.watch, 8 * self.walks.length)
        return outcome == FOUND

    cdef u32 rarest_letter(self) noexcept:
        # The index of the letter that the fewest cells could give. Every path must have a cell that
        # begins with it, so with cells of several letters, only the first will do.
        cdef u32 length = self.walks.length, rarest = 0, at
        for at in range(length if not self.walks.long_faces.size else 0):
            if size_at(self.walks.tails, length - at) < size_at(self.walks.tails, length - rarest):
                rarest = at
        return rarest

    cdef bint is_ambiguous(self) noexcept:
        # Whether two cells of the path could each give different numbers of letters.
        cdef u32 flexible = 0, i
        for i in range(self.lister.size if self.walks.long_faces.size else 0):
            kind = kind_at(&self.grid.board, self.lister.path[i])
            flexible += kind.other != NULL or (kind.count > 1 and self.walks.swaps)
        return flexible > 1


cdef int check_cells(list cells, const Board* board) except -1:
    for cell in cells:
        if not 0 <= cell < board.size:
            raise IndexError(cell)
    return 0


def _cells_for(Walks walks not None, u32 at, i32 leader):
    """Iterate the leader, and then the other cells whose letters could begin at this index of the word."""
    cdef u32 count = walks.length - at
    cdef size_t i = 0
    yield leader
    while 0 < count <= walks.tails.count and i < size_at(walks.tails, count):
        if cell_at(walks.tails, count, i) != leader:
            yield cell_at(walks.tails, count, i)
        i += 1


cdef int count_word(Inquiry self, u32 length, u32 number, Usage* counts, u32* settled) except -1 nogil:
    # A word may have too many paths to list. So one path is sought from each cell, and then one through
    # each cell that no path so far has used. For each cell, `settled` has the number of the last word
    # that is known to use it or not.
    cdef u32 count
    cdef size_t i
    cdef i32 cell
    if not self.walks.spell(self.word, length):
        return 0
    for i in range(size_at(self.walks.tails, length)):
        cell = cell_at(self.walks.tails, length, i)
        if self.lister.find(cell, 0, 0):
            counts[cell].starts += 1
            count_path(self.lister, number, counts, settled)
    for count in range(1, length):
        for i in range(size_at(self.walks.tails, count)):
            cell = cell_at(self.walks.tails, count, i)
            if settled[cell] != number:
                if self.lister.find(cell, 1, length - 1):
                    count_path(self.lister, number, counts, settled)
                settled[cell] = number
        spend(self.watch, size_at(self.walks.tails, count))
    return 0


cdef inline void count_path(Lister lister, u32 number, Usage* counts, u32* settled) noexcept nogil:
    cdef u32 i
    for i in range(lister.size):
        counts[lister.path[i]].uses += settled[lister.path[i]] != number
        settled[lister.path[i]] = number
