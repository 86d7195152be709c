"""Timing on a noisy machine: the contenders take turns, and each keeps its best."""

import gc
import os
import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from wordsolver._core.cpu import runnable_kernels
from wordsolver.engine import kernels

KERNELS = runnable_kernels()[::-1]


class Job(NamedTuple):
    """`run` is timed. `digest` is not, and turns its result into what all contenders must agree on."""

    run: Callable[[], Any]
    digest: Callable[[Any], Any] = lambda result: result
    kernel: str = KERNELS[0]


def race(jobs: Mapping[str, Job], rounds: int, *, same_result: bool = True) -> dict[str, float]:
    """Each job's best time in seconds."""
    best, digests = dict.fromkeys(jobs, float("inf")), {}
    for _ in range(rounds):
        for name, job in jobs.items():
            use_kernel(job.kernel)
            gc.collect()
            start = time.perf_counter()
            result = job.run()
            best[name] = min(best[name], time.perf_counter() - start)
            if same_result and name not in digests:
                digests[name] = job.digest(result)
            del result
    use_kernel(KERNELS[0])
    for name, digest in digests.items():
        if digest != (first := next(iter(digests.items())))[1]:
            raise AssertionError(f"{name} and {first[0]} give different results")
    return best


def on_every_kernel(run: Callable[[], Any], digest: Callable[[Any], Any] = lambda x: x) -> dict[str, Job]:
    return {kernel: Job(run, digest, kernel) for kernel in KERNELS}


def use_kernel(name: str) -> None:
    os.environ["WORDSOLVER_KERNEL"] = name
    kernels.current.cache_clear()


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def against(seconds: float, peer: float | None) -> str:
    return duration(seconds) + (f" ({peer / seconds:.1f}×)" if peer else "")


def mean_ratios(races: Sequence[Mapping[str, float]], peer: str) -> list[str]:
    """For each kernel, the geometric mean of its lead over a peer."""
    if not all(peer in times for times in races):
        return [""] * len(KERNELS)
    return [f"**{statistics.geometric_mean(t[peer] / t[kernel] for t in races):.1f}×**" for kernel in KERNELS]


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("| " + " | ".join(row) + " |")
    print(flush=True)
