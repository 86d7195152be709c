# The Cython view of steps.h, which has the contract.

from ..base cimport Kernel, Node, i8, i32, u8, u16, u32, u64

cdef extern from "steps.h" nogil:
    enum:
        STEP_SLACK, HAND_OVER, WINDOW, SIEVE_SPAN, PLACE_CELL, PLACE_SPAN
        SPOTS, UNFINISHED, ANY_DIGIT, PATH_ROOM, PATH_SLICE, PATH_LANES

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

    ctypedef struct Group:
        u32 size
        u8 heads[64]
        u8 labels[64]
        u64 around[64]
        u8 near[64][8]
        u8 edges[64]
        i8 steps[16][8]
        u32 below[64]
        u64 holders[4][256]

    ctypedef struct Paths:
        u32 count, word_count
        u64 used[PATH_ROOM]
        u32 nodes[PATH_ROOM]
        u32 parents[PATH_ROOM]
        u8 spots[PATH_ROOM]
        u32 words[PATH_ROOM]

    ctypedef struct Steps:
        u32 (*sift)(const Sifting*, const u32*, u32, u32*) noexcept nogil
        void (*advance_lines)(const Node*, const u32*, u32, Walks*, Walks*) noexcept nogil
        void (*extend_paths)(const Node*, const Group*, Paths*, size_t, size_t) noexcept nogil
        u32 (*pick_neighbours)(const u64*, const u64*, u32, u16*) noexcept nogil
        u32 group_size


cdef Steps steps_of(Kernel kernel) noexcept nogil
cdef void index_digits(Group* group) noexcept nogil  # fills the tables that only the portable step needs


cdef inline u32 window_key(u32 a, u32 b, u32 c, u32 d, u32 e) noexcept nogil:
    return (a << 20) + (b << 15) + (c << 10) + (d << 5) + e


cdef inline u32 entry_of(u32 key, u32 shift) noexcept nogil:
    return key * FIRST_FACTOR >> shift


cdef inline u32 bits_of(u32 key) noexcept nogil:
    return key * FIRST_FACTOR & key * SECOND_FACTOR
