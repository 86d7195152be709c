"""Every way in which a word can lie on some board of a class.

Here a group is all the faces that the same cells may hold, such as the vowels. Words with the same
pattern of groups, such as CAT and DOG, fit the same paths. So paths are found once for each pattern.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport lowest_bit, u8, u16, u32, u64
from ..buffer cimport Buffer
from ..watch cimport spend
from .spellings cimport END, MAX_CELLS, Spellings

cdef enum:
    ENDED = 0    # in place of a group: the word has no more faces
    NOWHERE = 1  # the group of the faces that no cell may hold
    MAX_GROUPS = MAX_CELLS * MAX_FACES + 2


cdef struct Trail:
    u64 path
    u32 used, onward  # as bits: its cells, and those that it may take next


@cython.final
cdef class Placements:
    def __cinit__(self, Spellings spellings not None):
        self.spellings, self.group_memory = spellings, Buffer()
        self.blocks, self.words, self.paths = Buffer(), Buffer(), Buffer()
        self.sorting, self.trails = Buffer(), Buffer()
        self.sorting.extend(2 * spellings.count * sizeof(u32))
        self.group_of = <u8*>self.group_memory.zeros(END + 1)

    cdef int find(self, const BoardClass* board_class, u64 most) except -1 nogil:
        # False if there are more than `most` ways, or an eighth as many unfinished paths at once.
        cdef size_t count = self.spellings.count
        cdef u32* words = <u32*>self.sorting.data
        self.board_class, self.most, self.count, self.worth = board_class, most, 0, 0
        self.blocks.size = self.words.size = self.paths.size = self.trails.size = 0
        memset(self.uses, 0, sizeof(self.uses))
        group_faces(self)
        memcpy(words, self.spellings.starts, count * sizeof(u32))
        (<Trail*>self.trails.extend(sizeof(Trail)))[0] = Trail(0, 0, ~0U)
        return follow(self, words, words + count, count, 0, 0)


cdef void group_faces(Placements self) noexcept nogil:
    cdef const BoardClass* board_class = self.board_class
    cdef u32 cell, other, holders, group, i, j
    memset(self.group_of, NOWHERE, self.spellings.face_count)
    self.group_count = NOWHERE + 1
    for cell in range(board_class.cells):
        for i in range(board_class.counts[cell]):
            if self.group_of[board_class.faces[cell][i]] != NOWHERE:
                continue
            holders, group = 0, NOWHERE + 1
            for other in range(cell, board_class.cells):
                for j in range(board_class.counts[other]):
                    holders |= <u32>(board_class.faces[other][j] == board_class.faces[cell][i]) << other
            while group < self.group_count and self.holders[group] != holders:
                group += 1
            self.holders[group], self.group_of[board_class.faces[cell][i]] = holders, group
            self.group_count = max(self.group_count, group + 1)


cdef int follow(
    Placements self, u32* words, u32* spare, size_t count, size_t first_trail, u32 depth
) except -1 nogil:
    # The words begin with one pattern of `depth` groups. The trails from `first_trail` on are its paths.
    cdef const u16* text = self.spellings.text + depth
    cdef const u8* group_of = self.group_of
    cdef size_t last_trail = self.trails.size // sizeof(Trail), start = 0, size, i
    cdef u32[MAX_GROUPS] ends
    cdef u32 group
    memset(ends, 0, self.group_count * sizeof(u32))
    for i in range(count):
        ends[group_of[text[words[i]]]] += 1
    for group in range(self.group_count):
        ends[group], start = start, start + ends[group]
    for i in range(count):
        group = group_of[text[words[i]]]
        spare[ends[group]] = words[i]
        ends[group] += 1
    spend(self.watch, count + self.group_count)
    if ends[<int>ENDED] and not add_block(self, spare, ends[<int>ENDED], first_trail, depth):
        return False
    for group in range(NOWHERE + 1, self.group_count):
        start, size = ends[group - 1], ends[group] - ends[group - 1]
        if size and extend_trails(self, first_trail, self.holders[group], depth):
            if self.trails.size // sizeof(Trail) > self.most // 8:
                return False
            if not follow(self, spare + start, words + start, size, last_trail, depth + 1):
                return False
            self.trails.size = last_trail * sizeof(Trail)
    return True


cdef Py_ssize_t extend_trails(Placements self, size_t first, u32 holders, u32 depth) except -1 nogil:
    # Appends each way to extend the last trails into one of the holders, and returns how many there are.
    cdef size_t last = self.trails.size // sizeof(Trail), i
    cdef const u32* around = &self.board_class.around[0]
    cdef u32 choices, cell, used
    cdef Trail trail
    cdef Trail* out = <Trail*>self.trails.reserve((8 * (last - first) + MAX_CELLS) * sizeof(Trail))
    cdef const Trail* trails = <Trail*>self.trails.data
    for i in range(first, last):
        trail = trails[i]
        choices = trail.onward & holders
        while choices:
            cell, choices = lowest_bit(choices), choices & (choices - 1)
            used = trail.used | 1U << cell
            out[0] = Trail(trail.path | <u64>cell << 4 * depth, used, around[cell] & ~used)
            out += 1
    self.trails.size = <u8*>out - self.trails.data
    spend(self.watch, last - first)
    return self.trails.size // sizeof(Trail) - last


cdef int add_block(
    Placements self, const u32* words, size_t count, size_t first_trail, u32 length
) except -1 nogil:
    cdef const Trail* trails = <Trail*>self.trails.data + first_trail
    cdef size_t path_count = self.trails.size // sizeof(Trail) - first_trail, kept = 0, i
    cdef u32* scoring = <u32*>self.words.reserve(count * sizeof(u32))
    cdef u32[MAX_CELLS] visits
    cdef u64 worth = 0, points
    cdef u32 cell
    for i in range(count):
        points, scoring[kept] = self.points[self.spellings.text[words[i] + length + 1]], words[i]
        worth, kept = worth + points, kept + (points > 0)
    self.count, self.worth = self.count + kept * path_count, self.worth + worth
    if not kept or self.count > self.most:
        return not kept
    (<Block*>self.blocks.extend(sizeof(Block)))[0] = Block(
        length, self.words.size // sizeof(u32), kept, self.paths.size // sizeof(u64), path_count
    )
    self.words.size += kept * sizeof(u32)
    cdef u64* paths = <u64*>self.paths.extend(path_count * sizeof(u64))
    memset(visits, 0, sizeof(visits))
    for i in range(path_count):
        paths[i] = trails[i].path
        for cell in range(MAX_CELLS):
            visits[cell] += (trails[i].used & 1U << cell) != 0
    for cell in range(MAX_CELLS):
        self.uses[cell] += visits[cell] * worth
    return True
