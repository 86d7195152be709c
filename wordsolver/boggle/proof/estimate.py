"""How long the rest of a proof will take."""

import math
import time

from wordsolver import feedback

_FIRST_ESTIMATE = 2.0  # seconds from the start
_WARNING_AFTER, _LONG_WAIT = 10.0, 15 * 60.0
_STEPS = 10_000

_UNITS = {"year": 365.25 * 86_400, "day": 86_400.0, "hour": 3_600.0, "minute": 60.0, "second": 1.0}


class Estimate:
    """Goes by this run alone, since an earlier one may have had other machines."""

    def __init__(self, done: float) -> None:
        self._started, self._done_before, self._has_warned = time.monotonic(), done, False

    def report(self, done: float, classes: int, boards: int) -> None:
        """Show progress. Without a terminal there is no bar, so a long proof also says so in a note, once."""
        elapsed, task = time.monotonic() - self._started, f"Proving, {boards:,} found"
        if elapsed >= _FIRST_ESTIMATE and done > self._done_before:
            least, most = seconds_left(elapsed * (1 - done) / (done - self._done_before), classes)
            task += f", {span(least, most)} left"
            if elapsed >= _WARNING_AFTER and least > _LONG_WAIT and not self._has_warned:
                self._has_warned = True
                feedback.alert(
                    f"This proof needs about {span(least, most)} more, to judge by its first "
                    f"{span(elapsed, elapsed)}.",
                    "estimate",
                )
        feedback.progress(task, int(_STEPS * done), _STEPS)


def seconds_left(likely: float, classes: int) -> tuple[float, float]:
    """A range, from a sample of so many classes. Their times spread about twice as wide as their mean."""
    doubt = 1 + 4 / math.sqrt(max(classes, 1))
    return likely / doubt, likely * doubt


def span(least: float, most: float) -> str:
    """A range of times, to two figures.

    >>> span(4000, 30_000), span(89, 91), span(1e9, 4e10)
    ('1 to 8 hours', '89 to 91 seconds', '32 to 1,300 years')
    """
    unit = next((unit for unit, size in _UNITS.items() if least >= size and most >= 2 * size), "second")
    low, high = (max(round(float(f"{seconds / _UNITS[unit]:.2g}")), 1) for seconds in (least, most))
    return f"{low:,} to " * (low < high) + f"{high:,} {unit}" + "s" * (high > 1)
