"""The portable steps of the frontier kernels. steps.h has their contract.

A textbook trie walk asks "is there a child for this letter?" and branches on the answer, which the
processor cannot predict. Here walks wait in a queue instead. Each writes its successor whether or
not there is one, and moves the cursor by 0 or 1. No branch depends on a letter, and the cache
misses of different walks overlap.
"""

from ..base cimport (
    AVX2, AVX512, CHILDREN, DIGIT_BITS, DIGIT_MASK, Kernel, Node, child_of, i32, lowest_bit, u8,
    u32, u64,
)

cdef extern from "steps.h":
    const Steps ws_avx2_steps, ws_avx512_steps


cdef Steps steps_of(Kernel kernel) noexcept nogil:
    cdef Steps portable
    if kernel == AVX512:
        return ws_avx512_steps
    if kernel == AVX2:
        return ws_avx2_steps
    portable.sift, portable.advance_lines, portable.extend_paths = sift, advance_lines, extend_paths
    return portable


cdef u32 sift(const u32* sieve, const u32* tile, i32 step, u32 count, u32* passed) noexcept nogil:
    cdef u32[SIEVE_SPAN] keys
    cdef u32 kept = 0, key, bits, limit = HAND_OVER
    cdef Py_ssize_t i
    # A loop of its own, which compilers vectorise.
    for i in range(count):
        keys[i] = (
            <u32>i << 22
            | min(tile[i], limit) << 17
            | min(tile[i + step], limit) << 12
            | min(tile[i + 2 * step], limit) << 7
            | min(tile[i + 3 * step], limit) << 2
        )
    for i in range(count):
        key = keys[i]
        bits = sieve[key >> 6 & 0xFFFF] >> (key >> 1 & 31) & 3
        passed[kept] = key | bits
        kept += bits != 0
    return kept


cdef void advance_lines(
    const Node* trie, const u32* tile, u32 stride, Walks* walks, Walks* events
) noexcept nogil:
    cdef Walks queue = walks[0], noted = events[0]
    cdef u32 kept = 0, seen = 0, number, place, taken, digits, digit, i
    cdef Node node
    for i in range(queue.count):
        number, place = queue.nodes[i], queue.places[i]
        node = trie[number]
        taken = place & 7
        digits = tile[place >> PLACE_CELL & 0xFFFF] >> (DIGIT_BITS * taken)
        digit = digits & DIGIT_MASK
        noted.nodes[seen], noted.places[seen] = number, place
        seen += (node.mask >> 31 & (taken == 0)) | (digit == HAND_OVER)
        queue.nodes[kept] = child_of(node, digit)
        queue.places[kept] = place + (1 if digits > DIGIT_MASK else stride - taken)
        kept += (node.mask & CHILDREN) >> digit & 1
    walks.count, events.count = kept, seen


cdef u32 extend_paths(
    const Node* trie, const Group* group, Paths paths, u32 count, Paths out, u8* events
) noexcept nogil:
    cdef Node[PATH_SLICE] nodes
    cdef u64[8 * PATH_SLICE + 1] choices  # the spots that a path has still to try
    cdef u32[8 * PATH_SLICE + 1] owners   # that path
    cdef u32 waiting = 0, made = 0, flags = 0, label, mask, spot, i
    cdef u64 spots
    for i in range(count):
        nodes[i] = trie[paths.nodes[i]]
    for i in reversed(range(count)):
        mask, label = nodes[i].mask, paths.labels[i]
        flags = flags * 2 + ((mask | label << 25) >> 31)
        events[i >> 3] = <u8>flags
        spots = (
            group.holders[0][mask & 255] | group.holders[1][mask >> 8 & 255]
            | group.holders[2][mask >> 16 & 255] | group.holders[3][mask >> 24]
        ) & group.around[label] & ~paths.used[i]
        choices[waiting], owners[waiting] = spots, i
        waiting += spots != 0
    # Each turn takes one spot, and queues the path again if it has more.
    while made < waiting:
        spots, i = choices[made], owners[made]
        spot = lowest_bit(spots)
        out.nodes[made] = child_of(nodes[i], group.heads[spot])
        out.used[made] = paths.used[i] | (spots & -spots)
        out.labels[made] = group.labels[spot]
        made += 1
        spots &= spots - 1
        choices[waiting], owners[waiting] = spots, i
        waiting += spots != 0
    return made
