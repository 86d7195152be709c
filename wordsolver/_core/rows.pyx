"""Scans the text of a plain grid, which may have a hundred million cells."""

from libc.string cimport memchr, memcpy

from .base cimport u8
from .buffer cimport Buffer
from .text cimport ascii_of


def ascii_cells(str text, str model, size_t first, size_t pitch, size_t cols):
    """The cells of whole lines that are all like the line `model`, or None if one is not, or is not ASCII.

    A line has `cols` cells, `pitch` characters apart from the index `first` on. Each is a letter, a hole or a
    wildcard. Every other character is the same as the model's.
    """
    cdef Py_ssize_t size = 0, length = 0
    cdef const u8* data = ascii_of(text, &size)
    cdef const u8* wanted = ascii_of(model, &length)
    if data == NULL or wanted == NULL or not cols or first + (cols - 1) * pitch >= <size_t>length:
        return None
    if not size or size % length:
        return None
    cdef Buffer mask = Buffer(), memory = Buffer()
    cdef u8* is_cell = <u8*>mask.zeros(length)
    cdef u8* out = <u8*>memory.extend(size // length * cols)
    cdef size_t i
    for i in range(cols):
        is_cell[first + i * pitch] = 255
    for _ in range(size // length):
        if not is_like(data, wanted, is_cell, length):
            return None
        if pitch == 1:
            memcpy(out, data + first, cols)
        elif pitch == 2:
            take(out, data + first, 2, cols)  # with a constant pitch, compilers take a vector at a time
        else:
            take(out, data + first, pitch, cols)
        data, out = data + length, out + cols
    return (<const char*>memory.data)[:memory.size].decode("ascii")


cdef bint is_like(const u8* line, const u8* model, const u8* is_cell, size_t length) noexcept:
    # `is_cell` is 255 at a cell and 0 elsewhere. With no branch, compilers check a vector at a time.
    cdef u8 differs = 0, furthest = 0, from_a
    cdef size_t i
    for i in range(length):
        from_a = <u8>((line[i] | 32) - 97) & is_cell[i]
        furthest = max(furthest, from_a)
        differs |= (line[i] ^ model[i]) & ~is_cell[i]
    if differs or furthest < 26:
        return not differs
    for i in range(length):
        if is_cell[i] and not (b"a" <= line[i] | 32 <= b"z" or line[i] in b"#_.?*"):
            return False
    return True


cdef inline void take(u8* out, const u8* line, size_t pitch, size_t cols) noexcept:
    cdef size_t i
    for i in range(cols):
        out[i] = line[i * pitch]


def may_have_blank_line(str text):
    """False if these whole lines are ASCII, and none holds only spaces and tabs."""
    cdef Py_ssize_t size = 0
    cdef const u8* at = ascii_of(text, &size)
    if at == NULL:
        return True
    cdef const u8* end = at + size
    while at < end:
        while at[0] == b" " or at[0] == b"\t":  # the text ends in NUL
            at += 1
        if at[0] == b"\n":
            return True
        at = <const u8*>memchr(at, b"\n", end - at)
        if at == NULL:
            break
        at += 1
    return False
