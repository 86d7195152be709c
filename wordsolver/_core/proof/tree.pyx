"""Terms as a tree, which bounds what they can add up to.

A cell holds one face, so of the branches for one cell only the best counts. Those for different cells add up.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport bounded, highest_bit, lowest_bit, prefetch, u8, u32, u64
from ..buffer cimport Buffer
from ..watch cimport spend
from .spellings cimport MAX_CELLS
from .terms cimport BUCKETS, MAX_TERM_POINTS, POINT_BITS, Terms

cdef enum:
    CHUNK = 4 * SLOTS
    ROOT = MAX_CELLS  # its place
    ABSENT = 255


cdef struct Draft:
    # A branch that is still gaining branches below it. Each place has one draft at a time, and its own chunk
    # of the tree to write in, so those branches end up side by side.
    u32 first, next, last_start
    u32 points, bound  # the bound is without the points
    u32 cell, before   # the cell of the latest branch below, and the bound without that cell
    u32 padding


@cython.final
cdef class Tree:
    def __cinit__(self):
        self.memory = Buffer()

    cdef int build(self, Terms terms, size_t room, Branch* root) except -1 nogil:
        # False if it would take more than about `room` branches.
        cdef Draft[ROOT + 1] drafts
        cdef Draft* draft
        cdef const u64* items = terms.items
        cdef size_t start = 0, shift = terms.shift, bucket, i
        cdef u64 key, before = 0
        self.size, self.room = 0, room + (ROOT + 1) * CHUNK
        self.branches = <Branch*>self.memory.reserve((self.room + CHUNK) * sizeof(Branch))
        memset(drafts, 0, sizeof(drafts))
        for i in range(ROOT + 1):
            take_chunk(self, drafts + i)
        for bucket in range(BUCKETS):
            for i in range(start, terms.ends[bucket]):
                key = bucket << shift | items[i] >> POINT_BITS
                if not finish_drafts(self, drafts, before, key ^ before):
                    return False
                draft, before = drafts + lowest_bit(key) // 4, key
                draft.points = min(draft.points + (items[i] & MAX_TERM_POINTS), <u64>MAX_POINTS)
            spend(self.watch, 4 * (terms.ends[bucket] - start))
            start = terms.ends[bucket]
        if not finish_drafts(self, drafts, before, before):
            return False
        draft = drafts + <size_t>ROOT
        root[0] = Branch(draft.first, draft.bound, 0, 0, draft.next - draft.first)
        return True

    cdef int fix(self, Branch* root, u32 slot) except -1 nogil:
        # Gives a root the tree that is left if its first cell holds one face. False if there is no room.
        # The old tree stays as it is, and the new one shares its branches.
        cdef const Branch* below = self.branches + root.first
        cdef Branch chosen = Branch(0, 0, 0, 0, 0)
        cdef size_t start = self.size, i
        cdef u8[SLOTS] indices
        if start + root.count > self.room:
            return False
        for i in range(root.count):
            if below[i].slot == slot:
                chosen = below[i]
            elif below[i].slot // 16 != slot // 16:
                self.branches[self.size] = below[i]
                self.size += 1
        root.first, root.count = start, self.size - start
        root.points = min(<u32>root.points + chosen.points, <u32>MAX_POINTS)
        memset(indices, ABSENT, sizeof(indices))
        cdef bint fits = merge(self, root, &chosen, indices)
        spend(self.watch, 2 * (self.size - start))
        return fits


cdef inline void take_chunk(Tree self, Draft* draft) noexcept nogil:
    draft.first = draft.next = self.size
    self.size += CHUNK
    draft.last_start = self.size - SLOTS


cdef inline bint finish_drafts(Tree self, Draft* drafts, u64 key, u64 changed) noexcept nogil:
    # Keys come in order. So when the next key differs from this one in some cell, this one's branch for that
    # cell is complete, and so are those below it. False if there is no room.
    cdef u64 cells = key | key >> 2
    cells = (cells | cells >> 1) & 0x1111111111111111ULL  # a bit for each that the key uses
    cdef u64 complete = cells & (<u64>2 << highest_bit(changed | 1)) - 1 & -<u64>(changed != 0)
    cdef u32 bit, bound, before
    cdef Draft* draft
    cdef Draft* parent
    cdef Branch* branch
    while complete:
        bit, complete, cells = lowest_bit(complete), complete & (complete - 1), cells & (cells - 1)
        draft = drafts + bit // 4
        parent = drafts + (lowest_bit(cells >> 1 | <u64>1 << 63) + 1) // 4  # the next cell up, or the root
        branch, bound = self.branches + bounded(parent.next, self.size), draft.points + draft.bound
        branch.first, branch.bound, branch.points = draft.first, bound, draft.points
        branch.slot, branch.count = 4 * bit + (key >> bit & 15), draft.next - draft.first
        before = either(parent.cell == bit, parent.before, parent.bound)
        parent.bound, parent.before = max(parent.bound, before + bound), before
        parent.next, parent.cell = parent.next + 1, bit
        draft.first, draft.points, draft.bound, draft.before = draft.next, 0, 0, 0
        if draft.next > draft.last_start:
            if self.size > self.room:
                return False
            take_chunk(self, draft)
    return True


cdef bint merge(Tree self, Branch* branch, const Branch* other, u8* indices) noexcept nogil:
    # Adds what is below `other` to what is below `branch`. The bound is less than the two together, since
    # a cell can no longer hold its best face for each of them. `indices` is scratch memory, all ABSENT.
    cdef const Branch* own = self.branches + branch.first
    cdef const Branch* added = self.branches + other.first
    cdef Branch* below = self.branches + self.size
    cdef size_t own_count = branch.count, count = own_count, pairs = 0, deep = 0, index, i
    cdef u8[SLOTS] lefts
    cdef u8[SLOTS] rights
    if self.size + own_count + other.count >= self.room:
        return False
    for i in range(own_count):
        memcpy(below + i, own + i, sizeof(Branch))
        indices[own[i].slot] = i
    for i in range(other.count):
        index = indices[added[i].slot]
        memcpy(below + count, added + i, sizeof(Branch))
        lefts[pairs], rights[pairs] = index, i
        pairs, count = pairs + (index != ABSENT), count + (index == ABSENT)
    for i in range(own_count):
        indices[own[i].slot] = ABSENT
    self.size += count
    for i in range(pairs):
        lefts[deep], rights[deep] = lefts[i], rights[i]
        deep += join(self.branches, below + lefts[i], added + rights[i])
    for i in range(deep):
        if not merge(self, below + lefts[i], added + rights[i], indices):
            return False
    branch.first, branch.count = below - self.branches, count
    branch.bound = branch.points + bound_of(below, count)
    return True


cdef inline bint join(const Branch* branches, Branch* branch, const Branch* other) noexcept nogil:
    # Makes one of two branches for the same slot. True if both have more below, which must then be merged.
    cdef u32 bound = branch.bound - branch.points + other.bound - other.points
    cdef bint is_leaf = branch.count == 0
    prefetch(branches + branch.first)
    prefetch(branches + branch.first + branch.count)
    prefetch(branches + other.first)
    prefetch(branches + other.first + other.count)
    branch.points = min(<u32>branch.points + other.points, <u32>MAX_POINTS)
    branch.bound = bound + branch.points
    branch.first = either(is_leaf, other.first, branch.first)
    branch.count = either(is_leaf, other.count, branch.count)
    return (not is_leaf) & (other.count > 0)


cdef inline u32 bound_of(const Branch* branches, size_t count) noexcept nogil:
    cdef u32[MAX_CELLS] best
    cdef u32 bound = 0
    cdef size_t i
    memset(best, 0, sizeof(best))
    for i in range(count):
        best[branches[i].slot // 16] = max(best[branches[i].slot // 16], branches[i].bound)
    for i in range(MAX_CELLS):
        bound += best[i]
    return bound


cdef inline u32 either(bint test, u32 if_true, u32 if_false) noexcept nogil:
    # Without a jump, which the processor could not predict.
    return if_false ^ (if_false ^ if_true) & -<u32>test
