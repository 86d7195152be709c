"""Takes the words, their counts and their definitions out of lines that hold more than a word."""

cimport cython
from libc.math cimport pow
from libc.string cimport memchr, memcpy, memset

from .base cimport WORD_BITS, WORD_MASK, u8, u32, u64
from .buffer cimport Buffer, sort_keys
from .tally cimport LINE_END
from .words.details cimport Detail

cdef enum:
    ALL = 1 << 30  # fields


cdef struct Span:
    const u8* start
    const u8* end


cdef struct Slice:
    int first, stop  # as in Python, a negative one counts from the end


@cython.final
cdef class Columns:
    """`word` and `definition` are slices of a line's fields, and `count` is an index or None.

    A line with too few fields, or with no number where the word should end at one, is taken whole.
    With `counts_up`, the least count is the commonest. `point` is the counts' decimal mark.
    """

    cdef bytes separator
    cdef Slice word, definition
    cdef int count, wanted
    cdef bint has_count, has_definition, is_spaced, counts_up
    cdef u8 point, closing
    cdef Buffer memory  # for the fields
    cdef Span* fields   # of the line at hand
    cdef int size       # how many they are
    cdef Buffer keys   # for each line so far: a number that is less for a commoner word, or 0 for no count
    cdef Buffer ranks  # for each line, once all are known
    cdef readonly size_t lines  # taken so far
    cdef size_t given  # lines whose ranks were handed out

    def __cinit__(self, bytes separator, word, definition, count, bint counts_up, str point):
        self.separator, self.is_spaced = separator, not separator.strip(b" ")
        self.has_count, self.count, self.counts_up = count is not None, count or 0, counts_up
        self.word, self.point = slice_of(word), ord(point)
        self.has_definition, self.definition = definition is not None, slice_of(definition or word)
        self.closing = {b" (": ord(")"), b" [": ord("]")}.get(separator, 0)
        places = [self.word.first, self.word.stop, self.definition.first, self.definition.stop, self.count]
        # The rest of a line need not be split, and stays in the last field.
        self.wanted = ALL if min(places) < 0 else max([place for place in places if place < ALL]) + 2
        self.memory, self.keys = Buffer(), Buffer()

    def take(self, bytes text not None):
        """For whole lines: their words, one a line; and any definitions, as a `Detail` each and a text."""
        cdef const u8* at = text
        cdef const u8* end = at + len(text)
        cdef const u8* line_end
        cdef Buffer words = Buffer(), details = Buffer(), definitions = Buffer()
        cdef u8* out = <u8*>words.reserve(len(text))
        cdef Span line, word, definition
        cdef Detail detail
        cdef size_t start
        cdef u64 key = 0
        while at < end and (line_end := <const u8*>memchr(at, LINE_END, end - at)):
            line = trimmed(Span(at, line_end))
            if <size_t>(line_end - at) >= self.memory.capacity // sizeof(Span):
                self.fields = <Span*>self.memory.reserve((line_end - at + 1) * sizeof(Span))
            self.split(line, not self.is_spaced)
            if self.has_count:
                key = self.key_of(self.part(Slice(self.count, self.count + 1 or ALL), Span(at, at)))
                key *= self.size > 1
                (<u64*>self.keys.extend(sizeof(u64)))[0] = key
            word = line if self.is_spaced and self.has_count and not key else self.part(self.word, line)
            if self.has_definition:
                start, definition = definitions.size, self.part(self.definition, Span(at, at))
                if self.size > 1:
                    self.add_definition(definition, definitions)
                detail = Detail(0, start, definitions.size - start, False)
                details.append(&detail, sizeof(Detail))
            word = unquoted(word)
            memcpy(out, word.start, word.end - word.start)
            out += word.end - word.start + 1
            (out - 1)[0] = LINE_END
            at, self.lines = line_end + 1, self.lines + 1
        return words.data[:out - words.data], details.data[:details.size], definitions.data[:definitions.size]

    def ranked(self, size_t lines, bytes details not None):
        """Once every line is taken: the details of the next so many lines, with their ranks put in."""
        if self.ranks is None:
            self.ranks = ranks_by(<const u64*>self.keys.data, self.keys.size // sizeof(u64))
            self.keys.release()
        cdef size_t left = self.ranks.size // sizeof(u32) - self.given
        if lines > left or len(details) not in (0, lines * sizeof(Detail)):
            raise ValueError("these are not the lines that were taken")
        cdef Buffer memory = Buffer()
        cdef Detail* ranked = <Detail*>memory.zeros(lines * sizeof(Detail))
        cdef size_t i
        memcpy(ranked, <const u8*>details, len(details))
        for i in range(lines):
            ranked[i].rank = (<const u32*>self.ranks.data)[self.given + i]
        self.given += lines
        return memory.data[:memory.size]

    cdef Span part(self, Slice place, Span otherwise) noexcept:
        cdef const Span* fields = self.fields
        cdef int size = self.size
        cdef int first = place.first + size * (place.first < 0)
        cdef int stop = min(place.stop + size * (place.stop < 0), size)
        return trimmed(Span(fields[first].start, fields[stop - 1].end)) if 0 <= first < stop else otherwise

    cdef void split(self, Span line, bint heeds_quotes) noexcept:
        cdef const u8* separator = self.separator
        cdef Py_ssize_t width = len(self.separator)
        cdef const u8* start = line.start
        cdef const u8* at = start
        cdef Span* fields = self.fields
        cdef int size = 1
        cdef bint in_quotes = False
        cdef u8 opening = separator[0]
        while line.end - at >= width and size < self.wanted:
            if at[0] != opening and at[0] != c'"':
                at += 1
                continue
            if at[0] == c'"' and heeds_quotes and (in_quotes or at == start or (at - 1)[0] == c'"'):
                in_quotes = not in_quotes
            if in_quotes or not starts_with(at, separator, width):
                at += 1
                continue
            fields[size - 1] = Span(start, at)
            size += 1
            at += width
            while at < line.end and at[0] == c' ':
                at += 1
            start = at
        if in_quotes and (line.end - 1)[0] != c'"':  # it never closed, so it is an ordinary character
            self.split(line, False)
            return
        fields[size - 1], self.size = Span(start, line.end), size

    cdef int add_definition(self, Span text, Buffer definitions) except -1:
        if self.closing and text.start < text.end and (text.end - 1)[0] == self.closing:
            text.end -= 1
        cdef Span inner = unquoted(text)
        cdef const u8* at = inner.start
        cdef size_t size = definitions.size
        if inner.start == text.start or self.is_spaced:
            return definitions.append(text.start, text.end - text.start)
        while at < inner.end:  # Within a CSV field's quotes, a quote is written twice.
            definitions.append(at, 1)
            at += 1
            if (at - 1)[0] == c'"':
                if at == inner.end or at[0] != c'"':  # so these are the definition's own quotes
                    definitions.size = size
                    return definitions.append(text.start, text.end - text.start)
                at += 1
        return 0

    cdef u64 key_of(self, Span text) noexcept:
        # 0 unless it is a number such as 12, 1,200, -3.5, 4% or 2e-07. The bits of a double keep its order.
        text = unquoted(text)
        cdef bint is_negative = text.start < text.end and text.start[0] == c'-'
        cdef const u8* at = text.start + is_negative
        cdef double value = 0
        cdef int exponent = 0, decimals = 0, zeros = 0, is_past_point = False
        cdef u64 bits = 0
        if at == text.end or not c'0' <= at[0] <= c'9':
            return 0
        while at < text.end and at[0] | 32 != c'e':
            if at[0] == c'0' and is_past_point:  # It waits, so that 1.50 comes out exactly as 1.5 does.
                zeros += 1
            elif c'0' <= at[0] <= c'9':
                value = (value * pow(10, min(zeros, 300)) if zeros else value) * 10 + (at[0] - c'0')
                decimals, zeros = decimals + zeros + is_past_point, 0
            elif at[0] == self.point:
                is_past_point = True
            elif at[0] not in b",. %":
                return 0
            at += 1
        if at < text.end:
            if text.end - at < 3 or at[1] not in b"+-" or not c'0' <= at[2] <= c'9':
                return 0
            exponent = at[2] - c'0' if text.end - at == 3 else 10 * (at[2] - c'0') + at[3] - c'0'
            exponent *= -1 if at[1] == c'-' else 1
        value = value if value < 1e300 else 1e300
        if exponent != decimals:
            value *= pow(10, exponent - decimals)
        memcpy(&bits, &value, 8)
        return (<u64>1 << 63) + bits if is_negative != self.counts_up else (<u64>1 << 63) - bits


cdef Slice slice_of(place) except *:
    return Slice(place.start, ALL if place.stop is None else place.stop)


cdef Buffer ranks_by(const u64* keys, size_t lines):
    # Each line's place in the order of the keys, from 1. Lines that tie share the middle one of their places.
    if lines > <size_t>WORD_MASK:
        raise ValueError("there are too many lines")
    cdef Buffer ranks = Buffer(), memory = Buffer(), spare = Buffer()
    cdef u32* found = <u32*>ranks.extend(lines * sizeof(u32))
    cdef u64* order = <u64*>memory.extend(lines * sizeof(u64))  # half of a key, and then its line
    cdef size_t count = 0, first = 0, last, i
    cdef bint is_sorted = True
    cdef int shift
    memset(found, 0, ranks.size)
    for i in range(lines):
        if keys[i]:
            is_sorted &= count == 0 or keys[order[count - 1]] <= keys[i]
            order[count] = i
            count += 1
    for shift in range(0, 0 if is_sorted else 64, 32):
        for i in range(count):
            order[i] = <u64><u32>(keys[order[i] & WORD_MASK] >> shift) << WORD_BITS | order[i] & WORD_MASK
        sort_keys(order, count, WORD_BITS, spare)
    for last in range(1, count + 1):
        if last == count or keys[order[last] & WORD_MASK] != keys[order[first] & WORD_MASK]:
            for i in range(first, last):
                found[order[i] & WORD_MASK] = (first + 1 + last) // 2
            first = last
    return ranks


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
