cimport cython

from ..base cimport MAX_LETTERS, i64, u32
from ..board cimport WILD, Kind

cdef enum:
    POINT_BITS = 37  # with as many words as a list can have, no score leaves 64 bits
    TIE_BITS = 10    # holds MAX_LETTERS


@cython.final
cdef class Scoring:
    cdef u32 min_length
    cdef bint by_tile                   # False if a word's length alone gives its points
    cdef i64 points[MAX_LETTERS + 1]    # for each length; 0 below the minimum
    cdef u32 percents[MAX_LETTERS + 1]  # for each length: the share of the tiles' worth that is added


cdef struct Haul:
    # What a path has collected.
    i64 worth, times
    u32 wildcards, gems


cdef inline i64 too_many() noexcept nogil:
    # Stands for any points from here up.
    return (<i64>1 << POINT_BITS) - 1


cdef inline Haul no_haul() noexcept nogil:
    return Haul(0, 1, 0, 0)


cdef inline void collect(Haul* haul, const Kind* kind, i64 worth) noexcept nogil:
    # Adds a cell. `worth` is that of the face or the letter that it was read as.
    haul.worth += worth
    haul.times = min(haul.times * kind.word_times, 100 * too_many())
    haul.wildcards += kind.reading == WILD
    haul.gems += kind.gem


cdef inline i64 points_of(Scoring scoring, u32 length, i64 worth, i64 times) noexcept nogil:
    if <double>worth * times * scoring.percents[length] > 200.0 * too_many():
        return too_many()
    return min(worth * scoring.percents[length] * times // 100 + scoring.points[length], too_many())


cdef inline i64 merit_of(Scoring scoring, u32 length, const Haul* haul) noexcept nogil:
    # Of a word's paths, the best has the highest merit: most points, then fewest wildcards, then most gems.
    cdef i64 points = points_of(scoring, length, haul.worth, haul.times)
    return (points << TIE_BITS | MAX_LETTERS - haul.wildcards) << TIE_BITS | haul.gems


cdef inline i64 points_in(i64 merit) noexcept nogil:
    return merit >> 2 * TIE_BITS
