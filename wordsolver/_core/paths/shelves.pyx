"""A trie's words laid out flat, and grouped by what their letters are worth, for a search word by word."""

cimport cython
from libc.string cimport memcmp

from ..base cimport MAX_LETTERS, WORD_BITS, WORD_MASK, u16, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from ..words.code cimport decode
from ..words.trie cimport Edge, Trie, ends_word, letters_below, word_at


cdef struct Listed:
    Worth worth
    u32 word
    size_t first_letter


@cython.final
cdef class Shelves:
    """`values` has a value for each letter of the trie's alphabet."""

    def __cinit__(self, Trie trie not None, list values not None, Watch watch not None):
        cdef u16[MAX_LETTERS] prefix
        cdef Buffer listed = Buffer(), letters = Buffer(), edges = Buffer()
        cdef size_t i
        if len(values) != trie.image.header.symbol_count:
            raise ValueError("the values do not fit the alphabet")
        self.trie, self.value_memory, self.shelf_memory, self.word_memory = trie, Buffer(), Buffer(), Buffer()
        self.values = <u32*>self.value_memory.zeros(len(values) * sizeof(u32))
        for i in range(len(values)):
            self.values[i] = values[i]
        with nogil:
            list_words(self, 0, prefix, Worth(0, 0, 0), listed, letters, edges, watch)
        shelve(self, <Listed*>listed.data, listed.size // sizeof(Listed), letters, watch)


cdef int list_words(
    Shelves shelves, u32 node, u16* prefix, Worth worth, Buffer listed, Buffer letters, Buffer edges,
    Watch watch,
) except -1 nogil:
    cdef size_t first = edges.size // sizeof(Edge), index
    cdef u32 value
    cdef Edge edge
    cdef Listed word
    cdef Worth longer
    if node and ends_word(shelves.trie, node):
        word = Listed(worth, word_at(shelves.trie, node), letters.size // sizeof(u16))
        listed.append(&word, sizeof(Listed))
        letters.append(prefix, worth.length * sizeof(u16))
    if worth.length < MAX_LETTERS:
        letters_below(shelves.trie.image.nodes, &shelves.trie.code, node, edges)
    for index in range(first, edges.size // sizeof(Edge)):
        edge = (<Edge*>edges.data)[index]
        prefix[worth.length] = decode(&shelves.trie.code, edge.letter)
        value = shelves.values[prefix[worth.length]]
        longer = Worth(worth.total + value, max(worth.dearest, value), worth.length + 1)
        list_words(shelves, edge.node, prefix, longer, listed, letters, edges, watch)
    edges.size = first * sizeof(Edge)
    return spend(watch, 8)


cdef int shelve(Shelves shelves, const Listed* listed, size_t count, Buffer letters, Watch watch) except -1:
    cdef Buffer key_memory = Buffer()
    cdef u64* keys = <u64*>key_memory.extend(count * sizeof(u64))
    cdef const Listed* word
    cdef Shelf* shelf = NULL
    cdef size_t used = 0, i, j
    for i in range(count):
        # Very high values are cut short here, which at worst splits a shelf in several.
        keys[i] = (<u64>listed[i].worth.length << 18 | listed[i].worth.total & 0x3FFFF) << 10
        keys[i] = (keys[i] | listed[i].worth.dearest & 0x3FF) << WORD_BITS | i
    sort_keys(keys, count, WORD_BITS, Buffer())
    cdef size_t size = count * (sizeof(LetterSet) + sizeof(u32)) + letters.size
    shelves.letter_sets = <LetterSet*>shelves.word_memory.zeros(size)
    shelves.words = <u32*>(shelves.letter_sets + count)
    shelves.letters = <u16*>(shelves.words + count)
    for i in range(count):
        word = listed + (keys[i] & WORD_MASK)
        if shelf == NULL or memcmp(&shelf.worth, &word.worth, sizeof(Worth)):
            shelf = <Shelf*>shelves.shelf_memory.extend(sizeof(Shelf))
            shelf[0] = Shelf(word.worth, i, 0, used)
        shelf.count += 1
        shelves.words[i] = word.word
        for j in range(word.worth.length):
            shelves.letters[used + j] = (<u16*>letters.data)[word.first_letter + j]
            count_letter(shelves.letter_sets + i, shelves.letters[used + j])
        used += word.worth.length
        spend(watch, 16)
    shelves.shelves = <Shelf*>shelves.shelf_memory.data
    shelves.count = shelves.shelf_memory.size // sizeof(Shelf)
    return 0
