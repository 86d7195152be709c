"""The general walker for lines, which takes any input, and the rule for what is one occurrence."""

cimport cython

from ..base cimport MAX_LETTERS, WORD_END, Node, child_of, i32, lowest_bit, u32, u64
from ..board cimport PLAIN, Board, Kind, col_step, enter, kind_at, row_step
from ..buffer cimport Buffer
from ..watch cimport spend
from ..words.trie cimport length_of, word_at
from .query cimport Query, Ray, cell_of, make_hit, move

cdef enum:
    UNKNOWN, PALINDROME, LOPSIDED

    QUICKLY_READ = 8  # cells; up to here, reading back costs less than making room for `symmetries`


cdef inline u32 cells_ahead(const Board* board, const Ray* ray) noexcept nogil:
    # From the ray's own cell to the edge of the grid.
    cdef i32 rows = board.size if not ray.down else board.rows - ray.row if ray.down > 0 else ray.row + 1
    cdef i32 cols = board.size if not ray.right else board.cols - ray.col if ray.right > 0 else ray.col + 1
    return min(rows, cols)


@cython.final
@cython.no_gc
cdef class LineWalker:
    def __cinit__(self, Query query):
        self.query, self.hits = query, Buffer.__new__(Buffer)
        self.hits.reserve(64 * sizeof(u64))
        self.shortest, self.longest = query.min_length, MAX_LETTERS

    cdef int walk(self, i32 row, i32 col, u32 direction, u32 known) except -1 nogil:
        # Records the words that start here and cover more than `known` cells.
        cdef const Board* board = self.query.board
        cdef Ray ray = Ray(row, col, row_step(direction), col_step(direction))
        cdef const Node* nodes = self.query.trie.image.nodes
        cdef const Kind* kind
        cdef i32 cell = cell_of(board, &ray), step = ray.down * board.cols + ray.right
        cdef u32 node = 0, span = 0
        cdef u32 most = self.query.periods[direction] if board.wrap else cells_ahead(board, &ray)
        while span < most:
            kind = kind_at(board, cell)
            if kind.reading != PLAIN:
                node = enter(self.query.trie, node, kind)
            elif nodes[node].mask >> kind.head & 1:
                node = child_of(nodes[node], kind.head)
            else:
                break
            if not node:
                break
            span += 1
            if nodes[node].mask & WORD_END and span > known:
                self.record(row, col, direction, span, node)
            cell += step
            if board.wrap:
                move(board, &ray, 1)
                cell = cell_of(board, &ray)
        return spend(self.watch, 2 + span)

    cdef int record(self, i32 row, i32 col, u32 direction, u32 span, u32 node) except -1 nogil:
        cdef u32 word = word_at(self.query.trie, node)
        cdef i32 start
        spend(self.watch, 2)
        # A word has at least a letter a cell, which often saves looking its length up.
        if span < self.shortest or self.longest < MAX_LETTERS:
            if not self.shortest <= length_of(self.query.trie, word) <= self.longest:
                return 0
        if self.is_repeat(row, col, direction, span, node):
            return 0
        self.count += 1
        if self.count <= self.room:
            start = row * self.query.board.cols + col
            (<u64*>self.hits.extend(sizeof(u64)))[0] = make_hit(start, direction, word)
        return 0

    cdef int is_repeat(self, i32 row, i32 col, u32 direction, u32 span, u32 node) except -1 nogil:
        # Whether an earlier occurrence spells the same word over the same cells.
        cdef const Board* board = self.query.board
        cdef i32 start = row * board.cols + col
        cdef Ray ray = Ray(row, col, row_step(direction), col_step(direction))
        if span == 1:
            return direction != lowest_bit(self.query.directions)
        if self.query.twins[direction] < 0:
            return False
        move(board, &ray, span - 1)
        if cell_of(board, &ray) > start or (
            kind_at(board, cell_of(board, &ray)).head != kind_at(board, start).head
        ):
            return False
        cdef u32 word = word_at(self.query.trie, node)
        if span <= QUICKLY_READ or span != length_of(self.query.trie, word):
            return self.reads_backwards(ray, span, node)
        # With one letter in each cell, the answer depends only on the word, so it is kept.
        if self.symmetries is None:
            with gil:
                self.symmetries = Buffer()
                self.symmetries.zeros(self.query.trie.word_count)
        if self.symmetries.data[word] == UNKNOWN:
            self.symmetries.data[word] = PALINDROME if self.reads_backwards(ray, span, node) else LOPSIDED
        return self.symmetries.data[word] == PALINDROME

    cdef int reads_backwards(self, Ray ray, u32 span, u32 node) except -1 nogil:
        # Whether the cells lead to the node when they are read back from the ray's.
        cdef const Board* board = self.query.board
        cdef u32 backwards = 0, _
        spend(self.watch, span)
        for _ in range(span):
            backwards = enter(self.query.trie, backwards, kind_at(board, cell_of(board, &ray)))
            if not backwards:
                break
            move(board, &ray, -1)
        return backwards == node
