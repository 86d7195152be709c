# What a list may know of a word besides its spelling.

from ..base cimport u8, u32
from .image cimport HAS_DEFINITIONS, HAS_GRADES, HAS_RANKS, HAS_UNCAPITALISED, Image, rank_for


cdef struct Detail:
    u32 rank           # from 1 for the commonest word, or 0 if it is unknown
    u32 start, size    # of its definition, in a text that comes with it
    u32 uncapitalised  # whether it is shown with a capital, but was also listed without one


cdef inline u32 rank_in(const Image* image, u32 word) noexcept nogil:
    if image.header.options & HAS_RANKS:
        return image.ranks[word]
    return rank_for(image.grades[word]) if image.header.options & HAS_GRADES else 0


cdef inline Detail detail_in(const Image* image, u32 word) noexcept nogil:
    cdef Detail detail = Detail(rank_in(image, word), 0, 0, False)
    if image.header.options & HAS_DEFINITIONS:
        detail.start = image.definition_starts[word]
        detail.size = image.definition_starts[word + 1] - detail.start
    if image.header.options & HAS_UNCAPITALISED:
        detail.uncapitalised = bit_at(image.uncapitalised, word)
    return detail


cdef inline bint is_commoner(u32 rank, u32 other) noexcept nogil:
    # An unknown rank comes last.
    return <u32>(rank - 1) < <u32>(other - 1)


cdef inline bint bit_at(const u8* bits, u32 at) noexcept nogil:
    return bits[at // 8] >> at % 8 & 1


cdef inline void set_bit(u8* bits, u32 at, bint value) noexcept nogil:
    bits[at // 8] = bits[at // 8] & ~(1 << at % 8) | value << at % 8
