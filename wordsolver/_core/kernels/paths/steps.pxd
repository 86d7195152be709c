# The Cython view of steps.h, which has the contract.

from ...base cimport Kernel, Node, i8, u8, u16, u32, u64

cdef extern from "kernels/paths/steps.h" nogil:
    enum:
        STEP_SLACK, SPOTS, UNFINISHED, ANY_DIGIT, PATH_ROOM, PATH_SLICE, PATH_LANES

    ctypedef struct Group:
        u32 size
        u8 heads[64]
        u8 labels[64]
        u8 boards[64]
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
        bint linked
        u8* seen

    ctypedef struct PathSteps:
        void (*extend_paths)(const Node*, const Group*, Paths*, size_t, size_t) noexcept nogil
        u32 (*pick_neighbours)(const u64*, const u64*, u32, u16*) noexcept nogil
        u32 group_size, slice


cdef PathSteps steps_of(Kernel kernel) noexcept nogil
cdef void index_digits(Group* group) noexcept nogil  # fills the tables that only the portable step needs
