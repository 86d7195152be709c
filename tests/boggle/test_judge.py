import itertools
import json
import os
import pickle
import random
import threading
from pathlib import Path

import pytest
import tile_oracle

from wordsolver import (
    Grid,
    Lexicon,
    LimitError,
    Rules,
    is_valid_guess,
    judge,
    score_round,
    solve_boggle,
    trace,
)

GAMES = [Rules.named(name) for name in ("ruzzle", "wordament", "spellcast", "classic")]
WORDS = Lexicon(["tea", "eat", "seat", "east", "tease", "at", "sate"])


@pytest.mark.parametrize("seed", range(120))
def test_a_guess_gets_the_oracles_best_path(seed):
    grid, words, rules = tile_oracle.random_game(seed, GAMES[seed % 4], wild=seed % 3 == 0)
    lexicon = Lexicon(words[1:])
    for word in words:
        plays, verdict = tile_oracle.plays(grid, word, rules), judge(grid, word, lexicon, rules=rules)
        faults = {
            "too_short": len(word) < rules.min_length,
            "not_on_board": not plays,
            "not_a_word": word == words[0],
        }
        assert verdict.reason == next(filter(faults.get, faults), None)
        assert verdict.message
        assert is_valid_guess(grid, word, rules=rules) == bool(plays)
        assert plays.get(trace(grid, word, rules=rules)) == max(plays.values(), default=None)
        if verdict:
            assert (verdict.points, plays[verdict.path]) == (max(plays.values())[0], max(plays.values()))


@pytest.mark.parametrize("game", ["classic", "word-hunt", "leetcode"])
def test_a_guess_and_the_solver_break_ties_alike_where_only_length_scores(game):
    rng, rules = random.Random(game), Rules.named(game)
    for _ in range(40):
        grid = [rng.choices([*"aetsaets", "?", "e:GEM", "?:GEM"], k=3) for _ in range(3)]
        for word, _, path in solve_boggle(grid, WORDS, rules=rules):
            plays = tile_oracle.plays(grid, word, rules)
            assert plays[judge(grid, word, WORDS, rules=rules).path] == plays[path] == max(plays.values())


def test_a_guess_uses_no_wildcard_that_it_can_do_without():
    assert judge("?a/ct", "cat").path == trace("?a/ct", "cat") == ((1, 0), (0, 1), (1, 1))


def test_a_tie_that_is_too_hard_to_break_still_gives_a_path():
    rng = random.Random(1)
    grid = [[rng.choice("?" * 12 + "aeinorst") for _ in range(10)] for _ in range(10)]
    guess = "".join(rng.choices("aeinorst", k=60))
    path = trace(grid, guess, time_limit=100)
    assert len(set(path)) == 60
    assert all(grid[r][c] in ("?", letter) for (r, c), letter in zip(path, guess, strict=True))
    assert all(max(abs(a - c), abs(b - d)) == 1 for (a, b), (c, d) in itertools.pairwise(path))


