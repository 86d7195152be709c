"""Many small boards: surveys, arrays, and the search for the best."""

import collections
import functools
import time
from collections.abc import Callable
from typing import Any

from benchmarks.peers import optional
from benchmarks.timing import Job, against, duration, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Survey, optimize, roll_many, score_boards, solve_boggle, survey


def surveys(work: Workloads, rounds: int) -> None:
    """`survey` on one thread: the time for a board, and its cost in calls of `score_boards`."""

    def surveyed(boards: list[str]) -> Survey:
        return survey(boards, work.lexicon, threads=1)

    def with_words(boards: list[str]) -> tuple[Any, ...]:
        found = surveyed(boards)
        return found.scores, found.counts, found.longest, found.frequency

    def looped(boards: list[str]) -> tuple[Any, ...]:
        scores, counts, longest, frequency = [], [], [], collections.Counter[str]()
        for board in boards:
            solution = solve_boggle(board, work.lexicon)
            words = solution.words
            scores.append(solution.score)
            counts.append(len(words))
            longest.append(max(map(len, words), default=0))
            frequency.update(words)
        return scores, counts, longest, frequency

    def row(name: str, boards: list[str]) -> list[str]:
        *numbers, frequency = with_words(boards)
        if (*map(list, numbers), frequency) != looped(boards):
            raise AssertionError("the survey and the loop give different results")
        jobs = {
            "scores": Job(lambda: score_boards(boards, work.lexicon, threads=1)),
            "survey": Job(lambda: surveyed(boards), lambda found: list(found.scores)),
            "with words": Job(lambda: with_words(boards), lambda found: list(found[0])),
        }
        times = race(jobs, rounds) | race({"loop": Job(lambda: looped(boards))}, 1)
        base = times.pop("scores")
        costs = [f"{duration(seconds / len(boards))} ({seconds / base:.1f}×)" for seconds in times.values()]
        return [name, duration(base / len(boards)), *costs]

    rows = [
        row("dice4", work.rolled("classic", 50_000)),
        row("dense4", work.near_record(5_000)),
        row("dice5", work.rolled("big", 20_000)),
        row("100 of dice4", work.rolled("classic", 100)),
    ]
    print_table(
        ["workload", "`score_boards`", "`survey`", "and its `frequency`", "`solve_boggle` in a loop"], rows
    )


def arrays(work: Workloads, rounds: int) -> None:
    """`score_boards` on dice4 in each form, on one thread: the time for a board, and its lead over a list."""
    if not (np := optional("numpy")):
        return
    texts = work.rolled("classic", 50_000)
    strings = np.array(texts)
    forms = {
        "a list of strings": texts,
        "`U16`": strings,
        "`S16`": strings.astype("S"),
        "`U1`, (boards, 4, 4)": strings.view("U1").reshape(-1, 4, 4),
        "`uint8`, (boards, 16)": strings.astype("S").view("u1").reshape(-1, 16),
    }
    score: Callable[..., list[int]] = functools.partial(score_boards, words=work.lexicon, threads=1)
    times = race({name: Job(functools.partial(score, boards)) for name, boards in forms.items()}, rounds)
    times |= race({"to roll one with `roll_many`": Job(lambda: list(roll_many(len(texts), seed=1)))}, rounds)
    each = {name: seconds / len(texts) for name, seconds in times.items()}
    rows = [
        [name, against(each[name], each["a list of strings"] if name in forms else None)] for name in each
    ]
    print_table(["boards", "time"], rows)


def records(work: Workloads, rounds: int) -> None:
    """`optimize` with its default settings on one thread, for a few seeds."""
    rows = []
    for shape, seeds in ((3, 3), 5), ((3, 4), 5), ((4, 4), 5), ((5, 5), 2):
        start = time.perf_counter()
        scores = [optimize(shape, work.lexicon, seed=work.seed + n, threads=1).score for n in range(seeds)]
        seconds = (time.perf_counter() - start) / seeds
        rows.append([f"{shape[0]}×{shape[1]}", ", ".join(map(str, scores)), duration(seconds)])
    print_table(["shape", "scores", "mean time"], rows)
