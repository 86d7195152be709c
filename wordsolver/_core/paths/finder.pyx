"""Traces one guess on one board. All that can be is done here, since Python would take most of the time."""

cimport cython
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.string cimport memcpy

from ..base cimport MAX_LETTERS, i32, i64, u8, u32
from ..board cimport WILD, Board, Palette, kind_at, set_shape
from ..cells cimport Cells, plain_cells
from ..text cimport PyUnicode_AsUCS4, ascii_of
from ..watch cimport Watch
from ..words.trie cimport Trie, descend, ends_word
from .best cimport BestTracer, check_points, path_of
from .points cimport Scoring, points_in
from .tracer cimport Tracer

from wordsolver._core.cells import LATIN1
from wordsolver.errors import LimitError

cdef enum:
    MAX_KEPT_CELLS = 1 << 12  # the memory for a larger board is given back
    TIE_BUDGET = 1 << 26  # steps of work, which is a few tenths of a second


@cython.final
cdef class Workspace:
    # What one call needs, kept for the next.
    cdef BestTracer best
    cdef Watch unhurried
    cdef Cells cells
    cdef Palette palette
    cdef Board board
    cdef u32 word[MAX_LETTERS]
    cdef u32 length
    cdef i32 first_path[MAX_LETTERS]
    cdef const i32* path
    cdef u32 size

    def __cinit__(self):
        self.best, self.unhurried = BestTracer(), Watch()


cdef list idle = []
cdef tuple latin1 = LATIN1


