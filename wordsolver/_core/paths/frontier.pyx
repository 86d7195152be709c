"""The frontier kernel for paths on boards of up to 64 cells.

A path is a trie node, its last cell, the cells it has used as 64 bits, and the path that it extends.
All the paths with one number of letters are extended together, a level at a time. The last levels of
one small board hold too few paths to keep the processor busy, so several boards can share a frontier.

The steps know only cells of one digit. A path that enters any other cell is left unfinished, and
the driver takes it through that cell in every way there is.

Use: `add` boards while `has_room`, `run`, `clear`.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport (
    CHILDREN, MAX_LETTERS, PORTABLE, RADIX, Kernel, Node, bounded, child_of, expect_sparse_use, i32, i64,
    lowest_bit, popcount, u8, u32, u64
)
from ..board cimport LONG, WILD, Board, Kind, edge_of, kind_at
from ..buffer cimport Buffer
from ..kernels.paths.steps cimport (
    ANY_DIGIT, PATH_LANES, PATH_ROOM, SPOTS, UNFINISHED, Group, Paths, index_digits, steps_of
)
from ..watch cimport spend
from ..words.trie cimport Trie
from .census cimport Seen, Totals
from .finds cimport Find, Finds, Link
from .points cimport Haul, collect, merit_of, no_haul
from .usage cimport Usage
from .ways cimport Variety, Way, ways_through

cdef enum:
    PLAIN_ROOM = 1 << 17  # for the paths of boards without wildcards; it bounds the work that is wasted
    TALLIED = 1 << 15     # words whose count fits a quarter of a tally
    CACHE_LINE = 64
    USUAL_WORDS = 256     # room for this many is made at once


cdef struct Cover:
    # The cells on which the paths of one word start, and those that they use.
    u64 starts, uses
    u32 node


cdef u64 ALL_SPOTS = ~<u64>0
cdef u64[1 << GROUP_BOARDS] TALLIES = [
    (bits & 1) | (bits & 2) << 15 | (bits & 4) << 30 | (bits & 8) << 45 for bits in list(range(16))
]


@cython.final
cdef class Frontier:
    def __cinit__(self, Trie trie, Kernel kernel):
        cdef size_t size = 2 * CACHE_LINE + sizeof(Group) + sizeof(Paths)
        cdef u32 digit
        self.trie, self.kernel, self.steps = trie, kernel, steps_of(kernel)
        self.later, self.ways, self.listed, self.memory = Buffer(), Buffer(), Buffer(), Buffer()
        self.covers = Buffer()
        for digit in range(1, RADIX + 1):
            self.wide_digits |= <u32>(trie.code.widths[digit] > 1) << digit
        size += 12 * PATH_ROOM + 5 * <size_t>trie.node_count
        expect_sparse_use(self.memory.zeros(size), size)
        self.group = <Group*>on_cache_line(self.memory.data)
        self.paths = <Paths*>on_cache_line(<u8*>(self.group + 1))
        self.merits = <i64*>(self.paths + 1)
        self.worths = <u32*>(self.merits + PATH_ROOM)
        self.best = self.worths + PATH_ROOM
        self.seen = <u8*>(self.best + trie.node_count)

    cdef bint has_room(self, const Board* board) noexcept nogil:
        # A board with a wildcard has paths enough of its own.
        return not self.boards or (
            self.boards < self.capacity and not self.variety.wildcards and same_shape(board, &self.shape)
        )

    cdef void add(self, const Board* board) noexcept nogil:
        cdef size_t first = self.group.size, size = board.size, cell
        cdef const Kind* kind
        cdef Board cells  # a copy, which the compiler knows that no store below can change
        cdef u8* heads = self.group.heads + first
        if not same_shape(board, &self.shape):
            lay_out(self, board)
        cells.numbers, cells.wide, cells.size = board.numbers, board.wide, board.size
        cells.kinds, cells.kind_count = board.kinds, board.kind_count
        for cell in range(size):
            self.group.labels[bounded(first + cell, SPOTS)] = first + cell
        for cell in range(size):
            self.kinds[first + cell] = kind = kind_at(&cells, cell)
            heads[cell] = kind.head
            if kind.reading >= LONG or kind.starts | kind.ends | kind.bonus:
                add_tile(self, first + cell, kind)
        self.group.size += board.size
        self.totals[self.boards] = Totals(0, 0, 0)
        self.boards += 1

    cdef void clear(self) noexcept nogil:
        self.boards, self.group.size, self.unfinished, self.variety = 0, 0, False, Variety(0, False)

    cdef int run(self, Finds finds) except -1 nogil:
        # Puts one board's words into the empty `finds`. If that is None, adds them to `usage`, or if that is
        # NULL too, sets `totals` by the words' lengths. False if the paths outgrew their room.
        cdef Paths* paths = self.paths
        cdef const Node* nodes = self.trie.image.nodes
        cdef u32 length = 1, first = PATH_LANES, some = self.steps.slice, last, done
        cdef bint tallies = finds is None and self.usage == NULL
        if self.kernel == PORTABLE:
            index_digits(self.group)
        paths.linked = not tallies or self.unfinished
        self.room = (PATH_ROOM if self.variety.wildcards else PLAIN_ROOM) - 8 * some
        start_paths(self)
        while (first < paths.count or self.later.size) and length <= MAX_LETTERS:
            if self.unfinished and not finish_cells(self, first, length):
                return False
            last, paths.word_count = pad(paths), 0
            paths.seen = self.seen if tallies and length >= self.scoring.min_length else NULL
            done = first
            while done < last and paths.count <= self.room:
                self.steps.extend_paths(nodes, self.group, paths, done, min(done + some, last))
                done += some
            if paths.seen:
                tally_words(self, length)  # even of a part of the level, so that no mark is left
            if done < last:
                return False
            if finds is not None and length >= self.scoring.min_length:
                keep_words(self, length, finds)
            elif not tallies and length >= self.scoring.min_length:
                count_cells(self)
            spend(self.watch, last - first + self.later.size // sizeof(Path))
            first, length = last, length + 1
        if finds is not None:
            keep_links(paths, finds)
        return True


cdef inline u8* on_cache_line(u8* start) noexcept nogil:
    return start + -<size_t>start % CACHE_LINE


cdef void lay_out(Frontier self, const Board* board) noexcept nogil:
    # The tables that depend on the shape alone.
    cdef u32 spot, cell, edge, direction
    self.shape = board[0]
    self.capacity = max(min(<i32>self.steps.group_size // board.size, <i32>GROUP_BOARDS), 1)
    for edge in range(16):
        for direction in range(8):
            self.group.steps[edge][direction] = board.steps[edge][direction]
    for spot in range(self.capacity * board.size):
        self.group.boards[spot], cell = 1 << spot // board.size, spot % board.size
        self.group.edges[spot] = edge = edge_of(board, cell // board.cols, cell % board.cols)
        self.group.around[spot] = 0
        for direction in range(8):
            self.group.near[spot][direction] = spot + board.steps[edge][direction]
            self.group.around[spot] |= <u64>1 << self.group.near[spot][direction]


cdef void add_tile(Frontier self, u32 spot, const Kind* kind) noexcept nogil:
    self.variety.wildcards += kind.reading == WILD
    self.variety.bonuses |= kind.bonus
    if kind.reading >= LONG or kind.starts or kind.ends:
        self.unfinished = True
        self.group.labels[spot] |= UNFINISHED
        if kind.reading > LONG:
            self.group.heads[spot] = ANY_DIGIT


# ---- Making paths

cdef inline void put(Paths* paths, size_t at, u32 node, u64 used, u32 spot, u32 parent) noexcept nogil:
    paths.nodes[at], paths.used[at], paths.spots[at], paths.parents[at] = node, used, spot, parent


cdef inline void end(Paths* paths, size_t at) noexcept nogil:
    # The root is no word, and no spot is left.
    paths.nodes[at], paths.used[at], paths.spots[at] = 0, ALL_SPOTS, 0


cdef inline u32 pad(Paths* paths) noexcept nogil:
    # Fills a level's last vector with ended paths.
    cdef size_t count = paths.count, i
    for i in range(PATH_LANES):
        end(paths, count + i)
    paths.count = (count + PATH_LANES - 1) // PATH_LANES * PATH_LANES
    return paths.count


cdef void start_paths(Frontier self) noexcept nogil:
    # Path 0 is the empty one, which the paths of one cell extend.
    cdef Paths* paths = self.paths
    cdef Node root = self.trie.image.nodes[0]
    cdef const Group* group = self.group
    cdef size_t count = PATH_LANES, spots = group.size, spot, head
    end(paths, 0)
    for spot in range(spots):
        head = group.heads[spot]
        put(paths, count, child_of(root, head % 32), <u64>1 << spot, group.labels[spot], 0)
        count += (root.mask >> head % 32 & 1) | (head == ANY_DIGIT)
    paths.count, self.later.size, self.listed.size = count, 0, 0


cdef int finish_cells(Frontier self, size_t first, u32 length) except -1 nogil:
    # Takes a level's unfinished paths through their cells. False if there is no room.
    cdef Paths* paths = self.paths
    cdef size_t last = pad(paths), at, kept = 0, i
    cdef Path* later
    cdef u64 marks
    for at in range(first, last, 32):
        if not (unfinished_at(paths, at) | unfinished_at(paths, at + 8)
                | unfinished_at(paths, at + 16) | unfinished_at(paths, at + 24)):
            continue
        for i in range(at, min(at + 32, last), 8):
            marks = unfinished_at(paths, i)
            while marks:
                if not finish(self, i + lowest_bit(marks) // 8, length):
                    return False
                marks &= marks - 1
    if paths.count + self.later.size // sizeof(Path) > self.room:
        return False
    later = <Path*>self.later.data
    for i in range(self.later.size // sizeof(Path)):
        if later[i].length == length:
            put_path(self, paths.count, later + i)
            paths.count += 1
        else:
            later[kept] = later[i]
            kept += 1
    self.later.size = kept * sizeof(Path)
    return True


cdef inline u64 unfinished_at(const Paths* paths, size_t at) noexcept nogil:
    # A byte for each of eight paths, which is 0 unless the path is unfinished.
    cdef u64 labels = 0
    memcpy(&labels, paths.spots + at, 8)
    return labels & UNFINISHED * 0x0101010101010101ULL


cdef inline int finish(Frontier self, size_t at, u32 length) except -1 nogil:
    # Replaces an unfinished path by one for each way through its cell.
    cdef Paths* paths = self.paths
    cdef Path path = Path(paths.used[at], 0, paths.parents[at], paths.spots[at] - UNFINISHED, 0, 0)
    cdef const Kind* kind = self.kinds[path.spot]
    cdef u32 before = paths.nodes[path.parent]
    cdef Node node = self.trie.image.nodes[bounded(before, self.trie.node_count)]
    cdef size_t held = paths.count + self.later.size // sizeof(Path), count, i
    cdef const Way* ways
    if held + RADIX > self.room:
        return False
    if is_bare_wildcard(kind) and not node.mask & self.wide_digits:
        take_every_child(paths, at, node, &path)
        return True
    count = ways_through(self.trie, before, kind, self.ways)
    if held + count > self.room:
        return False
    end(paths, at)
    ways, path.used = <const Way*>self.ways.data, ALL_SPOTS if kind.ends else path.used
    for i in range(count):
        path.node, path.worth, path.length = ways[i].node, ways[i].worth, length + ways[i].letters - 1
        if path.length > length:  # it rejoins the frontier at the level of the letters that it now has
            self.later.append(&path, sizeof(Path))
        else:
            put_path(self, paths.count, &path)
            paths.count += 1
    return True


cdef inline bint is_bare_wildcard(const Kind* kind) noexcept nogil:
    return kind.reading == WILD and not (kind.starts or kind.ends or kind.values)


cdef inline void take_every_child(Paths* paths, size_t at, Node node, const Path* path) noexcept nogil:
    # Children are consecutive, so whole vectors of them are written at once.
    cdef size_t count = popcount(node.mask & CHILDREN), start = paths.count, done = 1, i
    if not count:
        end(paths, at)
        return
    paths.nodes[at], paths.spots[at] = node.first, path.spot
    paths.count += count - 1
    while True:
        for i in range(4):
            put(paths, start + i, node.first + done + i, path.used, path.spot, path.parent)
        start, done = start + 4, done + 4
        if done >= count:
            return


cdef inline void put_path(Frontier self, size_t at, const Path* path) noexcept nogil:
    put(self.paths, bounded(at, PATH_ROOM), path.node, path.used, path.spot, path.parent)
    self.worths[at] = path.worth


# ---- Taking a level's words. Several paths may spell one word, and they are all in one level.

cdef int tally_words(Frontier self, u32 length) except -1 nogil:
    # The step has marked every path's word. Counting each mark as it is wiped counts it once for each board.
    cdef u32* nodes = self.paths.words
    cdef size_t count = self.paths.word_count, done = 0, some, i
    cdef u64 tally
    cdef i64 words
    # Fills the list up to a multiple of four with the root, which is never marked.
    nodes[count] = nodes[count + 1] = nodes[count + 2] = 0
    count += -count % 4
    while done < count:
        some = min(count - done, <size_t>TALLIED)
        if self.lists_words:
            tally = wipe(self.seen, nodes + done, some, self.listed, True)
        else:
            tally = wipe(self.seen, nodes + done, some, self.listed, False)
        for i in range(GROUP_BOARDS):
            words = tally >> 16 * i & 0xFFFF
            self.totals[i].score += words * self.scoring.points[length]
            self.totals[i].words += words
            self.totals[i].longest = max(self.totals[i].longest, length * (words != 0))
        done += some
    return 0


cdef inline u64 wipe(u8* seen, const u32* nodes, size_t count, Buffer listed, bint lists) except? 1 nogil:
    # Returns the marks of each board, in sixteen bits. Takes a multiple of four nodes.
    cdef Seen* out = <Seen*>listed.reserve(count * sizeof(Seen)) if lists else NULL
    cdef size_t[4] some
    cdef size_t marks, i, lane
    cdef u64 tally = 0
    for i in range(0, count, 4):
        for lane in range(4):
            some[lane] = nodes[i + lane]
        for lane in range(4):
            marks, seen[some[lane]] = seen[some[lane]], 0
            tally += TALLIES[marks]
            if lists:
                out[0] = Seen(some[lane], popcount(marks))
                out += marks != 0
    if lists:
        listed.size = <u8*>out - listed.data
    return tally


cdef int keep_words(Frontier self, u32 length, Finds finds) except -1 nogil:
    # Gives `finds` each word with its best path. Unless paths are `rated`, they all have one merit.
    cdef bint rated = self.scoring.by_tile or self.variety.bonuses or self.variety.wildcards
    cdef Haul nothing = no_haul()
    cdef i64 merit = merit_of(self.scoring, length, &nothing)
    cdef size_t words = choose_paths(self, length, True) if rated else choose_paths(self, length, False), i
    cdef u32* best = self.best
    cdef const u32* nodes = self.paths.words
    finds.records.reserve(USUAL_WORDS * sizeof(Find) if not finds.records.size else 0)
    cdef Find* out = <Find*>finds.records.extend(words * sizeof(Find))
    for i in range(words):
        out[i] = Find(nodes[i], best[nodes[i]], self.merits[best[nodes[i]]] if rated else merit)
        best[out[i].node] = 0
    return 0


cdef int count_cells(Frontier self) except -1 nogil:
    # Joins the cells of all the paths of each word, and adds the word to those cells' counts.
    cdef const Paths* paths = self.paths
    cdef Cover* covers = <Cover*>self.covers.reserve(paths.word_count * sizeof(Cover))
    cdef Usage* usage = self.usage
    cdef u32* places = self.best  # for each node: its place among the covers, from 1
    cdef size_t words = 0, path, node, spot = 0, i
    cdef u64 cells
    for i in range(paths.word_count):
        path, cells = paths.words[i], 0
        node = bounded(paths.nodes[path], self.trie.node_count)
        while path:
            spot, path = paths.spots[path], paths.parents[path]
            cells |= <u64>1 << bounded(spot, SPOTS)
        covers[words] = Cover(0, 0, node)
        words += places[node] == 0
        places[node] = places[node] if places[node] else words
        covers[places[node] - 1].starts |= <u64>1 << spot
        covers[places[node] - 1].uses |= cells
    for i in range(words):
        places[covers[i].node], cells = 0, covers[i].starts
        while cells:
            usage[lowest_bit(cells)].starts += 1
            cells &= cells - 1
        cells = covers[i].uses
        while cells:
            usage[lowest_bit(cells)].uses += 1
            cells &= cells - 1
    return 0


cdef int keep_links(const Paths* paths, Finds finds) except -1 nogil:
    # Copying all the paths is quicker than picking out those that are needed.
    cdef size_t count = paths.count, i
    cdef Link* links = <Link*>finds.links.extend(count * sizeof(Link))
    for i in range(count):
        links[i].cell, links[i].before = paths.spots[i], paths.parents[i]
    return 0


cdef inline size_t choose_paths(Frontier self, u32 length, bint rated) noexcept nogil:
    # Sets `best`, leaves the words' nodes in `words`, and returns how many they are.
    cdef Paths* paths = self.paths
    cdef u32* best = self.best
    cdef size_t words = 0, path, rival, node, wins, i
    for i in range(paths.word_count):
        path = paths.words[i]
        node = bounded(paths.nodes[path], self.trie.node_count)
        rival = best[node]
        if rated:
            self.merits[path] = rate(self, path, length)
        if rated and self.merits[path] != self.merits[rival]:
            wins = self.merits[path] > self.merits[rival]
        else:
            wins = comes_first(paths, path, rival)
        best[node] = rival ^ ((rival ^ path) & -wins)
        paths.words[words] = node
        words += rival == 0
    return words


cdef inline i64 rate(Frontier self, size_t path, u32 length) noexcept nogil:
    cdef Haul haul = no_haul()
    cdef const Kind* kind
    while path:
        kind = self.kinds[self.paths.spots[path]]
        collect(&haul, kind, self.worths[path] if kind.other or kind.values else kind.worth)
        path = self.paths.parents[path]
    return merit_of(self.scoring, length, &haul)


cdef inline bint comes_first(const Paths* paths, size_t a, size_t b) noexcept nogil:
    # Orders equally good paths by their cells alone, so that every kernel keeps the same one.
    if paths.used[a] != paths.used[b]:
        return paths.used[a] < paths.used[b]
    while a and b and paths.spots[a] == paths.spots[b]:
        a, b = paths.parents[a], paths.parents[b]
    return not b or (a and paths.spots[a] > paths.spots[b])
