"""A filter that rules out most lines by their first cells, in both directions with one look-up.

A window of five letters rules out far more than one of three, but no window can be longer than the
shortest word. So words of under five letters get a sieve, and a pass over the grid, of their own.
kernels/lines/steps.h says how a sieve is read.
"""

cimport cython
from libc.string cimport memset

from ..base cimport MAX_LETTERS, u32
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport WINDOW, bits_of, entry_of, window_key
from ..words.trie cimport Trie
from .tables cimport Prefix, openings

cdef enum:
    NEAR_ENTRIES = 1 << 14


cpdef list sieves_for(Trie trie, u32 min_length):
    """The sieves for all the words of `min_length` letters or more, the short words' first."""
    cdef Buffer found = openings(trie, WINDOW), short_words = Buffer(), long_words = Buffer()
    cdef const Prefix* prefixes = <const Prefix*>found.data
    cdef u32 shortest = WINDOW
    cdef size_t i
    for i in range(found.size // sizeof(Prefix)):
        if prefixes[i].count == WINDOW:
            long_words.append(prefixes + i, sizeof(Prefix))
        elif prefixes[i].count >= min_length:
            short_words.append(prefixes + i, sizeof(Prefix))
            shortest = min(shortest, prefixes[i].count)
    sieves = [make_sieve(short_words, shortest, WINDOW - 1)] if short_words.size else []
    return sieves + [make_sieve(long_words, WINDOW, MAX_LETTERS)] if long_words.size else sieves


@cython.final
cdef class Sieve:
    pass


cdef Sieve make_sieve(Buffer prefixes, u32 shortest, u32 longest):
    cdef Sieve sieve = Sieve()
    cdef size_t count = prefixes.size // sizeof(Prefix), size = 256, i
    cdef u32 shift = 24, key, at, way
    cdef u32[WINDOW] cells
    # At about one window an entry, one line in a hundred gets through by chance.
    # Fewer do in a larger table, but only while that stays in the nearest cache.
    while size < 3 * count // 2 or size < min(16 * count, <size_t>NEAR_ENTRIES):
        size, shift = 2 * size, shift - 1
    sieve.shortest, sieve.longest, sieve.memory = shortest, longest, Buffer()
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
