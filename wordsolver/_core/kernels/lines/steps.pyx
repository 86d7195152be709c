"""The portable steps for long lists. steps.h has their contract, and portable.c the steps for short lists.

A textbook trie walk asks "is there a child for this letter?" and branches on the answer, which the
processor cannot predict. Here walks wait in a queue instead. Each writes its successor whether or
not there is one, and moves the cursor by 0 or 1. No branch depends on a letter, and the cache
misses of different walks overlap.
"""

from ...base cimport AVX2, AVX512, CHILDREN, DIGIT_BITS, DIGIT_MASK, NEON, Kernel, Node, child_of, u32

cdef extern from "kernels/lines/steps.h" nogil:
    const LineSteps ws_avx2_line_steps, ws_avx512_line_steps, ws_neon_line_steps
    PlanesStep ws_portable_fill_planes
    ScreenStep ws_portable_screen


cdef LineSteps steps_of(Kernel kernel) noexcept nogil:
    if kernel == AVX512:
        return ws_avx512_line_steps
    if kernel == AVX2:
        return ws_avx2_line_steps
    if kernel == NEON:
        return ws_neon_line_steps
    return LineSteps(ws_portable_fill_planes, ws_portable_screen, sift, advance_lines)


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
