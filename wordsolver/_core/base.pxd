from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef int8_t i8
ctypedef int32_t i32
ctypedef int64_t i64
ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64

cdef extern from "base.h" nogil:
    ctypedef struct Node:
        u32 mask
        u32 first

    const u32 WORD_END

    u32 popcount "ws_popcount"(u64 bits)
    u32 lowest_bit "ws_lowest_bit"(u64 bits)
    u32 highest_bit "ws_highest_bit"(u64 bits)
    void prefetch "ws_prefetch"(const void* at)
    void expect_use "ws_expect_use"(void* start, size_t size)
    void expect_sparse_use "ws_expect_sparse_use"(void* start, size_t size)
    u32 shared_read "ws_shared_read"(const u32* at)
    u32 shared_and "ws_shared_and"(u32* at, u32 bits)  # atomic; returns the old value
    u64 bounded "ws_bounded"(u64 index, u64 size)    # `index`; a checked build aborts unless it is below

cdef enum:
    # A letter is spelled in the trie as one to four digits, each from 1 to RADIX.
    # No node has a child for 0, so 0 stands for a hole or the edge of the grid.
    RADIX = 30
    DIGIT_BITS = 5
    DIGIT_MASK = 31
    CHILDREN = 0x7FFFFFFE
    MAX_WIDTH = 4

    MAX_LETTERS = 1000
    MAX_DEPTH = MAX_LETTERS * MAX_WIDTH

    # Word numbers and ranks are packed into sort keys.
    WORD_BITS = 26
    WORD_MASK = (1 << WORD_BITS) - 1

cdef enum Kernel:
    PORTABLE, AVX2, AVX512, NEON


cdef inline u32 child_of(Node node, u32 digit) noexcept nogil:
    # Meaningful only if the node has that child.
    return node.first + popcount(node.mask & ((<u32>1 << digit) - 1))
