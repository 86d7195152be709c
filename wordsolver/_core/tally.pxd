from .base cimport u8, u32

cdef enum:
    LINE_END = 10


cdef inline u32 read_point(const u8** cursor) noexcept nogil:
    # The text comes from Python's own encoder, so it is well formed.
    cdef const u8* at = cursor[0]
    cdef u32 point = at[0], size = 1, i
    if point >= 0x80:
        size = 2 + (point >= 0xE0) + (point >= 0xF0)
        point &= 0x7F >> size
        for i in range(1, size):
            point = point << 6 | at[i] & 0x3F
    cursor[0] = at + size
    return point
