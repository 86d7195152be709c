"""Building and opening lexicons, and whole commands."""

import functools
import itertools
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from benchmarks.peers import optional, pyahocorasick_automaton
from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Lexicon

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
COMMAND = [sys.executable, "-m", "wordsolver"]

# Runs in a small process of its own, since a child's peak starts from its parent's.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(time.perf_counter() - start, peak)
"""


def _time_and_peak(*arguments: str | Path) -> list[str]:
    output = subprocess.check_output([sys.executable, "-c", _MEASURE, *COMMAND, *arguments], text=True)
    seconds, peak = map(float, output.split())
    return [duration(seconds), f"{peak / 1e6:.0f} MB"]


def building(work: Workloads, rounds: int) -> None:
    """`Lexicon.from_file` against pyahocorasick, which is given the same words already in a list."""
    rows, compiled = [], work.folder / "compiled.lex"
    for path in filter(None, (work.word_file, work.large_list)):
        _, peak = _time_and_peak("compile", path, "-o", compiled)
        words = list(Lexicon.from_file(compiled))
        jobs = {
            "text": Job(functools.partial(Lexicon.from_file, path), len),
            "compiled": Job(functools.partial(Lexicon.from_file, compiled), len),
        }
        if optional("ahocorasick"):
            jobs["peer"] = Job(functools.partial(pyahocorasick_automaton, words), len)
        times = race(jobs, rounds if len(words) < 10**6 else 2)
        peer = times.get("peer")
        built, opened = against(times["text"], peer), against(times["compiled"], times["text"])
        rows.append([f"{len(words):,}", duration(peer) if peer else "", built, peak, opened])
    print_table(["words", "pyahocorasick", "from text", "its peak", "from the compiled file (× text)"], rows)


def shaping(work: Workloads, rounds: int) -> None:
    """Union, intersection, difference and `where` on the largest list, against building it from its file."""
    path = work.large_list or work.word_file
    whole, english = Lexicon.from_file(path), Lexicon.english()
    odd, even = (Lexicon(itertools.islice(whole, start, None, 2)) for start in (0, 1))
    calls: dict[str, Callable[[], Lexicon]] = {
        "`Lexicon.from_file`": lambda: Lexicon.from_file(path),
        "union with the bundled list": lambda: whole | english,
        "union of its two halves": lambda: odd | even,
        "union with half of itself": lambda: whole | odd,
        "intersection with half of itself": lambda: whole & odd,
        "less the bundled list": lambda: whole - english,
        "`min_length=5`": lambda: whole.where(min_length=5),
        '`pattern="*a*e?"`': lambda: whole.where(pattern="*a*e?"),
        "`names=False`": lambda: whole.where(names=False),
        "`test=lambda word: len(word) > 5`": lambda: whole.where(test=lambda word: len(word) > 5),
    }
    times = race({name: Job(call) for name, call in calls.items()}, min(rounds, 3), same_result=False)
    building = next(iter(times.values()))
    rows = [[name, duration(seconds), f"{seconds / building:.2f}×"] for name, seconds in times.items()]
    print_table([f"{len(whole):,} words", "time", "against building"], rows)


def startup(work: Workloads, rounds: int) -> None:
    """Whole commands against an interpreter that does nothing."""
    commands = {
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "the 17×17 example": [*COMMAND, EXAMPLES / "letter_grid.txt", EXAMPLES / "words_to_search.txt"],
        "a 4×4 board, bundled list": [*COMMAND, "boggle", "pers/latg/sine/ters"],
    }
    run = functools.partial(subprocess.run, check=True, stdout=subprocess.DEVNULL, cwd=work.folder)
    jobs = {name: Job(functools.partial(run, command)) for name, command in commands.items()}
    times = race(jobs, 6 * rounds, same_result=False)
    empty = next(iter(times.values()))
    print_table(
        ["command", "time", "cost"], [[n, duration(t), f"{t / empty:.1f}×"] for n, t in times.items()]
    )


def large_files(work: Workloads, rounds: int) -> None:
    """`wordsolver search` from files, with 5,000 words."""
    words, rows = work.write("sample.txt", work.sample(5000)), []
    for side in 3162, 10_000:
        (line,) = work.rows(1, 1 << 22)
        starts = work.random("starts").choices(range(len(line) - side), k=side)
        grid = work.write("grid.txt", (line[start : start + side] for start in starts))
        for flags in [], ["--count"], ["--all"]:
            rows.append(
                [f"{side:,}×{side:,} {' '.join(flags)}", *_time_and_peak("search", grid, words, *flags)]
            )
    print_table(["grid", "time", "peak memory"], rows)
