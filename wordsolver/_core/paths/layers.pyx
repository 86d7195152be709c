"""The paths that spell each prefix of a word, fewest wildcards first, listed only as far as they are needed.

The layer for CAT is made from the layer for CA. Its paths with two wildcards are those of CA with two that
step to a T, and those with one that step to a wildcard. So a layer's first path is its word's best. A layer
asks the one before it for more paths only when it has used them all, and CAB, CAR and CAT share that work.

A path remembers only the cells that it has used near its end. One that goes far away and comes back to a
cell is rare, and is turned down when it is read back.
"""

cimport cython
from libc.stdlib cimport free, realloc

from ..base cimport CHILDREN, DIGIT_MASK, MAX_LETTERS, bounded, i32, i64, lowest_bit, u8, u32, u64
from ..board cimport Board, Kind, col_step, kind_at, row_step, worth_as
from ..buffer cimport Buffer
from ..watch cimport spend
from .points cimport Haul
from .rings cimport CHOICE, WILDCARD, Rings
from .starts cimport Starts, group_of
from .ways cimport FOUND, NO_PATH, UNDECIDED

cdef enum:
    CENTRE = 8 * 3 + 3    # the bit of a window for the path's last cell
    FEW_PATHS = 16        # up to so many, a layer's `next_digits` are worth working out
    LEAST_ROOM = 1 << 20  # paths
    ROOM_PER_CELL = 8
    SPARE_PATHS = 16 * BATCH  # what a batch can add: a path has eight neighbours, and each may give two

cdef extern from *:
    const u64 EACH_BYTE "0x0101010101010101ULL"

# For each direction of a step: how far it rotates a window, and the bits that do not come round an edge.
cdef u32[8] ROTATION
cdef u64[8] KEPT
# For the middle 3x3 of a window: the bytes of a ring that are still free.
cdef u64[512] FREE


