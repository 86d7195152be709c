cimport cython

from .base cimport i64


@cython.final
cdef class Watch:
    cdef i64 work       # spent so far, in steps of a few nanoseconds
    cdef i64 next_check
    cdef Watch parent
    cdef bint cancelled
    cdef object time_limit
    cdef object deadline

    cpdef int check(self) except -1


cdef inline int spend(Watch watch, i64 work) except -1 nogil:
    # Every loop whose length the input decides calls this.
    watch.work += work
    if watch.work >= watch.next_check:
        with gil:
            watch.check()
    return 0
