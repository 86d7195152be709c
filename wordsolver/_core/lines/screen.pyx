"""The filter for a short list, such as a puzzle's. It takes no time to make, and needs no hashing.

The words are dealt into groups, which are the bits of a byte. A cell has four such bytes: the groups
with its letter first, second, third and fourth. A line is worth walking only if some group has its
first cell first, its second cell second, and so on. That is three ANDs for a whole vector of cells.
screener.pyx runs a screen over a grid.

A group of CART and DOGS also lets COGS through, so a longer list gets more banks of eight groups.
"""

cimport cython
from libc.string cimport memset

from ..base cimport DIGIT_MASK, lowest_bit, popcount, u8, u32
from ..buffer cimport Buffer
from ..kernels.lines.steps cimport SCREEN_DEPTH
from ..words.trie cimport Trie
from .tables cimport Prefix, openings

cdef enum:
    WORDS_PER_BANK = 21  # in the first deal; more banks are added while too many lines pass

    # If every line passed, walking the eight from a cell would cost as much as this many banks.
    WALKING_COST = 1000

cdef u32 EVERY_HEAD = 0xFFFFFFFFU


# The words, dealt into groups. A head is a letter's first digit.
cdef struct Deal:
    u32 bank_count
    u32 heads[8 * MAX_BANKS][SCREEN_DEPTH]  # for a group and a place in a word: the heads allowed, as bits
    double walking  # an estimate of its cost, in banks


@cython.final
cdef class Screen:
    def __cinit__(self, Trie trie not None):
        cdef Buffer found = openings(trie, SCREEN_DEPTH)
        cdef const Prefix* prefixes = <const Prefix*>found.data
        cdef size_t count = found.size // sizeof(Prefix)
        cdef u32 group, place
        cdef Deal dealt
        deal(&dealt, prefixes, count, min(1 + count // WORDS_PER_BANK, <size_t>MAX_BANKS))
        # One more bank saves about half of the walking, unless every word has its own group already.
        while dealt.walking > 2 and 8 * dealt.bank_count < min(count, <size_t>8 * MAX_BANKS):
            deal(&dealt, prefixes, count, dealt.bank_count + 1)
        self.bank_count, self.cost = dealt.bank_count, dealt.bank_count + dealt.walking
        for group in range(8 * dealt.bank_count):
            for place in range(SCREEN_DEPTH):
                allow(self.banks[group // 8].groups[place], dealt.heads[group][place], 1 << group % 8)


cdef inline void allow(u8* groups, u32 heads, u8 group_bit) noexcept:
    cdef size_t head
    if heads == EVERY_HEAD:
        for head in range(32):
            groups[head] |= group_bit
        return
    while heads:
        groups[lowest_bit(heads)] |= group_bit
        heads &= heads - 1


cdef void deal(Deal* made, const Prefix* prefixes, size_t count, u32 bank_count) noexcept:
    cdef size_t group_count = 8 * bank_count, group, place, i, _
    cdef u32 alphabet = 0, head
    cdef u32 passing = 0, lines, possible = 1
    memset(made.heads, 0, group_count * sizeof(made.heads[0]))
    for i in range(count):
        group = i * group_count // count  # neighbours in the trie begin alike
        for place in range(prefixes[i].count):
            head = <u32>1 << (prefixes[i].letters[place] & DIGIT_MASK)
            made.heads[group][place] |= head
            alphabet |= head
        for place in range(prefixes[i].count, SCREEN_DEPTH):
            made.heads[group][place] = EVERY_HEAD
    # The grid is taken to be a random mix of the list's own letters.
    for group in range(group_count):
        lines = 1
        for place in range(SCREEN_DEPTH):
            lines *= popcount(made.heads[group][place] & alphabet)
        passing += lines
    for _ in range(SCREEN_DEPTH):
        possible *= max(popcount(alphabet), <u32>1)
    made.bank_count, made.walking = bank_count, <double>WALKING_COST * passing / possible
