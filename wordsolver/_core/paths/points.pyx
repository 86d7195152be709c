"""What a word is worth along a path. Every search scores through the functions in points.pxd."""

cimport cython

from ..base cimport MAX_LETTERS, u32


@cython.final
cdef class Scoring:
    """A word of n letters scores `points[n]`, and `percents[n]` per cent of what its tiles are worth.

    Both lists run to the longest possible word. Without `percents`, tiles are worth nothing.
    """

    def __cinit__(self, u32 min_length, list points, list percents=None):
        cdef u32 length
        self.min_length, self.by_tile = min_length, percents is not None
        if len(points) <= MAX_LETTERS or len(percents or points) <= MAX_LETTERS:
            raise ValueError("the tables are too short")
        for length in range(min_length, MAX_LETTERS + 1):
            self.points[length] = points[length]
            self.percents[length] = percents[length] if self.by_tile else 0
