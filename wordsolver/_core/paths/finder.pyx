"""Traces one guess on one board. All that can be is done here, since Python would take most of the time."""

cimport cython

from ..base cimport MAX_LETTERS, i32, u8, u32
from ..board cimport Board, Palette, set_shape
from ..cells cimport Cells
from ..results cimport place, untracked
from ..text cimport PyUnicode_AsUCS4
from ..watch cimport Watch
from .best cimport BestTracer
from .points cimport Scoring, points_in, too_many

from wordsolver.errors import LimitError

cdef enum:
    MAX_KEPT_CELLS = 1 << 12  # the memory for a larger board is given back


@cython.final
cdef class Workspace:
    # What one call needs, kept for the next.
    cdef BestTracer best
    cdef Watch unhurried
    cdef Board board
    cdef u32 word[MAX_LETTERS]

    def __cinit__(self):
        self.best, self.unhurried = BestTracer(), Watch()


cdef list idle = []


@cython.final
cdef class PathFinder:
    """Finds paths under one set of rules, on any board, and for any number of threads at once.

    `palette_for(kinds)` gives a palette in code points. Words are given as folded letters.
    """

    cdef object palette_for
    cdef tuple usual_kinds
    cdef Palette usual_palette
    cdef Scoring scoring
    cdef bint diagonals, wrap

    def __cinit__(self, palette_for, tuple usual_kinds, Scoring scoring not None, bint diagonals, bint wrap):
        self.palette_for, self.usual_kinds, self.usual_palette = palette_for, usual_kinds, palette_for(usual_kinds)
        self.scoring, self.diagonals, self.wrap = scoring, diagonals, wrap

    def has_path(self, Cells cells not None, str letters not None, Watch watch):
        """Whether a path spells the letters, however few they are."""
        cdef Palette palette = self.palette_of(cells)
        cdef Workspace work = self.prepare(cells, palette, letters, watch)
        cdef u32 length = len(letters), size = 0
        if length:
            with nogil:
                work.best.tracer.open(&work.board)
                size = work.best.tracer.find(work.word, length)
        release(work)
        return size > 0

    def find(self, Cells cells not None, str letters not None, Watch watch, i32 through=-1):
        """The best path's points and cells, or None. It must use the cell numbered `through`, if given."""
        if through >= cells.rows * cells.cols:
            raise IndexError(through)
        cdef Palette palette = self.palette_of(cells)
        cdef Workspace work = self.prepare(cells, palette, letters, watch)
        cdef u32 length = len(letters), size = 0, i
        cdef const i32* path = work.best.path
        cdef bint paths_differ = self.scoring.by_tile or through >= 0
        with nogil:
            if length and paths_differ:
                work.best.open(&work.board)
                work.best.through = through
                size = work.best.find(work.word, length, self.scoring)
            elif length:
                work.best.tracer.open(&work.board)
                size, path = work.best.tracer.find(work.word, length), work.best.tracer.path
        found = None
        if size:
            points = points_in(work.best.merit) if paths_differ else self.scoring.points[length]
            if paths_differ and points == too_many():
                raise LimitError(f"a word may score at most {too_many() - 1:,} points; use fewer word bonuses")
            places = [place(path[i] // work.board.cols, path[i] % work.board.cols) for i in range(size)]
            found = points, untracked(tuple(places))
        release(work)
        return found

    cdef Palette palette_of(self, Cells cells):
        return self.usual_palette if cells.kinds is self.usual_kinds else self.palette_for(cells.kinds)

    cdef Workspace prepare(self, Cells cells, Palette palette, str letters, Watch watch):
        cdef Workspace work
        try:
            work = idle.pop()
        except IndexError:
            work = Workspace()
        if len(letters) > MAX_LETTERS:
            raise LimitError(f"the guess has {len(letters):,} letters, and a word may have {<object>MAX_LETTERS:,}")
        PyUnicode_AsUCS4(letters, work.word, MAX_LETTERS, False)
        work.best.watch = work.best.tracer.watch = work.unhurried if watch is None else watch
        cdef Board* board = &work.board
        if not (
            board.rows == cells.rows and board.cols == cells.cols
            and board.diagonals == self.diagonals and board.wrap == self.wrap
        ):
            set_shape(board, cells.rows, cells.cols, self.diagonals, self.wrap)
        board.numbers, board.wide = <const u8*>cells.numbers, len(cells.kinds) > 256
        board.kinds, board.kind_count = palette.kinds, palette.count
        return work


cdef inline release(Workspace work):
    # Not reached after an exception, which may leave the tracer's marks set.
    if work.board.size <= MAX_KEPT_CELLS:
        idle.append(work)
