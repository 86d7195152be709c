"""The words found on a board, each with its best path so far.

Spelling and ordering the words takes longer than finding them, so that waits until they are read.
"""

cimport cython
from cpython.ref cimport PyObject, Py_INCREF
from libc.string cimport memset

from ..base cimport MAX_DEPTH, MAX_LETTERS, WORD_BITS, WORD_MASK, bounded, i32, i64, prefetch, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..results cimport named_triple, place, set_item, tuple_of, untracked
from ..words.trie cimport Trie, length_of, word_at
from .points cimport Scoring, points_in, too_many

from wordsolver.errors import LimitError

cdef enum:
    SHARED_SIDE = 128

# The `(row, col)` tuples of the cells at the top left, which all paths share. Each is made on first use.
cdef PyObject* PLACES[SHARED_SIDE][SHARED_SIDE]


@cython.final
@cython.no_gc
cdef class Finds:
    """Iterating gives `entry_type(word, points, path)`: most points first, then alphabetical."""

    def __cinit__(self, Trie trie not None, Scoring scoring not None, u32 cols=1, type entry_type=tuple):
        if <i32>cols < 1 or not issubclass(entry_type, tuple):
            raise ValueError("a board has columns, and an entry is a tuple")
        self.trie, self.scoring, self.cols, self.entry_type = trie, scoring, cols, entry_type
        self.records, self.links = Buffer.__new__(Buffer), Buffer.__new__(Buffer)

    cdef int offer(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil:
        # Keeps the path if its word is new, or had a worse one.
        cdef size_t count = self.records.size // sizeof(Find)
        if self.slots is None or 2 * count >= self.slots.size // sizeof(u32):
            index_records(self)
        cdef u32* slot = slot_of(self, node)
        if not slot[0]:
            slot[0] = count + 1
            (<Find*>self.records.extend(sizeof(Find))).merit = -1
        cdef Find* find = <Find*>self.records.data + slot[0] - 1
        if merit > find.merit:
            find[0] = Find(node, add_links(self, path, size), merit)
        return 0

    cdef int add(self, u32 node, i64 merit, const i32* path, u32 size) except -1 nogil:
        # As `offer`, and quicker, for a word that is known to be new.
        (<Find*>self.records.extend(sizeof(Find)))[0] = Find(node, add_links(self, path, size), merit)
        if self.slots is not None:
            self.slots.size = 0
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
        self.records.size = self.links.size = 0
        if self.slots is not None:
            self.slots.size = 0

    def __len__(self):
        return self.records.size // sizeof(Find)

    def merge(self, Finds other, bint all_new=False):
        """Take over what another thread found. `all_new` promises that none of its words is here yet."""
        cdef const Find* find = <const Find*>other.records.data
        cdef i32[MAX_DEPTH] cells
        cdef u32 size
        for _ in range(len(other)):
            size = read_path(other, find, cells)
            if all_new:
                self.add(find.node, find.merit, cells + MAX_DEPTH - size, size)
            else:
                self.offer(find.node, find.merit, cells + MAX_DEPTH - size, size)
            find += 1

    cpdef finish(self, top=None):
        """Set `score`, after dropping all but the `top` best words."""
        self.score = self.total()
        if top is not None and top < len(self):
            sort(self)
            self.records.size, self.is_cut = <size_t>top * sizeof(Find), True
            self.score = self.total()

    def words(self):
        cdef Py_ssize_t i
        sort(self)
        return [spelling(self, <const Find*>self.records.data + i) for i in range(len(self))]

    def lengths(self):
        """How many words have each number of letters, from the shortest up."""
        cdef const Find* records = <const Find*>self.records.data
        cdef u32[MAX_LETTERS + 1] counts
        cdef Py_ssize_t i
        memset(counts, 0, sizeof(counts))
        for i in range(len(self)):
            counts[bounded(length_of(self.trie, word_at(self.trie, records[i].node)), MAX_LETTERS + 1)] += 1
        return {i: counts[i] for i in range(MAX_LETTERS + 1) if counts[i]}

    def __getitem__(self, Py_ssize_t index):
        if not 0 <= index < len(self):
            raise IndexError(index)
        sort(self)
        return entry(self, <const Find*>self.records.data + index)

    def __iter__(self):
        cdef size_t i = 0
        sort(self)
        while i < self.records.size // sizeof(Find):
            yield entry(self, <const Find*>self.records.data + i)
            i += 1


cdef u32 add_links(Finds self, const i32* path, u32 size) except 0 nogil:
    # Returns the last. Link 0 stands for none.
    cdef size_t first = max(self.links.size // sizeof(Link), <size_t>1), i
    self.links.extend((first + size) * sizeof(Link) - self.links.size)
    for i in range(size):
        (<Link*>self.links.data)[first + i] = Link(path[i], first + i - 1 if i else 0)
    return first + size - 1


cdef inline u32 read_path(Finds self, const Find* find, i32* cells) noexcept nogil:
    # Writes the path so that it ends where the MAX_DEPTH `cells` do, and returns its size.
    cdef const Link* links = <const Link*>self.links.data
    cdef size_t at = find.end, start = MAX_DEPTH
    while at:
        start -= 1
        cells[bounded(start, MAX_DEPTH)], at = links[at].cell, links[at].before
    return MAX_DEPTH - start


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
    if self.slots is None:
        with gil:
            self.slots = Buffer()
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
    self.records, self.slots, self.in_order = ordered, None, True
    return 0


cdef inline str spelling(Finds self, const Find* find):
    return self.trie.spelling(word_at(self.trie, find.node))


cdef object entry(Finds self, const Find* find):
    cdef i32[MAX_DEPTH] cells
    cdef u32 size = read_path(self, find, cells), cols = self.cols, row, col, i
    path = untracked(tuple_of(size))
    for i in range(size):
        row, col = cells[MAX_DEPTH - size + i] // cols, cells[MAX_DEPTH - size + i] % cols
        if row >= SHARED_SIDE or col >= SHARED_SIDE:
            set_item(path, i, place(row, col))
            continue
        if PLACES[row][col] == NULL:
            shared = place(row, col)
            Py_INCREF(shared)
            PLACES[row][col] = <PyObject*>shared
        set_item(path, i, <object>PLACES[row][col])
    return named_triple(self.entry_type, spelling(self, find), points_in(find.merit), path)
