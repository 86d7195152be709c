"""How a loop that runs without the GIL learns of Ctrl-C, the time limit, or its caller's failure."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from time import monotonic

from wordsolver.errors import TimeLimitError

cdef enum:
    # About 10 ms. Each check takes the GIL, which a busy thread may keep for 5 ms.
    WORK_BETWEEN_CHECKS = 1 << 21


class Cancelled(Exception):
    """Ends a task whose result nobody waits for any more."""


@cython.final
cdef class Watch:
    """Belongs to one thread; other threads get a `branch`."""

    def __init__(self, time_limit=None):
        self.next_check = WORK_BETWEEN_CHECKS
        if time_limit is not None:
            self.time_limit = time_limit
            self.deadline = monotonic() + time_limit

    def branch(self, time_limit=None):
        """A watch that stops when this one does, and can be cancelled or timed alone."""
        cdef Watch branch = Watch(time_limit)
        branch.parent = self
        return branch

    def cancel(self):
        self.cancelled = True

    cpdef int check(self) except -1:
        cdef Watch watch = self
        self.next_check = self.work + WORK_BETWEEN_CHECKS
        PyErr_CheckSignals()
        while watch is not None:
            if watch.cancelled:
                raise Cancelled
            if watch.deadline is not None and monotonic() >= watch.deadline:
                raise TimeLimitError(
                    f"the search did not finish within the time limit of {watch.time_limit:g} s"
                )
            watch = watch.parent
        return 0
