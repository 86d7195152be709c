"""The words found on a board, and what they are worth."""

cimport cython

from ..base cimport WORD_BITS, WORD_MASK, i32, prefetch, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..results cimport place, untracked
from ..words.trie cimport Trie, length_of, word_at


globals()["Scoring"] = Scoring


@cython.final
cdef class Finds:
    def __cinit__(self, Trie trie, Scoring scoring):
        self.trie, self.scoring, self.records, self.cells = trie, scoring, Buffer(), Buffer()

    cdef int add(self, u32 word, const i32* path, u32 size) except -1 nogil:
        cdef u32 length = length_of(self.trie, word)
        if length >= self.scoring.min_length:
            (<Find*>self.records.extend(sizeof(Find)))[0] = Find(word, size, self.cells.size // sizeof(i32))
            self.cells.append(path, size * sizeof(i32))
            self.score += self.scoring.points[length]
        return 0

    cdef int add_all(self, u32* nodes, size_t count) except -1 nogil:
        # The words at some nodes, without paths. Each is a handful of cache misses, best had together.
        cdef size_t i
        for i in range(count):
            nodes[i] = word_at(self.trie, nodes[i])
            prefetch(self.trie.image.lengths + nodes[i])
            prefetch(self.trie.image.ranks + nodes[i])
            prefetch(self.trie.image.starts + nodes[i])
        self.records.reserve(count * sizeof(Find))
        for i in range(count):
            prefetch(self.trie.image.text + self.trie.image.starts[nodes[i]])
            self.add(nodes[i], NULL, 0)
        return 0

    cdef void clear(self) noexcept nogil:
        self.records.size = self.cells.size = self.score = 0

    cdef const Find* record(self, Py_ssize_t index) except NULL:
        if not 0 <= index < len(self):
            raise IndexError(index)
        return <const Find*>self.records.data + index

    def __len__(self):
        return self.records.size // sizeof(Find)

    def merge(self, Finds other):
        """Take over what another thread found."""
        cdef const Find* find
        cdef Py_ssize_t index
        for index in range(len(other)):
            find = other.record(index)
            self.add(find.word, <const i32*>other.cells.data + find.path_start, find.path_size)

    def sort(self):
        """Most points first, then alphabetical."""
        cdef Buffer key_memory = Buffer(), ordered = Buffer()
        cdef size_t count = len(self), i
        cdef const Find* records = <const Find*>self.records.data
        cdef u64* keys = <u64*>key_memory.extend(count * sizeof(u64))
        cdef Find* out = <Find*>ordered.extend(count * sizeof(Find))
        cdef u64 tier, rank
        values = {self.scoring.points[length_of(self.trie, records[i].word)] for i in range(count)}
        tiers = {value: at for at, value in enumerate(sorted(values, reverse=True))}
        for i in range(count):
            tier = tiers[self.scoring.points[length_of(self.trie, records[i].word)]]
            rank = self.trie.image.ranks[records[i].word]
            keys[i] = (tier << WORD_BITS | rank) << WORD_BITS | (i & WORD_MASK)
        sort_keys(keys, count, WORD_BITS, Buffer())
        for i in range(count):
            out[i] = records[keys[i] & WORD_MASK]
        self.records = ordered

    def words(self):
        cdef const Find* records = <const Find*>self.records.data
        cdef Py_ssize_t i
        return [self.trie.spelling(records[i].word) for i in range(len(self))]

    def entries(self, Py_ssize_t first, Py_ssize_t last, i32 cols, make):
        """`make((word, points, path))` for a range of the words. The path is empty if it was not kept."""
        cdef const Find* find
        cdef const i32* cells
        cdef Py_ssize_t index
        cdef u32 i
        entries = []
        for index in range(first, min(last, len(self))):
            find = self.record(index)
            cells = <const i32*>self.cells.data + find.path_start
            path = [place(cells[i] // cols, cells[i] % cols) for i in range(find.path_size)]
            path = untracked(tuple(path)) if path else ()
            points = self.scoring.points[length_of(self.trie, find.word)]
            entries.append(untracked(make((self.trie.spelling(find.word), points, path))))
        return entries
