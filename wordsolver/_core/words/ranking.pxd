from ..base cimport u32
from ..watch cimport Watch
from .entries cimport Entries


# Turns the entries' counts into ranks. `words` has a number below `limit` for each line, which is the same
# for lines with the same letters, and 0 for one with no letters.
cdef int rank_entries(Entries entries, const u32* words, u32 limit, Watch watch) except -1
