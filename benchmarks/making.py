"""Making puzzles. Each time is a median, since every list and seed is a different search."""

import json
import os
import random
import statistics
import time
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from benchmarks.peers import optional
from benchmarks.timing import against, duration, print_table
from benchmarks.workloads import Workloads
from wordsolver import InputError, Lexicon, audit, make_board, make_search, make_strands, save, solve_boggle

Made = TypeVar("Made")

_SIDE, _LISTS = 15, 20
_FRENCH = Path("/usr/share/dict/french")


def _word_lists(letters: int, count: int, seed: int) -> list[list[str]]:
    """Lists of everyday words, with so many letters each."""
    rng = random.Random(seed)
    everyday = [
        word.upper() for word in Lexicon.english(common=True) if word.isalpha() and 4 <= len(word) <= 12
    ]
    lists: list[list[str]] = [[] for _ in range(count)]
    for words in lists:
        while left := letters - sum(map(len, words)):
            word = rng.choice(everyday)
            if word not in words and word[::-1] not in words and (len(word) == left or len(word) <= left - 4):
                words.append(word)
    return lists


def _timed(make: Callable[[], Made]) -> tuple[float, Made | None]:
    """The time that it took, and what was made, if anything."""
    start = time.perf_counter()
    try:
        made = make()
    except InputError:
        made = None
    return time.perf_counter() - start, made


def _peers_grid(words: Sequence[str]) -> list[list[str]]:
    puzzle = optional("word_search_generator").WordSearch(",".join(words), level=3, size=_SIDE)
    return list(puzzle.puzzle)


def making_searches(work: Workloads, rounds: int) -> None:
    """15×15 in all eight directions, from 20 lists. A sound puzzle passes `audit` with the rude list."""
    rows, has_peer = [], bool(optional("word_search_generator"))
    for percent in 50, 70, 100, 110:
        ours, theirs, sound, whole, peers_sound = [], [], 0, 0, 0
        for seed, words in enumerate(_word_lists(_SIDE * _SIDE * percent // 100, _LISTS, work.seed)):
            seconds, puzzle = _timed(
                partial(make_search, words, shape=(_SIDE, _SIDE), level="hard", seed=seed)
            )
            ours.append(seconds)
            sound += puzzle is not None and audit(puzzle.grid, words, forbid=Lexicon.rude()).ok
            if has_peer:
                random.seed(seed)
                seconds, grid = _timed(partial(_peers_grid, words))
                faults = audit(grid or [], words, forbid=Lexicon.rude()).faults
                theirs.append(seconds)
                whole += all(fault.kind != "missing" for fault in faults)
                peers_sound += not faults
        peer = statistics.median(theirs) if theirs else None
        rows.append([f"{percent}%", against(statistics.median(ours), peer), str(sound)])
        rows[-1] += [duration(peer), str(whole), str(peers_sound)] if peer else [""] * 3
    print_table(
        ["Letters for each cell", "wordsolver", "sound", "word-search-generator", "whole", "sound"], rows
    )


def making_more(work: Workloads, rounds: int) -> None:
    """A book, a year of 4×4 levels with their words and counts, and Strands from published lists."""

    def book() -> None:
        puzzles = [make_search(words, shape=(_SIDE, _SIDE), title="A title", seed=1) for words in lists]
        save(puzzles, work.folder / "book.pdf", paper="6x9", ink="black", with_puzzles=True)

    def year(words: Lexicon, least: int) -> None:
        boards = [make_board(words=words, min_words=least, seed=day) for day in range(365)]
        solutions = [solve_boggle(board, words) for board in boards]
        if any(
            len(each) < least or not all(uses for _, uses in each.cell_counts().values())
            for each in solutions
        ):
            raise AssertionError("a level is not as it was asked for")
        save(solutions, work.folder / "year.json", counts=True)

    lists = _word_lists(130, 100, work.seed)
    jobs: dict[str, Callable[[], None]] = {"100 puzzles, made and saved as a 6×9 book with keys": book}
    languages = {"English": work.lexicon}
    if _FRENCH.exists():
        languages["French"] = Lexicon.from_file(_FRENCH, language="fr")
    for name, words in languages.items():
        for least in 100, 700:
            jobs[f"365 {name} levels of {least} words or more, made and saved as JSON"] = partial(
                year, words, least
            )
    rows = [[name, duration(_median(job, min(rounds, 3)))] for name, job in jobs.items()]
    if themes := list(_strands_lists()):
        made = [_timed(partial(make_strands, *theme, seed=work.seed)) for theme in themes]
        times, count = [seconds for seconds, _ in made], sum(board is not None for _, board in made)
        median, longest = duration(statistics.median(times)), duration(max(times))
        rows.append(
            [f"a Strands board; {count} of {len(themes)} lists were made", f"{median}, and {longest} at most"]
        )
    print_table(["Work", "Time"], rows)


def _median(job: Callable[[], None], rounds: int) -> float:
    def once() -> float:
        start = time.perf_counter()
        job()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(rounds))


def _strands_lists() -> Iterable[tuple[list[str], str]]:
    path = Path(os.environ.get("WORDSOLVER_TEST_DATA", ""), "strands/puzzles.jsonl")
    for puzzle in map(json.loads, path.read_text().splitlines() if path.exists() else ()):
        yield puzzle["words"], puzzle["spangram"]
