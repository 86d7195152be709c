# The Cython view of steps.h, which has the contract.

from ...base cimport Kernel, Node, i32, u8, u32

cdef extern from "kernels/lines/steps.h" nogil:
    enum:
        STEP_SLACK, SCREEN_DEPTH, SCREEN_SPAN, LONG_CELL
        HAND_OVER, WINDOW, SIEVE_SPAN, PLACE_CELL, PLACE_SPAN

    const u32 IRREGULAR, FIRST_FACTOR, SECOND_FACTOR

    ctypedef struct Heads:
        u8 of_number[256]
        u8 needed_bits
        u32 used_rows

    ctypedef struct Bank:
        u8 groups[SCREEN_DEPTH][32]

    ctypedef struct Patch:
        u8* cells
        u8* planes
        size_t size, pitch, bank_count

    ctypedef void (*PlanesStep)(const Heads*, const Bank*, const Patch*) noexcept nogil
    ctypedef u32 (*ScreenStep)(const Patch*, size_t, size_t, u32, u32, u32*) noexcept nogil

    ctypedef struct Sifting:
        const u32* entries
        u32 shift
        i32 offsets[5]
        bint irregular

    ctypedef struct Walks:
        u32* nodes
        u32* places
        u32 count

    ctypedef struct LineSteps:
        PlanesStep fill_planes
        ScreenStep screen
        u32 (*sift)(const Sifting*, const u32*, u32, u32*) noexcept nogil
        void (*advance_lines)(const Node*, const u32*, u32, Walks*, Walks*) noexcept nogil


cdef LineSteps steps_of(Kernel kernel) noexcept nogil


cdef inline u32 window_key(u32 a, u32 b, u32 c, u32 d, u32 e) noexcept nogil:
    return (a << 20) + (b << 15) + (c << 10) + (d << 5) + e


cdef inline u32 entry_of(u32 key, u32 shift) noexcept nogil:
    return key * FIRST_FACTOR >> shift


cdef inline u32 bits_of(u32 key) noexcept nogil:
    return key * FIRST_FACTOR & key * SECOND_FACTOR
