"""Counts how many boards have each word.

A task counts in a `Census`, and hands over only the words that it met. `Frequencies` adds those lists up.
So a survey of a few boards costs nothing for the rest of a long word list.
"""

cimport cython

from ..base cimport WORD_BITS, WORD_MASK, i64, prefetch, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..words.trie cimport Trie, word_at

cdef enum:
    AHEAD = 8

cdef u64 MOST_BOARDS = ~<u64>0 >> WORD_BITS


@cython.final
cdef class Census:
    def __cinit__(self, Trie trie not None):
        self.trie, self.memory = trie, Buffer()
        self.nodes, self.words, self.longest = Buffer(), Buffer(), Buffer()
        self.boards = <u32*>self.memory.zeros(trie.node_count * sizeof(u32))

    cdef int add_board(self, const Totals* totals) except -1 nogil:
        (<i64*>self.words.extend(sizeof(i64)))[0] = totals.words
        (<i64*>self.longest.extend(sizeof(i64)))[0] = totals.longest
        return 0

    cdef int make_room(self, size_t words) except -1 nogil:
        self.nodes.reserve(words * sizeof(u32))
        return 0

    cdef tuple take(self):
        # As bytes: the boards' word counts, their longest words, and a Seen for each word. Starts anew.
        cdef size_t count = self.nodes.size // sizeof(u32), i
        cdef const u32* nodes = <const u32*>self.nodes.data
        cdef Buffer listed = Buffer.__new__(Buffer)
        cdef Seen* seen = <Seen*>listed.extend(count * sizeof(Seen))
        for i in range(count):
            seen[i] = Seen(word_at(self.trie, nodes[i]), self.boards[nodes[i]])
            self.boards[nodes[i]] = 0
        taken = bytes_of(self.words), bytes_of(self.longest), bytes_of(listed)
        self.nodes.size = self.words.size = self.longest.size = 0
        return taken


cdef inline bytes bytes_of(Buffer buffer):
    return (<char*>buffer.data)[:buffer.size]


@cython.final
cdef class Frequencies:
    """The sum of the lists that tasks hand over."""

    cdef Trie trie
    cdef list waiting  # the lists that are not in `boards` yet
    cdef size_t waiting_size
    cdef Buffer boards  # a u64 for each word, or None until it is needed

    def __cinit__(self, Trie trie not None):
        self.trie, self.waiting = trie, []

    def add(self, bytes seen not None):
        # The lists wait until they take more memory than a count for every word does.
        self.waiting.append(seen)
        self.waiting_size += len(seen)
        if self.waiting_size > self.trie.word_count * sizeof(u64):
            self.add_up()

    def by_word(self):
        """The number of boards for each word that some board has: the most first, then in list order."""
        cdef const u64* boards = self.add_up()
        cdef Buffer memory = Buffer(), spare = Buffer()
        cdef size_t word, count, i
        for word in range(self.trie.word_count):
            if boards[word]:
                (<u64*>memory.extend(sizeof(u64)))[0] = (MOST_BOARDS - boards[word]) << WORD_BITS | word
        cdef u64* keys = <u64*>memory.data
        count = memory.size // sizeof(u64)
        sort_keys(keys, count, WORD_BITS, spare)
        cdef dict frequency = {}
        for i in range(count):
            if i + 2 * AHEAD < count:  # each word is two cache misses, one after the other
                prefetch(self.trie.image.starts + (keys[i + 2 * AHEAD] & WORD_MASK))
                prefetch(self.trie.image.text + self.trie.image.starts[keys[i + AHEAD] & WORD_MASK])
            frequency[self.trie.spelling(keys[i] & WORD_MASK)] = MOST_BOARDS - (keys[i] >> WORD_BITS)
        return frequency

    cdef u64* add_up(self) except NULL:
        cdef const Seen* seen
        cdef bytes listed
        cdef size_t i
        if self.boards is None:
            self.boards = Buffer()
            self.boards.zeros(self.trie.word_count * sizeof(u64))
        cdef u64* boards = <u64*>self.boards.data
        while self.waiting:
            listed = self.waiting.pop()
            seen = <const Seen*><const char*>listed
            for i in range(len(listed) // sizeof(Seen)):
                if seen[i].number >= self.trie.word_count:
                    raise ValueError("the words were counted with another list")
                boards[seen[i].number] += seen[i].boards
        self.waiting_size = 0
        return boards
