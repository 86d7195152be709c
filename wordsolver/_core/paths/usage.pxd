from ..base cimport i32, u32
from ..results cimport place, untracked


cdef struct Usage:
    # For one cell: how many words have a path that starts there, and how many have one that uses it.
    u32 starts, uses


cdef inline dict usage_by_cell(const Usage* usage, i32 rows, i32 cols):
    cdef dict counts = {}
    cdef i32 row, col
    for row in range(rows):
        for col in range(cols):
            counts[place(row, col)] = untracked((<object>usage.starts, <object>usage.uses))
            usage += 1
    return counts
