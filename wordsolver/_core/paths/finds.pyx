"""The words found on a board, each with its best path so far.

Spelling and ordering the words takes longer than finding them, so that waits until they are read.
"""

cimport cython
from libc.string cimport memcpy

from ..base cimport WORD_BITS, WORD_MASK, i32, i64, prefetch, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..results cimport named_tuple, place, set_item, tuple_of, untracked
from ..words.trie cimport Trie, word_at
from .points cimport Scoring, points_in, too_many

from wordsolver.errors import LimitError

globals()["Scoring"] = Scoring

cdef enum:
    SHARED_CELLS = 256  # the paths of one reading share the tuples of this many cells


@cython.final
cdef class Finds:
    """Iterating gives `entry_type(word, points, path)`: most points first, then alphabetical."""

    def __cinit__(self, Trie trie, Scoring scoring, i32 cols=1, type entry_type=tuple):
        if cols < 1 or not issubclass(entry_type, tuple):
            raise ValueError("a board has columns, and an entry is a tuple")
        self.trie, self.scoring, self.cols, self.entry_type = trie, scoring, cols, entry_type
        self.records, self.cells = Buffer.__new__(Buffer), Buffer.__new__(Buffer)
        self.slots = Buffer.__new__(Buffer)

    cdef i32* make_room(self, size_t words, size_t cells_each) except NULL nogil:
        # At least an ordinary board's worth, so that few calls have to move anything.
        self.records.reserve(max(words, <size_t>128 * (not self.records.size)) * sizeof(Find))
        self.cells.reserve(max(words * cells_each, <size_t>512 * (not self.cells.size)) * sizeof(i32))
        return <i32*>self.cells.extend(words * cells_each * sizeof(i32))

    cdef int offer(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil:
        # Keeps the path if its word is new, or had a worse one.
        cdef size_t count = self.records.size // sizeof(Find)
        if 2 * count >= self.slots.size // sizeof(u32):
            index_records(self)
        cdef u32* slot = slot_of(self, node)
        if slot[0] and (<Find*>self.records.data)[slot[0] - 1].merit >= merit:
            return 0
        cdef i32* cells = self.make_room(1, size)
        memcpy(cells, path, size * sizeof(i32))
        if slot[0]:
            (<Find*>self.records.data)[slot[0] - 1] = Find(node, size, cells - <i32*>self.cells.data, merit)
        else:
            slot[0] = count + 1
            self.note(node, merit, cells, size)
        return 0

    cdef i64 total(self) except -1 nogil:
        cdef const Find* records = <const Find*>self.records.data
        cdef i64 score = 0, most = 0
        cdef size_t i
        for i in range(self.records.size // sizeof(Find)):
            score += points_in(records[i].merit)
            most = max(most, records[i].merit)
        if points_in(most) == too_many():
            with gil:
                raise LimitError(f"a word scores {too_many():,} points or more; use fewer word bonuses")
        return score

    cdef void clear(self) noexcept nogil:
        self.records.size = self.cells.size = self.slots.size = 0

    def __len__(self):
        return self.records.size // sizeof(Find)

    def merge(self, Finds other):
        """Take over what another thread found."""
        cdef const Find* find = <const Find*>other.records.data
        for _ in range(len(other)):
            self.offer(find.node, find.merit, <const i32*>other.cells.data + find.path_start, find.path_size)
            find += 1

    def finish(self, top=None):
        """Set `score`, after dropping all but the `top` best words."""
        self.score = self.total()
        if top is not None and top < len(self):
            sort(self)
            self.records.size = <size_t>top * sizeof(Find)
            self.score = self.total()

    def words(self):
        cdef Py_ssize_t i
        sort(self)
        return [spelling(self, <const Find*>self.records.data + i) for i in range(len(self))]

    def __getitem__(self, Py_ssize_t index):
        if not 0 <= index < len(self):
            raise IndexError(index)
        sort(self)
        return entry(self, <const Find*>self.records.data + index, None)

    def __iter__(self):
        cdef size_t i = 0
        cdef list places = []
        sort(self)
        while i < self.records.size // sizeof(Find):
            yield entry(self, <const Find*>self.records.data + i, places)
            i += 1


cdef inline u32* slot_of(Finds self, u32 node) noexcept nogil:
    # Where the node's record has its number plus one, or else 0.
    cdef u32* slots = <u32*>self.slots.data
    cdef size_t mask = self.slots.size // sizeof(u32) - 1, at = node * 0x9E3779B97F4A7C15ULL >> 32 & mask
    while slots[at] and (<Find*>self.records.data)[slots[at] - 1].node != node:
        at = (at + 1) & mask
    return slots + at


cdef int index_records(Finds self) except -1 nogil:
    cdef size_t count = self.records.size // sizeof(Find), size = 256, i
    while size < 4 * count:
        size *= 2
    self.slots.zeros(size * sizeof(u32))
    for i in range(count):
        slot_of(self, (<Find*>self.records.data)[i].node)[0] = i + 1
    return 0


cdef int sort(Finds self) except -1:
    # Alphabetically, and then stably by points. Each word is a handful of cache misses, best had together.
    if self.in_order:
        return 0
    cdef Buffer key_memory = Buffer(), spare = Buffer(), ordered = Buffer()
    cdef size_t count = len(self), i
    cdef const Find* records = <const Find*>self.records.data
    cdef u64* keys = <u64*>key_memory.extend(count * sizeof(u64))
    cdef Find* out = <Find*>ordered.extend(count * sizeof(Find))
    cdef u64 at
    for i in range(count):
        keys[i] = word_at(self.trie, records[i].node)
        prefetch(self.trie.image.starts + keys[i])
        prefetch(self.trie.image.order + keys[i])
    for i in range(count):
        prefetch(self.trie.image.text + self.trie.image.starts[keys[i]])
        keys[i] = <u64>self.trie.image.order[keys[i]] << WORD_BITS | (i & WORD_MASK)
    sort_keys(keys, count, WORD_BITS, spare)
    for i in range(count):
        at = keys[i] & WORD_MASK
        keys[i] = <u64>(too_many() - points_in(records[at].merit)) << WORD_BITS | at
    sort_keys(keys, count, WORD_BITS, spare)
    for i in range(count):
        out[i] = records[keys[i] & WORD_MASK]
    self.records, self.in_order = ordered, True
    self.slots.release()
    return 0


cdef inline str spelling(Finds self, const Find* find):
    return self.trie.spelling(word_at(self.trie, find.node))


cdef object entry(Finds self, const Find* find, list places):
    cdef const i32* cells = <const i32*>self.cells.data + find.path_start
    cdef u32 i
    path = tuple_of(find.path_size)
    for i in range(find.path_size):
        set_item(path, i, place_of(cells[i], self.cols, places))
    return named_tuple(self.entry_type, (spelling(self, find), points_in(find.merit), untracked(path)))


cdef inline object place_of(i32 cell, i32 cols, list places):
    cdef i32 known
    if places is None or cell >= SHARED_CELLS:
        return place(cell // cols, cell % cols)
    for known in range(len(places), cell + 1):
        places.append(place(known // cols, known % cols))
    return places[cell]
