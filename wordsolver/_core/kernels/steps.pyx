"""The portable steps of the frontier kernels. steps.h has their contract.

A textbook trie walk asks "is there a child for this letter?" and branches on the answer, which the
processor cannot predict. Here walks wait in a queue instead. Each writes its successor whether or
not there is one, and moves the cursor by 0 or 1. No branch depends on a letter, and the cache
misses of different walks overlap. They overlap best in a loop that does nothing else, so the nodes
are fetched first.
"""

from libc.string cimport memcpy

from ..base cimport (
    AVX2, AVX512, CHILDREN, DIGIT_BITS, DIGIT_MASK, Kernel, Node, child_of, i32, lowest_bit, popcount, u8,
    u16, u32, u64,
)

cdef extern from "steps.h":
    const Steps ws_avx2_steps, ws_avx512_steps
    const u64[256] ws_set_bits


cdef Steps steps_of(Kernel kernel) noexcept nogil:
    cdef Steps portable
    if kernel == AVX512:
        return ws_avx512_steps
    if kernel == AVX2:
        return ws_avx2_steps
    portable.sift, portable.advance_lines = sift, advance_lines
    portable.extend_paths, portable.pick_neighbours = extend_paths, pick_neighbours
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


cdef void extend_paths(
    const Node* trie, const Group* group, const Paths* given, Paths* extended, Paths* spelled
) noexcept nogil:
    cdef Paths paths = given[0], out = extended[0], words = spelled[0]
    cdef Node[PATH_SLICE] nodes
    cdef u64[8 * PATH_SLICE + 1] choices  # the spots that a path has still to try
    cdef u16[8 * PATH_SLICE + 1] owners   # that path
    cdef size_t waiting = 0, made = 0, found = words.count, mask, spot, i
    cdef u64 spots
    for i in range(paths.count):
        nodes[i] = trie[paths.nodes[i]]
    for i in range(paths.count):
        mask, spot = nodes[i].mask, paths.spots[i]
        words.nodes[found], words.spots[found] = paths.nodes[i], spot
        found += mask >> 31
        spots = (
            group.holders[0][mask & 255] | group.holders[1][mask >> 8 & 255]
            | group.holders[2][mask >> 16 & 255] | group.holders[3][mask >> 24]
        ) & group.around[spot] & ~paths.used[i]
        choices[waiting], owners[waiting] = spots, i
        waiting += spots != 0
    # A path with several choices joins the queue again, for all but its first.
    while made < waiting:
        spots = choices[made] & (choices[made] - 1)
        choices[waiting], owners[waiting] = spots, owners[made]
        waiting += spots != 0
        made += 1
    out = Paths(out.nodes + out.count, out.spots + out.count, out.used + out.count, 0)
    for made in range(waiting):
        spots, i = choices[made], owners[made]
        spot = lowest_bit(spots)
        out.nodes[made] = nodes[i].first + popcount(nodes[i].mask & group.below[spot])
        out.used[made] = paths.used[i] | (spots & -spots)
        out.spots[made] = group.labels[spot]
    extended.count += waiting
    spelled.count = found


cdef u32 pick_neighbours(const u64* masks, const u64* rings, u32 count, u16* picks) noexcept nogil:
    cdef u8[8] directions
    cdef u8[8] digits
    cdef size_t made = 0, chosen, i, direction
    for i in range(count):
        memcpy(digits, rings + i, 8)
        chosen = 0
        for direction in range(8):
            chosen = 2 * chosen + (masks[i] >> (digits[7 - direction] & 63) & 1)
        memcpy(directions, &ws_set_bits[chosen], 8)
        for direction in range(8):
            picks[made + direction] = 8 * i + directions[direction]
        made += popcount(chosen)
    return made