cdef void fill_tables() noexcept:
    cdef i32 direction, down, right, bit
    for direction in range(8):
        down, right = row_step(direction), col_step(direction)
        ROTATION[direction] = (8 * down + right) & 63
        for bit in range(64):
            KEPT[direction] |= <u64>(0 <= bit // 8 + down < 8 and 0 <= bit % 8 + right < 8) << bit
        for bit in range(512):
            if not bit >> (4 + 3 * down + right) & 1:
                FREE[bit] |= <u64>255 << 8 * direction


fill_tables()


@cython.final
cdef class Layers:
    """One thread's. The rings and the starts may be shared."""

    def __cinit__(self, Rings rings not None, Starts starts not None):
        self.rings, self.starts, self.used = rings, starts, Buffer()

    def __dealloc__(self):
        release(self, 0)

    cdef int open(self, const Board* board) except -1 nogil:
        release(self, SPARE_PATHS)
        self.board, self.room = board, min(LEAST_ROOM + ROOM_PER_CELL * <u64>board.size, <u64>1 << 31)
        self.used.zeros(board.size)
        return 0

    cdef void set_letter(self, u32 at, u32 letter) noexcept nogil:
        # Begins a new layer. The letters before it stay, and those after it must be set again.
        cdef Layer* layer = self.layers + bounded(at, MAX_LETTERS)
        cdef const Layer* before
        self.word[at] = letter
        layer.count = layer.checked = layer.by_letter = layer.by_wildcard = layer.wildcard_end = 0
        layer.level, layer.complete, layer.next_digits = 0, False, CHILDREN
        if at:
            before = layer - 1
            layer.level = before.paths[0].wildcards if before.count else before.level

    cdef int is_dead_end(self, u32 at, i64 end) except -1 nogil:
        # Whether no path spells the letters up to `at`. False if the watch's count of work reaches `end`.
        return list_up_to(self, at, 0, end) == NO_PATH

    cdef int find_path(self, u32 at, i64 end) except -1 nogil:
        # An Outcome. After UNDECIDED, a call with a later `end` goes on from where this one stopped.
        cdef int outcome = list_up_to(self, at, self.layers[at].checked, end)
        while outcome == FOUND and not read_back(self, at):
            self.layers[at].checked += 1
            outcome = list_up_to(self, at, self.layers[at].checked, end)
        return outcome


cdef void release(Layers self, u32 kept) noexcept nogil:
    # Frees the layers that have room for more than `kept` paths.
    cdef u32 at
    for at in range(MAX_LETTERS):
        if self.layers[at].capacity > kept:
            free(self.layers[at].paths)
            self.layers[at].paths, self.layers[at].capacity = NULL, 0


cdef inline int list_up_to(Layers self, u32 at, u32 index, i64 end) except -1 nogil:
    # Lists paths until a layer has the one with this index. Returns an Outcome.
    cdef const Layer* wanted = self.layers + at
    cdef Layer* layer
    cdef u32 count, level
    while index >= wanted.count:
        if wanted.complete:
            return NO_PATH
        layer = self.layers + at
        if self.watch.work >= end or not make_room(self, layer):
            return UNDECIDED
        count, level = layer.count, layer.level
        if at == 0:
            add_starts(self, layer)
        elif not extend(self, at):
            at -= 1
            continue
        # The layer after this one may now be able to go on.
        at += (layer != wanted) & ((layer.count != count) | (layer.level != level))
    return FOUND


cdef inline int make_room(Layers self, Layer* layer) except -1 nogil:
    # For one more batch. False if the layers are as large as they may be.
    cdef u32 more = max(layer.capacity // 2, <u32>SPARE_PATHS)
    cdef void* moved
    if layer.count + SPARE_PATHS <= layer.capacity:
        return True
    if layer.capacity:
        if more > self.room:
            return False
        self.room -= more
    moved = realloc(layer.paths, (<size_t>layer.capacity + more) * sizeof(Path))
    if moved == NULL:
        with gil:
            raise MemoryError
    layer.paths, layer.capacity = <Path*>moved, layer.capacity + more
    return True


cdef int add_starts(Layers self, Layer* layer) except -1 nogil:
    # The first layer has the cells with its letter, and then the wildcards.
    cdef const u32* bounds = self.starts.bounds + (0 if layer.level else group_of(self.starts, self.word[0]))
    cdef u32 first = bounds[0] + layer.by_letter, last = min(first + BATCH, bounds[1]), i
    cdef i32 cell
    for i in range(first, last):
        cell = self.starts.cells[i]
        layer.paths[layer.count] = Path(self.rings.around[cell], 0, cell, 0, layer.level, 0)
        layer.count += 1 if layer.level else enter_tile(self, layer.paths + layer.count, 0)
    layer.by_letter += last - first
    if last == bounds[1]:
        layer.level, layer.by_letter = layer.level + 1, 0
        if layer.level > 1:
            finish(layer)
    return spend(self.watch, 1 + 2 * (last - first))


cdef inline int extend(Layers self, u32 at) except -1 nogil:
    # Extends a batch of the paths before, or goes up a level. False if the layer before must go on first.
    cdef Layer* layer = self.layers + at
    cdef const Layer* before = layer - 1
    if layer.by_wildcard < layer.wildcard_end:
        step_to_wildcards(self, layer)
    elif layer.by_letter < before.count and before.paths[layer.by_letter].wildcards == layer.level:
        step_to_letter(self, layer)
    elif before.level <= layer.level and not before.complete:
        return False
    else:
        layer.level, layer.wildcard_end = layer.level + 1, layer.by_letter
        if layer.level > self.starts.wildcards or (before.complete and layer.by_wildcard == before.count):
            finish(layer)
        spend(self.watch, 1)
    return True


cdef inline void finish(Layer* layer) noexcept nogil:
    cdef u32 digits = 0, direction, i
    layer.complete = True
    if layer.count <= FEW_PATHS:
        for i in range(layer.count):
            for direction in range(8):
                digits |= <u32>1 << (layer.paths[i].ring >> 8 * direction & DIGIT_MASK)
        layer.next_digits = CHILDREN if digits >> CHOICE else digits


cdef inline u64 bytes_equal(u64 ring, u64 byte) noexcept nogil:
    # The top bit of each byte of the ring that is `byte`. No byte is above 127.
    return (128 * EACH_BYTE - (ring ^ byte * EACH_BYTE)) & 128 * EACH_BYTE


cdef inline u64 ways_to(u64 ring, u32 digit) noexcept nogil:
    # The same for the neighbours that may begin with a digit, apart from the wildcards.
    return bytes_equal(ring & DIGIT_MASK * EACH_BYTE, digit) | bytes_equal(ring, CHOICE)


cdef inline u64 free_in(u64 window) noexcept nogil:
    cdef u64 middle = window >> (CENTRE - 9)
    return FREE[middle & 7 | middle >> 5 & 0o70 | middle >> 10 & 0o700]


cdef inline void step(Layers self, const Path* path, u32 direction, Path* out) noexcept nogil:
    # Fills in the cell, the window and the ring.
    cdef u64 window = path.window | <u64>1 << CENTRE
    cdef i32 cell = path.cell + self.board.steps[self.rings.edges[path.cell]][direction]
    window = (window >> ROTATION[direction] | window << (64 - ROTATION[direction])) & KEPT[direction]
    out.ring, out.window, out.cell = self.rings.around[cell] & free_in(window), window, cell


cdef inline int step_to_wildcards(Layers self, Layer* layer) except -1 nogil:
    cdef const Path* paths = (layer - 1).paths
    cdef u32 first = layer.by_wildcard, last = min(first + BATCH, layer.wildcard_end), i
    cdef Pick* end = self.picks
    for i in range(first, last):
        end[0] = Pick(bytes_equal(paths[i].ring, WILDCARD), i)
        end += end.ways != 0
    layer.by_wildcard = last
    return take_picks(self, layer, end, last - first, False)


cdef inline int step_to_letter(Layers self, Layer* layer) except -1 nogil:
    cdef const Path* paths = (layer - 1).paths
    cdef u32 first = layer.by_letter, last = min(first + BATCH, (layer - 1).count), i
    cdef u32 digit = self.word[layer - self.layers] & DIGIT_MASK
    cdef Pick* end = self.picks
    while paths[last - 1].wildcards != layer.level:
        last -= 1
    for i in range(first, last):
        end[0] = Pick(ways_to(paths[i].ring, digit), i)
        end += end.ways != 0
    layer.by_letter = last
    return take_picks(self, layer, end, last - first, True)


cdef inline int take_picks(Layers self, Layer* layer, Pick* end, u32 tested, bint by_letter) except -1 nogil:
    # Each pick takes one of its ways, and queues again if it has more. A loop over its ways would be
    # mispredicted.
    cdef const Path* paths = (layer - 1).paths
    cdef const Pick* pick = self.picks
    cdef const Path* path
    cdef Path* out = layer.paths + layer.count
    cdef u32 level = layer.level, direction
    while pick < end:
        path, direction = paths + pick.path, lowest_bit(pick.ways) >> 3
        step(self, path, direction, out)
        out.before, out.wildcards, out.given = pick.path, level, 0
        if by_letter and <u8>(path.ring >> 8 * direction) >= CHOICE:
            if path.given:  # no step after all: the same cell gives its next letter
                out.cell, out.window, out.given = path.cell, path.window, path.given
                out.ring = self.rings.around[path.cell] & free_in(path.window)
            out += enter_tile(self, out, layer - self.layers)
        else:
            out += 1
        end[0] = Pick(pick.ways & pick.ways - 1, pick.path)
        end += end.ways != 0
        pick += 1
    layer.count = out - layer.paths
    return spend(self.watch, 4 + tested // 2 + 2 * (end - self.picks))


cdef inline bint begins_with(const Kind* face, const u32* letters, u32 count) noexcept nogil:
    cdef u32 i = 0
    while i < count <= face.count and face.letters[i] == letters[i]:
        i += 1
    return i == count


cdef u32 enter_tile(Layers self, Path* path, u32 at) noexcept nogil:
    # Has a path's last cell give the letter at `at`. Returns how many paths that leaves there: one if a face
    # ends with the letter, and one if a face goes on, as that of Qu does after Q.
    cdef const Kind* face = kind_at(self.board, path.cell)
    cdef u32 given = path.given + 1
    cdef bint ends = False, goes_on = False
    while face:
        if begins_with(face, self.word + at + 1 - given, given):
            ends |= face.count == given
            goes_on |= face.count > given
        face = face.other
    path.given = 0
    if goes_on:
        path[ends] = path[0]
        path[ends].ring, path[ends].given = CHOICE, given  # so that any letter picks it
    return ends + goes_on


cdef inline i64 worth_of(Layers self, const Path* path, u32 at) noexcept nogil:
    # What a path's last cell is worth, as it was read. The letter at `at` is the last that it gave.
    cdef const Kind* face = kind_at(self.board, path.cell)
    cdef u32 given
    if face.other:
        given = 1 + (self.layers[at - 1].paths[path.before].given if at else 0)
        while face.count != given or not begins_with(face, self.word + at + 1 - given, given):
            face = face.other
    return worth_as(face, self.word[at])


cdef int read_back(Layers self, u32 at) except -1 nogil:
    # Fills `path` from the layer's first unchecked path. False if that repeats a cell, or stops inside one.
    cdef u32 index = self.layers[at].checked, wildcards = self.layers[at].paths[index].wildcards, size = 0, i
    cdef i64 worth = 0
    cdef bint is_valid = not self.layers[at].paths[index].given
    cdef u8* used = self.used.data
    cdef const Path* path
    for i in reversed(range(at + 1)):
        path = self.layers[i].paths + bounded(index, self.layers[i].count)
        index = path.before
        if not path.given:
            is_valid &= not used[path.cell]
            self.path[size], used[path.cell] = path.cell, True
            size += 1
            worth += worth_of(self, path, i)
    for i in range(size):
        used[self.path[i]] = False
    for i in range(size // 2):
        self.path[i], self.path[size - 1 - i] = self.path[size - 1 - i], self.path[i]
    self.size, self.haul = size, Haul(worth, 1, wildcards, 0)
    spend(self.watch, at + 1)
    return is_valid