@pytest.mark.parametrize("seed", range(60))
def test_a_word_through_some_cells_gets_the_best_path_that_uses_them(seed):
    grid, words, rules = tile_oracle.random_game(seed, GAMES[seed % 4], [(3, 3), (2, 14)])
    cells = [(1, seed % 3), (0, seed % 2), (1, 1)][: 1 + seed // 20]
    plays = {
        word: {
            path: rank[0]
            for path, rank in tile_oracle.plays(grid, word, rules).items()
            if set(cells) <= set(path)
        }
        for word in words
    }
    best = [(word, max(found.values())) for word, found in plays.items() if found]
    entries = list(solve_boggle(grid, words, rules=rules).through(*cells))
    assert [entry[:2] for entry in entries] == sorted(best, key=lambda each: (-each[1], each[0]))
    assert all(plays[word][path] == points for word, points, path in entries)


@pytest.mark.parametrize("letter", ["a", "?"])
@pytest.mark.parametrize("length", [4, 12, 24, 34])
def test_a_board_of_one_letter_with_bonuses_is_judged_promptly(letter, length):
    grid = [[letter] * 6 for _ in range(6)]
    for row, col, bonus in (0, 0, "DW"), (5, 5, "TW"), (0, 5, "TL"), (5, 0, "DL"):
        grid[row][col] += ":" + bonus
    verdict = judge(grid, "a" * length, ["a" * length], rules=Rules(values={"a": 1}), time_limit=20)
    # Twelve cells reach three corners, and four cells only one.
    assert verdict.points == {4: 4 * 3, 12: 14 * 6}.get(length, (length + 3) * 6)


def test_word_blitz_gave_the_same_points():
    if "WORDSOLVER_TEST_DATA" not in os.environ:
        pytest.skip("WORDSOLVER_TEST_DATA does not name a folder with the recorded game")
    game = json.loads((Path(os.environ["WORDSOLVER_TEST_DATA"]) / "word-blitz/board.json").read_text())
    for row, col, bonus in game["bonuses"]:
        game["grid"][row][col] += ":" + bonus
    words = Lexicon(game["words"])
    gains = {
        word: judge(game["grid"], word, words, rules="word-blitz").points - recorded
        for word, recorded in game["scores"].items()
    }
    assert {word for word, gain in gains.items() if gain} == set(game["not_best_path"])
    assert min(gains.values()) == 0


@pytest.mark.parametrize(
    ("board", "guess", "reason", "message"),
    [
        ("te/as", "Seat", None, "1 point"),
        ("te/as", "", "too_short", "the guess is empty"),
        ("te/as", "xy", "too_short", "too short: this game needs 3 letters"),
        ("te/as", "xyz", "not_on_board", "no cell has X"),
        ("te/as", "tas", "not_a_word", "on the board, but not in the word list"),
        (
            "t e- a/",
            "tea",
            "not_on_board",
            "the E at row 1, column 2 is part of e-, which can only start a word",
        ),
        ("t -e a/", "tea", "not_on_board", "ends at TE: the -e at row 1, column 2 can only end a word"),
        (
            "t:DL e|i:9 a s/",
            "tease",
            "not_on_board",
            "ends at TEAS: no E is next to the S at row 1, column 4",
        ),
    ],
)
def test_a_verdict_says_why(board, guess, reason, message):
    verdict = judge(board, guess, WORDS)
    assert (verdict.guess, verdict.reason, verdict.valid, bool(verdict)) == (guess, reason, *[not reason] * 2)
    assert verdict.message.endswith(message)
    assert (verdict.points, verdict.path is None) == (not reason, bool(reason))
    assert pickle.loads(pickle.dumps(verdict)) == verdict


def test_a_verdict_does_not_change_with_the_callers_board():
    board = [["t", "e"], ["?", "s"]]
    good, bad = judge(board, "tea", WORDS), judge(board, "teaxx", WORDS)
    board[0][0] = board[1][0] = "z"
    assert (good.wildcards, bad.message[:22]) == ({(1, 0): "a"}, "every path ends at TEA")
    assert not judge(board, "tea", WORDS)


def test_points_too_many_to_count_are_refused():
    with pytest.raises(LimitError, match="word bonuses"):
        judge([["a:TW"] * 30], "a" * 30, ["a" * 30], rules="ruzzle")


def test_threads_judge_at_once():
    boards, wrong = [Grid("te/as"), Grid("t e:DW a s e/"), Grid("sx/xx")], []
    expected = [judge(board, "tease", WORDS, rules="ruzzle") for board in boards]

    def work(number):
        verdicts = (judge(boards[number], "tease", WORDS, rules="ruzzle") for _ in range(500))
        wrong.extend(verdict for verdict in verdicts if verdict != expected[number])

    threads = [threading.Thread(target=work, args=[number]) for number in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (wrong, expected[1].points) == ([], 15)


@pytest.mark.parametrize(
    ("rules", "scores"), [("classic", (1, 1, 0)), ("boggle-party", (5, 5, 0)), ("word-hunt", (500, 500, 0))]
)
def test_a_round_follows_the_games_rule_for_shared_words(rules, scores):
    guesses = {
        "red": ["tea", "seat", "SEAT", "tas"],
        "blue": iter(["T E A", "east", "at", "e" * 2000]),
        3: [],
    }
    result = score_round("te/as", guesses, WORDS, rules=rules)
    assert result.scores == dict(zip(guesses, scores, strict=True))
    assert [play.fate for play in result.plays["red"]] == ["shared", "scored", "repeated", "not_a_word"]
    assert [play.fate for play in result.plays["blue"]] == ["shared", "scored", "too_short", "not_on_board"]
    assert sum(play.points for play in result.plays["red"]) == scores[0]
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.plays["red"][0].path == ((0, 0), (0, 1), (1, 0))


@pytest.mark.parametrize("guesses", [["tea"], {"red": "tea"}, {"red": [None]}, {"red": None}])
def test_guesses_must_be_lists_of_words_by_player(guesses):
    with pytest.raises(TypeError, match="guess"):
        score_round("te/as", guesses, WORDS)
