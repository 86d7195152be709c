"""Sifts a stream of occurrences for the few that may explain a missing word."""

cimport cython
from libc.string cimport memcmp, memcpy

from ..base cimport MAX_LETTERS, bounded, i32, lowest_bit, u8, u16, u32, u64
from ..board cimport Board, Kind, Palette, number_at
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from .query cimport Query, Ray, cell_of, hit_direction, hit_start, hit_word, move, ray_from

cdef enum:
    SWAPPED, EXTRA, WRONG, MISSING, EDITS

    HOLE = 0x110000  # in a line, a letter that no word has; it can only be the wrong one
    KEPT = 8  # for each word, or each word and edit: so the list alone sizes the memory


cdef struct Line:
    i32 start
    u16 direction, span


cdef struct Misses:
    u32 count
    Line[KEPT] lines


cdef inline bint same(const u32* these, const u32* those, u32 count) noexcept nogil:
    return memcmp(these, those, count * sizeof(u32)) == 0


def first_few(Query query, stream):
    """The first few occurrences of each word, packed."""
    cdef Buffer memory = Buffer(), kept = Buffer()
    cdef u8* counts = <u8*>memory.zeros(query.trie.word_count)
    cdef bytes hits
    cdef Py_ssize_t at
    cdef u64 hit = 0
    for hits in stream:
        for at in range(len(hits) // 8):
            memcpy(&hit, <const char*>hits + 8 * at, 8)
            if counts[bounded(hit_word(hit), query.trie.word_count)] < KEPT:
                counts[hit_word(hit)] += 1
                kept.append(&hit, 8)
    return kept.data[:kept.size]


@cython.final
cdef class NearMisses:
    """Finds the lines that are one edit away from a word, given the occurrences of its pieces.

    `query` searches for the pieces, and `cells` spells the grid in code points. For each piece,
    `anchors` lists 2n if word n may begin where it begins, and 2n + 1 if word n may end where it ends.
    The second case is the first in a mirror: the line is read backwards against the reversed word.
    """

    cdef Query query
    cdef Palette cells
    cdef Palette words  # by anchor
    cdef Watch watch
    cdef Buffer anchors, firsts, memory
    cdef Misses* misses  # for each word and edit
    cdef u32[MAX_LETTERS + 2] line   # the letters that were last read
    cdef u32[MAX_LETTERS + 2] spans  # for each number of them: the cells that hold just those, or 0

    def __cinit__(self, Query query, Palette cells, list words, list anchors):
        cdef u32 anchor, piece
        if cells.count < query.board.kind_count or len(anchors) != query.trie.word_count:
            raise ValueError("the cells or the anchors belong to another search")
        if not all([2 <= len(word) <= MAX_LETTERS for word in words]):
            raise ValueError("a word is too short or too long")
        self.query, self.cells, self.watch = query, cells, Watch()
        self.words = Palette(None, [letters for word in words for letters in (word, word[::-1])])
        self.anchors, self.firsts, self.memory = Buffer(), Buffer(), Buffer()
        self.misses = <Misses*>self.memory.zeros(len(words) * EDITS * sizeof(Misses))
        cdef size_t* firsts = <size_t*>self.firsts.zeros((len(anchors) + 1) * sizeof(size_t))
        for piece in range(query.trie.word_count):
            for anchor in anchors[piece]:
                if anchor // 2 >= len(words):
                    raise ValueError("an anchor names no word")
                self.anchors.append(&anchor, sizeof(u32))
            firsts[piece + 1] = self.anchors.size // sizeof(u32)

    def add(self, bytes hits, long long most_work):
        """Take the next occurrences. False once about `most_work` letters have been read in all."""
        cdef const char* data = hits
        cdef Py_ssize_t count = len(hits) // 8, at = 0
        cdef u64 hit = 0
        with nogil:
            while at < count and self.watch.work < most_work:
                memcpy(&hit, data + 8 * at, 8)
                self.follow(hit)
                at += 1
        return self.watch.work < most_work

    def found(self):
        """(word, edit, start cell, direction, cells covered) for each near miss."""
        cdef size_t slot
        cdef Line line
        found = []
        for slot in range(self.memory.size // sizeof(Misses)):
            for line in self.misses[slot].lines[:self.misses[slot].count]:
                found.append((slot // EDITS, slot % EDITS, line.start, line.direction, line.span))
        return found

    cdef int follow(self, u64 hit) except -1 nogil:
        cdef const size_t* firsts = <const size_t*>self.firsts.data
        cdef u32 piece = bounded(hit_word(hit), self.query.trie.word_count)
        cdef u32 span = self.query.span_of(hit), anchor, direction
        cdef size_t at
        cdef Ray ray
        for direction in range(8):
            # A single cell is reported once, whichever way the rest of the word goes.
            if direction == hit_direction(hit) or (span == 1 and self.query.directions >> direction & 1):
                for at in range(firsts[piece], firsts[piece + 1]):
                    anchor = (<const u32*>self.anchors.data)[at]
                    ray = ray_from(self.query.board, hit_start(hit), direction)
                    if anchor & 1:
                        move(self.query.board, &ray, span - 1)
                    self.compare(anchor, ray, direction)
        return 0

    cdef int compare(self, u32 anchor, Ray ray, u32 direction) except -1 nogil:
        cdef const u32* word = self.words.kinds[anchor].letters
        cdef const u32* line = self.line
        cdef u32 length = self.words.kinds[anchor].count, agreed = 0, at
        cdef u32 count = self.read(ray, direction, anchor & 1, length + 1)
        spend(self.watch, 2 + count)
        if count < length - 1:
            return 0
        while agreed < min(count, length) and word[agreed] == line[agreed]:
            agreed += 1
        if count >= length > agreed:
            at = agreed + 1
            if same(word + at, line + at, length - at):
                self.keep(anchor, WRONG, ray, direction, self.spans[length])
            elif word[agreed] == line[at] and word[at] == line[agreed]:
                if same(word + at + 1, line + at + 1, length - at - 1):
                    self.keep(anchor, SWAPPED, ray, direction, self.spans[length])
        if count > length and line[agreed] != HOLE:
            if same(word + agreed, line + agreed + 1, length - agreed):
                self.keep(anchor, EXTRA, ray, direction, self.spans[length + 1])
        at = min(agreed, length - 1)
        if same(word + at + 1, line + at, length - 1 - at):
            self.keep(anchor, MISSING, ray, direction, self.spans[length - 1])
        return 0

    cdef u32 read(self, Ray ray, u32 direction, bint backwards, u32 most) noexcept nogil:
        # Reads whole cells into `line`, and returns how many letters it got.
        cdef const Board* board = self.query.board
        cdef const Kind* kind
        cdef u32 count = 0, span = 0, i
        while count < most and span < <u32>self.query.periods[direction]:
            kind = self.cells.kinds + number_at(board, cell_of(board, &ray))
            if kind.count > most - count:
                break
            if not kind.count:
                self.line[count] = HOLE
                count += 1
            for i in range(kind.count):
                self.line[count] = kind.letters[kind.count - 1 - i if backwards else i]
                count += 1
                self.spans[count] = 0
            span += 1
            self.spans[count] = span
            if not move(board, &ray, -1 if backwards else 1):
                break
        return count

    cdef void keep(self, u32 anchor, u32 edit, Ray ray, u32 direction, u32 span) noexcept nogil:
        cdef Misses* misses = self.misses + anchor // 2 * EDITS + edit
        cdef Line line
        cdef u32 at
        if not span or misses.count == KEPT:
            return
        if anchor & 1:
            move(self.query.board, &ray, 1 - <i32>span)
        if span == 1:
            direction = lowest_bit(self.query.directions)
        line = Line(cell_of(self.query.board, &ray), direction, span)
        # Several pieces can lead to one line.
        for at in range(misses.count):
            if misses.lines[at].start == line.start and misses.lines[at].direction == line.direction:
                return
        misses.lines[misses.count] = line
        misses.count += 1
