"""Counts the characters of UTF-8 text, many times faster than Python's own means."""

from .base cimport u8, u32
from .buffer cimport Buffer


def line_ends(bytes text):
    cdef const u8* data = text
    cdef size_t count = 0, size = len(text), start, i
    cdef u8 some  # so narrow that compilers count a whole vector at once
    for start in range(0, size, 128):
        some = 0
        for i in range(start, min(start + 128, size)):
            some += data[i] == LINE_END
        count += some
    return count


def tally(bytes text):
    """How often each character occurs, in text that Python has encoded and that is under 4 GiB."""
    cdef const u8* at = text
    cdef const u8* end = at + len(text)
    cdef Buffer memory = Buffer(), seen = Buffer()
    cdef u32* counts = <u32*>memory.zeros(table_size(text) * sizeof(u32))
    cdef u32 point
    cdef size_t i
    while at < end:
        point = read_point(&at)
        if not counts[point]:
            seen.append(&point, sizeof(u32))
        counts[point] += 1
    cdef const u32* points = <const u32*>seen.data
    return {chr(points[i]): counts[points[i]] for i in range(seen.size // sizeof(u32))}


cdef u32 table_size(bytes text):
    # More than the greatest code point, as far as the greatest first byte tells.
    cdef const u8* data = text
    cdef size_t size = len(text), i
    cdef u8 top = 0
    for i in range(size):
        top = max(top, data[i])
    return 0x80 if top < 0x80 else 0x800 if top < 0xE0 else 0x10000 if top < 0xF0 else 0x110000
