"""Word searches in a grid of one letter, where the occurrences far outnumber the cells."""

import functools

from benchmarks.timing import Job, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Grid, Lexicon, LimitError, audit
from wordsolver.lines.matches import AnswerKey
from wordsolver.lines.scan import Scan


def _occurrences(side: int, wrap: bool) -> int:
    """Of every run of A in a square of A. A run counts from one end only, and a single cell once."""
    if wrap:
        return side * side * (1 + 4 * (side - 1))
    return side * side + sum(2 * starts * (side + starts) for starts in range(1, side))


def _answers(scan: Scan) -> int:
    return len(AnswerKey(scan, scan.stream()).answers())


def _is_refused(scan: Scan) -> bool:
    try:
        audit(scan.grid, scan.lexicon, wrap=scan.wrap, threads=1)
    except LimitError:
        return True
    return False


def repeats(work: Workloads, rounds: int) -> None:
    """A square of A with every run of A as the list, on one thread: the time, and that for an occurrence."""
    rows = []
    for side, wrap in (100, False), (200, False), (300, False), (200, True):
        runs = Lexicon(["a" * length for length in range(1, side + 1)])
        scan, count = Scan(Grid(["a" * side] * side), runs, wrap=wrap, threads=1), _occurrences(side, wrap)
        jobs = {
            "count": Job(scan.count, count.__eq__),
            "answers": Job(functools.partial(_answers, scan), side.__eq__),
            "audit": Job(functools.partial(_is_refused, scan)),
            "expected": Job(lambda: True),
        }
        times = race(jobs, min(rounds, 2))
        rows.append(
            [
                f"{side}×{side}" + ", wrapped" * wrap,
                f"{count:,}",
                *(
                    f"{duration(times[job])} ({times[job] / count * 1e9:.0f} ns)"
                    for job in ("count", "answers")
                ),
                duration(times["audit"]),
            ]
        )
    print_table(["grid", "occurrences", "counting", "the answers", "`audit` refusing"], rows)
