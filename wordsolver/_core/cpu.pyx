"""Which kernels this processor can run. The only module that is built for the oldest x86-64."""

cdef extern from "cpu.h":
    int ws_kernels()

KERNELS = ("portable", "avx2", "avx512", "neon")


def runnable_kernels():
    """Some of KERNELS, the best last. None on a processor that is too old for the rest of the core."""
    cdef int runnable = ws_kernels()
    return tuple([name for number, name in enumerate(KERNELS) if runnable >> number & 1])
