# A number for each 64-bit hash, in a table of a fixed size. A new entry replaces the one in its slot.

from ..base cimport i64, u64
from ..buffer cimport Buffer


cdef struct Slot:
    u64 key
    i64 value


cdef struct Memo:
    Slot* table
    u64 mask


cdef inline Memo new_memo(Buffer memory, i64 wanted) except * nogil:
    # The buffer must outlive it.
    cdef i64 slots = 1 << 8
    while slots < min(wanted, 1 << 18):
        slots *= 2
    return Memo(<Slot*>memory.zeros(slots * sizeof(Slot)), slots - 1)


cdef inline i64* recall(Memo memo, u64 key) noexcept nogil:
    # NULL if it has no entry for the key.
    cdef Slot* slot = memo.table + (key & memo.mask)
    return &slot.value if slot.key == key else NULL


cdef inline void remember(Memo memo, u64 key, i64 value) noexcept nogil:
    memo.table[key & memo.mask] = Slot(key, value)
