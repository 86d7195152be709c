"""Fixes one cell at a time, and drops each face whose bound is under the goal.

Cells are fixed from the last place of a key down to place 0. So boards are met in the order of their keys,
and one key says where a search stopped: it has the cells that were fixed, and then the next face to try.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport bounded, i64, prefetch, u32, u64
from ..buffer cimport Buffer
from ..watch cimport spend
from .tree cimport Branch, Tree, slot_of

cdef enum:
    MERGE_ABOVE = 350  # per cent of the goal. Below such a bound, merging costs more than it saves
    FACE_WORK = 32
    CANDIDATE_WORK = 512


@cython.final
cdef class Search:
    def __cinit__(self, Tree tree not None, u32 cells, u32 goal):
        # A slot's stack holds at most one branch for each subset of the cells that are fixed before it.
        cdef size_t size = 0, most = 1 << cells, slot
        self.tree, self.cells, self.goal = tree, cells, goal
        self.candidates, self.memory = Buffer(), Buffer()
        for slot in range(16 * cells):
            self.bottoms[slot] = size
            size += (most >> 1 + slot // 16) + 1  # no power of two, or the stacks would share cache sets
        self.stacks = <u32*>self.memory.extend(size * sizeof(u32) + most * sizeof(Branch))
        self.chosen = <Branch*>(self.stacks + size)

    cdef int run(self, Branch root, i64 budget) except -1 nogil:
        self.candidates.size = self.stopped_at = 0
        self.last_work = self.watch.work + budget
        return fix_by_merging(self, root, self.cells - 1, 0) if root.bound >= self.goal else 0


cdef inline bint must_stop(Search self, u64 key, u32 place, u32 face) noexcept nogil:
    # Whether the budget is spent. A cell's first face is always tried, so that some work gets done.
    if not self.stopped_at and face and self.watch.work > self.last_work:
        self.stopped_at = key | <u64>(face + 1) << 4 * place
    return self.stopped_at != 0


cdef int fix_by_merging(Search self, Branch root, u32 place, u64 key) except -1 nogil:
    # While the bound is far too high, each face gets a merged tree. That is slow, but lowers all its bounds.
    cdef size_t tree_size = self.tree.size
    cdef u32 face
    cdef Branch merged
    if not place or 100 * <u64>root.bound < <u64>MERGE_ABOVE * self.goal:
        return start_summing(self, root, place, key, 0)
    for face in range(self.face_counts[place]):
        merged = root
        if must_stop(self, key, place, face):
            break
        if not self.tree.fix(&merged, slot_of(place, face)):
            self.tree.size = tree_size
            return start_summing(self, root, place, key, face)
        if merged.bound >= self.goal:
            fix_by_merging(self, merged, place - 1, key | <u64>(face + 1) << 4 * place)
        self.tree.size = tree_size
    return 0


cdef int start_summing(Search self, Branch root, u32 place, u64 key, u32 first_face) except -1 nogil:
    cdef Level* level = self.levels + place + 1
    memset(level.sums, 0, sizeof(level.sums))
    memcpy(level.tops, self.bottoms, sizeof(level.tops))
    add_bounds(level, self.tree.branches, &root)
    push_below(level, self.stacks, self.tree.branches, &root)
    return fix_by_summing(self, place, key, first_face, root.points, best_of(level.sums, place))


cdef int fix_by_summing(
    Search self, u32 place, u64 key, u32 first_face, u32 points, u32 later
) except -1 nogil:
    # The fixed cells have brought `points`, and `later` bounds what waits for the cells after this one.
    cdef const Level* level = self.levels + place + 1
    cdef Level* inner = self.levels + place
    cdef u32 face, slot, gained, bound
    cdef size_t count = 0, i
    cdef u64 longer
    for face in range(first_face, self.face_counts[place]):
        slot, longer = slot_of(place, face), key | <u64>(face + 1) << 4 * place
        if points + level.sums[slot] + later < self.goal:
            continue
        if must_stop(self, key, place, face):
            break
        if not place:
            self.candidates.append(&longer, sizeof(u64))
            spend(self.watch, CANDIDATE_WORK)
            continue
        gained = choose(self, level, slot, &count)
        spend(self.watch, FACE_WORK + 8 * count)
        memcpy(inner.sums, level.sums, 16 * place * sizeof(u32))
        bound = open_chosen(self, place, count, points + gained, later, level.sums[slot] - gained)
        if bound >= self.goal:
            memcpy(inner.tops, level.tops, 16 * place * sizeof(u32))
            for i in range(count):
                push_below(inner, self.stacks, self.tree.branches, self.chosen + i)
            bound -= points + gained + best_of(inner.sums + 16 * (place - 1), 1)
            fix_by_summing(self, place - 1, longer, 0, points + gained, bound)
    return 0


cdef inline u32 choose(Search self, const Level* level, u32 slot, size_t* count) noexcept nogil:
    # Returns the points of a slot's waiting branches, and puts those that have more below them in `chosen`.
    cdef const Branch* branches = self.tree.branches
    cdef const Branch* branch
    cdef const u32* stacks = self.stacks
    cdef Branch* chosen = self.chosen
    cdef size_t kept = 0, i
    cdef u32 points = 0
    for i in range(self.bottoms[slot], level.tops[slot]):
        branch = branches + bounded(stacks[i], self.tree.size)
        prefetch(branches + branch.first)
        prefetch(branches + branch.first + branch.count)
        memcpy(chosen + kept, branch, sizeof(Branch))
        points, kept = points + branch.points, kept + (branch.count > 0)
    count[0] = kept
    return points


cdef inline u32 open_chosen(
    Search self, u32 place, size_t count, u32 points, u32 later, u32 unopened
) noexcept nogil:
    # Adds what is below the chosen branches to the sums, and returns the new bound. Most faces fail, so it
    # stops once the bound is under the goal. Adding up the bound takes time, so it does that only when
    # a stop is likely, on the guess that opening a branch halves its bound.
    cdef Level* level = self.levels + place
    cdef const Branch* branches = self.tree.branches
    cdef const Branch* branch = self.chosen
    cdef const Branch* end = branch + count
    cdef i64 excess = <i64>points + later + unopened - self.goal
    while branch < end and excess >= 0:
        while branch < end and excess >= 0:
            add_bounds(level, branches, branch)
            unopened -= branch.bound - branch.points
            excess -= (branch.bound - branch.points) // 2
            branch += 1
        later = best_of(level.sums, place)
        excess = <i64>points + later + unopened - self.goal
    return points + later + unopened


cdef inline void add_bounds(Level* level, const Branch* branches, const Branch* branch) noexcept nogil:
    cdef size_t i
    for i in range(branch.first, branch.first + branch.count):
        level.sums[branches[i].slot] += branches[i].bound


cdef inline void push_below(
    Level* level, u32* stacks, const Branch* branches, const Branch* branch
) noexcept nogil:
    cdef size_t i
    cdef u32 slot, top
    for i in range(branch.first, branch.first + branch.count):
        slot = branches[i].slot
        top = level.tops[slot]
        stacks[top], level.tops[slot] = i, top + 1


cdef inline u32 best_of(const u32* sums, size_t places) noexcept nogil:
    # The sum, over the cells, of each one's best face.
    cdef u32 total = 0, best
    cdef size_t place, i
    for place in range(places):
        best = 0
        for i in range(16):
            best = max(best, sums[16 * place + i])
        total += best
    return total
