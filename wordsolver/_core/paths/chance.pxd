# Random numbers from integers alone, so that a seed gives the same ones on every platform.

from ..base cimport u32, u64


cdef inline u64 scrambled(u64 bits) noexcept nogil:
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9ULL
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBULL
    return bits ^ bits >> 31


cdef inline u64 random_bits(u64* state) noexcept nogil:
    # SplitMix64.
    state[0] += 0x9E3779B97F4A7C15ULL
    return scrambled(state[0])


cdef inline u32 random_below(u64* state, u32 limit) noexcept nogil:
    return (random_bits(state) >> 32) * limit >> 32
