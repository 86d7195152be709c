"""Every word on a board with wildcards and no bonuses, each on a path with the fewest wildcards.

The trie is walked once, depth first, and the layers give nearly every word its path. Where wildcards abound,
a prefix has too many paths to list, and the backtracer is quicker. Where letters repeat as well, only the
tracer will do. So the three take turns at a word, and the turns grow until one of them has settled it.
"""

cimport cython
from libc.string cimport memset

from ..base cimport (
    CHILDREN, DIGIT_BITS, DIGIT_MASK, MAX_LETTERS, WORD_END, Node, child_of, i32, i64, lowest_bit, prefetch,
    u8, u32, u64
)
from ..board cimport WILD, Board, Kind, PackedGrid
from ..watch cimport Watch, spend
from ..words.trie cimport Trie
from .backtracer cimport Backtracer
from .best cimport BestTracer
from .finds cimport Finds
from .layers cimport Layers
from .points cimport Haul, merit_of
from .rings cimport Rings
from .starts cimport Starts
from .ways cimport FOUND, UNDECIDED, seeks_fewest, variety_of

cdef enum:
    # The layers' first turn is USUAL_TURN steps of work, and one more for each cell. On a tiny board it is
    # TURN_PER_CELL for each cell.
    USUAL_TURN = 1 << 11
    TURN_PER_CELL = 32

    TRACER_TURN_PER_CELL = 256  # past 64 cells, the tracer spends a shorter turn on reading the board


def avoidable_wildcards(PackedGrid grid not None):
    """The board's wildcards, if a word's best path is the one with the fewest of them. Otherwise 0."""
    variety = variety_of(&grid.board)
    return variety.wildcards if seeks_fewest(variety, &grid.board) else 0


@cython.final
cdef class WildBoard:
    """What the threads on one board share. `starts` has a byte for each cell: whether paths start there."""

    cdef PackedGrid grid
    cdef Rings rings
    cdef Starts starts

    def __cinit__(self, Trie trie not None, PackedGrid grid not None, bytes starts, Watch watch not None):
        cdef const u8* chosen = NULL
        if starts is not None:
            if len(starts) != grid.board.size:
                raise ValueError("the starts do not fit the board")
            chosen = starts
        self.grid, self.rings, self.starts = grid, Rings(), Starts(trie)
        with nogil:
            self.rings.open(&grid.board, watch)
            self.starts.open(&grid.board, chosen, watch)

    def walker(self):
        cdef FewestWalker walker = FewestWalker(self.rings, self.starts)
        walker.keeps_board_alive = self.grid
        walker.open(&self.grid.board)
        return walker


@cython.final
cdef class FewestWalker:
    """One thread's scratch memory."""

    def __cinit__(self, Rings rings not None, Starts starts not None):
        self.trie, self.layers = starts.trie, Layers(rings, starts)
        self.backtracer, self.tracer = Backtracer(), BestTracer()

    def find(self, u32 digits, Finds finds not None, Watch watch not None):
        """Add the words whose first digit in the trie is in the mask `digits`."""
        self.prepare(finds, watch)
        with nogil:
            self.walk(digits)

    cdef void prepare(self, Finds finds, Watch watch) noexcept:
        self.finds = finds
        self.watch = self.layers.watch = self.tracer.watch = watch
        self.backtracer.watch = self.backtracer.bounds.watch = watch

    cdef int open(self, const Board* board) except -1 nogil:
        self.backtracer_is_open = self.tracer_is_open = False
        self.first_turn = min(TURN_PER_CELL * <i64>board.size, USUAL_TURN + <i64>board.size)
        return self.layers.open(board)

    cdef int walk_alone(self, const Board* board) except -1 nogil:
        # Adds every word on a board, if no other thread shares the rings and the starts.
        self.layers.rings.open(board, self.watch)
        self.layers.starts.open(board, NULL, self.watch)
        self.open(board)
        return self.walk(CHILDREN)

    cdef int walk(self, u32 digits) except -1 nogil:
        cdef const Node* nodes = self.trie.image.nodes
        cdef Fork* fork = self.forks
        cdef u32 longest = min(self.layers.starts.letters, <u64>MAX_LETTERS), digit, letter, child
        fork[0] = Fork(nodes[0], nodes[0].mask & digits & CHILDREN, 0, 0, 0)
        while fork.digits or fork != self.forks:
            if fork.at and not fork.width:
                fork.digits &= self.layers.layers[fork.at - 1].next_digits
            if not fork.digits:
                fork -= 1
                continue
            digit = lowest_bit(fork.digits)
            fork.digits &= fork.digits - 1
            child, letter = child_of(fork.node, digit), fork.begun | digit << DIGIT_BITS * fork.width
            prefetch(nodes + nodes[child].first)
            if fork.width + 1 < self.trie.code.widths[letter & DIGIT_MASK]:
                fork[1] = Fork(nodes[child], nodes[child].mask & CHILDREN, fork.at, letter, fork.width + 1)
                fork += 1
            elif visit(self, child, fork.at, letter) and fork.at + 1 < longest:
                fork[1] = Fork(nodes[child], nodes[child].mask & CHILDREN, fork.at + 1, 0, 0)
                fork += 1
        return 0


