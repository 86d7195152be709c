"""Takes the words, and their counts, out of lines that hold more than a word."""

cimport cython
from libc.math cimport pow
from libc.string cimport memchr, memcpy

from .base cimport u8, u16, u32
from .buffer cimport Buffer
from .tally cimport LINE_END

cdef enum:
    LEVELS = 1 << 16
    MAX_FIELDS = 64  # what follows stays in the last one


cdef struct Span:
    const u8* start
    const u8* end


@cython.final
cdef class Columns:
    """The word is `fields[first:stop]`, and its count `fields[count]`. None is as in a slice, or no count.

    A line with too few fields, or with no number where the word should end at one, is taken whole.
    Counts are kept as levels: numbers from 1 to 65,535 in the same order, with 0 for no count.
    """

    cdef bytes separator
    cdef int first, stop, count, wanted
    cdef bint has_count, is_spaced
    cdef Buffer tally

    def __cinit__(self, bytes separator, int first, stop, count):
        self.separator, self.is_spaced = separator, not separator.strip(b" ")
        self.first, self.stop = first, MAX_FIELDS if stop is None else stop
        self.has_count, self.count = count is not None, count or 0
        from_end = min(self.first, self.stop, self.count) < 0
        self.wanted = MAX_FIELDS if from_end else min(max(self.stop, self.count + 1) + 1, MAX_FIELDS)
        self.tally = Buffer()
        self.tally.zeros(LEVELS * sizeof(u32))

    def take(self, bytes text):
        """For whole lines: their words, one a line, and their levels, for `ranks`."""
        cdef const u8* at = text
        cdef const u8* end = at + len(text)
        cdef const u8* line_end
        cdef Buffer words = Buffer(), levels = Buffer()
        cdef u8* out = <u8*>words.reserve(len(text))
        cdef Span word
        cdef u16 level = 0
        while at < end and (line_end := <const u8*>memchr(at, LINE_END, end - at)):
            word = self.word_of(trimmed(Span(at, line_end)), &level)
            memcpy(out, word.start, word.end - word.start)
            out += word.end - word.start + 1
            (out - 1)[0] = LINE_END
            levels.append(&level, sizeof(u16))
            (<u32*>self.tally.data)[level] += 1
            at = line_end + 1
        return words.data[:out - words.data].decode(), levels.data[:levels.size]

    def levels_seen(self):
        """Each level that has been taken, rising, with its number of lines."""
        cdef const u32* tally = <const u32*>self.tally.data
        cdef u32 level
        return [(level, tally[level]) for level in range(1, LEVELS) if tally[level]]

    cdef Span word_of(self, Span line, u16* level) noexcept:
        cdef Span[MAX_FIELDS] fields
        cdef int size = self.split(line, fields)
        cdef int first = self.first + size * (self.first < 0), count = self.count + size * (self.count < 0)
        cdef int stop = min(self.stop + size * (self.stop < 0), size)
        level[0] = level_of(unquoted(fields[count])) if self.has_count and 0 <= count < size > 1 else 0
        if not 0 <= first < stop or (self.is_spaced and self.has_count and not level[0]):
            return line
        return unquoted(Span(fields[first].start, fields[stop - 1].end))

    cdef int split(self, Span line, Span* fields) noexcept:
        cdef const u8* separator = self.separator
        cdef Py_ssize_t width = len(self.separator)
        cdef const u8* start = line.start
        cdef const u8* at = start
        cdef int size = 0
        cdef bint in_quotes = False
        while line.end - at >= width and size + 1 < self.wanted:
            if at[0] == c'"' and not self.is_spaced and (in_quotes or at == start or (at - 1)[0] == c'"'):
                in_quotes = not in_quotes
            if in_quotes or not starts_with(at, separator, width):
                at += 1
                continue
            fields[size] = Span(start, at)
            size += 1
            at += width
            while at < line.end and at[0] == c' ':
                at += 1
            start = at
        fields[size] = Span(start, line.end)
        return size + 1


def ranks(bytes levels, bytes by_level):
    """The levels that `take` gave, each looked up in a table."""
    cdef const u8* data = levels
    cdef const u8* table = by_level
    cdef size_t count = len(levels) // sizeof(u16), i
    cdef Buffer memory = Buffer()
    cdef u8* found = <u8*>memory.reserve(count)
    cdef u16 level = 0
    if len(by_level) != LEVELS:
        raise ValueError("the table must have a byte for each level")
    for i in range(count):
        memcpy(&level, data + i * sizeof(u16), sizeof(u16))
        found[i] = table[level]
    return found[:count]


cdef inline bint starts_with(const u8* text, const u8* start, Py_ssize_t size) noexcept:
    cdef Py_ssize_t i
    for i in range(size):
        if text[i] != start[i]:
            return False
    return True


cdef inline Span trimmed(Span text) noexcept:
    while text.start < text.end and text.start[0] == c' ':
        text.start += 1
    while text.start < text.end and (text.end - 1)[0] == c' ':
        text.end -= 1
    return text


cdef inline Span unquoted(Span text) noexcept:
    text = trimmed(text)
    if text.end - text.start > 1 and text.start[0] == (text.end - 1)[0] == c'"':
        return trimmed(Span(text.start + 1, text.end - 1))
    return text


cdef u16 level_of(Span text) noexcept:
    # 0 unless it is a number such as 12, 1,200, -3.5 or 2e-07. The high bits of a float keep its order.
    cdef bint is_negative = text.start < text.end and text.start[0] == c'-'
    cdef const u8* at = text.start + is_negative
    cdef double value = 0, exponent = 0
    cdef int decimals = 0, is_past_point = False
    cdef u32 bits = 0
    if at == text.end or not c'0' <= at[0] <= c'9':
        return 0
    while at < text.end and at[0] | 32 != c'e':
        if c'0' <= at[0] <= c'9':
            value = value * 10 + (at[0] - c'0')
            decimals += is_past_point
        elif at[0] == c'.':
            is_past_point = True
        elif at[0] not in b", ":
            return 0
        at += 1
    if at < text.end:
        if text.end - at < 3 or at[1] not in b"+-" or not c'0' <= at[2] <= c'9':
            return 0
        exponent = at[2] - c'0' if text.end - at == 3 else 10 * (at[2] - c'0') + at[3] - c'0'
        exponent *= -1 if at[1] == c'-' else 1
    if exponent or decimals:
        value *= pow(10, exponent - decimals)
    cdef float single = value if value < 1e38 else 1e38
    memcpy(&bits, &single, 4)
    return 0x8000 - (bits >> 16) if is_negative else 0x8000 + (bits >> 16)
