cimport cython

from ..base cimport u32
from ..kernels.lines.steps cimport Bank

cdef enum:
    MAX_BANKS = 7


@cython.final
cdef class Screen:
    cdef Bank banks[MAX_BANKS]
    cdef u32 bank_count
    cdef double cost  # an estimate for one cell, in units of what one bank costs
