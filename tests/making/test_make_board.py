"""Every board that is made is held to the plain oracle."""

import random

import oracle
import pytest

import wordsolver as ws
from wordsolver import InputError, Lexicon, Rules, make_board
from wordsolver.model.rules import GAMES

FIRST_BOARDS = {}
RUDE = list(Lexicon.rude())
COMMON = Lexicon.english(common=True)
FRUIT = "apple pear plum lime lemon melon peach grape mango fig date kiwi".split()  # noqa: SIM905


def level(board, words, rules=Rules(), include=(), forbid=RUDE):  # noqa: B008
    """The board's words, once it is known to have all that it must, and nothing that it may not."""
    grid, letters = list(board), set(oracle.fold("".join(map("".join, board)))) | {"u"}
    any_length = Rules(min_length=1, q=rules.q, diagonals=rules.diagonals, wrap=rules.wrap)
    paths = oracle.all_paths(grid, [word for word in words if letters.issuperset(oracle.fold(word))], rules)
    cells = {(r, c) for r, row in enumerate(grid) for c, face in enumerate(row) if face != "#"}
    assert {cell for each in paths.values() for path in each for cell in path} == cells
    assert set(oracle.all_paths(grid, include, any_length)) == set(include)
    assert not oracle.all_paths(grid, forbid, any_length)
    return paths


@pytest.mark.parametrize("seed", range(16))
def test_a_board_is_as_it_was_asked_for(seed):
    chance = random.Random(seed)
    shape = chance.choice([(4, 4), (4, 4), (3, 5), "donut", (5, 5)])
    rules = Rules(
        min_length=chance.choice([3, 4]), q=chance.choice(["qu", "q", "either"]), wrap=seed % 5 == 0
    )
    include = chance.sample(["quiet", "jazz", "rhythm", "ox", "zzyzx"], chance.randrange(3))
    least = chance.randrange(20, 100)
    board = make_board(
        shape, COMMON, rules=rules, include=include, min_words=least, max_words=least + 5, seed=seed
    )
    assert least <= len(level(board, COMMON, rules, include)) <= least + 5


def test_far_more_words_than_a_throw_gives():
    assert len(level(make_board(min_words=700, seed=1), Lexicon.english())) >= 700


@pytest.mark.parametrize(
    "include", [["incomprehensible"], ["razzmatazz", "quiz"], ["planet", "orbit", "comet", "star"]]
)
def test_words_that_the_dice_cannot_show(include):
    level(make_board(words=COMMON, include=include, seed=1), COMMON, include=include)


@pytest.mark.parametrize(("shape", "words"), [((4, 4), FRUIT), ((9, 9), COMMON), ((1, 5), COMMON)])
def test_short_lists_and_other_sizes(shape, words):
    level(make_board(shape, words, seed=2), words)


@pytest.mark.parametrize("game", GAMES)
def test_every_game(game):
    board = make_board((4, 4), COMMON, rules=game, include=["quiet"], min_words=15, seed=1)
    assert len(level(board, COMMON, GAMES[game], ["quiet"])) >= 15


def test_another_language_and_ones_own_forbidden_words():
    words = Lexicon(
        ["été", "fête", "tête", "mère", "père", "frère", "mer", "fer", "être", "près"], language="fr"
    )
    board = make_board((3, 3), words, include=["frère"], forbid=["fête", "mer"], seed=1)
    plain = ["ete", "fete", "tete", "mere", "pere", "frere", "mer", "fer", "etre", "pres"]
    level(board, plain, include=["frere"], forbid=["fete", "mer"])


def test_turkish_capitals():
    board = make_board((1, 4), Lexicon(["ılik"], language="tr"), seed=1)
    assert sorted(next(iter(board))) == sorted("ILİK")


def test_no_list_is_forbidden_if_it_is_empty():
    assert "ass" in level(
        make_board(include=["class"], forbid=(), words=COMMON, seed=1), ["ass", *COMMON], forbid=()
    )


def test_a_seed_gives_the_same_board_on_every_platform_and_kernel(kernel):
    options = {"include": ["mango", "lime"], "forbid": ["pea"], "min_words": 6, "seed": "2027-01-01"}
    assert make_board("4x4", FRUIT, **options) == ws.Grid(["EAIF", "UMNG", "ILPG", "EMON"])
    # The bundled list may gain words, so its boards are compared with the first kernel's.
    boards = [make_board(shape, min_words=500, seed=seed) for shape in ("4x4", "5x5") for seed in range(4)]
    assert FIRST_BOARDS.setdefault("english", boards) == boards


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"min_words": 5000}, "no board with at least 5,000 words, and the closest had .* larger board"),
        ({"max_words": 1}, "no board with at most 1 words.* smaller board"),
        ({"min_words": 9, "max_words": 8}, "swap"),
        ({"words": ["cat"], "min_words": 2}, "the word list has 1"),
        ({"words": ["cat"]}, "the closest had 13 unused"),
        ({"include": ["class"]}, "'class' has 'ass' too"),
        ({"include": ["reward"], "forbid": ["draw"]}, "'reward' has 'draw' too"),
        ({"include": ["abc", "def"], "shape": (2, 2)}, "no way to put the included words"),
        ({"include": ["abcd"], "shape": (2, 2), "words": ["abcd"], "forbid": ["ac"]}, "such as 'ac'"),
        ({"include": ["counterrevolutionary"]}, "needs 20 cells, and the board has 16"),
        ({"include": ["qat"]}, "no cells can spell 'qat'"),
    ],
)
def test_a_refusal_says_what_to_relax(options, says, monkeypatch):
    monkeypatch.setattr("wordsolver.making.board._MOST_WORK", 30_000)
    with pytest.raises(InputError, match=says):
        make_board(seed=1, **options)


def test_the_time_limit():
    with pytest.raises(ws.TimeLimitError):
        make_board(min_words=5000, time_limit=0.01)