cdef inline int visit(FewestWalker self, u32 node, u32 at, u32 letter) except -1 nogil:
    # Settles the word that ends with this letter, if one does. False if no longer word can be on the board.
    cdef u32 mask = self.trie.image.nodes[node].mask
    self.layers.set_letter(at, letter)
    spend(self.watch, 8)
    if mask & WORD_END and at + 1 >= self.finds.scoring.min_length:
        settle(self, node, at + 1)
    return mask & CHILDREN and not self.layers.is_dead_end(at, self.watch.work + self.first_turn)


cdef inline int settle(FewestWalker self, u32 node, u32 length) except -1 nogil:
    cdef i64 turn = self.first_turn
    while not (
        by_layers(self, node, length, turn)
        or by_backtracer(self, node, length, 8 * turn)
        or by_tracer(self, node, length, 4 * turn)
    ):
        turn *= 4
    return 0


# Each of these gives one search a turn, and is False if that was too short.

cdef inline int by_layers(FewestWalker self, u32 node, u32 length, i64 turn) except -1 nogil:
    cdef int outcome = self.layers.find_path(length - 1, self.watch.work + turn)
    if outcome == FOUND:
        add(self, node, length, &self.layers.haul, self.layers.path, self.layers.size)
    return outcome != UNDECIDED


cdef int by_backtracer(FewestWalker self, u32 node, u32 length, i64 turn) except -1 nogil:
    if not self.backtracer_is_open:
        self.backtracer.open(self.layers.board, self.trie.longest, 0, NULL)
        self.backtracer.bounds.set_gain(one_unless_wild, NULL)
        self.backtracer_is_open, self.wildcards = True, variety_of(self.layers.board).wildcards
    # A path's value is 1 more than the letters that it takes from other cells than wildcards.
    cdef u32 least = 1 + length - min(length, self.wildcards), most = 1 + letters_in_supply(self, length)
    cdef i64 end = self.watch.work + turn
    cdef int outcome = self.backtracer.find_best(self.layers.word, length, least, most, end)
    if outcome == FOUND:
        add(self, node, length, &self.backtracer.haul, self.backtracer.path, self.backtracer.size)
    return outcome != UNDECIDED


cdef inline u32 letters_in_supply(FewestWalker self, u32 length) noexcept nogil:
    # How many of the word's letters the board has. With one E, a second must come from a wildcard.
    cdef u32[32] taken
    cdef u32 count = 0, digit, i
    memset(taken, 0, sizeof(taken))
    for i in range(length):
        digit = self.layers.word[i] & DIGIT_MASK
        count += taken[digit] < self.layers.starts.supply[digit]
        taken[digit] += 1
    return count


cdef u32 one_unless_wild(void* context, const Kind* kind, u32 digit) noexcept nogil:
    return kind.reading != WILD


cdef int by_tracer(FewestWalker self, u32 node, u32 length, i64 turn) except -1 nogil:
    if self.layers.board.size > 64 and turn < TRACER_TURN_PER_CELL * <i64>self.layers.board.size:
        return False
    if not self.tracer_is_open:
        self.tracer.open(self.layers.board)
        self.tracer_is_open = True
    self.tracer.tracer.give_up_at = self.watch.work + turn
    cdef u32 size = self.tracer.find(self.layers.word, length, self.finds.scoring)
    if self.watch.work > self.tracer.tracer.give_up_at:
        return False
    if size:
        self.finds.add(node, self.tracer.merit, self.tracer.path, size)
    return True


cdef inline int add(
    FewestWalker self, u32 node, u32 length, const Haul* haul, const i32* path, u32 size
) except -1 nogil:
    return self.finds.add(node, merit_of(self.finds.scoring, length, haul), path, size)
