"""The general walker for lines, which takes any input, and the rule for what is one occurrence."""

cimport cython

from ..base cimport MAX_LETTERS, i32, lowest_bit, u32, u64
from ..board cimport Board, col_step, enter, kind_at, row_step
from ..buffer cimport Buffer
from ..watch cimport spend
from ..words.trie cimport ends_word, length_of, word_at
from .query cimport Query, Ray, cell_of, make_hit, move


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
        cdef u32 node = 0, span = 0
        while span < <u32>self.query.periods[direction]:
            node = enter(self.query.trie, node, kind_at(board, cell_of(board, &ray)))
            if not node:
                break
            span += 1
            if span > known and ends_word(self.query.trie, node):
                self.record(row, col, direction, span, node)
            if not move(board, &ray, 1):
                break
        return spend(self.watch, 2 + span)

    cdef int record(self, i32 row, i32 col, u32 direction, u32 span, u32 node) except -1 nogil:
        cdef u32 word = word_at(self.query.trie, node)
        spend(self.watch, 2 + span)
        # A word has at least a letter a cell, which often saves looking its length up.
        if span < self.shortest or self.longest < MAX_LETTERS:
            if not self.shortest <= length_of(self.query.trie, word) <= self.longest:
                return 0
        if self.is_repeat(row, col, direction, span, node):
            return 0
        self.count += 1
        if self.count <= self.room:
            (<u64*>self.hits.extend(sizeof(u64)))[0] = make_hit(row * self.query.board.cols + col, direction, word)
        return 0

    cdef bint is_repeat(self, i32 row, i32 col, u32 direction, u32 span, u32 node) noexcept nogil:
        # Whether an earlier occurrence spells the same word over the same cells.
        cdef const Board* board = self.query.board
        cdef u32 backwards = 0, _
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
        for _ in range(span):
            backwards = enter(self.query.trie, backwards, kind_at(board, cell_of(board, &ray)))
            if not backwards:
                break
            move(board, &ray, -1)
        return backwards == node
