"""Every Strands board that is made is held to the plain oracle."""

import itertools
import json
import random

import oracle
import pytest

import wordsolver as ws
from wordsolver import InputError, Lexicon, Rules, make_strands

EVERYDAY = [word for word in Lexicon.english(common=True) if word.isalpha() and 4 <= len(word) <= 12]
FRUIT = ["pear", "plum", "lime"]


def covers(choices, used=frozenset()):
    if not choices:
        yield []
    for path in choices[0] if choices else ():
        if used.isdisjoint(path):
            yield from ([path, *rest] for rest in covers(choices[1:], used | set(path)))


def check(board, words, spangram):
    grid, (rows, cols) = list(board), board.shape
    paths = oracle.all_paths(grid, [spangram, *words], Rules(min_length=1, q="q"))
    (cover,) = covers([{min(path, path[::-1]) for path in paths[word]} for word in [spangram, *words]])
    assert sum(map(len, cover)) == sum(face != "#" for row in grid for face in row)
    middles = [(a[0] + b[0], a[1] + b[1]) for path in cover for a, b in itertools.pairwise(path)]
    assert len(set(middles)) == len(middles)
    down, across = map(set, zip(*cover[0], strict=True))
    assert {0, rows - 1} <= down or {0, cols - 1} <= across
    if min(rows, cols) > 2:  # or else every word spans the board
        assert ws.solve_strands(board, [*words, spangram]).spangram.word == spangram


@pytest.mark.parametrize("seed", range(16))
def test_the_words_cover_the_board_in_one_way(seed):
    chance = random.Random(seed)
    rows, cols = chance.choice([(8, 6), (8, 6), (6, 8), (5, 5), (8, 8)])
    words = [chance.choice([word for word in EVERYDAY if len(word) >= min(rows, cols)])]
    while left := rows * cols - sum(map(len, words)):
        word = chance.choice(EVERYDAY)
        words += [word] * (len(word) == left or len(word) <= left - 4)
    board = make_strands(words[1:], words[0], shape=(rows, cols), seed=seed)
    assert board.shape == (rows, cols)
    check(board, words[1:], words[0])


@pytest.mark.parametrize(
    ("words", "spangram", "shape"),
    [
        (["fish", "catfish", "level", "banana"], "sea world", (6, 5)),  # a part, a palindrome and a phrase
        (["груша", "слива", "дыня"], "фрукты", (5, 4)),
        (["pear", "plum", "lime"], "orchards", "donut"),
        (["cats"], "dogs", (2, 4)),
    ],
)
def test_awkward_words_and_shapes(words, spangram, shape):
    check(make_strands(words, spangram, shape=shape, seed=1), words, spangram)


def test_the_words_of_published_puzzles(public_data):
    lines = (public_data / "strands/puzzles.jsonl").read_text().splitlines()
    for puzzle in map(json.loads, lines[::10]):
        check(make_strands(puzzle["words"], puzzle["spangram"], seed=1), puzzle["words"], puzzle["spangram"])


def test_a_seed_gives_the_same_board_and_the_spangram_may_be_listed():
    board = make_strands(FRUIT, "orchards", shape="5x4", seed=1)
    assert board == ws.Grid(["SMUL", "DRAP", "EHRA", "MCEP", "LIRO"])
    assert make_strands([*FRUIT, "Orchards"], "orchards", shape="5x4", seed=1) == board
    assert make_strands(FRUIT, "orchards", shape="5x4", seed=2) != board


@pytest.mark.parametrize(
    ("words", "spangram", "shape", "says"),
    [
        (FRUIT, "orchard", (5, 4), "have 19 letters, and the board has 20 cells; add 1 letter"),
        (FRUIT, "orchards", (4, 4), "remove 4 letters"),
        (["abcdef", "ghijklm"], "fig", (4, 4), "has 3 letters, and needs 4"),
        (["star", "rats", "moon"], "planets!s", (5, 4), "'star' is 'rats' backwards"),
        (["aaaa"], "aaaaa", (3, 3), "in only one way"),
        (FRUIT, "orchards", (9, 9), "may have 64 cells"),
    ],
)
def test_a_refusal_says_what_to_change(words, spangram, shape, says, monkeypatch):
    monkeypatch.setattr("wordsolver.making.strands._STEPS", 3)
    with pytest.raises(InputError, match=says):
        make_strands(words, spangram, shape=shape, seed=1)


def test_the_time_limit():
    with pytest.raises(ws.TimeLimitError):
        make_strands(FRUIT, "orchards", shape=(5, 4), time_limit=0)
