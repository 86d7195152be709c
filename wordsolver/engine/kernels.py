"""Which kernel runs: the best that the processor has, unless WORDSOLVER_KERNEL names one."""

import functools
import os

from wordsolver._core.cpu import KERNELS, runnable_kernels
from wordsolver.errors import InputError


@functools.cache
def current() -> int:
    """The kernel's index in `KERNELS`."""
    runnable = runnable_kernels()
    name = os.environ.get("WORDSOLVER_KERNEL", "").strip().lower() or runnable[-1]
    if name not in runnable:
        cause = "this processor or build lacks that kernel" if name in KERNELS else "there is no such kernel"
        raise InputError(f"WORDSOLVER_KERNEL is {name!r}, but {cause}; choose from {', '.join(runnable)}")
    return KERNELS.index(name)


def current_name() -> str:
    return KERNELS[current()]
