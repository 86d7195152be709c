"""One restart of the search for a high-scoring board: simulated annealing from random letters.

It uses integers only, so that a seed gives the same board on every platform.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport MAX_LETTERS, i32, i64, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Palette, set_shape, steps_from
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from .points cimport Scoring
from .solver cimport Solver

cdef enum:
    TRIALS = 4  # changes scored together, so that they share a frontier


@cython.final
cdef class Annealer:
    """The palette's first `letters` kinds are the letters to use, the most frequent first. The next
    kind is a hole, which is put in every cell that is not among `cells`. `start` has a kind for each of
    `cells`, and may use the rest of the palette too. If it is None, the first board is random.
    """

    cdef readonly i64 best_score
    cdef Palette palette
    cdef Board board
    cdef u32 letters
    cdef u64 random_state
    cdef u16* current
    cdef u16* best
    cdef u16* trials
    cdef i32* cells
    cdef u32 cell_count
    cdef Buffer memory, cell_memory
    cdef Buffer spellings, spelling_starts  # the words that a change may write in

    def __cinit__(
        self, i32 rows, i32 cols, list cells, Palette palette, u32 letters, bint diagonals, bint wrap,
        u64 seed, list start,
    ):
        cdef i32 cell
        if not 0 < letters < palette.count or not 0 <= min(cells) <= max(cells) < rows * cols:
            raise ValueError("the letters do not fit the palette, or the cells the shape")
        if start is not None and (len(start) != len(cells) or max(start) >= palette.count):
            raise ValueError("the first board does not fit the cells or the palette")
        self.palette, self.letters, self.random_state, self.memory = palette, letters, seed, Buffer()
        set_shape(&self.board, rows, cols, diagonals, wrap)
        self.board.wide, self.board.kinds, self.board.kind_count = True, palette.kinds, palette.count
        self.current = <u16*>self.memory.zeros(<size_t>self.board.size * (2 + TRIALS) * sizeof(u16))
        self.best, self.trials = self.current + self.board.size, self.current + 2 * self.board.size
        self.cell_memory, self.spellings, self.spelling_starts = Buffer(), Buffer(), Buffer()
        for cell in range(self.board.size):
            self.best[cell] = letters
        for at, cell in enumerate(cells):
            self.cell_memory.append(&cell, sizeof(i32))
            self.best[cell] = self.random_letter() if start is None else start[at]
        self.cells, self.cell_count = <i32*>self.cell_memory.data, len(cells)

    def best_cells(self):
        """The kinds in the cells of the best board so far, even after `run` was interrupted."""
        cdef u32 i
        return [self.best[self.cells[i]] for i in range(self.cell_count)]

    def run(self, Solver solver, Scoring scoring, i64 rounds, i64 hot, i64 cold, list words, Watch watch):
        """Cool from `hot` to `cold`: the loss, in 65,536ths of the score, that is taken half the time.

        It starts from the best board so far. `words` are lists of kinds, for changes to write in whole.
        """
        cdef size_t size = self.board.size * sizeof(u16)
        cdef i64[TRIALS] scores
        cdef i64 score, step, unit
        cdef u32 trial, chosen
        self.keep_words(words)
        memcpy(self.current, self.best, size)
        solver.prepare(scoring, watch)
        with nogil:
            self.board.numbers = <u8*>self.current
            solver.submit(&self.board, &score)
            solver.flush()
            self.best_score = score
            for step in range(rounds):
                for trial in range(TRIALS):
                    self.board.numbers = <u8*>self.trials + trial * size
                    memcpy(<void*>self.board.numbers, self.current, size)
                    if self.spellings.size and self.random_below(2):
                        self.write_word(<u16*>self.board.numbers)
                    else:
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

    cdef int keep_words(self, list words) except -1:
        cdef u32 start = 0
        cdef u16 kind
        self.spellings.size = self.spelling_starts.size = 0
        self.spelling_starts.append(&start, sizeof(u32))
        for word in words:
            if not 0 < len(word) <= MAX_LETTERS or max(word) >= self.letters:
                raise ValueError("a word does not fit the palette")
            for kind in word:
                self.spellings.append(&kind, sizeof(u16))
            start += len(word)
            self.spelling_starts.append(&start, sizeof(u32))
        return 0

    cdef void write_word(self, u16* cells) noexcept nogil:
        # Along a random path, which mostly keeps to cells that have the letter already.
        cdef const u32* start = <u32*>self.spelling_starts.data
        start += self.random_below(self.spelling_starts.size // sizeof(u32) - 1)
        cdef const u16* word = <u16*>self.spellings.data + start[0]
        cdef u32 length = start[1] - start[0], backwards = self.random_below(2)
        cdef u32 done, i, earlier, fitness, fittest
        cdef i32[MAX_LETTERS] path
        cdef i32 cell
        cdef u16 kind
        for done in range(length):
            kind, fittest = word[length - 1 - done if backwards else done], 0
            for i in range(8):
                if done:
                    cell = path[done - 1] + steps_from(&self.board, path[done - 1])[i]
                else:
                    cell = self.random_cell()
                earlier = 0
                while earlier < done and path[earlier] != cell:
                    earlier += 1
                fitness = 1 + self.random_below(1 << 16 if cells[cell] == kind else 1 << 12)
                if earlier == done and cells[cell] != self.letters and fitness > fittest:
                    path[done], fittest = cell, fitness
            if not fittest:
                return
            cells[path[done]] = kind

    cdef void change(self, u16* cells) noexcept nogil:
        # A new letter in one cell, or a swap with a neighbour or with any cell; now and then, several.
        cdef i32 cell, other
        cdef u32 move
        cdef bint changed = False
        for _ in range(16):
            cell, move = self.random_cell(), self.random_below(8)
            if move < 3:
                other = cells[cell]
                cells[cell] = self.random_letter()
                changed |= cells[cell] != other
            else:
                other = cell + steps_from(&self.board, cell)[self.random_below(8)]
                if move >= 6:
                    other = self.random_cell()
                elif cells[other] == self.letters:
                    other = cell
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

    cdef i32 random_cell(self) noexcept nogil:
        return self.cells[self.random_below(self.cell_count)]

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
