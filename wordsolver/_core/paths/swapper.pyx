"""The best words on a board when a few cells may be swapped for any letter.

A walk of the trie takes some twenty times as long with every swap. So this goes word by word instead,
from those that could score most on this board down to where none could be among the best. Three quick tests
turn away nearly every word: the board must have most of its letters, most of its pairs of letters side by
side, and a path for it were cells free to repeat. What is left goes to the best-path tracer, which is exact.

On a large board, or one with many bonuses, too many words are left. So once the tracer has been kept busy,
they are gathered into batches, and it gets only those that pass `ceilings.pyx`.
"""

cimport cython

from ..base cimport MAX_LETTERS, WORD_BITS, WORD_MASK, i32, i64, popcount, prefetch, u8, u16, u32, u64
from ..board cimport WILD, Kind, PackedGrid
from ..buffer cimport Buffer, sort_keys
from ..results cimport untracked
from ..watch cimport Watch, spend
from ..words.code cimport decode, encode
from .best cimport MAX_SWAPS, BestTracer, check_points, path_of
from .ceilings cimport Ceilings
from .cellsets cimport spread_block
from .points cimport Scoring, points_in, points_of
from .shelves cimport LetterSet, Shelf, Shelves, Worth, count_letter, surplus_of

cdef enum:
    # The tracer may do this much work before the ceilings are set up, which a short search would not repay.
    WORK_ALONE = 1 << 18
    WORK_ALONE_PER_CELL = 128

    FIRST_BATCH = 64  # words
    BATCH_GROWTH = 32


cdef struct Contender:
    const u16* letters
    u32 word, length
    u32 total    # of its letters' values
    i64 ceiling  # of its shelf


cdef struct Found:
    u64 standing
    size_t path_start
    u32 word, path_size


def best_words(
    Shelves shelves not None, PackedGrid grid not None, bytes is_hole not None, Scoring scoring not None,
    u32 swaps, size_t top, through, i32 start, Watch watch not None,
):
    """`(word, points, path)` for the `top` best words: most points first, then alphabetical.

    `is_hole` has a byte for each kind of cell. Any other cell can be swapped.
    Every path must use the cells whose numbers are in `through`, and begin on `start`, unless that is -1.
    """
    if swaps > MAX_SWAPS or len(is_hole) < grid.board.kind_count:
        raise ValueError("the swaps or the holes do not fit")
    cdef Swapper swapper = Swapper(shelves, scoring, top, watch)
    cdef const u8* holes = is_hole
    if top:
        with nogil:
            swapper.best.open(&grid.board)
            swapper.best.allow_swaps(swaps, holes)
            with gil:
                swapper.best.require(through, start)
            swapper.is_hole = holes
            swapper.read_board()
            swapper.search()
    return swapper.ranked(grid.board.cols)


