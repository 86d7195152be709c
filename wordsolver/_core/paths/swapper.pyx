"""The best words on a board when a few cells may be swapped for any letter.

A walk of the trie takes some twenty times as long with every swap. So this goes word by word instead,
from those that could score most on this board down to where none could be among the best. Three quick tests
turn away nearly every word: the board must have most of its letters, most of its pairs of letters side by
side, and a path for it were cells free to repeat. What is left goes to the best-path tracer, which is exact.
"""

cimport cython

from ..base cimport MAX_LETTERS, WORD_BITS, WORD_MASK, i32, i64, popcount, u8, u16, u32, u64
from ..board cimport HOLE, WILD, Kind, PackedGrid
from ..buffer cimport Buffer, sort_keys
from ..results cimport untracked
from ..watch cimport Watch, spend
from ..words.code cimport decode, encode
from .best cimport MAX_SWAPS, BestTracer, check_points, path_of
from .cellsets cimport spread_block
from .points cimport Scoring, points_in, points_of
from .shelves cimport Census, Shelf, Shelves, Worth, count_letter


cdef struct Found:
    i64 points
    u32 word, path_size


def best_words(
    Shelves shelves not None, PackedGrid grid not None, bytes is_hole not None, Scoring scoring not None,
    u32 swaps, size_t top, through, Watch watch not None,
):
    """`(word, points, path)` for the `top` best words: most points first, then alphabetical.

    `is_hole` has a byte for each kind of cell. Any other cell can be swapped.
    Every path must use the cells whose numbers are in `through`.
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
                swapper.best.require(through)
            swapper.read_board(holes)
            swapper.search()
    return swapper.ranked(grid.board.cols)[:top]


@cython.final
cdef class Swapper:
    cdef Shelves shelves
    cdef Scoring scoring
    cdef BestTracer best
    cdef Watch watch
    cdef Census census       # of the board
    cdef i64 letter_bonuses  # how many more times letters could count
    cdef i64 own_values      # how much more than their letters the tiles could be worth
    # These are for a board of one block.
    cdef u64* holding        # for each letter: the cells that have it
    cdef u64* beside         # for each letter: the cells that could give the next
    cdef u64 wild, swappable
    cdef u64 long_cells      # which may give the next letter too
    cdef u32 word[MAX_LETTERS]
    cdef u32 values[MAX_LETTERS]
    cdef Buffer letter_memory, order, spare, sifted, leaders, found, paths

    def __cinit__(self, Shelves shelves, Scoring scoring, size_t top, Watch watch):
        cdef size_t letters = shelves.trie.image.header.symbol_count
        self.shelves, self.scoring, self.watch, self.best = shelves, scoring, watch, BestTracer()
        self.best.watch, self.best.values = watch, self.values
        self.letter_memory, self.order, self.spare = Buffer(), Buffer(), Buffer()
        self.sifted, self.leaders, self.found, self.paths = Buffer(), Buffer(), Buffer(), Buffer()
        self.holding = <u64*>self.letter_memory.zeros(2 * letters * sizeof(u64))
        self.beside = self.holding + letters
        self.leaders.zeros(top * sizeof(i64) if top < shelves.trie.word_count else 0)

    cdef void read_board(self, const u8* is_hole) noexcept nogil:
        cdef u32 number, count, letter, i, j, _
        cdef const Kind* face
        cdef u64 cells
        cdef i64 surplus
        for i in range(self.best.sets.kind_count):
            number, cells = self.best.sets.numbers[i], self.best.sets.of_kind[i * self.best.sets.blocks]
            face, count = self.best.sets.board.kinds + number, self.best.tracer.census[number]
            self.swappable |= 0 if is_hole[number] else cells
            self.wild |= cells if face.reading == WILD else 0
            while face:
                surplus = 0 if face.reading == HOLE else face.worth
                for j in range(face.count):
                    letter = decode(&self.shelves.trie.code, face.letters[j])
                    surplus -= <i64>self.shelves.values[letter] * face.letter_times
                    self.holding[letter] |= cells
                    for _ in range(min(count, <u32>2)):
                        count_letter(&self.census, letter)
                self.long_cells |= cells if face.count > 1 else 0
                self.own_values += max(surplus, 0) * count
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
        cdef size_t i
        for i in range(self.shelves.count):
            keys[i] = <u64>self.ceiling(self.shelves.shelves[i].worth) << WORD_BITS | i
        sort_keys(keys, self.shelves.count, WORD_BITS, self.spare)
        for i in reversed(range(self.shelves.count)):
            if <i64>(keys[i] >> WORD_BITS) < self.best.least_points:
                break
            shelf = self.shelves.shelves + (keys[i] & WORD_MASK)
            if shelf.worth.length >= self.scoring.min_length:
                self.search_shelf(shelf)
        return 0

    cdef int search_shelf(self, const Shelf* shelf) except -1 nogil:
        # The first two tests each sift the whole shelf without a branch, as their outcomes are hard to guess.
        cdef u32 length = shelf.worth.length, free_letters = self.best.swaps + self.best.tracer.wildcards
        cdef const Census* needs = self.shelves.censuses + shelf.first
        cdef const u16* letters = self.shelves.letters + shelf.first_letter
        cdef const u16* word
        cdef u32* left = <u32*>self.sifted.reserve(shelf.count * sizeof(u32))
        cdef bint is_large = self.best.sets.blocks > 1
        cdef size_t count = 0, kept = 0, i
        for i in range(shelf.count):
            left[count] = i
            count += popcount(needs[i] & ~self.census) <= free_letters
        for i in range(count):
            left[kept] = left[i]
            kept += is_large or self.has_pairs(letters + <size_t>left[i] * length, length)
        for i in range(kept):
            word = letters + <size_t>left[i] * length
            if is_large or self.could_fit(word, length):
                self.try_word(self.shelves.words[shelf.first + left[i]], word, length)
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

    cdef int try_word(self, u32 word, const u16* letters, u32 length) except -1 nogil:
        cdef u32 i
        for i in range(length):
            self.word[i] = encode(&self.shelves.trie.code, letters[i])
            self.values[i] = self.shelves.values[letters[i]]
        cdef u32 size = self.best.find(self.word, length, self.scoring)
        if size:
            (<Found*>self.found.extend(sizeof(Found)))[0] = Found(points_in(self.best.merit), word, size)
            self.paths.append(self.best.path, size * sizeof(i32))
            self.admit(points_in(self.best.merit))
        return 0

    cdef void admit(self, i64 points) noexcept nogil:
        # `leaders` is a heap of the best points so far, with the least on top. It starts as all zeros.
        cdef size_t count = self.leaders.size // sizeof(i64), at = 0, child = 1
        cdef i64* heap = <i64*>self.leaders.data
        if not count:
            return
        while child < count:
            child += child + 1 < count and heap[child + 1] < heap[child]
            if heap[child] >= points:
                break
            heap[at], at, child = heap[child], child, 2 * child + 1
        heap[at] = points
        self.best.least_points = heap[0]

    cdef list ranked(self, i32 cols):
        cdef const i32* path = <const i32*>self.paths.data
        cdef const Found* found
        cdef size_t index
        ranked = []
        for index in range(self.found.size // sizeof(Found)):
            found = <const Found*>self.found.data + index
            check_points(found.points)
            if found.points >= self.best.least_points:
                cells = path_of(path, found.path_size, cols)
                entry = untracked((self.shelves.trie.spelling(found.word), found.points, cells))
                ranked.append(untracked((-found.points, self.shelves.trie.image.order[found.word], entry)))
            path += found.path_size
            spend(self.watch, 64)
        ranked.sort()
        return [each[2] for each in ranked]
