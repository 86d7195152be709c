# The Cython view of steps.h, which has the contract.

from ..base cimport Kernel, Node, i8, i32, u8, u32, u64

cdef extern from "steps.h" nogil:
    enum:
        STEP_SLACK, HAND_OVER, SIEVE_SPAN, PLACE_CELL, PLACE_SPAN, SPOTS, UNFINISHED, PATH_SLICE

    ctypedef struct Walks:
        u32* nodes
        u32* places
        u32 count

    ctypedef struct Group:
        u8 heads[64]
        u8 labels[64]
        u8 edges[64]
        i8 steps[16][8]
        u8 near[128][8]
        u8 near_heads[128][8]
        u64 around[128]
        u64 holders[4][256]

    ctypedef struct Paths:
        u32* nodes
        u64* used
        u8* labels

    ctypedef struct Steps:
        u32 (*sift)(const u32*, const u32*, i32, u32, u32*) noexcept nogil
        void (*advance_lines)(const Node*, const u32*, u32, Walks*, Walks*) noexcept nogil
        u32 (*extend_paths)(const Node*, const Group*, Paths, u32, Paths, u8*) noexcept nogil


cdef Steps steps_of(Kernel kernel) noexcept nogil
