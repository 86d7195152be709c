"""From the counts on a list's lines to the ranks of its words.

A word may have many lines: one for each tag, year or spelling. Their counts are added up. Its rank goes
to the lines of its commonest spelling alone, so that the builder shows that one.
"""

from libc.math cimport NAN, isnan
from libc.string cimport memcmp, memcpy

from ..base cimport WORD_BITS, WORD_MASK, u32, u64
from ..buffer cimport Buffer, sort_keys
from ..watch cimport Watch, spend
from .details cimport Detail
from .entries cimport Entries, Entry

cdef enum:
    SPELLINGS_COMPARED = 32  # with each line, so that a word with very many takes no quadratic time


cdef int rank_entries(Entries entries, const u32* words, u32 limit, Watch watch) except -1:
    # Each file is ranked by itself, since the counts of two corpora cannot be compared.
    cdef size_t counted = entries.counts.size // sizeof(double)
    starts = [0, *[start for _, start in entries.sources or ()], counted]
    for first, stop in zip(starts, starts[1:]):
        if first < min(stop, counted):
            rank_lines(entries, words, limit, first, min(stop, counted), watch)
    entries.counts = None
    return 0


cdef int rank_lines(Entries entries, const u32* words, u32 limit, u32 first, u32 stop, Watch watch) except -1:
    cdef Buffer heads = Buffer(), links = Buffer(), totals = Buffer(), listed = Buffer()
    # A word's spellings form a chain of the lines where each first occurs, counted from 1.
    cdef u32* latest = <u32*>heads.zeros(<size_t>limit * sizeof(u32))
    cdef u32* earlier = <u32*>links.zeros(<size_t>stop * sizeof(u32))
    cdef u32* found = <u32*>listed.extend(<size_t>(stop - first) * sizeof(u32))
    cdef double* counts = <double*>entries.counts.data
    cdef Detail* details = <Detail*>entries.details.data
    cdef u32 line, link, size = 0, i
    cdef double total, highest
    for line in range(first, stop):
        spend(watch, 8)
        if isnan(counts[line]) or not words[line]:
            continue
        link = same_spelling(entries, line, latest[words[line]], earlier)
        if link:
            counts[link - 1] = together(counts[link - 1], counts[line])
            continue
        if not latest[words[line]]:
            found[size] = words[line]
            size += 1
        earlier[line], latest[words[line]] = latest[words[line]], line + 1

    cdef u64* keys = <u64*>totals.extend(<size_t>size * sizeof(u64))
    for i in range(size):
        link, total, highest = latest[found[i]], NAN, counts[latest[found[i]] - 1]
        while link:
            total = counts[link - 1] if isnan(total) else together(total, counts[link - 1])
            highest, link = max(highest, counts[link - 1]), earlier[link - 1]
        keys[i], link = key_of(total), latest[found[i]]
        while link:  # For now, a line's rank is the place of its word in `keys`.
            details[link - 1].rank = (i + 1) * (counts[link - 1] == highest)
            link = earlier[link - 1]
        spend(watch, 8)
    put_ranks(keys, size, found)
    for line in range(first, stop):
        if details[line].rank and not isnan(counts[line]):
            details[line].rank = found[details[line].rank - 1]
    return 0


cdef inline u32 same_spelling(Entries entries, u32 line, u32 link, const u32* earlier) noexcept:
    cdef const Entry* records = <const Entry*>entries.records.data
    cdef u32 start = records[line].start, size = records[line + 1].start - start, other
    cdef int compared = 0
    while link and compared < SPELLINGS_COMPARED:
        other = records[link - 1].start
        if records[link].start - other == size:
            if not memcmp(entries.text.data + start, entries.text.data + other, size):
                return link
        link, compared = earlier[link - 1], compared + 1
    return 0


cdef inline double together(double one, double other) noexcept:
    # A negative count is a logarithm, or stands for a place in an order, and those cannot be added.
    return one + other if one >= 0 and other >= 0 else max(one, other)


cdef inline u64 key_of(double count) noexcept:
    # The less, the commoner. The bits of a double without its sign keep its order.
    cdef double size = -count if count < 0 else count if count else 0
    cdef u64 bits = 0
    memcpy(&bits, &size, 8)
    return (<u64>1 << 63) + bits if count < 0 else (<u64>1 << 63) - bits


cdef int put_ranks(const u64* keys, size_t count, u32* ranks) except -1:
    # Each key's place in their order, from 1. Keys that tie share the middle one of their places.
    cdef Buffer memory = Buffer(), spare = Buffer()
    cdef u64* order = <u64*>memory.extend(count * sizeof(u64))  # half of a key, and then its index
    cdef size_t first = 0, last, i
    cdef bint is_sorted = True
    cdef int shift
    for i in range(count):
        is_sorted &= i == 0 or keys[i - 1] <= keys[i]
        order[i] = i
    for shift in range(0, 0 if is_sorted else 64, 32):
        for i in range(count):
            order[i] = <u64><u32>(keys[order[i] & WORD_MASK] >> shift) << WORD_BITS | order[i] & WORD_MASK
        sort_keys(order, count, WORD_BITS, spare)
    for last in range(1, count + 1):
        if last == count or keys[order[last] & WORD_MASK] != keys[order[first] & WORD_MASK]:
            for i in range(first, last):
                ranks[order[i] & WORD_MASK] = (first + 1 + last) // 2
            first = last
    return 0