cdef class Ruling:
    """The base of `Verdict`."""

    cdef readonly object guess, reason
    cdef readonly i64 points
    cdef readonly Cells _cells
    cdef readonly object _setting
    cdef bytes steps  # the path's cells, by number

    @property
    def valid(self):
        """Whether the guess counts."""
        return self.reason is None

    @property
    def path(self):
        """The `(row, col)` cells of the best path, or None if the guess is not valid."""
        if self.steps is None:
            return None
        cdef const i32* cells = <const i32*>PyBytes_AsString(self.steps)
        return path_of(cells, len(self.steps) // sizeof(i32), self._cells.cols)


@cython.final
cdef class PathFinder:
    """Finds paths under one set of rules, on any board, and for any number of threads at once.

    `palette_for(kinds)` gives a palette in code points, and `fold(guess)` a guess's letters.
    `read(board)` gives the cells of a board that is not plain, or of any board if the rules have `marks`.
    `setting` is only passed on to each ruling.
    """

    cdef object palette_for, fold, read, setting
    cdef Palette latin1
    cdef Scoring scoring
    cdef bint diagonals, wrap, marks
    cdef u8 ascii_letters[128]  # what each folds to by itself, or 0

    def __cinit__(
        self, setting, palette_for, fold, read, Scoring scoring, bint diagonals, bint wrap, bint marks
    ):
        self.palette_for, self.fold, self.read, self.latin1 = palette_for, fold, read, palette_for(LATIN1)
        self.scoring, self.diagonals, self.wrap, self.marks = scoring, diagonals, wrap, marks
        self.setting = setting
        for letter in filter(str.isalpha, LATIN1[:128]):
            folded = fold(letter)
            self.ascii_letters[ord(letter)] = ord(folded) if len(folded) == 1 and folded.isascii() else 0

    def is_valid(self, board, guess, Watch watch):
        """Whether the guess is long enough, and a path spells it."""
        cdef Workspace work = self.prepare(board, guess, watch)
        cdef bint is_found = work.length >= self.scoring.min_length and self.find_any(work)
        release(work)
        return is_found

    def find(self, board, guess, Watch watch):
        """The best path's points and cells, or None."""
        cdef Workspace work = self.prepare(board, guess, watch)
        found = None
        if self.find_best(work):
            found = self.points(work), path_of(work.path, work.size, work.board.cols)
        release(work)
        return found

    def judge(self, type kind not None, board, guess, Trie trie, Watch watch):
        """A `Ruling`, made as its subclass `kind`. Without a trie, any letters are a word."""
        cdef Workspace work = self.prepare(board, guess, watch)
        cdef Ruling ruling = kind()
        ruling.guess, ruling._cells, ruling._setting = guess, work.cells, self.setting
        if work.length < self.scoring.min_length:
            ruling.reason = "too_short"
        elif trie is not None and not is_listed(trie, work.word, work.length):
            ruling.reason = "not_a_word" if self.find_any(work) else "not_on_board"
        elif not self.find_best(work):
            ruling.reason = "not_on_board"
        else:
            ruling.points = self.points(work)
            ruling.steps = PyBytes_FromStringAndSize(<const char*>work.path, work.size * sizeof(i32))
        release(work)
        return ruling

    cdef int find_any(self, Workspace work) except -1:
        with nogil:
            work.best.tracer.open(&work.board)
            work.size, work.path = work.best.tracer.find(work.word, work.length), work.best.tracer.path
        return work.size

    cdef int find_best(self, Workspace work) except -1:
        if work.length < self.scoring.min_length:
            return 0
        if not self.scoring.by_tile:
            return self.find_any(work) and self.break_tie(work)
        with nogil:
            work.best.open(&work.board)
            work.size, work.path = work.best.find(work.word, work.length, self.scoring), work.best.path
        return work.size

    cdef int break_tie(self, Workspace work) except -1:
        # Every path scores the same, so this only looks for one with fewer wildcards or more gems.
        # Proving the fewest can take for ever where finding a path took no time, so the work is limited.
        if not could_lose_tie(work.best.tracer, work.size):
            return work.size
        work.path = <const i32*>memcpy(work.first_path, work.path, work.size * sizeof(i32))
        with nogil:
            work.best.open(&work.board)
            work.best.tracer.give_up_at = work.best.watch.work + TIE_BUDGET + 64 * <i64>work.board.size
            if work.best.find(work.word, work.length, self.scoring):
                work.size, work.path = work.best.size, work.best.path
        return work.size

    cdef i64 points(self, Workspace work) except -1:
        if not self.scoring.by_tile:
            return self.scoring.points[work.length]
        return check_points(points_in(work.best.merit))

    cdef Workspace prepare(self, board, guess, Watch watch):
        cdef Workspace work
        cdef Cells cells = board if type(board) is Cells else None if self.marks else plain_cells(board)
        if cells is None:
            cells = self.read(board)
        try:
            work = idle.pop()
        except IndexError:
            work = Workspace()
        work.cells = cells
        work.palette = self.latin1 if cells.kinds is latin1 else self.palette_for(cells.kinds)
        work.best.watch = work.best.tracer.watch = work.unhurried if watch is None else watch
        if not (
            work.board.rows == cells.rows and work.board.cols == cells.cols
            and work.board.diagonals == self.diagonals and work.board.wrap == self.wrap
        ):
            set_shape(&work.board, cells.rows, cells.cols, self.diagonals, self.wrap)
        work.board.numbers = <const u8*>PyBytes_AsString(cells.numbers)
        work.board.kinds, work.board.kind_count = work.palette.kinds, work.palette.count
        work.board.wide = len(cells.kinds) > 256
        self.spell(guess, work)
        return work

    cdef int spell(self, guess, Workspace work) except -1:
        cdef Py_ssize_t size = 0, i = 0
        if not isinstance(guess, str):
            raise TypeError(f"the guess must be a string, not {type(guess).__name__}")
        cdef const u8* text = ascii_of(guess, &size)
        while text and i < size <= MAX_LETTERS and self.ascii_letters[text[i]]:
            work.word[i] = self.ascii_letters[text[i]]
            i += 1
        if not text or i < size:
            letters = self.fold(guess)
            size = len(letters)
            if size > MAX_LETTERS:
                raise LimitError(f"the guess has {size:,} letters, and a word may have {MAX_LETTERS:,}")
            PyUnicode_AsUCS4(letters, work.word, MAX_LETTERS, False)
        work.length = size
        return 0


cdef bint could_lose_tie(Tracer tracer, u32 size) noexcept:
    # Whether a path with fewer wildcards or more gems than the one that was just found may exist.
    cdef u32 wildcards = 0, i
    for i in range(size if tracer.wildcards else 0):
        wildcards += kind_at(tracer.board, tracer.path[i]).reading == WILD
    for i in range(tracer.present_count):
        if tracer.board.kinds[tracer.present[i]].gem:
            return True
    return wildcards > tracer.lacking


cdef inline bint is_listed(Trie trie, const u32* word, u32 length) except -1:
    cdef u32 node = 0, code, i
    for i in range(length):
        code = trie.code_of(word[i])
        node = descend(trie, node, code) if code else 0
        if not node:
            return False
    return ends_word(trie, node)


cdef inline release(Workspace work):
    # Not reached after an exception, which may leave the tracer's marks set.
    if work.board.size <= MAX_KEPT_CELLS:
        idle.append(work)
