"""The second half: a beam search for the cheapest sets of pieces that use every cell once.

Partial covers hold different cells, so their costs cannot be compared as they stand. Each cell is first given
a price, from how hard it is to cover, and a piece is judged by its cost less the price of what it covers.
"""

cimport cython
from libc.math cimport INFINITY, exp, log
from libc.stdlib cimport abs
from libc.string cimport memset

from ..base cimport lowest_bit, u8, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from .pieces cimport MAX_CELLS, Piece, Pieces, Seen, Shape, Trail, crossings, joined, mixed, sort_key

cdef enum:
    PRICING_ROUNDS = 12


cdef struct Choice:
    Shape shape
    float excess  # the piece's cost less the prices
    u32 piece


cdef struct Partial:
    Shape shape
    u64 words  # a hash of which they are
    float cost, excess
    u32 parent, piece
    u8 count, has_spangram


@cython.final
cdef class Search:
    """`count` is the number of answers, or 0. No word is used twice."""

    cdef Pieces source
    cdef Watch watch
    cdef const Piece* pieces
    cdef size_t piece_count, width
    cdef int count
    cdef float miscount, no_spangram
    cdef readonly bint is_exhaustive  # the last search dropped nothing for lack of room
    cdef Buffer choices, kept, keys, spare
    cdef size_t[MAX_CELLS + 1] starts  # of the choices whose lowest cell this is
    cdef float[MAX_CELLS + 1] limits   # the excess past which a beam is known to be full
    cdef Seen seen

    def __cinit__(self, Pieces source, int count, tuning):
        self.source, self.watch, self.count = source, source.watch, count
        self.miscount, self.no_spangram = tuning.miscount, tuning.no_spangram
        self.pieces, self.piece_count = <const Piece*>source.pieces.data, source.pieces.size // sizeof(Piece)
        self.choices, self.kept, self.keys, self.spare = Buffer(), Buffer(), Buffer(), Buffer()
        self.seen = Seen()
        cdef Buffer memory = Buffer(), members = Buffer()
        cdef double* weights = <double*>memory.zeros(self.piece_count * sizeof(double))
        with nogil:
            self.weigh(weights, members)
            self.list_choices(weights)

    def covers(self, size_t width, size_t wanted):
        """The cheapest that a beam so wide finds, each as its cost and its unpacked pieces."""
        # A beam for each cell holds the partial covers in which that is the first cell to be filled.
        cdef list beams = [Buffer() for _ in range(MAX_CELLS + 1)]
        cdef Buffer beam
        cdef Partial start
        cdef int cell
        cdef size_t i
        self.width, self.is_exhaustive, self.kept.size = width, True, 0
        for cell in range(MAX_CELLS + 1):
            self.limits[cell] = INFINITY
        memset(&start, 0, sizeof(Partial))
        start.shape.cells = ~self.source.playable
        self.enter(start, beams)
        for cell in range(MAX_CELLS):
            beam = beams[cell]
            self.narrow(beam, cell)
            for i in range(beam.size // sizeof(Partial)):
                self.kept.append(<Partial*>beam.data + i, sizeof(Partial))
                self.expand(self.kept.size // sizeof(Partial) - 1, cell, beams)
            beam.release()
        beam = beams[MAX_CELLS]
        self.narrow(beam, MAX_CELLS)
        wanted = min(wanted, beam.size // sizeof(Partial))
        return [self.unpack(<Partial*>beam.data + i) for i in range(wanted)]

    cdef int weigh(self, double* weights, Buffer members) except -1 nogil:
        # Scales the pieces' odds, a cell at a time, until those on each cell sum to one (Sinkhorn's method).
        # A weight is then near the chance that the piece is in the cover.
        cdef size_t[MAX_CELLS + 2] starts
        cdef const u32* on
        cdef double total
        cdef size_t i
        cdef u32 piece
        cdef int cell
        for cell in range(MAX_CELLS + 1):
            starts[cell] = members.size // sizeof(u32)
            for piece in range(self.piece_count):
                if is_on(self.pieces + piece, cell):
                    members.append(&piece, sizeof(u32))
            spend(self.watch, self.piece_count)
        starts[MAX_CELLS + 1], on = members.size // sizeof(u32), <const u32*>members.data
        for piece in range(self.piece_count):
            weights[piece] = exp(-self.pieces[piece].cost)
        for _ in range(PRICING_ROUNDS):
            for cell in range(MAX_CELLS + 1):
                total = 1e-100
                for i in range(starts[cell], starts[cell + 1]):
                    total += weights[on[i]]
                total = 1 / total
                for i in range(starts[cell], starts[cell + 1]):
                    weights[on[i]] *= total
                spend(self.watch, starts[cell + 1] - starts[cell])
        return 0

    cdef int list_choices(self, const double* weights) except -1 nogil:
        # By their lowest cell, and the least excess first.
        cdef u64* keys = <u64*>self.keys.reserve(self.piece_count * sizeof(u64))
        cdef Choice* choices = <Choice*>self.choices.extend(self.piece_count * sizeof(Choice))
        cdef Choice* choice
        cdef size_t[MAX_CELLS] filled
        cdef size_t i
        cdef u32 piece
        cdef int cell
        for piece in range(self.piece_count):
            keys[piece] = sort_key(-log(weights[piece] + 1e-100), piece)
            self.starts[lowest_bit(self.pieces[piece].shape.cells) + 1] += 1
        sort_keys(keys, self.piece_count, 32, self.spare)
        for cell in range(MAX_CELLS):
            filled[cell] = self.starts[cell]
            self.starts[cell + 1] += self.starts[cell]
        for i in range(self.piece_count):
            piece = <u32>keys[i]
            cell = lowest_bit(self.pieces[piece].shape.cells)
            choice = choices + filled[cell]
            choice.shape, choice.piece = self.pieces[piece].shape, piece
            choice.excess = -log(weights[piece] + 1e-100)
            filled[cell] += 1
        return 0

    cdef int expand(self, u32 parent, int cell, list beams) except -1:
        cdef Partial partial = (<Partial*>self.kept.data)[parent], longer
        cdef const Choice* choice
        cdef const Piece* piece
        cdef float crossed
        cdef size_t at
        spend(self.watch, self.starts[cell + 1] - self.starts[cell])
        for at in range(self.starts[cell], self.starts[cell + 1]):
            choice = <const Choice*>self.choices.data + at
            if choice.shape.cells & partial.shape.cells:
                continue
            piece = self.pieces + choice.piece
            if (piece.is_spangram and partial.has_spangram) or self.repeats(parent, piece):
                continue
            longer.count = partial.count + (piece.part_count > 0)
            if 0 < self.count < longer.count:
                continue
            crossed = self.source.crossing * crossings(partial.shape, choice.shape)
            longer.cost = partial.cost + piece.cost + crossed
            longer.excess = partial.excess + choice.excess + crossed
            longer.shape = joined(partial.shape, choice.shape)
            longer.parent, longer.piece = parent, choice.piece
            longer.has_spangram = partial.has_spangram | piece.is_spangram
            longer.words = partial.words + self.hash_of(piece)
            self.enter(longer, beams)
        return 0

    cdef int enter(self, Partial partial, list beams) except -1:
        cdef int cell = lowest_bit(~partial.shape.cells) if ~partial.shape.cells else MAX_CELLS
        if cell == MAX_CELLS:
            partial.cost += self.no_spangram * (not partial.has_spangram)
            partial.cost += self.miscount * abs(self.count - partial.count) if self.count else 0
            partial.excess = partial.cost
        if partial.excess >= self.limits[cell]:
            return 0
        cdef Buffer beam = beams[cell]
        beam.append(&partial, sizeof(Partial))
        if beam.size >= 3 * self.width * sizeof(Partial):
            self.narrow(beam, cell)
        return 0

    cdef int narrow(self, Buffer beam, int cell) except -1 nogil:
        # Keeps the best `width`, in order, and of those with the same cells and words only one.
        cdef size_t count = beam.size // sizeof(Partial), size = 0, i
        cdef u64* keys = <u64*>self.keys.reserve(count * sizeof(u64))
        cdef const Partial* partial
        for i in range(count):
            keys[i] = sort_key((<Partial*>beam.data)[i].excess, i)
        sort_keys(keys, count, 32, self.spare)
        self.seen.reset(min(count, self.width))
        cdef Partial* best = <Partial*>self.spare.reserve(min(count, self.width) * sizeof(Partial))
        for i in range(count):
            partial = <Partial*>beam.data + <u32>keys[i]
            if size == self.width:
                self.limits[cell], self.is_exhaustive = partial.excess, False
                break
            if self.seen.add(mixed(partial.shape.cells) + partial.words):
                best[size] = partial[0]
                size += 1
        beam.size = 0
        beam.append(best, size * sizeof(Partial))
        return spend(self.watch, 8 * count)

    cdef u64 hash_of(self, const Piece* piece) noexcept nogil:
        cdef u64 words = piece.is_spangram
        cdef u32 i
        for i in range(piece.part_count):
            words = mixed(2 * (words + self.word_of(piece, i) + 1))
        return words

    cdef inline u32 word_of(self, const Piece* piece, u32 part) noexcept nogil:
        return (<const Trail*>self.source.trails.data)[piece.parts[part]].word

    cdef bint repeats(self, u32 at, const Piece* piece) noexcept nogil:
        cdef const Partial* kept = <const Partial*>self.kept.data
        cdef const Piece* earlier
        while at and piece.part_count == 1:
            earlier = self.pieces + kept[at].piece
            if earlier.part_count == 1 and self.word_of(earlier, 0) == self.word_of(piece, 0):
                return True
            at = kept[at].parent
        return False

    cdef tuple unpack(self, const Partial* partial):
        cdef const Partial* kept = <const Partial*>self.kept.data
        cost, pieces = partial.cost, []
        while partial != kept and self.kept.size:
            if self.pieces[partial.piece].part_count:
                pieces.append(self.source.unpack(self.pieces + partial.piece))
            partial = kept + partial.parent
        return cost, pieces


cdef inline bint is_on(const Piece* piece, int cell) noexcept nogil:
    # There is one spangram as there is one piece on a cell, so it counts as a cell after the last.
    return piece.is_spangram if cell == MAX_CELLS else piece.shape.cells >> cell & 1
