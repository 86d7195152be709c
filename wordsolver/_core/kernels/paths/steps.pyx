"""The portable steps for paths. steps.h has their contract.

Paths wait in a queue. Each writes its successor whether or not there is one, and moves the cursor
by 0 or 1. No branch depends on a letter, and the cache misses of different paths overlap. They
overlap best in a loop that does nothing else, so the nodes are fetched first.

On x86-64, groups of up to 32 spots go to the same method on four lanes, in portable.c.
"""

from libc.string cimport memcpy, memset

from ...base cimport (
    AVX2, AVX512, DIGIT_MASK, NEON, Kernel, Node, lowest_bit, popcount, prefetch, u8, u16, u32, u64
)

cdef extern from "kernels/set_bits.h" nogil:
    const u64[256] ws_set_bits

cdef extern from "kernels/paths/steps.h" nogil:
    const PathSteps ws_avx2_path_steps, ws_avx512_path_steps, ws_neon_path_steps, ws_portable_path_steps
    void fetch_nodes "ws_fetch_nodes"(Node* fetched, const Node* trie, const u32* nodes, size_t count)
    void mark_words "ws_mark_words"(const Group* group, Paths* paths, size_t first, size_t last)


cdef PathSteps steps_of(Kernel kernel) noexcept nogil:
    if kernel == AVX512:
        return ws_avx512_path_steps
    if kernel == AVX2:
        return ws_avx2_path_steps
    if kernel == NEON:
        return ws_neon_path_steps
    return PathSteps(extend_by_size, pick_neighbours, ws_portable_path_steps.group_size or SPOTS, PATH_SLICE)


cdef inline bint fits_vectors(const Group* group) noexcept nogil:
    # Whether portable.c takes the group. It takes none except on x86-64.
    return group.size <= ws_portable_path_steps.group_size


cdef void extend_by_size(
    const Node* trie, const Group* group, Paths* paths, size_t first, size_t last
) noexcept nogil:
    if fits_vectors(group):
        ws_portable_path_steps.extend_paths(trie, group, paths, first, last)
    else:
        extend_paths(trie, group, paths, first, last)


cdef void index_digits(Group* group) noexcept nogil:
    cdef u64[ANY_DIGIT + 1] holders
    cdef u64* table
    cdef size_t spot, part, bit, i
    if fits_vectors(group):
        return
    memset(holders, 0, sizeof(holders))
    for spot in range(group.size):
        holders[group.heads[spot]] |= <u64>1 << spot
        group.below[spot] = (<u32>1 << (group.heads[spot] & DIGIT_MASK)) - 1
    for part in range(4):
        table = group.holders[part]
        table[0] = holders[<int>ANY_DIGIT]
        for bit in range(8):
            for i in range(<size_t>1 << bit):
                table[(<size_t>1 << bit) + i] = table[i] | holders[8 * part + bit]


cdef void extend_paths(
    const Node* trie, const Group* group, Paths* paths, size_t first, size_t last
) noexcept nogil:
    # A new path first waits with the spots that its parent has still to try in the place of `used`.
    cdef Node[PATH_SLICE] nodes
    cdef size_t made = paths.count, waiting = made, found = paths.word_count, parent, spot, child, is_word
    cdef const u8* mask
    cdef u64 choices, rest
    cdef Node node
    fetch_nodes(nodes, trie, paths.nodes + first, last - first)
    for parent in range(first, last):
        mask = <const u8*>&nodes[parent - first].mask
        choices = (
            group.holders[0][mask[0]] | group.holders[1][mask[1]]
            | group.holders[2][mask[2]] | group.holders[3][mask[3]]
        ) & group.around[paths.spots[parent]] & ~paths.used[parent]
        is_word = <size_t>mask[3] >> 7
        paths.used[waiting], paths.parents[waiting], paths.words[found] = choices, parent, parent
        waiting += choices != 0
        found += is_word
    # Each turn takes one spot, and queues the parent again if it has more.
    while made < waiting:
        choices, parent = paths.used[made], paths.parents[made]
        spot, rest, node = lowest_bit(choices), choices & (choices - 1), nodes[parent - first]
        paths.used[waiting], paths.parents[waiting] = rest, parent
        waiting += rest != 0
        paths.nodes[made] = child = node.first + popcount(node.mask & group.below[spot])
        prefetch(trie + child)
        paths.used[made] = paths.used[parent] | (choices ^ rest)
        paths.spots[made] = group.labels[spot]
        made += 1
    mark_words(group, paths, paths.word_count, found)
    paths.count, paths.word_count = made, found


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
