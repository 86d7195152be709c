"""Which kernels this processor can run. The only module that is built for the oldest x86-64."""

cdef extern from "cpu.h":
    int ws_kernel_count()

KERNELS = ("portable", "avx2", "avx512")


def runnable_kernels():
    """A prefix of KERNELS: empty on a processor that is too old for the rest of the core."""
    return KERNELS[:ws_kernel_count()]
