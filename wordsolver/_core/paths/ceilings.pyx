"""Tells quickly that a word cannot score so many points on a board, with swaps.

Bonuses multiply, and `bounds.pyx` adds, so a cell's gain is the logarithm of what it multiplies a word's
points by. A letter bonus adds points instead. It counts as the factor by which it would raise a word whose
letters have the usual total: 5 more points on 20 are a factor of 1.25. That overrates it for any dearer
word, and a cheaper word is rated as if it had the usual total. So no ceiling is too low.
"""

cimport cython
from libc.math cimport ceil, log2

from ..base cimport DIGIT_MASK, i64, u8, u32
from ..board cimport Board, Kind
from ..watch cimport Watch
from ..words.code cimport encode
from .backtracer cimport Backtracer
from .bounds cimport MOST_GAIN, UNBOUNDED
from .points cimport Scoring, points_of
from .shelves cimport Shelves, surplus_of
from .ways cimport NO_PATH

cdef enum:
    DOUBLING = 17  # the gain for a factor of 2. That for 3 is then 26.9, which loses little when rounded up
    LEAST_BUDGET = 1 << 14  # for the backtracer, which is about what it could save the best-path tracer
    BUDGET_PER_CELL = 16

# For each value of a walk: the factor that it stands for.
cdef double[UNBOUNDED] FACTORS = [2 ** ((value - 1) / DOUBLING) for value in range(UNBOUNDED)]


@cython.final
cdef class Ceilings:
    def __cinit__(self, Shelves shelves not None, Scoring scoring not None, Watch watch not None):
        cdef u32 letter, digit
        self.shelves, self.scoring, self.backtracer = shelves, scoring, Backtracer()
        self.backtracer.watch = self.backtracer.bounds.watch = watch
        for letter in range(shelves.trie.image.header.symbol_count):
            digit = encode(&shelves.trie.code, letter) & DIGIT_MASK
            self.dearest[digit] = max(self.dearest[digit], shelves.values[letter])

    cdef int open(self, const Board* board, u32 swaps, const u8* is_hole) except -1 nogil:
        # Call `expect` next.
        return self.backtracer.open(board, self.shelves.trie.longest, swaps, is_hole)

    cdef void expect(self, u32 usual_total) noexcept nogil:
        # The ceilings are tightest for the words whose letters' values have this total, which is above 0.
        self.usual_total, self.unbounded = usual_total, UNBOUNDED
        self.backtracer.bounds.set_gain(gain, <void*>self)

    cdef int could_score(self, const u32* word, u32 length, u32 total, i64 points) except -1 nogil:
        # False only if no path for the word scores `points` or more.
        cdef u32 best = self.backtracer.bounds.bound(word, length), goal = min(best, self.unbounded)
        if not best or (best < self.unbounded and ceiling(self, best, length, total) < points):
            return False
        if not points or length > self.backtracer.bounds.longest:
            return True
        # The best walks often take one bonus twice. So look for a path that gains enough.
        while goal > 1 and ceiling(self, goal - 1, length, total) >= points:
            goal -= 1
        cdef i64 budget = LEAST_BUDGET + BUDGET_PER_CELL * <i64>self.backtracer.bounds.board.size
        return self.backtracer.reach(word, length, best, goal, self.backtracer.watch.work + budget) != NO_PATH


cdef inline i64 ceiling(Ceilings self, u32 value, u32 length, u32 total) noexcept nogil:
    return points_of(self.scoring, length, <i64>(max(total, self.usual_total) * FACTORS[value] + 0.5), 1)


cdef u32 gain(void* context, const Kind* kind, u32 digit) noexcept nogil:
    return gain_on(<Ceilings>context, kind, digit) if kind.bonus else 0


cdef u32 gain_on(Ceilings self, const Kind* kind, u32 digit) noexcept nogil:
    cdef const Kind* face = kind
    cdef double extra = 0, steps
    while face:
        extra, face = max(extra, <double>surplus_of(self.shelves, face)), face.other
    extra += <double>self.dearest[digit] * (kind.letter_times - 1)
    steps = ceil(DOUBLING * log2(kind.word_times * (1 + extra / self.usual_total)))
    if steps > MOST_GAIN:
        self.unbounded = MOST_GAIN
    return <u32>min(steps, <double>MOST_GAIN)
