"""Takes the words, their counts and their definitions out of lines that hold more than a word."""

cimport cython
from libc.math cimport NAN, isnan, pow
from libc.string cimport memchr, memcpy

from .base cimport u8, u32
from .buffer cimport Buffer
from .tally cimport LINE_END
from .words.details cimport Detail

cdef enum:
    ALL = 1 << 30  # fields

# What programs write in place of a count that they lack.
NO_COUNTS = frozenset(["", "-", "--", "?", "na", "n/a", "#n/a", "nan", "none", "null", "\\n"])


cdef struct Span:
    const u8* start
    const u8* end


cdef struct Slice:
    int first, stop  # as in Python, a negative one counts from the end


@cython.final
cdef class Columns:
    """`word` and `definition` are slices of a line's fields, and `count` is an index or None.

    A line with too few fields, or with no number where the word should end at one, is taken whole.
    `point` is the counts' decimal mark, or empty if it is not known. `scale` is as in `roles.Count`.
    """

    cdef bytes separator
    cdef Slice word, definition
    cdef int count, wanted
    cdef bint has_count, has_definition, is_spaced, is_logarithm, is_place, is_rank
    cdef u8 point, closing
    cdef Buffer memory  # for the fields
    cdef Span* fields   # of the line at hand
    cdef int size       # how many they are

    def __cinit__(self, bytes separator, word, definition, count, str scale, str point):
        self.separator, self.is_spaced = separator, not separator.strip(b" ")
        self.has_count, self.count = count is not None, count or 0
        self.is_logarithm, self.is_place = scale == "logarithm", scale == "place"
        self.is_rank = scale == "rank"
        self.word, self.point = slice_of(word), ord(point or "\0")
        self.has_definition, self.definition = definition is not None, slice_of(definition or word)
        self.closing = {b" (": ord(")"), b" [": ord("]")}.get(separator, 0)
        places = [self.word.first, self.word.stop, self.definition.first, self.definition.stop, self.count]
        # The rest of a line need not be split, and stays in the last field.
        self.wanted = ALL if min(places) < 0 else max([place for place in places if place < ALL]) + 2
        self.memory = Buffer()

    def take(self, bytes text not None):
        """The `CountedBatch` of some whole lines."""
        cdef const u8* at = text
        cdef const u8* end = at + len(text)
        cdef const u8* line_end
        cdef Buffer words = Buffer(), details = Buffer(), definitions = Buffer(), counts = Buffer()
        cdef u8* out = <u8*>words.reserve(len(text))
        cdef Span line, word, number
        cdef Detail detail
        cdef double count = NAN
        while at < end and (line_end := <const u8*>memchr(at, LINE_END, end - at)):
            line = trimmed(Span(at, line_end))
            if <size_t>(line_end - at) >= self.memory.capacity // sizeof(Span):
                self.fields = <Span*>self.memory.reserve((line_end - at + 1) * sizeof(Span))
            self.split(line, not self.is_spaced)
            word = self.part(self.word, line)
            if self.has_count:
                number = unquoted(self.part(Slice(self.count, self.count + 1 or ALL), Span(at, at)))
                count = self.value_of(number) if self.size > 1 else NAN
                if self.is_spaced and isnan(count) and (self.size < 2 or not is_no_count(number)):
                    word = line
                if not self.is_rank:
                    (<double*>counts.extend(sizeof(double)))[0] = self.commonness(count)
            if self.has_definition or self.is_rank:
                detail = Detail(0, definitions.size, 0, False)
                if self.is_rank and not isnan(count):
                    detail.rank = <u32>min(max(count, 1.0), 1e9)
                if self.has_definition and self.size > 1:
                    self.add_definition(self.part(self.definition, Span(at, at)), definitions)
                detail.size = definitions.size - detail.start
                details.append(&detail, sizeof(Detail))
            word = unstarred(unquoted(word))
            memcpy(out, word.start, word.end - word.start)
            out += word.end - word.start + 1
            (out - 1)[0] = LINE_END
            at = line_end + 1
        words.size = out - words.data
        return content(words), content(details), content(definitions), content(counts)

    cdef double commonness(self, double number) noexcept:
        if self.is_logarithm and not isnan(number):
            return pow(10, number) if -300 < number < 300 else 1e300 * (number > 0)
        return -1 - number if self.is_place else number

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

    cdef double value_of(self, Span text) noexcept:
        # NaN unless it is a number such as 12, 1,200, -3.5, 4% or 2e-07.
        cdef bint is_negative = text.start < text.end and text.start[0] == c'-'
        cdef const u8* at = text.start + is_negative
        cdef double value = 0
        cdef int exponent = 0, decimals = 0, zeros = 0, is_past_point = False
        cdef u8 point = self.point or point_in(Span(at, text.end))
        if at == text.end or not c'0' <= at[0] <= c'9':
            return NAN
        while at < text.end and at[0] | 32 != c'e':
            if at[0] == c'0' and is_past_point:  # It waits, so that 1.50 comes out exactly as 1.5 does.
                zeros += 1
            elif c'0' <= at[0] <= c'9':
                value = (value * pow(10, min(zeros, 300)) if zeros else value) * 10 + (at[0] - c'0')
                decimals, zeros = decimals + zeros + is_past_point, 0
            elif at[0] == point:
                is_past_point = True
            elif at[0] not in b",. %":
                return NAN
            at += 1
        if at < text.end:
            if text.end - at < 3 or at[1] not in b"+-" or not c'0' <= at[2] <= c'9':
                return NAN
            exponent = at[2] - c'0' if text.end - at == 3 else 10 * (at[2] - c'0') + at[3] - c'0'
            exponent *= -1 if at[1] == c'-' else 1
        value = value if value < 1e300 else 1e300
        if exponent != decimals:
            value *= pow(10, exponent - decimals)
        return -value if is_negative else value


cdef Slice slice_of(place) except *:
    return Slice(place.start, ALL if place.stop is None else place.stop)


cdef bytes content(Buffer buffer):
    return buffer.data[:buffer.size]


cdef bint is_no_count(Span text) except -1:
    return text.start < text.end and text.start[:text.end - text.start].decode().lower() in NO_COUNTS


cdef inline u8 point_in(Span number) noexcept:
    # Its decimal mark, or 0. A mark with just three digits after it groups thousands, unless 0 precedes it.
    cdef const u8* at = number.end - 1
    while at > number.start and at[0] != c'.' and at[0] != c',':
        at -= 1
    cdef bint is_group = number.end - at == 4 and c'0' <= at[3] <= c'9' and number.start[0] != c'0'
    return at[0] if at > number.start and not is_group else 0


cdef inline Span unstarred(Span word) noexcept:
    # In `be*`, the star points to a footnote.
    if word.end - word.start > 1 and (word.end - 1)[0] == c'*':
        word.end -= memchr(word.start, c'*', word.end - word.start - 1) == NULL
    return word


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
