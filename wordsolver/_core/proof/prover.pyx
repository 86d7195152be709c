"""The work on one class: its terms, their tree, the search, and the scores of the boards that are left."""

cimport cython

from math import log

from ..base cimport MAX_LETTERS, i32, i64, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Palette, set_shape, steps_from
from ..buffer cimport Buffer
from ..paths.points cimport Scoring
from ..paths.solver cimport Solver
from ..watch cimport Watch
from .placements cimport MAX_FACES, BoardClass, Placements
from .search cimport Search
from .spellings cimport MAX_CELLS, Spellings
from .terms cimport MAX_TERM_POINTS, Terms
from .tree cimport MAX_POINTS, Branch, Tree

cdef enum:
    BYTES_PER_TERM = 64  # of the memory limit: 20 to find and hold a term, and the rest for the tree
    TREE_BYTES = 44
    MOST_BRANCHES_PER_TERM = MAX_CELLS + 8  # room for any tree, and for merging
    WORK_PER_TERM = 256  # a search may take this much more, so that building again costs little beside it
    SCORED_TOGETHER = 64

FACES_PER_CELL, MOST_CELLS = MAX_FACES, MAX_CELLS
MOST_GOAL, MOST_POINTS = MAX_POINTS, MAX_TERM_POINTS


@cython.final
cdef class Prover:
    """A class has a list of faces for each of `cells`. The palette's kind after the faces is a hole.

    In a bound, a word of n letters counts `points[n]`. Boards whose bound is under `goal` are dropped.
    """

    cdef Palette palette
    cdef Board board
    cdef list cells
    cdef BoardClass board_class
    cdef list order  # the cell for each place in a key
    cdef u16 points[MAX_LETTERS + 1]
    cdef size_t most_terms
    cdef Placements placements
    cdef Terms terms
    cdef Tree tree
    cdef Search search

    def __cinit__(
        self, Spellings spellings not None, i32 rows, i32 cols, list cells not None, Palette palette not None,
        bint diagonals, bint wrap, list points not None, u32 goal, u32 memory,
    ):
        cdef i32 cell, step
        cdef size_t index
        if not (0 < len(cells) == spellings.cells and 0 <= min(cells) <= max(cells) < rows * cols):
            raise ValueError("the cells do not fit the shape or the spellings")
        if spellings.face_count >= palette.count or max(points) > MAX_TERM_POINTS or goal > MAX_POINTS:
            raise ValueError("the faces do not fit the palette, or the points the tree")
        self.palette, self.cells, self.most_terms = palette, cells, memory // BYTES_PER_TERM
        set_shape(&self.board, rows, cols, diagonals, wrap)
        self.board.wide, self.board.kinds, self.board.kind_count = True, palette.kinds, palette.count
        self.board_class.cells = len(cells)
        for index, cell in enumerate(cells):
            for step in steps_from(&self.board, cell)[:8]:
                if cell + step in cells:
                    self.board_class.around[index] |= 1U << <u32>cells.index(cell + step)
        for index in range(min(len(points), MAX_LETTERS + 1)):
            self.points[index] = points[index]
        self.placements, self.terms, self.tree = Placements(spellings), Terms(), Tree()
        self.placements.points, self.search = self.points, Search(self.tree, len(cells), goal)

    def fits(self, list faces not None, Watch watch not None):
        """Whether a class's terms fit the memory."""
        self.read(faces, watch)
        with nogil:
            fits = self.placements.find(&self.board_class, self.most_terms)
        return bool(fits)

    def run(
        self, list faces not None, i64 at_least, i64 budget, Py_ssize_t most_boards, Solver solver not None,
        Scoring scoring not None, Watch watch not None,
    ):
        """`(score, faces)` for each board of a class that reaches a score, and the parts that are left to do.

        It stops early after its `budget` of work, which is at once for 0, or with about `most_boards`.
        None if the class is too large for the memory.
        """
        self.read(faces, watch)
        if all([len(some) == 1 for some in faces]):
            self.order, self.search.stopped_at, self.search.candidates.size = [*range(len(faces))], 0, 0
            (<u64*>self.search.candidates.extend(sizeof(u64)))[0] = 0x1111111111111111ULL
        elif not self.fits(faces, watch):
            return None
        elif self.placements.worth < self.search.goal:
            return [], []
        elif not self.bound_and_search(faces, budget):
            return None
        solver.prepare(scoring, watch)
        found = self.score_candidates(solver, at_least, most_boards)
        return found, self.parts_from(faces, self.search.stopped_at)

    cdef int read(self, list faces, Watch watch) except -1:
        cdef u32 cell, face, i
        self.placements.watch = self.tree.watch = self.search.watch = watch
        if len(faces) != self.board_class.cells or not all([0 < len(some) <= MAX_FACES for some in faces]):
            raise ValueError("the class does not fit the shape, or a cell has too many faces or none")
        for cell in range(self.board_class.cells):
            self.board_class.counts[cell] = len(faces[cell])
            for i, face in enumerate(faces[cell]):
                if face >= self.placements.spellings.face_count or faces[cell].index(face) != i:
                    raise ValueError("a face is unknown, or is twice in a cell")
                self.board_class.faces[cell][i] = face
        return 0

    cdef int bound_and_search(self, list faces, i64 budget) except -1:
        # False if the tree is too large.
        cdef size_t count = self.placements.count, room = self.most_terms * TREE_BYTES // sizeof(Branch)
        cdef u32[MAX_CELLS] places
        cdef Branch root
        # The cell to fix first has the most points at stake, and the fewest likely faces.
        ranks = [
            entropy(some, self.placements.spellings.frequencies) / (self.placements.uses[cell] + 1)
            for cell, some in enumerate(faces)
        ]
        self.order = sorted(range(len(faces)), key=ranks.__getitem__, reverse=True)
        for place, cell in enumerate(self.order):
            places[cell], self.search.face_counts[place] = place, len(faces[cell])
        with nogil:
            self.terms.make(self.placements, places, self.tree.memory)
            if not self.tree.build(self.terms, min(room, MOST_BRANCHES_PER_TERM * count), &root):
                return False
            self.search.run(root, budget + WORK_PER_TERM * count if budget else 0)
        return True

    cdef list parts_from(self, list faces, u64 key):
        # The boards from a key on, as classes: for each of its cells, those that first differ from it there.
        cdef u32 last = lowest_bit(key) // 4 if key else MAX_CELLS, place, index
        parts, part = [], list(faces)
        for place in reversed(range(last, self.board_class.cells)):
            cell, index = self.order[place], (key >> 4 * place & 15) - 1
            part[cell] = faces[cell][index if place == last else index + 1:]
            if part[cell]:
                parts.append(list(part))
            part[cell] = [faces[cell][index]]
        return parts

    cdef list score_candidates(self, Solver solver, i64 at_least, Py_ssize_t most_boards):
        # The terms count a word once for each way in which it lies on a board, and a score counts it once.
        cdef const u64* keys = <const u64*>self.search.candidates.data
        cdef size_t total = self.search.candidates.size // sizeof(u64), size = self.board.size
        cdef size_t first, count, i
        cdef Buffer memory = Buffer()
        cdef u16* numbers = <u16*>memory.extend(SCORED_TOGETHER * size * sizeof(u16))
        cdef i64[SCORED_TOGETHER] scores
        cdef u32[MAX_CELLS] cells, spots
        cdef u32 place
        for i in range(SCORED_TOGETHER * size if total else 0):
            numbers[i] = self.placements.spellings.face_count
        for place, cell in enumerate(self.order):
            cells[place], spots[place] = cell, self.cells[cell]
        found = []
        for first in range(0, total, SCORED_TOGETHER):
            if len(found) >= most_boards:
                self.search.stopped_at = keys[first]
                break
            count = min(total - first, <size_t>SCORED_TOGETHER)
            with nogil:
                for i in range(count):
                    for place in range(self.board_class.cells):
                        numbers[i * size + spots[place]] = (
                            self.board_class.faces[cells[place]][(keys[first + i] >> 4 * place & 15) - 1]
                        )
                    self.board.numbers = <u8*>(numbers + i * size)
                    solver.submit(&self.board, scores + i)
                solver.flush()
            for i in range(count):
                if scores[i] >= at_least:
                    found.append((scores[i], [numbers[i * size + <size_t>cell] for cell in self.cells]))
        return found


cdef double entropy(list faces, list frequencies) except -1:
    total = sum([frequencies[face] for face in faces])
    return sum([frequencies[face] * log(total / frequencies[face]) for face in faces]) / total
