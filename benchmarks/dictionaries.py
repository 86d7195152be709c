"""Reading dictionaries in other forms, and the solvers that weigh a dictionary's words."""

import functools
import json
import os
import statistics
import time
from pathlib import Path

from benchmarks.timing import Job, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Lexicon, feedback
from wordsolver.boggle.strands import solve_strands
from wordsolver.lines.guessing import guess_words

_LAYOUTS = ("{word}", "{word} {count}", "{count}\t{word}", "{word}\ta kind of thing, or its like [n -S]")
_POLISH = Path("/usr/share/dict/polish"), Path("/usr/share/hunspell/pl_PL.dic")


def dictionaries(work: Workloads, rounds: int) -> None:
    """`Lexicon.from_file` on the same words with more on each line, and on Hunspell's Polish."""
    jobs = {}
    for number, layout in enumerate(_LAYOUTS):
        lines = (layout.format(word=word, count=10**9 // at) for at, word in enumerate(work.words, 1))
        jobs[layout] = Job(functools.partial(Lexicon.from_file, work.write(f"{number}.txt", lines)), list)
    with feedback.collecting():
        races = [race(jobs, rounds)]
        if all(path.exists() for path in _POLISH):
            polish = {path.name: Job(functools.partial(Lexicon.from_file, path)) for path in _POLISH}
            races.append(race(polish, min(rounds, 2), same_result=False))
    rows = [
        [f"`{name.expandtabs(1)}`", duration(seconds), f"{seconds / next(iter(times.values())):.1f}×"]
        for times in races
        for name, seconds in times.items()
    ]
    print_table(["list", "time", "against the plain list"], rows)


def strands(work: Workloads, rounds: int) -> None:
    """Every second published puzzle in $WORDSOLVER_TEST_DATA/strands: the half that was not tuned on."""
    path = Path(os.environ.get("WORDSOLVER_TEST_DATA", "")) / "strands" / "puzzles.jsonl"
    if not path.is_file():
        print("Skipped: there is no such folder.\n")
        return
    puzzles, rows = list(map(json.loads, path.read_text().splitlines()))[1::2], []
    for given in ("the board", "the board and the count", "the words"):
        times, found = [], []
        for puzzle in puzzles:
            words = [*puzzle["words"], puzzle["spangram"]]
            start = time.perf_counter()
            answer = solve_strands(
                puzzle["grid"],
                words if "words" in given else None,
                count=len(words) if "count" in given else None,
            )
            times.append(time.perf_counter() - start)
            found.append([word in map(str.upper, answer.words) for word in puzzle["words"]])
        share = sum(map(sum, found)) / sum(map(len, found))
        whole = f"{sum(map(all, found))} of {len(found)}"
        rows.append([given, f"{share:.0%}", whole, duration(statistics.median(times))])
    print_table(["given", "theme words found", "puzzles with all of them", "median time"], rows)


def guessing(work: Workloads, rounds: int) -> None:
    """`guess_words` with the bundled list, on square grids of random letters."""
    jobs = {
        f"{side}×{side}": Job(functools.partial(guess_words, work.rows(side, side, uniform=True)))
        for side in (15, 30, 100, 1000)
    }
    times = race(jobs, min(rounds, 2), same_result=False)
    print_table(["grid", "time"], [[name, duration(seconds)] for name, seconds in times.items()])
