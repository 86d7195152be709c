import itertools

import pytest

from wordsolver import Grid, InputError, Lexicon, LimitError, Rules, optimize, score_boards, solve_boggle

WORDS = ["tea", "eat", "ate", "tee", "teat", "state", "taste", "tease", "estate", "asset", "seat", "sat"]


@pytest.mark.parametrize("rules", ["classic", "leetcode", Rules(wrap=True, diagonals=False)], ids=str)
def test_it_finds_what_trying_every_board_finds(rules):
    boards = ("{}{}{}/{}{}{}".format(*cells) for cells in itertools.product("teas", repeat=6))
    best = optimize((2, 3), WORDS, rules=rules, seed=1)
    assert best.board.shape == (2, 3)
    assert best.score == max(score_boards(boards, WORDS, rules=rules))
    assert list(best) == list(solve_boggle(best.board, WORDS, rules=rules))


@pytest.mark.parametrize("seed", range(3))
def test_it_finds_the_proven_best_3x3_board(enable, seed):
    assert optimize((3, 3), enable, seed=seed).score == 545


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_a_seed_gives_one_board_on_any_kernel_and_threads(kernel, threads):
    assert optimize((3, 3), WORDS, seed=7, restarts=6, threads=threads).board == Grid("ESS/TEA/ATT")


@pytest.mark.parametrize("seed", range(2))
def test_a_few_restarts_find_the_proven_best_4x4_board(enable, seed):
    assert optimize((4, 4), enable, seed=seed, restarts=6).score == 3625


def test_a_seed_gives_one_board_where_guesses_rule_moves_out(kernel, enable):
    assert optimize((2, 5), enable, seed=3, restarts=1).board == Grid("LESTR/PATES")


def test_seeds_start_from_different_boards():
    assert len({optimize((3, 3), WORDS, seed=seed, restarts=1).board for seed in (-1, 0, 1, 2**70 + 5)}) > 2


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("time_limit", [0, 0.2])
def test_the_time_limit_gives_the_best_board_so_far(threads, time_limit):
    best = optimize((9, 9), seed=1, restarts=10**12, time_limit=time_limit, threads=threads)
    assert best.score == solve_boggle(best.board).score > 0


@pytest.mark.parametrize(
    ("shape", "words", "rules", "cells"),
    [
        ((1, 3), ["quit"], "classic", {"Qu", "I", "T"}),
        ((1, 3), ["qat"], "word-hunt", {"Q", "A", "T"}),
        ((1, 3), ["żół"], "classic", {"Ż", "Ó", "Ł"}),
        ((1, 3), Lexicon(["aBc"], case_sensitive=True), "classic", {"a", "B", "c"}),
        ((1, 1), ["山"], "leetcode", {"山"}),
    ],
)
def test_the_letters_are_the_lists_own(shape, words, rules, cells):
    best = optimize(shape, words, rules=rules, seed=1, restarts=2)
    assert ({best.board[0, col] for col in range(shape[1])}, best.words) == (cells, list(words))


@pytest.mark.parametrize("seed", [0, 1, "today"])
def test_a_short_list_gets_all_its_words(seed):
    assert optimize((4, 4), ["happy", "birthday", "cake"], seed=seed, restarts=2).score == 14


def test_a_shapes_holes_stay_holes():
    best = optimize(".x./xxx/.x.", WORDS, seed=1, restarts=2)
    boards = ("#{}#/{}{}{}/#{}#".format(*cells) for cells in itertools.product("teas", repeat=5))
    assert [cell == "#" for row in best.board for cell in row] == [mark == "." for mark in ".x.xxx.x."]
    assert best.score == max(score_boards(boards, WORDS))


@pytest.mark.parametrize(
    "start", ["tst/eas/ett", "zzz/zzz/zzz", "te?/?as/ett", "st e a/t a t/e ea s", ["ttt"] * 3]
)
@pytest.mark.parametrize("time_limit", [0, None])
def test_the_result_is_never_worse_than_the_start(start, time_limit):
    best = optimize((3, 3), WORDS, seed=1, restarts=1, time_limit=time_limit, start=start)
    assert best.score >= max(solve_boggle(start, WORDS).score, time_limit is None)


def test_a_start_that_cannot_be_beaten_comes_back(enable):
    assert optimize((3, 4), enable, restarts=2, start="pers/late/sind").board == Grid("PERS/LATE/SIND")


def test_a_start_keeps_the_shapes_holes():
    best = optimize(".x./xxx/.x.", WORDS, seed=1, restarts=2, start="_z_/zzz/#z#")
    assert (str(best.board).count("#"), best.score > 0) == (4, True)


def test_a_wildcard_in_the_list_is_not_put_on_the_board():
    assert "?" not in str(optimize((2, 2), ["what?", "who?", "hat"], seed=1).board)


@pytest.mark.parametrize(
    ("options", "error", "says"),
    [
        ({"shape": 4}, TypeError, "a pair"),
        ({"shape": (0, 4)}, InputError, "at least 1"),
        ({"shape": (10**6, 10**6)}, LimitError, "cells"),
        ({"shape": (10**4, 10**4)}, LimitError, "may have 10,000"),
        ({"words": []}, InputError, "no letters"),
        ({"restarts": 0}, InputError, "at least 1"),
        ({"time_limit": -1}, InputError, "from 0 up"),
        ({"start": "tea/sat/eta"}, InputError, "start board is 3x3, but the shape is 4x4"),
        ({"shape": (2, 2), "start": "te/#s"}, InputError, "a hole at row 2, column 1"),
        ({"shape": "x./xx", "start": "te/as"}, InputError, "'e' at row 1, column 2, where the shape has"),
        ({"start": 5}, TypeError, "not int"),
        ({"seed": 1.5}, TypeError, "whole number"),
        ({"executor": "tcp://scheduler"}, TypeError, "Executor"),
    ],
)
def test_bad_arguments_are_refused(options, error, says):
    with pytest.raises(error, match=says):
        optimize(**{"words": WORDS, **options})
