"""One lexicon in many threads, calls and processes."""

import multiprocessing
import os
import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from conditions import on_linux, without_sanitizers
from strategies import random_grid

from wordsolver import Lexicon, find_words, score_boards, solve_boggle


def everything(lexicon, seed, threads=1):
    rng = random.Random(seed)
    small, large = (random_grid(rng, "aeiorstlnq", side, side) for side in (4, 30))
    wild = [["?", *small[0][1:]], *small[1:]]
    return (
        list(solve_boggle(small, lexicon)),
        solve_boggle(large, lexicon, threads=threads).words,
        score_boards([small, wild] + ["".join(row[:16]) for row in large] * 20, lexicon, threads=threads),
        list(find_words(large, lexicon, min_length=seed % 6 + 1, threads=threads)),
    )


@pytest.fixture
def lexicon():
    return Lexicon(Lexicon.english(common=True))  # a new one, whose tables are not yet made


def test_eight_threads_get_the_answers_that_one_does(lexicon, kernel):
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda seed: everything(lexicon, seed), range(24)))
    assert together == [everything(Lexicon.english(common=True), seed) for seed in range(24)]
    assert all(all(results) for results in together[:3])


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_forking_after_use(lexicon):
    expected = everything(lexicon, 1, threads=2)
    child = multiprocessing.get_context("fork").Process(
        target=lambda: os._exit(everything(lexicon, 1, threads=2) != expected)
    )
    child.start()
    child.join()
    assert child.exitcode == 0


def test_results_pickle(lexicon):
    matches, solution = find_words(["otter"], lexicon), solve_boggle("otte/xxrx", lexicon)
    assert list(pickle.loads(pickle.dumps(matches))) == list(matches) != []
    assert list(pickle.loads(pickle.dumps(solution))) == list(solution) != []


CALLS = """
import contextlib, gc, sys
from wordsolver import *

lexicon, grid = Lexicon(["cat", "cats", "act"]), Grid(["cat", "s?x"])

def rare():
    find_words(grid, ["cat", "żółw"]).answers()
    list(solve_boggle(["cat" * 3] * 9, lexicon))
    list(solve_boggle(grid, lexicon))
    score_boards(["cats", grid], lexicon)
    with contextlib.suppress(InputError):
        score_boards(["cat"], lexicon)

def memory_after(calls):
    for call in range(calls // 2):
        solve_boggle("cats", lexicon).words
        trace(grid, "cats")
        if call % 50 == 0:
            rare()
    gc.collect()
    with open("/proc/self/statm") as file:
        resident = int(file.read().split()[1]) * 4096
    references = sys.getrefcount(grid) + sys.getrefcount(lexicon)
    print(resident, sys.getallocatedblocks(), references, sys.getrefcount(None))

memory_after(20_000)
memory_after(1_000_000)
"""


@on_linux
@without_sanitizers
def test_a_million_calls_leak_nothing():
    output = subprocess.check_output([sys.executable, "-c", CALLS], text=True)
    before, after = (map(int, line.split()) for line in output.splitlines())
    memory, objects, references, nones = (
        abs(late - early) for early, late in zip(before, after, strict=True)
    )
    assert memory < 1_000_000 and objects < 500 and references == 0
    # From Python 3.12 None is immortal. Python stops counting it, while a core built for 3.11 goes on.
    assert nones < 500 or sys.version_info >= (3, 12)
