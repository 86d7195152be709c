"""The best words on a board when a few cells may be swapped for any letter.

Following each path through the trie takes some twenty times as long with every swap. This walks the trie
once, and keeps for each prefix the set of cells at which it could end with none, one, two and three swaps,
were cells free to repeat. A branch is left when those sets are empty, or when no word in it could be among
the best. The few words that remain go to the best-path tracer, which is exact.
"""

cimport cython
from libc.string cimport memset

from ..base cimport CHILDREN, MAX_LETTERS, Node, i32, i64, popcount, u8, u32, u64
from ..board cimport HOLE, WILD, Kind, PackedGrid
from ..buffer cimport Buffer
from ..results cimport place, untracked
from ..watch cimport Watch, spend
from ..words.code cimport decode
from ..words.trie cimport Edge, Trie, ends_word, letters_below, word_at
from .best cimport MAX_SWAPS, BestTracer
from .cellsets cimport add_all, spread
from .points cimport Scoring, points_in, points_of, too_many

from wordsolver.errors import LimitError


cdef struct Prospect:
    # Of one word, or the most that any word of a branch has.
    u32 worth    # the sum of its letters' values
    u32 dearest  # the highest of them
    u32 length


cdef struct Found:
    i64 points
    u32 word, path_size


@cython.final
cdef class Prospects:
    """What each branch of a trie could be worth. `values` has a value for each letter of its alphabet."""

    cdef Trie trie
    cdef Scoring scoring
    cdef Scoring ceiling  # under which no word scores less, and no longer word less than a shorter
    cdef u32* values
    cdef Prospect* below  # for each node
    cdef Buffer value_memory, node_memory

    def __cinit__(self, Trie trie not None, list values not None, Scoring scoring not None, Watch watch not None):
        cdef u32 i
        if len(values) != trie.image.header.symbol_count:
            raise ValueError("the values do not fit the alphabet")
        self.trie, self.scoring, self.value_memory, self.node_memory = trie, scoring, Buffer(), Buffer()
        self.values = <u32*>self.value_memory.zeros(len(values) * sizeof(u32))
        for i in range(len(values)):
            self.values[i] = values[i]
        self.ceiling = Scoring(0, [0] * (MAX_LETTERS + 1))
        for i in range(1, MAX_LETTERS + 1):
            self.ceiling.points[i] = max(scoring.points[i], self.ceiling.points[i - 1])
            self.ceiling.percents[i] = max(scoring.percents[i], self.ceiling.percents[i - 1])
        self.below = <Prospect*>self.node_memory.zeros(trie.node_count * sizeof(Prospect))
        self.measure(Buffer(), watch)

    cdef int measure(self, Buffer edges, Watch watch) except -1:
        # A child comes after its parent. So one pass down measures the prefixes, and one pass up the branches.
        cdef const Node* nodes = self.trie.image.nodes
        cdef const Edge* edge
        cdef Prospect* most
        cdef u32 node, child
        cdef size_t i
        for node in range(self.trie.node_count):
            if node == 0 or self.below[node].length:  # and so not in the middle of a rare letter
                edges.size = 0
                letters_below(nodes, &self.trie.code, node, edges)
                for i in range(edges.size // sizeof(Edge)):
                    edge = <const Edge*>edges.data + i
                    self.below[edge.node] = grown(self.below[node], self.value_of(edge.letter))
            spend(watch, 4)
        for node in reversed(range(self.trie.node_count)):
            most = self.below + node
            for child in range(nodes[node].first, nodes[node].first + popcount(nodes[node].mask & CHILDREN)):
                most.worth = max(most.worth, self.below[child].worth)
                most.dearest = max(most.dearest, self.below[child].dearest)
                most.length = max(most.length, self.below[child].length)
            spend(watch, 2)
        return 0

    cdef inline u32 value_of(self, u32 letter) noexcept nogil:
        return self.values[decode(&self.trie.code, letter)]


cdef inline Prospect grown(Prospect prefix, u32 value) noexcept nogil:
    return Prospect(prefix.worth + value, max(prefix.dearest, value), prefix.length + 1)


@cython.final
cdef class Swapper:
    """One search. `is_hole` has a byte for each kind of cell; any other cell can be swapped."""

    cdef Prospects prospects
    cdef PackedGrid grid
    cdef BestTracer best
    cdef Watch watch
    cdef size_t blocks
    cdef u32 swaps
    cdef i64 letter_bonuses  # how many more times letters could count
    cdef i64 own_values      # how much more than their letters the tiles could be worth
    cdef u32 word[MAX_LETTERS]
    cdef u32 values[MAX_LETTERS]
    cdef u32* set_of      # for each letter: its place among `holding`
    cdef u64* holding     # the cells that can give a letter: first for one that no cell has, then for the others
    cdef u64* swappable
    cdef u64* long_cells  # which may give the next letter too
    cdef u64* ends        # of the present prefix
    cdef u64* near        # for each length of prefix and number of swaps: where the next letter could be
    cdef Buffer letter_memory, set_memory, edges, leaders, found, paths

    def __cinit__(
        self, Prospects prospects not None, PackedGrid grid not None, bytes is_hole not None, u32 swaps, Watch watch not None
    ):
        if swaps > MAX_SWAPS or len(is_hole) < grid.board.kind_count:
            raise ValueError("too many swaps, or too few kinds")
        self.prospects, self.grid, self.swaps, self.watch = prospects, grid, swaps, watch
        self.letter_memory, self.set_memory, self.edges = Buffer(), Buffer(), Buffer()
        self.leaders, self.found, self.paths = Buffer(), Buffer(), Buffer()
        self.best = BestTracer()
        self.best.watch, self.best.values = watch, self.values
        self.best.open(&grid.board)
        self.best.allow_swaps(swaps, is_hole)
        self.blocks = self.best.sets.blocks
        self.read_board(is_hole)

    def words(self, size_t top):
        """`(word, points, path)` for the `top` best words: most points first, then alphabetical."""
        cdef Trie trie = self.prospects.trie
        cdef i32 cols = self.grid.board.cols
        cdef const Found* found
        cdef const i32* path
        cdef size_t index
        cdef u32 i
        self.best.least_points = self.found.size = self.paths.size = self.edges.size = 0
        self.leaders.zeros(top * sizeof(i64) if top < trie.word_count else 0)
        if top:
            with nogil:
                self.walk(0, Prospect(0, 0, 0))
        ranked, path = [], <const i32*>self.paths.data
        for index in range(self.found.size // sizeof(Found)):
            found = <const Found*>self.found.data + index
            if found.points == too_many():
                raise LimitError(f"a word may score at most {too_many() - 1:,} points; use fewer word bonuses")
            if found.points >= self.best.least_points:
                cells = untracked(tuple([place(path[i] // cols, path[i] % cols) for i in range(found.path_size)]))
                entry = untracked((trie.spelling(found.word), found.points, cells))
                ranked.append(untracked((-found.points, trie.image.order[found.word], entry)))
            path += found.path_size
            spend(self.watch, 64)
        ranked.sort()
        return [each[2] for each in ranked[:top]]

    cdef int read_board(self, const u8* is_hole) except -1:
        cdef Trie trie = self.prospects.trie
        cdef size_t blocks = self.blocks, layers = (trie.longest + 1) * (self.swaps + 1)
        cdef u32 count = 1, number, letter, i, j
        cdef const u64* cells
        cdef const Kind* face
        cdef i64 worth
        self.set_of = <u32*>self.letter_memory.zeros(trie.image.header.symbol_count * sizeof(u32))
        self.ends = <u64*>self.set_memory.zeros((3 + layers + 1 + self.letters_held()) * blocks * sizeof(u64))
        self.swappable, self.long_cells, self.near = self.ends + blocks, self.ends + 2 * blocks, self.ends + 3 * blocks
        self.holding = self.near + layers * blocks
        memset(self.near, 255, (self.swaps + 1) * blocks * sizeof(u64))
        for i in range(self.best.sets.kind_count):
            number, cells = self.best.sets.numbers[i], self.best.sets.of_kind + i * blocks
            face = self.grid.board.kinds + number
            if not is_hole[number]:
                add_all(self.swappable, cells, blocks)
            if face.reading == WILD:
                add_all(self.holding, cells, blocks)
            while face:
                worth = face.worth if face.reading != HOLE else 0
                for j in range(face.count):
                    letter = decode(&trie.code, face.letters[j])
                    if not self.set_of[letter]:
                        self.set_of[letter], count = count, count + 1
                    add_all(self.holding + self.set_of[letter] * blocks, cells, blocks)
                    worth -= <i64>self.prospects.values[letter] * face.letter_times
                if face.count > 1:
                    add_all(self.long_cells, cells, blocks)
                self.own_values += max(worth, 0) * self.best.tracer.census[number]
                self.letter_bonuses += <i64>(face.letter_times - 1) * max(face.count, <u32>1) * self.best.tracer.census[number]
                face = face.other
        for i in range(1, count):
            add_all(self.holding + i * blocks, self.holding, blocks)
        return 0

    cdef size_t letters_held(self) noexcept:
        # No fewer than the distinct letters on the board.
        cdef size_t count = 0
        cdef const Kind* face
        cdef u32 i
        for i in range(self.best.sets.kind_count):
            face = self.grid.board.kinds + self.best.sets.numbers[i]
            while face:
                count, face = count + face.count, face.other
        return count

    cdef inline bint could_lead(self, Scoring scoring, Prospect word) noexcept nogil:
        cdef i64 bonus = min(self.letter_bonuses * word.dearest, 2 * <i64>word.worth)
        cdef i64 most = points_of(scoring, word.length, word.worth + bonus + self.own_values, self.best.bonuses.times)
        return most >= self.best.least_points

    cdef int walk(self, u32 node, Prospect prefix) except -1 nogil:
        cdef size_t first = self.edges.size // sizeof(Edge), index
        cdef u32 depth = prefix.length, symbol
        cdef Prospect word
        cdef Edge edge
        letters_below(self.prospects.trie.image.nodes, &self.prospects.trie.code, node, self.edges)
        # The rare letters come first. They tend to be dear, and good words found early rule out the most.
        for index in reversed(range(first, self.edges.size // sizeof(Edge))):
            edge = (<Edge*>self.edges.data)[index]
            if not self.could_lead(self.prospects.ceiling, self.prospects.below[edge.node]):
                continue
            symbol = decode(&self.prospects.trie.code, edge.letter)
            if not self.advance(depth, self.holding + self.set_of[symbol] * self.blocks):
                continue
            self.word[depth], self.values[depth] = edge.letter, self.prospects.values[symbol]
            word = grown(prefix, self.values[depth])
            if ends_word(self.prospects.trie, edge.node) and word.length >= self.prospects.scoring.min_length:
                if self.could_lead(self.prospects.scoring, word):
                    self.try_word(word_at(self.prospects.trie, edge.node), word.length)
            self.walk(edge.node, word)
        self.edges.size = first * sizeof(Edge)
        return spend(self.watch, 16 * self.blocks)

    cdef inline bint advance(self, u32 depth, const u64* holding) noexcept nogil:
        # Adds a letter, which these cells hold, to the prefix. False if it could then end nowhere.
        cdef size_t blocks = self.blocks, i
        cdef u64* near = self.near + depth * (self.swaps + 1) * blocks
        cdef u64* after = near + (self.swaps + 1) * blocks
        cdef u64 some
        cdef u32 swaps
        for swaps in reversed(range(self.swaps + 1)):
            some = 0
            for i in range(blocks):
                self.ends[i] = near[swaps * blocks + i] & holding[i]
                if swaps:
                    self.ends[i] |= near[(swaps - 1) * blocks + i] & self.swappable[i]
                some |= self.ends[i]
            if not some and swaps == self.swaps:
                return False
            spread(self.best.sets, self.ends, after + swaps * blocks)
            for i in range(blocks):
                after[swaps * blocks + i] |= self.ends[i] & self.long_cells[i]
        return True

    cdef int try_word(self, u32 word, u32 length) except -1 nogil:
        cdef u32 size = self.best.find(self.word, length, self.prospects.scoring)
        if size:
            (<Found*>self.found.extend(sizeof(Found)))[0] = Found(points_in(self.best.merit), word, size)
            self.paths.append(self.best.path, size * sizeof(i32))
            self.admit(points_in(self.best.merit))
        return 0

    cdef int admit(self, i64 points) except -1 nogil:
        # `leaders` is a heap of the best points so far, with the least on top. It starts as all zeros.
        cdef size_t count = self.leaders.size // sizeof(i64), at = 0, child = 1
        cdef i64* heap = <i64*>self.leaders.data
        if not count:
            return 0
        while child < count:
            child += child + 1 < count and heap[child + 1] < heap[child]
            if heap[child] >= points:
                break
            heap[at], at, child = heap[child], child, 2 * child + 1
        heap[at] = points
        self.best.least_points = heap[0]
        return 0
