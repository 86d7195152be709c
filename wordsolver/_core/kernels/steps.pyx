"""The portable steps of the frontier kernels. steps.h has their contract.

A textbook trie walk asks "is there a child for this letter?" and branches on the answer, which the
processor cannot predict. Here walks wait in a queue instead. Each writes its successor whether or
not there is one, and moves the cursor by 0 or 1. No branch depends on a letter, and the cache
misses of different walks overlap. They overlap best in a loop that does nothing else, so the nodes
are fetched first.
"""

from libc.string cimport memcpy

from ..base cimport (
    AVX2, AVX512, CHILDREN, DIGIT_BITS, DIGIT_MASK, Kernel, Node, child_of, lowest_bit, popcount, prefetch,
    u8, u16, u32, u64,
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


cdef u32 sift(const Sifting* sifting, const u32* tile, u32 count, u32* passed) noexcept nogil:
    cdef u32[SIEVE_SPAN] indices, bits
    cdef const u32* entries = sifting.entries
    cdef const u32* b = tile + sifting.offsets[1]
    cdef const u32* c = tile + sifting.offsets[2]
    cdef const u32* d = tile + sifting.offsets[3]
    cdef const u32* e = tile + sifting.offsets[4]
    cdef u32 shift = sifting.shift, key
    cdef size_t kept = 0, i
    # The first two loops are ones that compilers vectorise.
    for i in range(count):
        key = window_key(tile[i], b[i], c[i], d[i], e[i])
        indices[i], bits[i] = entry_of(key, shift), bits_of(key)
    for i in range(count if sifting.irregular else 0):
        bits[i] &= ((tile[i] | b[i] | c[i] | d[i] | e[i]) >> 31) - 1
    for i in range(count):
        if not entries[indices[i]] & bits[i]:  # so seldom that a branch is cheapest
            passed[kept] = i
            kept += 1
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
        digits = (tile[place >> PLACE_CELL & 0xFFFF] & ~IRREGULAR) >> (DIGIT_BITS * taken)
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
    cdef u16[PATH_SLICE] ends
    cdef size_t waiting = 0, made = 0, found = 0, spot, child, is_word, i
    cdef const u8* mask
    cdef u64 spots, rest
    for i in range(paths.count):
        nodes[i] = trie[paths.nodes[i]]
    for i in range(paths.count):
        mask = <const u8*>&nodes[i].mask
        spots = (
            group.holders[0][mask[0]] | group.holders[1][mask[1]]
            | group.holders[2][mask[2]] | group.holders[3][mask[3]]
        ) & group.around[paths.spots[i]] & ~paths.used[i]
        is_word = mask[3] >> 7
        choices[waiting], owners[waiting], ends[found] = spots, i, i
        waiting += spots != 0
        found += is_word
    for i in range(found):
        words.nodes[words.count + i] = paths.nodes[ends[i]]
        words.spots[words.count + i] = paths.spots[ends[i]]
    # Each turn takes one spot, and queues the path again if it has more.
    out = Paths(out.nodes + out.count, out.spots + out.count, out.used + out.count, 0)
    while made < waiting:
        spots, i = choices[made], owners[made]
        spot, rest = lowest_bit(spots), spots & (spots - 1)
        choices[waiting], owners[waiting] = rest, i
        waiting += rest != 0
        out.nodes[made] = child = nodes[i].first + popcount(nodes[i].mask & group.below[spot])
        prefetch(trie + child)
        out.used[made] = paths.used[i] | (spots ^ rest)
        out.spots[made] = group.labels[spot]
        made += 1
    extended.count += waiting
    spelled.count += found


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
