"""A filter that rules out most lines by their first cells, in both directions with one look-up.

A window of five letters rules out far more than one of three, but no window can be longer than the
shortest word. So words of under five letters get a sieve, and a pass over the grid, of their own.
steps.h says how a sieve is read.
"""

cimport cython
from libc.string cimport memset

from ..base cimport MAX_LETTERS, u32
from ..buffer cimport Buffer
from ..kernels.steps cimport WINDOW, bits_of, entry_of, window_key
from ..watch cimport Watch, spend
from ..words.trie cimport Edge, Trie, ends_word, letters_below

WINDOW_LETTERS = WINDOW


cdef struct Prefix:
    u32 letters[WINDOW]
    u32 count
    u32 node


def sieves_for(Trie trie, u32 min_length):
    """The sieves for all the words of `min_length` letters or more, the short words' first."""
    cdef Buffer stack = Buffer(), edges = Buffer(), short_words = Buffer(), openings = Buffer()
    cdef Watch watch = Watch()
    cdef Prefix prefix
    cdef Edge edge
    cdef u32 shortest = WINDOW
    cdef size_t i
    stack.zeros(sizeof(Prefix))
    while stack.size:
        stack.size -= sizeof(Prefix)
        prefix = (<Prefix*>(stack.data + stack.size))[0]
        edges.size = 0
        letters_below(trie.image.nodes, &trie.code, prefix.node, edges)
        prefix.count += 1
        for i in range(edges.size // sizeof(Edge)):
            edge = (<Edge*>edges.data)[i]
            prefix.letters[prefix.count - 1], prefix.node = edge.letter, edge.node
            (openings if prefix.count == WINDOW else stack).append(&prefix, sizeof(Prefix))
            if min_length <= prefix.count < WINDOW and ends_word(trie, edge.node):
                short_words.append(&prefix, sizeof(Prefix))
                shortest = min(shortest, prefix.count)
            spend(watch, 4)
    sieves = [make_sieve(trie, short_words, shortest, WINDOW - 1)] if short_words.size else []
    return sieves + [make_sieve(trie, openings, WINDOW, MAX_LETTERS)] if openings.size else sieves


@cython.final
cdef class Sieve:
    pass


cdef Sieve make_sieve(Trie trie, Buffer prefixes, u32 shortest, u32 longest):
    cdef Sieve sieve = Sieve()
    cdef size_t count = prefixes.size // sizeof(Prefix), size = 256, i
    cdef u32 shift = 24, key, at, way
    cdef u32[WINDOW] cells
    # At about one window an entry, one line in a hundred gets through by chance.
    while size < 3 * count // 2:
        size, shift = 2 * size, shift - 1
    sieve.trie, sieve.shortest, sieve.longest, sieve.memory = trie, shortest, longest, Buffer()
    cdef u32* entries = <u32*>sieve.memory.extend(size * sizeof(u32))
    sieve.sifting.entries, sieve.sifting.shift = entries, shift
    memset(entries, 255, size * sizeof(u32))
    for i in range(count):
        for way in range(2):
            for at in range(WINDOW):
                key = min(at, shortest - 1)
                cells[at] = (<Prefix*>prefixes.data)[i].letters[shortest - 1 - key if way else key]
            key = window_key(cells[0], cells[1], cells[2], cells[3], cells[4])
            entries[entry_of(key, shift)] &= ~bits_of(key)
    return sieve