@cython.final
cdef class Swapper:
    cdef Shelves shelves
    cdef Scoring scoring
    cdef BestTracer best
    cdef Ceilings ceilings
    cdef Watch watch
    cdef i64 work_alone  # that the tracer may still do without the ceilings
    cdef u64 least       # the standing that a word must beat
    cdef const u8* is_hole
    cdef LetterSet letter_set  # of the board
    cdef i64 letter_bonuses    # how many more times letters could count
    cdef i64 own_values        # how much more than their letters the tiles could be worth
    # These are for a board of one block.
    cdef u64* holding        # for each letter: the cells that have it
    cdef u64* beside         # for each letter: the cells that could give the next
    cdef u64 wild, swappable
    cdef u64 long_cells      # which may give the next letter too
    cdef u32 word[MAX_LETTERS]
    cdef u32 values[MAX_LETTERS]
    cdef Buffer letter_memory, order, spare, sifted, leaders, found, paths, batch, batch_order

    def __cinit__(self, Shelves shelves, Scoring scoring, size_t top, Watch watch):
        cdef size_t letters = shelves.trie.image.header.symbol_count
        self.shelves, self.scoring, self.watch, self.best = shelves, scoring, watch, BestTracer()
        self.best.watch, self.best.values = watch, self.values
        self.batch, self.batch_order = Buffer(), Buffer()
        self.letter_memory, self.order, self.spare = Buffer(), Buffer(), Buffer()
        self.sifted, self.leaders, self.found, self.paths = Buffer(), Buffer(), Buffer(), Buffer()
        self.holding = <u64*>self.letter_memory.zeros(2 * letters * sizeof(u64))
        self.beside = self.holding + letters
        self.leaders.zeros(top * sizeof(u64) if top < shelves.trie.word_count else 0)

    cdef void read_board(self) noexcept nogil:
        cdef u32 number, count, letter, i, j, _
        cdef const Kind* face
        cdef u64 cells
        for i in range(self.best.sets.kind_count):
            number, cells = self.best.sets.numbers[i], self.best.sets.of_kind[i * self.best.sets.blocks]
            face, count = self.best.sets.board.kinds + number, self.best.tracer.census[number]
            self.swappable |= 0 if self.is_hole[number] else cells
            self.wild |= cells if face.reading == WILD else 0
            while face:
                for j in range(face.count):
                    letter = decode(&self.shelves.trie.code, face.letters[j])
                    self.holding[letter] |= cells
                    for _ in range(min(count, <u32>2)):
                        count_letter(&self.letter_set, letter)
                self.long_cells |= cells if face.count > 1 else 0
                self.own_values += surplus_of(self.shelves, face) * count
                self.letter_bonuses += <i64>(face.letter_times - 1) * max(face.count, <u32>1) * count
                face = face.other
        for i in range(self.shelves.trie.image.header.symbol_count if self.best.sets.blocks == 1 else 0):
            self.holding[i] |= self.wild
            self.beside[i] = self.next_to(self.holding[i])

    cdef inline u64 next_to(self, u64 cells) noexcept nogil:
        return spread_block(self.best.sets, cells) | (cells & self.long_cells)

    cdef inline i64 ceiling(self, Worth worth) noexcept nogil:
        cdef i64 bonus = min(self.letter_bonuses * worth.dearest, 2 * <i64>worth.total)
        cdef i64 most = worth.total + bonus + self.own_values
        return points_of(self.scoring, worth.length, most, self.best.bonuses.times)

    cdef int search(self) except -1 nogil:
        cdef u64* keys = <u64*>self.order.extend(self.shelves.count * sizeof(u64))
        cdef const Shelf* shelf
        cdef size_t batch_size = FIRST_BATCH * sizeof(Contender), i
        self.work_alone = WORK_ALONE + WORK_ALONE_PER_CELL * <i64>self.best.sets.board.size
        for i in range(self.shelves.count):
            keys[i] = <u64>self.ceiling(self.shelves.shelves[i].worth) << WORD_BITS | i
        sort_keys(keys, self.shelves.count, WORD_BITS, self.spare)
        for i in reversed(range(self.shelves.count)):
            if keys[i] >> WORD_BITS < self.least >> WORD_BITS:
                break
            shelf = self.shelves.shelves + (keys[i] & WORD_MASK)
            if shelf.worth.length >= self.scoring.min_length:
                self.sift_shelf(shelf, keys[i] >> WORD_BITS)
            if self.batch.size >= batch_size:
                batch_size = BATCH_GROWTH * self.batch.size
                self.try_batch()
        return self.try_batch()

    cdef int sift_shelf(self, const Shelf* shelf, i64 ceiling) except -1 nogil:
        # The first two tests each sift the whole shelf without a branch, as their outcomes are hard to guess.
        cdef u32 length = shelf.worth.length, free_letters = self.best.swaps + self.best.tracer.wildcards
        cdef const LetterSet* needs = self.shelves.letter_sets + shelf.first
        cdef const u16* letters = self.shelves.letters + shelf.first_letter
        cdef const u16* word
        cdef u32* left = <u32*>self.sifted.reserve(shelf.count * sizeof(u32))
        cdef bint is_large = self.best.sets.blocks > 1
        cdef size_t words = shelf.count, count = 0, kept = 0, i
        cdef LetterSet missing = ~self.letter_set
        cdef u32 number
        for i in range(words):
            left[count] = i
            count += popcount(needs[i] & missing) <= free_letters
        for i in range(count):
            prefetch(letters + <size_t>left[i] * length)
        for i in range(count):
            left[kept] = left[i]
            kept += is_large or self.has_pairs(letters + <size_t>left[i] * length, length)
        for i in range(kept):
            word = letters + <size_t>left[i] * length
            if is_large or self.could_fit(word, length):
                number = self.shelves.words[shelf.first + left[i]]
                self.consider(Contender(word, number, length, shelf.worth.total, ceiling))
        return spend(self.watch, shelf.count + count * length)

    cdef inline bint has_pairs(self, const u16* letters, u32 length) noexcept nogil:
        # Two letters that are nowhere side by side need a swap. Swapping the second mends the next pair.
        cdef u32 swaps = 0, swapped = False, i
        for i in range(1, length):
            swapped = ((self.beside[letters[i - 1]] & self.holding[letters[i]]) == 0) & ~swapped
            swaps += swapped
        return swaps <= self.best.swaps

    cdef inline bint could_fit(self, const u16* letters, u32 length) noexcept nogil:
        cdef u64[MAX_SWAPS + 1] near  # for each number of swaps: where the next letter could be
        cdef u64 holding, ends = 0, by_swap
        cdef u32 swaps, i
        for swaps in range(MAX_SWAPS + 1):
            near[swaps] = ~(<u64>0)
        for i in range(length):
            holding, by_swap = self.holding[letters[i]], 0
            for swaps in range(self.best.swaps + 1):
                ends, by_swap = (near[swaps] & holding) | by_swap, near[swaps] & self.swappable
                near[swaps] = self.next_to(ends)
            if not ends:
                return False
        return True

    cdef int consider(self, Contender contender) except -1 nogil:
        # Until a word has points to beat, the ceilings tell only what `could_fit` has told on a small board.
        cdef i64 before = self.watch.work
        if self.work_alone < 0 and (self.least or self.best.sets.blocks > 1):
            return self.batch.append(&contender, sizeof(Contender))
        self.try_word(&contender, False)
        self.work_alone -= self.watch.work - before
        return 0

    cdef int try_batch(self) except -1 nogil:
        # In alphabetical order, so that the ceilings of a word's prefix serve the next word too.
        cdef const Contender* batch = <const Contender*>self.batch.data
        cdef size_t count = self.batch.size // sizeof(Contender), i
        cdef u64* keys = <u64*>self.batch_order.reserve(count * sizeof(u64))
        cdef u64 totals = 0
        if not count:
            return 0
        if self.ceilings is None:
            with gil:
                self.ceilings = Ceilings(self.shelves, self.scoring, self.watch)
            self.ceilings.open(self.best.sets.board, self.best.swaps, self.is_hole)
        for i in range(count):
            keys[i] = <u64>self.shelves.trie.image.order[batch[i].word] << WORD_BITS | i
            totals += batch[i].total
        sort_keys(keys, count, WORD_BITS, self.spare)
        self.ceilings.expect(1 + totals // count)
        for i in range(count):
            self.try_word(batch + (keys[i] & WORD_MASK), True)
        self.batch.size = 0
        return 0

    cdef int try_word(self, const Contender* contender, bint by_ceiling) except -1 nogil:
        cdef u32 word = contender.word, length = contender.length, i
        cdef i64 needed = self.least >> WORD_BITS
        needed += self.standing(word, needed) < self.least
        spend(self.watch, 8 + length)
        if contender.ceiling < needed:
            return 0
        for i in range(length):
            self.word[i] = encode(&self.shelves.trie.code, contender.letters[i])
            self.values[i] = self.shelves.values[contender.letters[i]]
        if by_ceiling and not self.ceilings.could_score(self.word, length, contender.total, needed):
            return 0
        self.best.least_points = needed
        cdef u32 size = self.best.find(self.word, length, self.scoring)
        if size:
            found = Found(self.standing(word, points_in(self.best.merit)), self.paths.size, word, size)
            self.found.append(&found, sizeof(Found))
            self.paths.append(self.best.path, size * sizeof(i32))
            self.admit(found.standing)
        return 0

    cdef inline u64 standing(self, u32 word, i64 points) noexcept nogil:
        # Of two words, the better has the higher standing: most points, and then first in the alphabet.
        return <u64>points << WORD_BITS | WORD_MASK - self.shelves.trie.image.order[word]

    cdef void admit(self, u64 standing) noexcept nogil:
        # `leaders` is a heap of the best standings so far, with the least on top. It starts as all zeros.
        cdef size_t count = self.leaders.size // sizeof(u64), at = 0, child = 1
        cdef u64* heap = <u64*>self.leaders.data
        if not count:
            return
        while child < count:
            child += child + 1 < count and heap[child + 1] < heap[child]
            if heap[child] >= standing:
                break
            heap[at], at, child = heap[child], child, 2 * child + 1
        heap[at] = standing
        self.least = heap[0]

    cdef list ranked(self, i32 cols):
        # Sorted alphabetically, and then stably by points.
        cdef const Found* founds = <const Found*>self.found.data
        cdef const Found* found
        cdef u64* keys = <u64*>self.batch_order.reserve(self.found.size // sizeof(Found) * sizeof(u64))
        cdef size_t count = 0, i
        cdef u64 index
        for i in range(self.found.size // sizeof(Found)):
            keys[count] = (~founds[i].standing & WORD_MASK) << WORD_BITS | i
            count += founds[i].standing >= self.least
        sort_keys(keys, count, WORD_BITS, self.spare)
        for i in range(count):
            index = keys[i] & WORD_MASK
            keys[i] = ~founds[index].standing >> WORD_BITS << WORD_BITS | index
        sort_keys(keys, count, WORD_BITS, self.spare)
        ranked = []
        for i in range(count):
            found = founds + (keys[i] & WORD_MASK)
            points = check_points(found.standing >> WORD_BITS)
            cells = path_of(<const i32*>(self.paths.data + found.path_start), found.path_size, cols)
            ranked.append(untracked((self.shelves.trie.spelling(found.word), points, cells)))
            spend(self.watch, 64)
        return ranked
