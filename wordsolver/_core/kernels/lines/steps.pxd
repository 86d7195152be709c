# The Cython view of steps.h, which has the contract.

from ...base cimport Kernel, Node, i32, u32

cdef extern from "kernels/lines/steps.h" nogil:
    enum:
        STEP_SLACK, HAND_OVER, WINDOW, SIEVE_SPAN, PLACE_CELL, PLACE_SPAN

    const u32 IRREGULAR, FIRST_FACTOR, SECOND_FACTOR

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
        u32 (*sift)(const Sifting*, const u32*, u32, u32*) noexcept nogil
        void (*advance_lines)(const Node*, const u32*, u32, Walks*, Walks*) noexcept nogil


cdef LineSteps steps_of(Kernel kernel) noexcept nogil


cdef inline u32 window_key(u32 a, u32 b, u32 c, u32 d, u32 e) noexcept nogil:
    return (a << 20) + (b << 15) + (c << 10) + (d << 5) + e


cdef inline u32 entry_of(u32 key, u32 shift) noexcept nogil:
    return key * FIRST_FACTOR >> shift


cdef inline u32 bits_of(u32 key) noexcept nogil:
    return key * FIRST_FACTOR & key * SECOND_FACTOR
