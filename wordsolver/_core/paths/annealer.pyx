"""One restart of the search for a high-scoring board, or for one that meets an aim.

It begins with simulated annealing, which finds a good region. It then keeps the few hundred best boards so
far, the elite, and tries moves from all of them, which finds that region's peak.

Scoring a board can take a hundred times as long as thinking of a move, and most moves lose far too much. So
the search remembers each board's score and what each move has lost, and scores only the moves with a chance.

It uses integers only, so that a seed gives the same board on every platform.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport i32, i64, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Palette, set_shape
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from .aim cimport ON_TARGET, Aim, rating
from .chance cimport random_below, random_bits, scrambled
from .elite cimport Elite, Rated, admit, new_elite, score_to_beat
from .memo cimport Memo, new_memo, recall, remember
from .moves cimport REPLACE, SLIDE, Manner, Move, Mover
from .points cimport Scoring
from .solver cimport Solver

cdef enum:
    TRIALS = 4       # boards scored together, so that they share a frontier
    ELITE = 500      # boards
    ANNEALING = 11   # sixteenths of the time
    POINT = 256      # losses are counted in 256ths of a point
    FULL_TRUST = 64  # if a board costs less than this many moves, guesses save less and count for less
    MOST_MOVES = 1024  # between two looks at the watch
    MOVE_WORK = 8


cdef struct Trial:
    # A move that is worth scoring.
    Rated board
    i64 before     # the score without the move
    i64 tolerance  # the loss that annealing will accept
    u64 move_key   # the same for the same change to the same cells, whatever the rest of the board
    u64 type_key   # the same for the same change anywhere; 0 for a slide or a word


@cython.final
cdef class Annealer:
    """The palette's first `letters` kinds are the letters to use, the most frequent first. The next
    kind is a hole, which is put in every cell that is not among `cells`. `start` has a kind for each of
    `cells`, and may use the rest of the palette too. If it is None, the first board is random.
    """

    cdef readonly i64 best_score
    cdef u16* best
    cdef Palette palette
    cdef Board board
    cdef size_t board_bytes
    cdef Mover mover
    cdef Rated current  # where annealing has got to
    cdef Trial[TRIALS] trials
    cdef Elite elite
    cdef Memo scores       # by a board's hash
    cdef Memo losses       # by `move_key`: what the move lost when it was last tried
    cdef Memo mean_losses  # by `type_key`
    cdef i64 trust         # in guessed losses, up to FULL_TRUST
    cdef Buffer memory
    cdef bint has_aim      # a board's score is then its `rating`
    cdef Aim aim
    cdef Solver forbidden, required
    cdef tuple palettes    # of those two
    cdef Buffer used

    def __cinit__(
        self, i32 rows, i32 cols, list cells, Palette palette, u32 letters, bint diagonals, bint wrap,
        u64 seed, list start,
    ):
        cdef i32 cell, trial
        if not 0 < letters < palette.count or not 0 <= min(cells) <= max(cells) < rows * cols:
            raise ValueError("the letters do not fit the palette, or the cells the shape")
        if start is not None and (len(start) != len(cells) or max(start) >= palette.count):
            raise ValueError("the first board does not fit the cells or the palette")
        self.palette, self.mover, self.memory = palette, Mover(letters, seed), Buffer()
        set_shape(&self.board, rows, cols, diagonals, wrap)
        self.board.wide, self.board.kinds, self.board.kind_count = True, palette.kinds, palette.count
        self.mover.set_cells(&self.board, cells)
        self.board_bytes = self.board.size * sizeof(u16)
        self.best = <u16*>self.memory.zeros((2 + TRIALS) * self.board_bytes)
        self.current.cells = self.best + self.board.size
        for trial in range(TRIALS):
            self.trials[trial].board.cells = self.best + (2 + trial) * self.board.size
        for cell in range(self.board.size):
            self.best[cell] = letters
        for at, cell in enumerate(cells):
            self.best[cell] = self.mover.random_letter() if start is None else start[at]

    def aim_at(
        self, i64 least, i64 most, i64 usual, bint uses_all, Solver forbidden not None,
        Solver required not None, tuple palettes not None, Scoring any_length not None, Watch watch not None,
    ):
        """Make `run` stop at the first board that has from `least` to `most` words.

        It must also spell no `forbidden` word and every `required` one, and its words must use every cell if
        `uses_all`. `usual` is about how many words it will have. The `palettes` have the board's kinds in the
        codes of those two lists, and `any_length` is a scoring that counts words however short.
        """
        cdef Palette first = palettes[0], second = palettes[1]
        cdef i64 cells = self.mover.cell_count
        if not first.count == second.count == self.palette.count:
            raise ValueError("the palettes differ in their kinds")
        forbidden.prepare(any_length, watch)
        required.prepare(any_length, watch)
        self.has_aim, self.forbidden, self.required = True, forbidden, required
        self.palettes, self.used = palettes, Buffer()
        self.aim = Aim(
            least, most, cells * uses_all, usual, max(usual // cells, 1),
            required.trie.word_count, first.kinds, second.kinds, <u8*>self.used.zeros(self.board.size),
        )

    def best_cells(self):
        """The kinds in the cells of the best board so far, even after `run` was interrupted."""
        cdef u32 i
        return [self.best[self.mover.cells[i]] for i in range(self.mover.cell_count)]

    def run(
        self, Solver solver not None, Scoring scoring not None, i64 boards, i64 board_cost, i64 hot, i64 cold,
        list words not None, Watch watch not None,
    ):
        """Search from the best board so far, for as long as it takes to score so many `boards`.

        One board counts as `board_cost` moves. It cools from `hot` to `cold`: the loss, in 65,536ths of the
        score, that is taken half the time. `words` are lists of kinds, for moves to write in whole.
        """
        cdef Buffer elite = Buffer(), scores = Buffer(), losses = Buffer(), mean_losses = Buffer()
        cdef i64 budget = boards * (board_cost + 1), annealing = budget * ANNEALING // 16
        cdef i64 spent = 0, heat, moves
        cdef u32 count
        self.mover.set_words(words)
        self.trust = min(board_cost, <i64>FULL_TRUST)
        self.elite = new_elite(elite, ELITE, self.board.size)
        self.scores, self.losses = new_memo(scores, boards), new_memo(losses, boards // 2)
        self.mean_losses = new_memo(mean_losses, 16 * <i64>self.mover.letters * self.mover.letters)
        solver.prepare(scoring, watch)
        with nogil:
            self.begin(solver)
            while spent < budget and not (self.has_aim and self.best_score == ON_TARGET):
                heat = hot + (cold - hot) * spent // annealing if spent < annealing else -1
                count = 0
                moves = self.gather_trials(heat, &count)
                self.score_trials(solver, count)
                spent += moves + count * board_cost
                spend(watch, moves * MOVE_WORK)

    cdef int begin(self, Solver solver) except -1 nogil:
        memcpy(self.current.cells, self.best, self.board_bytes)
        self.submit(solver, &self.current)
        solver.flush()
        self.best_score = self.current.score
        self.current.hash = 1  # any will do, as each move adds its key
        remember(self.scores, self.current.hash, self.current.score)
        admit(&self.elite, self.current)
        return 0

    cdef int submit(self, Solver solver, Rated* board) except -1 nogil:
        self.board.numbers = <const u8*>board.cells
        if not self.has_aim:
            return solver.submit(&self.board, &board.score)
        board.score = rating(&self.aim, &self.board, solver, self.forbidden, self.required)
        return 0

    cdef i64 gather_trials(self, i64 heat, u32* count) noexcept nogil:
        # Fills `trials` with moves from the current board or, if `heat` is -1, from the elite.
        # Returns how many moves it has thought of.
        cdef const Rated* base = &self.current
        cdef i64 moves = 0, unit = (self.aim.usual if self.has_aim else base.score) * heat >> 8
        cdef const i64* known
        cdef Trial* trial
        cdef Move move
        while count[0] < TRIALS and moves < MOST_MOVES:
            trial = &self.trials[count[0]]
            if heat >= 0:
                trial.tolerance = unit * random_halvings(&self.mover.random) >> 8
            else:
                base = self.random_elite() if moves % 8 == 0 else base
                trial.tolerance = (base.score - score_to_beat(&self.elite)) * POINT
            moves += 1
            self.mover.propose(base.cells, &move)
            if not self.has_a_chance(base.cells, &move, trial):
                continue
            trial.before, trial.board.hash = base.score, base.hash + trial.move_key
            known = recall(self.scores, trial.board.hash)
            if known == NULL:
                memcpy(trial.board.cells, base.cells, self.board_bytes)
                make(&move, trial.board.cells)
                count[0] += 1
                continue
            remember(self.losses, trial.move_key, (base.score - known[0]) * POINT)
            if heat >= 0 and (base.score - known[0]) * POINT <= trial.tolerance:
                make(&move, self.current.cells)
                self.current.hash, self.current.score = trial.board.hash, known[0]
        return moves

    cdef bint has_a_chance(self, const u16* board, const Move* move, Trial* trial) noexcept nogil:
        # Sets the trial's keys, and guesses its loss from the best evidence that there is: the same move,
        # moves of its type, or each of its letters on its own. Weaker evidence counts for fewer sixteenths.
        cdef i64 total = 0
        cdef i64* loss
        cdef u32 i
        trial.move_key = trial.type_key = 0
        for i in range(move.count):
            trial.move_key += hash_of(move.cells[i], move.kinds[i])
            trial.move_key -= hash_of(move.cells[i], board[move.cells[i]])
        if not trial.move_key:
            return False
        if move.manner < SLIDE:
            trial.type_key = type_of(move.manner, board[move.cells[0]], move.kinds[0])
        loss = recall(self.losses, trial.move_key)
        if loss:
            return self.can_bear(loss, 12, 32, trial.tolerance)
        if trial.type_key:
            loss = recall(self.mean_losses, trial.type_key)
            return loss == NULL or self.can_bear(loss, 6, 1024, trial.tolerance)
        for i in range(move.count if move.manner == SLIDE else 0):
            loss = recall(self.mean_losses, type_of(REPLACE, board[move.cells[i]], move.kinds[i]))
            total += loss[0] if loss else 0
        return self.can_bear(&total, 3, 1, trial.tolerance)

    cdef inline bint can_bear(self, i64* loss, i64 sixteenths, i64 fading, i64 tolerance) noexcept nogil:
        # A loss that rules a move out shrinks by one part in `fading`, so that the move is tried again later.
        if loss[0] // 16 * sixteenths * self.trust // FULL_TRUST <= tolerance:
            return True
        loss[0] -= loss[0] // fading + 1
        return False

    cdef int score_trials(self, Solver solver, u32 count) except -1 nogil:
        # Annealing goes on from the best of those that lose little enough.
        cdef const Rated* chosen = NULL
        cdef Trial* trial
        cdef u32 i
        for i in range(count):
            self.submit(solver, &self.trials[i].board)
        solver.flush()
        for i in range(count):
            trial = &self.trials[i]
            self.learn_from(trial)
            if (trial.before - trial.board.score) * POINT <= trial.tolerance:
                if chosen == NULL or trial.board.score > chosen.score:
                    chosen = &trial.board
        if chosen:
            memcpy(self.current.cells, chosen.cells, self.board_bytes)
            self.current.hash, self.current.score = chosen.hash, chosen.score
        return 0

    cdef void learn_from(self, const Trial* trial) noexcept nogil:
        cdef i64 loss = (trial.before - trial.board.score) * POINT, mean = 0
        if trial.board.score > self.best_score:
            self.best_score = trial.board.score
            memcpy(self.best, trial.board.cells, self.board_bytes)
        admit(&self.elite, trial.board)
        remember(self.scores, trial.board.hash, trial.board.score)
        remember(self.losses, trial.move_key, loss)
        if trial.type_key:
            if recall(self.mean_losses, trial.type_key):
                mean = recall(self.mean_losses, trial.type_key)[0]
            remember(self.mean_losses, trial.type_key, mean + (loss - mean) // 8)

    cdef const Rated* random_elite(self) noexcept nogil:
        # The better of two.
        cdef const Rated* a = self.elite.boards + random_below(&self.mover.random, self.elite.count)
        cdef const Rated* b = self.elite.boards + random_below(&self.mover.random, self.elite.count)
        return a if a.score >= b.score else b


cdef inline void make(const Move* move, u16* board) noexcept nogil:
    cdef u32 i
    for i in range(move.count):
        board[move.cells[i]] = move.kinds[i]


cdef inline u64 hash_of(u64 cell, u64 kind) noexcept nogil:
    # A board's hash is the sum of its cells' hashes, and a constant.
    return scrambled(cell << 16 | kind)


cdef inline u64 type_of(Manner manner, u64 old, u64 new) noexcept nogil:
    return scrambled(<u64>(manner + 1) << 32 | old << 16 | new)


cdef inline i64 random_halvings(u64* random) noexcept nogil:
    # In 256ths; it passes n with probability 2^-n.
    cdef u64 bits = random_bits(random)
    return lowest_bit(bits | 1 << 20) << 8 | bits >> 56
