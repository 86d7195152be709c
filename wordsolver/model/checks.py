"""Checks of the plain arguments that several public functions share."""

import operator
import os
from collections.abc import Iterable
from typing import Any

from wordsolver._core.watch import Watch
from wordsolver.errors import InputError


def whole_number(name: str, value: Any, least: int | None = None, most: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    number = operator.index(value)
    if least is not None and number < least:
        raise InputError(f"{name} must be at least {least}, not {number}")
    if most is not None and number > most:
        raise InputError(f"{name} must be at most {most:,}, not {number}")
    return number


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return str(value)


def one_of(what: str, value: object, names: Iterable[str]) -> str:
    name = text(f"the {what}", value).strip().lower()
    if name not in names:
        raise InputError(f"unknown {what} {value!r}; choose from {', '.join(names)}")
    return name


def watch_for(time_limit: Any) -> Watch:
    """A watch whose time starts now."""
    if time_limit is None:
        return Watch()
    if isinstance(time_limit, bool) or not hasattr(time_limit, "__float__"):
        raise TypeError(f"time_limit must be a number of seconds, not {type(time_limit).__name__}")
    if not float(time_limit) >= 0:
        raise InputError(f"the time limit must be a number of seconds from 0 up, not {time_limit}")
    return Watch(float(time_limit))


def thread_count(threads: int | None, worthwhile: int) -> int:
    """How many threads to use on a job that can keep `worthwhile` of them busy."""
    if threads is not None:
        return whole_number("threads", threads, 1)
    if worthwhile < 2:
        return 1
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, worthwhile)
