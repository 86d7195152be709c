"""The searches themselves, through the public functions."""

import collections
import functools
from collections.abc import Callable
from typing import Any
from unittest import mock

from benchmarks.peers import hybrid_boggler, line_scanners
from benchmarks.timing import KERNELS, Job, against, duration, mean_ratios, on_every_kernel, print_table, race
from benchmarks.workloads import Workloads
from wordsolver import Grid, Lexicon, Matches, find_words, score_boards, solve_boggle
from wordsolver.boggle import large as large_boards

HYBRID, RUST = "hybrid-boggle", "ahocorasick_rs"


def boards(work: Workloads, rounds: int) -> None:
    """Small boards on one thread: the time for a board, and the lead over hybrid-boggle."""

    def batch(texts: list[str], side: int) -> dict[str, float]:
        jobs = on_every_kernel(lambda: score_boards(texts, work.lexicon, threads=1))
        if peer := hybrid_boggler(work.word_file, side):
            jobs[HYBRID] = Job(lambda: list(map(peer.score, texts)))
        return {name: seconds / len(texts) for name, seconds in race(jobs, rounds).items()}

    def row(name: str, times: dict[str, float]) -> list[str]:
        peer = times.get(HYBRID)
        return [name, duration(peer) if peer else "", *(against(times[kernel], peer) for kernel in KERNELS)]

    races = {
        "dice4": batch(work.rolled("classic", 50_000), 4),
        "dense4": batch(work.near_record(20_000), 4),
        "dice5": batch(work.rolled("big", 20_000), 5),
    }
    rows = [row(name, times) for name, times in races.items()]
    rows.append(["geometric mean", "", *mean_ratios(list(races.values()), HYBRID)])
    print_table(["workload", HYBRID, *KERNELS], rows)


def _from_both_ends(matches: Matches) -> collections.Counter[str]:
    counts = collections.Counter(match.word for match in matches)
    return counts + collections.Counter({word: n for word, n in counts.items() if word == word[::-1]})


def lines(work: Workloads, rounds: int) -> None:
    """`find_words` on one thread: its time, and its lead over the scan alone of ahocorasick_rs."""

    def contest(rows: list[str], words: list[str], lexicon: Lexicon | None = None) -> dict[str, float]:
        search = functools.partial(
            find_words, Grid(rows), lexicon or Lexicon(words), min_length=min(map(len, words)), threads=1
        )
        return race({**on_every_kernel(search, _from_both_ends), **line_scanners(rows, words)}, rounds)

    small, large = work.rows(1000, 1000), work.rows(3000, 3000)
    races = {
        "lines-a": contest(small, work.long_words, work.lexicon),
        "lines-b": contest(large, work.sample(5000)),
        "few words": contest(large, work.sample(10)),
        "short words": contest(small, [word for word in work.words if len(word) >= 3]),
        "Chinese": contest(*work.chinese(1000)),
        "one puzzle": contest(work.rows(17, 17), work.sample(40)),
    }
    peers = [name for name in races["lines-a"] if name not in KERNELS]
    rows = [
        [
            name,
            *(duration(times[peer]) for peer in peers),
            *(against(times[k], times.get(RUST)) for k in KERNELS),
        ]
        for name, times in races.items()
    ]
    rows.insert(2, ["geometric mean", *[""] * len(peers), *mean_ratios(list(races.values())[:2], RUST)])
    print_table(["workload", *peers, *KERNELS], rows)


def huge(work: Workloads, rounds: int) -> None:
    """`solve_boggle` on 1000x1000, every word and path read, on one thread."""

    def entries(board: Grid) -> list[Any]:
        return list(solve_boggle(board, work.lexicon, threads=1))

    def walked(board: Grid) -> list[Any]:
        with mock.patch.object(large_boards, "Sweeper", functools.partial(large_boards.Sweeper, fast=False)):
            return entries(board)

    def words(found: list[Any]) -> list[str]:
        return [entry.word for entry in found]

    rows = []
    for name in "huge-english", "huge-uniform":
        board = Grid(work.rows(1000, 1000, uniform=name == "huge-uniform"))
        jobs = on_every_kernel(functools.partial(entries, board), words)
        times = race({**jobs, "walker": Job(functools.partial(walked, board), words)}, min(rounds, 3))
        rows.append([name, duration(times["walker"]), *(against(times[k], times["walker"]) for k in KERNELS)])
    print_table(["workload", "general walker", *KERNELS], rows)


def costs(work: Workloads, rounds: int) -> None:
    """What a harder input costs: the second time over the first."""
    accented = Lexicon([*work.words, *work.accented(400)])
    dice, grid = work.rolled("classic", 20_000), Grid(work.rows(1000, 1000))
    five, six = work.rows(5000, 25), work.rows(5000, 36)
    tenth, whole = (Grid(work.rows(side, side)) for side in (949, 3001))

    def scored(texts: list[str], lexicon: Lexicon = work.lexicon) -> Callable[[], Any]:
        return lambda: score_boards(texts, lexicon, threads=1)

    def found(grid: Grid, lexicon: Lexicon = work.lexicon) -> Callable[[], Matches]:
        return lambda: find_words(grid, lexicon, min_length=5, threads=1)

    pairs = {
        "dice4, then with 400 accented words listed": (scored(dice), scored(dice, accented)),
        "lines-a, then with 400 accented words listed": (found(grid), found(grid, accented)),
        "5×5 boards, then 6×6": (scored(five), scored(six)),
        "`find_words`, then on ten times the cells": (found(tenth), found(whole)),
        "the same with `answers()`": (lambda: found(tenth)().answers(), lambda: found(whole)().answers()),
    }
    rows = []
    for name, (easy, hard) in pairs.items():
        times = race({"easy": Job(easy), "hard": Job(hard)}, rounds, same_result=False)
        rows.append([name, *map(duration, times.values()), f"{times['hard'] / times['easy']:.2f}×"])
    print_table(["workload", "first", "second", "cost"], rows)


def bounded(work: Workloads, rounds: int) -> None:
    """Inputs on which a plain search never ends."""
    board, long_word = "a" * 36, work.rows(1, 1000)[0].replace("q", "k")
    cases = {
        "6×6 of A; A×20 + B": (board, ["a" * 20 + "b"], 0),
        "6×6 of A; every run of A": (board, ["a" * n for n in range(1, 37)], 34),
        "the same with one B; every run of A + B": (board[1:] + "b", ["a" * n + "b" for n in range(40)], 34),
        "1×1000; one word along it": ([long_word], [long_word], 1),
    }
    rows = []
    for name, (cells, words, count) in cases.items():
        solved = Job(functools.partial(solve_boggle, cells, words), len)
        times = race({"solver": solved, "expected": Job(lambda count=count: count)}, rounds)
        rows.append([name, duration(times["solver"])])
    print_table(["board; words", "`solve_boggle`"], rows)
