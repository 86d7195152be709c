"""One restart of the search for a high-scoring board: simulated annealing from random letters.

It uses integers only, so that a seed gives the same board on every platform.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport i32, i64, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Palette, set_shape, steps_from
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from .finds cimport Scoring
from .solver cimport Solver

cdef enum:
    TRIALS = 4  # changes scored together, so that they share a frontier


@cython.final
cdef class Annealer:
    """The palette's first `letters` kinds are the letters to use, the most frequent first."""

    cdef readonly i64 best_score
    cdef Palette palette
    cdef Board board
    cdef u32 letters
    cdef u64 random_state
    cdef u16* current
    cdef u16* best
    cdef u16* trials
    cdef Buffer memory

    def __cinit__(
        self, i32 rows, i32 cols, Palette palette, u32 letters, bint diagonals, bint wrap, u64 seed
    ):
        cdef i32 cell
        if not 0 < letters <= palette.count:
            raise ValueError("the palette does not have that many letters")
        self.palette, self.letters, self.random_state, self.memory = palette, letters, seed, Buffer()
        set_shape(&self.board, rows, cols, diagonals, wrap)
        self.board.wide, self.board.kinds, self.board.kind_count = True, palette.kinds, palette.count
        self.current = <u16*>self.memory.zeros(<size_t>self.board.size * (2 + TRIALS) * sizeof(u16))
        self.best, self.trials = self.current + self.board.size, self.current + 2 * self.board.size
        for cell in range(self.board.size):
            self.best[cell] = self.current[cell] = self.random_letter()

    def best_cells(self):
        """The kinds on the best board so far, even after `run` was interrupted."""
        cdef i32 cell
        return [self.best[cell] for cell in range(self.board.size)]

    def run(self, Solver solver, Scoring scoring, i64 rounds, i64 hot, i64 cold, Watch watch):
        """Cool from `hot` to `cold`: the loss, in 65,536ths of the score, that is taken half the time."""
        cdef size_t size = self.board.size * sizeof(u16)
        cdef i64[TRIALS] scores
        cdef i64 score = 0, step, unit
        cdef u32 trial, chosen
        solver.prepare(scoring, watch)
        with nogil:
            for step in range(rounds):
                for trial in range(TRIALS):
                    self.board.numbers = <u8*>self.trials + trial * size
                    memcpy(<void*>self.board.numbers, self.current, size)
                    self.change(<u16*>self.board.numbers)
                    solver.submit(&self.board, scores + trial)
                solver.flush()
                spend(watch, 64)
                chosen = 0
                for trial in range(1, TRIALS):
                    if scores[trial] > scores[chosen]:
                        chosen = trial
                unit = score * (hot + (cold - hot) * step // rounds) >> 8
                if scores[chosen] >= score - (unit * self.random_halvings() >> 16):
                    score = scores[chosen]
                    memcpy(self.current, <u8*>self.trials + chosen * size, size)
                    if score > self.best_score:
                        self.best_score = score
                        memcpy(self.best, self.current, size)

    cdef void change(self, u16* cells) noexcept nogil:
        # A new letter in one cell, or a swap with a neighbour or with any cell; now and then, several.
        cdef i32 cell, other
        cdef u32 move
        cdef bint changed = False
        for _ in range(16):
            cell, move = self.random_below(self.board.size), self.random_below(8)
            if move < 3:
                other = cells[cell]
                cells[cell] = self.random_letter()
                changed |= cells[cell] != other
            else:
                other = cell + steps_from(&self.board, cell)[self.random_below(8)]
                if move >= 6:
                    other = self.random_below(self.board.size)
                changed |= cells[cell] != cells[other]
                cells[cell], cells[other] = cells[other], cells[cell]
            if changed and self.random_below(4):
                return

    cdef u64 random(self) noexcept nogil:
        # SplitMix64.
        self.random_state += 0x9E3779B97F4A7C15ULL
        cdef u64 bits = self.random_state
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
        return bits ^ bits >> 31

    cdef u32 random_below(self, u32 limit) noexcept nogil:
        return (self.random() >> 32) * limit >> 32

    cdef u16 random_letter(self) noexcept nogil:
        # The least of three draws, which favours the frequent letters.
        cdef u32 least = self.letters, _
        for _ in range(3):
            least = min(least, self.random_below(self.letters))
        return least

    cdef i64 random_halvings(self) noexcept nogil:
        # In 256ths; it passes n with probability 2^-n.
        cdef u64 bits = self.random()
        return lowest_bit(bits | 1 << 20) << 8 | bits >> 56
