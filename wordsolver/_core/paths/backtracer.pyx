"""Finds a path that gains enough and repeats no cell, by going back through the planes of `bounds.pyx`.

The planes tell, for each cell, the most that the letters before it could gain. So the search goes from the
word's last letter to its first, and enters only cells from which the goal is still in reach.

A search returns an Outcome, which is UNDECIDED if the watch's count of work reaches `end`.
"""

cimport cython
from libc.string cimport memchr

from ..base cimport i32, i64, u8, u32
from ..board cimport Board, Kind, col_step, kind_at, row_step, worth_as
from ..buffer cimport Buffer
from ..watch cimport spend
from .bounds cimport UNBOUNDED, Bounds, arrivals, gain_at, spot_of
from .points cimport collect, no_haul
from .tracer cimport letters_given, width_of
from .ways cimport FOUND, NO_PATH, UNDECIDED


cdef struct Progress:
    u32 unread  # letters, at the start of the word
    u32 swaps   # that are left
    u32 gained
    u32 depth   # cells taken


@cython.final
cdef class Backtracer:
    def __cinit__(self):
        self.bounds, self.used = Bounds(), Buffer()

    cdef int open(self, const Board* board, u32 longest, u32 swaps, const u8* is_hole) except -1 nogil:
        self.used.zeros(board.size)
        return self.bounds.open(board, longest, swaps, is_hole)

    cdef int reach(self, const u32* word, u32 length, u32 best, u32 goal, i64 end) except -1 nogil:
        # Looks for any path whose value is `goal` or more. `bounds.bound` has just returned `best`.
        cdef int outcome = NO_PATH
        self.word, self.length, self.goal, self.next_goal, self.end = word, length, goal, 0, end
        while best >= goal and outcome == NO_PATH:
            outcome = try_last_cells(self, best)
            best = best_below(self, best) if outcome == NO_PATH else 0
        self.next_goal = max(self.next_goal, best)
        return outcome

    cdef int find_best(self, const u32* word, u32 length, u32 least, u32 most, i64 end) except -1 nogil:
        # Looks for a path with the best value, which is known to be from `least` to `most`.
        # UNDECIDED also if the value is too high to tell.
        cdef u32 best = self.bounds.bound(word, length), goal = min(best, most)
        cdef int outcome = UNDECIDED if best == UNBOUNDED else NO_PATH
        while goal >= least and outcome == NO_PATH:
            outcome = self.reach(word, length, best, goal, end)
            goal = self.next_goal
        return outcome


cdef inline int best_below(Backtracer self, u8 limit) except -1 nogil:
    # The next best value with which a walk for the whole word ends.
    cdef const u8* ends = self.bounds.ends
    cdef u8 best = 0, value
    cdef size_t i
    for i in range(self.bounds.area):
        value = ends[i] if ends[i] < limit else 0
        best = value if value > best else best
    spend(self.watch, self.bounds.area // 32)
    return best


cdef int try_last_cells(Backtracer self, u32 value) except -1 nogil:
    # Tries each cell on which the best walk for the whole word has this value.
    cdef const Board* board = self.bounds.board
    cdef const u8* first = self.bounds.ends + spot_of(self.bounds, 0, 0)
    cdef const u8* end = self.bounds.ends + spot_of(self.bounds, board.rows - 1, board.cols)
    cdef const u8* at = <const u8*>memchr(first, value, end - first)
    cdef u32 stride = self.bounds.stride, spot
    cdef int outcome = NO_PATH
    while at and outcome == NO_PATH:
        spot = at - first
        outcome = enter(self, spot // stride, spot % stride, Progress(self.length, self.bounds.swaps, 0, 0))
        at = <const u8*>memchr(at + 1, value, end - at - 1)
    return outcome


cdef inline int enter(Backtracer self, i32 row, i32 col, Progress so_far) except -1 nogil:
    # Tries each way in which a cell can give the last of the unread letters.
    cdef i32 cell = row * self.bounds.board.cols + col
    cdef const Kind* face = kind_at(self.bounds.board, cell)
    cdef bint may_swap = so_far.swaps and self.bounds.swappable[spot_of(self.bounds, row, col)]
    cdef int outcome
    cdef u32 count
    if self.used.data[cell]:
        return NO_PATH
    while face:
        count = width_of(face)
        if count <= so_far.unread and letters_given(face, self.word, self.length, so_far.unread - count):
            outcome = take(self, row, col, count, so_far)
            if outcome == FOUND:
                collect(&self.haul, face, worth_as(face, self.word[so_far.unread - 1]))
            if outcome != NO_PATH:
                return outcome
            may_swap &= count > 1
        face = face.other
    so_far.swaps -= 1
    return take(self, row, col, 1, so_far) if may_swap else NO_PATH


cdef int take(Backtracer self, i32 row, i32 col, u32 letters, Progress so_far) except -1 nogil:
    # Has a cell give some letters, and goes on from it if the goal is still in reach.
    cdef size_t spot = spot_of(self.bounds, row, col)
    cdef i32 cell = row * self.bounds.board.cols + col
    cdef u32 _
    for _ in range(letters):
        so_far.unread -= 1
        so_far.gained += gain_at(self.bounds, self.word[so_far.unread], spot)
    cdef u32 value = arrivals(self.bounds, so_far.unread, so_far.swaps)[spot]
    if not value:
        return NO_PATH
    if value + so_far.gained < self.goal:
        self.next_goal = max(self.next_goal, value + so_far.gained)
        return NO_PATH
    so_far.depth += 1
    self.used.data[cell] = True
    cdef int outcome = go_back(self, row, col, so_far)
    self.used.data[cell] = False
    if outcome == FOUND:
        self.path[self.size - so_far.depth] = cell
    return outcome


cdef inline int go_back(Backtracer self, i32 row, i32 col, Progress so_far) except -1 nogil:
    cdef const Board* board = self.bounds.board
    cdef i32 near_row, near_col
    cdef u32 direction
    cdef int outcome = NO_PATH
    if not so_far.unread:
        self.size, self.haul = so_far.depth, no_haul()
        return FOUND
    spend(self.watch, 16)
    if self.watch.work >= self.end:
        return UNDECIDED
    for direction in range(8 if board.diagonals else 4):
        near_row, near_col = row + row_step(direction), col + col_step(direction)
        if not (0 <= near_row < board.rows and 0 <= near_col < board.cols):
            if not board.wrap:
                continue
            near_row, near_col = (near_row + board.rows) % board.rows, (near_col + board.cols) % board.cols
        outcome = enter(self, near_row, near_col, so_far)
        if outcome != NO_PATH:
            break
    return outcome
