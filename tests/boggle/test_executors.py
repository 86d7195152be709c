import multiprocessing
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from wordsolver import InputError, Lexicon, optimize, roll, roll_many, score_boards, survey


class AtOnce(Executor):
    """The least that an executor can be."""

    def submit(self, function, /, *arguments):
        future = Future()
        future.set_result(function(*arguments))
        return future


@pytest.fixture(scope="module", params=["threads", "processes", "own"])
def executor(request):
    make = {
        "threads": lambda: ThreadPoolExecutor(3),
        "processes": lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
        "own": AtOnce,
    }
    with make[request.param]() as pool:
        yield pool


@pytest.fixture(scope="module")
def words():
    return Lexicon.english(common=True)


def test_scores_equal_local_ones(executor, words):
    boards = [roll(seed=seed) for seed in range(300)] * 4 + ["te/a?", ["cat"]]
    expected = score_boards(boards, words, rules="word-hunt", threads=1)
    assert score_boards(boards, words, rules="word-hunt", executor=executor) == expected
    assert score_boards(iter(boards), words, rules="word-hunt", executor=executor) == expected


def test_a_survey_of_an_array_equals_the_local_one(executor, words):
    boards = list(roll_many(700, seed=1))
    array = pytest.importorskip("numpy").array(boards, "S")
    assert survey(array, words, executor=executor) == survey(boards, words, threads=1)


def test_the_best_board_equals_the_local_one(executor, words):
    options = {"seed": 5, "restarts": 7}
    assert (
        optimize((2, 4), words, executor=executor, **options).board
        == optimize((2, 4), words, **options).board
    )


def test_a_time_limit_ends_the_workers_too(executor, words):
    assert optimize((12, 12), words, restarts=10**12, time_limit=0.2, executor=executor).score > 0
    assert executor.submit(abs, -1).result(timeout=60) == 1


def test_a_bad_board_is_named_and_the_executor_goes_on(executor, words):
    with pytest.raises(InputError, match=r"^board 601: .*3 letters"):
        score_boards(["teas"] * 600 + ["tea"], words, executor=executor)
    assert score_boards(["teas"], ["tea"], executor=executor) == [1]
