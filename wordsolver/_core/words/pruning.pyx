"""Copies a trie without some of its words, which is several times as quick as building it again.

The letters keep their codes, so the nodes and the words that are left keep their order. Each one's new
number is then the count of those that are left before it.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..base cimport CHILDREN, WORD_END, Node, popcount, prefetch, u8, u32
from ..buffer cimport Buffer
from ..watch cimport Watch, spend
from .details cimport Detail, detail_in, set_bit
from .image cimport (
    HAS_DEFINITIONS, HAS_GRADES, HAS_RANKS, HAS_UNCAPITALISED, KEPT_OPTIONS, Header, Image, allot, locate
)
from .trie cimport Trie, built_trie

cdef enum:
    AHEAD = 32  # nodes whose words are fetched early


cdef Trie pruned(Trie trie, const u8* kept, Watch watch):
    cdef Pruner pruner = Pruner(trie, watch)
    cdef Buffer memory = Buffer()
    cdef Image image
    pruner.kept = kept
    with nogil:
        pruner.count_words()
    if pruner.header.word_count == trie.word_count:
        return trie
    with nogil:
        pruner.count_nodes()
        image = locate(allot(memory, &pruner.header, pruner.definitions_size))
        memcpy(image.symbols, pruner.old.symbols, pruner.header.symbol_count * sizeof(u32))
        memcpy(image.label, pruner.old.label, pruner.header.label_size)
        pruner.write_nodes(&image)
        pruner.write_words(&image)
        if pruner.header.options > KEPT_OPTIONS:
            pruner.write_details(&image)
    return built_trie(memory)


@cython.final
@cython.internal
cdef class Pruner:
    cdef Image old
    cdef const u8* kept
    cdef Watch watch
    cdef Header header  # the new one
    cdef u32 definitions_size
    cdef Buffer memory
    cdef u32* words_before   # for each word: how many are kept before it in the list
    cdef u32* places_before  # for each place in alphabetical order: how many are kept before it
    cdef u32* nodes_from     # for each node, and one more: how many are kept from it on

    def __cinit__(self, Trie trie, Watch watch):
        self.old, self.header, self.watch, self.memory = trie.image, trie.image.header[0], watch, Buffer()
        self.words_before = <u32*>self.memory.extend(
            (2 * <size_t>trie.word_count + trie.node_count + 1) * sizeof(u32)
        )
        self.places_before = self.words_before + trie.word_count
        self.nodes_from = self.places_before + trie.word_count

    cdef int count_words(self) except -1 nogil:
        cdef u32 count = self.old.header.word_count, words = 0, size = 0, places = 0, word, place
        cdef Image old = self.old
        cdef const u8* kept = self.kept
        cdef u32* words_before = self.words_before
        cdef u32* places_before = self.places_before
        memset(places_before, 0, count * sizeof(u32))
        for word in range(count):
            words_before[word] = words
            places_before[old.order[word]] |= kept[word]
            words += kept[word]
            size += kept[word] * (old.starts[word + 1] - old.starts[word])
        for place in range(count):
            places_before[place], places = places, places + places_before[place]
        for word in range(count if old.header.options & HAS_DEFINITIONS else 0):
            self.definitions_size += kept[word] * detail_in(&old, word).size
        self.header.version, self.header.word_count, self.header.text_size = 0, words, size
        return spend(self.watch, count)

    cdef int count_nodes(self) except -1 nogil:
        # Children come after their parents, so one pass from the end sees them first.
        cdef Image old = self.old
        cdef const u8* kept = self.kept
        cdef u32 count = 0, node, end
        cdef u32* later = self.nodes_from
        cdef Node at
        later[old.header.node_count] = 0
        for node in reversed(range(1, old.header.node_count)):
            prefetch(kept + word_or_0(&old, max(node, <u32>AHEAD) - AHEAD))
            at = old.nodes[node]
            end = at.first + popcount(at.mask & CHILDREN)
            count += at.mask >> 31 & kept[word_or_0(&old, node)] | (later[at.first] != later[end])
            later[node] = count
        later[0] = self.header.node_count = count + 1  # the root stays, even with no word
        return spend(self.watch, old.header.node_count)

    cdef int write_nodes(self, Image* new) except -1 nogil:
        cdef Image old = self.old
        cdef const u8* kept = self.kept
        cdef const u32* words_before = self.words_before
        cdef const u32* later = self.nodes_from
        cdef u32 count = old.header.node_count, total = later[0], node, child, digits, rest, word, ends
        cdef Node at
        for node in range(count):
            if later[node] == later[node + 1]:
                continue
            word = word_or_0(&old, min(node + AHEAD, count - 1))
            prefetch(kept + word)
            prefetch(words_before + word)
            at, word = old.nodes[node], word_or_0(&old, node)
            digits = rest = at.mask & CHILDREN
            if later[at.first] - later[at.first + popcount(digits)] != popcount(digits):
                for child in range(at.first, at.first + popcount(rest)):
                    digits ^= (rest & ~(rest - 1)) * (later[child] == later[child + 1])
                    rest &= rest - 1
            ends = at.mask >> 31 & kept[word]
            new.nodes[total - later[node]] = Node(digits | ends * WORD_END, total - later[at.first])
            new.word_of[total - later[node]] = ends * words_before[word]
        return spend(self.watch, count)

    cdef int write_words(self, Image* new) except -1 nogil:
        # Words that follow one another are copied as one.
        cdef const u32* starts = self.old.starts
        cdef u32 count = self.old.header.word_count, word = 0, number = 0, at = 0, start
        while word < count:
            start = starts[word]
            while word < count and self.kept[word]:
                new.starts[number], new.lengths[number] = at + starts[word] - start, self.old.lengths[word]
                new.order[number] = self.places_before[self.old.order[word]]
                word, number = word + 1, number + 1
            if starts[word] > start:
                memcpy(new.text + at, self.old.text + start, starts[word] - start)
            at, word = at + starts[word] - start, word + 1
        new.starts[number] = at
        return spend(self.watch, count)

    cdef int write_details(self, Image* new) except -1 nogil:
        cdef u32 options = self.header.options, at = 0, word, number
        cdef Detail detail
        if options & HAS_UNCAPITALISED:
            memset(new.uncapitalised, 0, (self.header.word_count + 7) // 8)
        for word in range(self.old.header.word_count):
            if not self.kept[word]:
                continue
            detail, number = detail_in(&self.old, word), self.words_before[word]
            if options & HAS_GRADES:
                new.grades[number] = self.old.grades[word]
            if options & HAS_RANKS:
                new.ranks[number] = detail.rank
            if options & HAS_UNCAPITALISED:
                set_bit(new.uncapitalised, number, detail.uncapitalised)
            if options & HAS_DEFINITIONS:
                new.definition_starts[number] = at
                memcpy(new.definitions + at, self.old.definitions + detail.start, detail.size)
                at += detail.size
            spend(self.watch, 4 + detail.size // 8)
        return 0


cdef inline u32 word_or_0(const Image* image, u32 node) noexcept nogil:
    # Opening a file checks `word_of` only where a word ends.
    return image.word_of[node] * (image.nodes[node].mask >> 31)
