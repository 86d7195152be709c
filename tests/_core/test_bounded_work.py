"""Inputs on which a plain search never ends. A regression here hangs, and pytest's time-out ends it."""

import _thread
import itertools
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import oracle
import pytest

from wordsolver import (
    Grid,
    Lexicon,
    LimitError,
    Rules,
    TimeLimitError,
    find_words,
    is_valid_guess,
    optimize,
    score_boards,
    solve_boggle,
    trace,
)
from wordsolver.lines import scan

ALL_A = "a" * 36

# Four-way steps alternate between the colours of a chessboard, and both holes have the same colour.
# So no path has 97 or 98 cells, which a search can learn only by trying them all.
MUTILATED = ["#" + "a" * 9, *["a" * 10] * 8, "a" * 9 + "#"]
FOUR_WAY = Rules(diagonals=False)
ENDLESS = "a" * 98


def test_a_word_that_fails_at_its_last_letter(kernel):
    assert solve_boggle(ALL_A, ["a" * 20 + "b"]).words == []
    assert score_boards([ALL_A], ["a" * 20 + "b"]) == [0]


def test_every_run_of_one_letter(kernel):
    solution = solve_boggle(ALL_A, ["a" * length for length in range(1, 40)])
    assert sorted(len(set(entry.path)) for entry in solution) == list(range(3, 37))


def test_a_guess_with_more_letters_than_the_board():
    assert (is_valid_guess(ALL_A, "a" * 36), is_valid_guess(ALL_A, "a" * 37)) == (True, False)


def test_a_last_letter_that_is_out_of_reach():
    board = ["aaaaaa", "aaaaaa", "aaaaaa", "aaaaaa", "aaaaxx", "aaaaxb"]
    assert solve_boggle(board, ["a" * 25 + "b", "a" * 30 + "xb"]).words == ["a" * 30 + "xb"]


@pytest.mark.parametrize("corner", ["b", "bc"])
@pytest.mark.parametrize("after", [1, 2, 5, 17])
def test_a_rare_cell_inside_a_word(corner, after):
    board = [[corner, *"aaaaa"], *["aaaaaa"] * 5]
    for before in range(12, 36 - after):
        word = "a" * before + corner + "a" * after
        (entry,) = solve_boggle(board, [word])
        for path in trace(board, word), entry.path:
            assert "".join(board[row][col] for row, col in path) == word
            assert len(set(path)) == len(path)
            assert all(b in oracle.neighbours(board, a, Rules()) for a, b in itertools.pairwise(path))


def test_a_rare_letter_with_a_way_in_and_none_out():
    board = ["baaaaa", "xxaaaa", *["aaaaaa"] * 4]
    assert solve_boggle(board, ["a" * 15 + "b" + "a" * 15, "a" * 30 + "b"]).words == ["a" * 30 + "b"]


def test_a_thousand_letters_on_a_small_stack(kernel):
    word, results = "ab" * 499 + "cd", []

    def work():
        results.extend(entry.path for entry in solve_boggle([word], [word]))
        results.extend([trace([word], word), find_words([word], [word])[0].cells])

    usual = threading.stack_size(512 * 1024)
    try:
        thread = threading.Thread(target=work)
        thread.start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert results == [tuple((0, col) for col in range(1000))] * 3


def test_the_time_limit(kernel):
    lexicon = Lexicon([ENDLESS, "aaa"])
    with pytest.raises(TimeLimitError, match=r"0\.05 s"):
        solve_boggle(MUTILATED, lexicon, rules=FOUR_WAY, time_limit=0.05)
    with pytest.raises(TimeoutError):
        trace(MUTILATED, ENDLESS, rules=FOUR_WAY, time_limit=0.05)
    assert solve_boggle("aaaa", lexicon).words == ["aaa"]


ENDLESS_CALLS = {
    "solve": lambda lexicon, n: solve_boggle(MUTILATED, lexicon, rules=FOUR_WAY, threads=n),
    "large": lambda lexicon, n: solve_boggle(
        [*MUTILATED, "#" * 10] * 200, lexicon, rules=FOUR_WAY, threads=n
    ),
    "score": lambda lexicon, n: score_boards([MUTILATED] * 600, lexicon, rules=FOUR_WAY, threads=n),
    "trace": lambda lexicon, n: trace(MUTILATED, ENDLESS, rules=FOUR_WAY),
    "optimize": lambda lexicon, n: optimize((4, 4), lexicon, restarts=10**9, threads=n),
    "lines": lambda lexicon, n: find_words(["b" * 3000] * 3000, lexicon, threads=n),
    "build": lambda lexicon, n: Lexicon(itertools.repeat("b" * 10)),
}


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("call", ENDLESS_CALLS)
def test_ctrl_c_stops_a_call_and_leaves_the_lexicon_usable(call, threads):
    lexicon = Lexicon([ENDLESS, "aaa", "b" * 999 + "c"])
    before = threading.active_count()
    timer = threading.Timer(0.15, _thread.interrupt_main)
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ENDLESS_CALLS[call](lexicon, threads)
    timer.join()
    assert threading.active_count() <= before
    assert score_boards(["aaaa"], lexicon) == [1]
    assert solve_boggle("aaaa", lexicon).words == ["aaa"]


def test_freeing_a_lexicon_runs_no_python_code_that_could_swallow_ctrl_c():
    lexicon, calls = Lexicon(["aaa"]), []
    solve_boggle("aaaa", lexicon)
    alive = weakref.ref(lexicon)
    sys.setprofile(lambda frame, event, _: event == "call" and calls.append(frame.f_code.co_name))
    del lexicon
    sys.setprofile(None)
    assert (alive(), calls) == (None, [])


def test_ctrl_c_frees_the_callers_thread_pool():
    with ThreadPoolExecutor(1) as pool:
        timer = threading.Timer(0.15, _thread.interrupt_main)
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            score_boards([MUTILATED], [ENDLESS], rules=FOUR_WAY, executor=pool)
        assert score_boards(["aaaa"], ["aaa"], executor=pool) == [1]


def test_too_many_occurrences_to_hold_can_still_be_counted(monkeypatch):
    monkeypatch.setattr(scan, "MAX_OCCURRENCES", 1000)
    with pytest.raises(LimitError, match="can print or count"):
        find_words(["a" * 40] * 40, ["a"])
    assert scan.Scan(Grid(["a" * 40] * 40), Lexicon(["a"])).count() == 1600
