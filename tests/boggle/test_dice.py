import itertools
from collections import Counter

import pytest

from wordsolver import (
    Grid,
    InputError,
    Lexicon,
    LimitError,
    Rules,
    TimeLimitError,
    is_valid_guess,
    roll,
    roll_many,
    solve_boggle,
)
from wordsolver.boggle import dice, rolling

# As the makers print them, with Q for the Qu face, and digits for the other faces of two letters.
PUBLISHED = {
    "classic": "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY DISTTY EEGHNW EEINSU EHRTVW EIOSST "
    "ELRTTY HIMNQU HLNNRZ",
    "vintage": "AACIOT ABILTY ABJMOQ ACDEMP ACELRS ADENVZ AHMORS BIFORX DENOSW DKNOTU EEFHIY EGINTV EGKLUY "
    "EHINPS ELPSTU GILRUW",
    "big": "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQXZ CCNSTW CEIILT CEILPT CEIPST "
    "DDLNOR DHHLOR DHHNOT DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU",
    "super-big": "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY 1234Q5 "
    "BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS EIILST EILPST EIO### "
    "EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQWXZ NOOTUW OOOTTU",
}
LONG_FACES = {"Q": "Qu", "1": "An", "2": "Er", "3": "He", "4": "In", "5": "Th"}


def published(name):
    return [[LONG_FACES.get(face, face) for face in die] for die in PUBLISHED[name].split()]


def cells(board):
    return [board[cell] for cell in itertools.product(*map(range, board.shape))]


def uses_each_die_once(faces, bag):
    owners = {}

    def assign(cell, tried):
        for die in range(len(bag)):
            if faces[cell] in bag[die] and die not in tried:
                tried.add(die)
                if die not in owners or assign(owners[die], tried):
                    owners[die] = cell
                    return True
        return False

    return len(faces) == len(bag) and all(assign(cell, set()) for cell in range(len(faces)))


@pytest.mark.parametrize("name", PUBLISHED)
def test_the_dice_are_the_published_ones(name):
    assert dice.DICE[name][1].split() == ["".join(die) for die in published(name)]
    for seed in range(20):
        assert uses_each_die_once(cells(roll(name, seed=seed)), published(name))


def test_every_face_comes_to_every_corner_in_proportion():
    boards = [cells(roll(seed=seed)) for seed in range(4800)]
    for corner in 0, 15:
        seen = Counter(board[corner] for board in boards)
        for face, count in Counter(itertools.chain(*published("classic"))).items():
            assert abs(seen[face] - 50 * count) < 4 * (50 * count) ** 0.5


@pytest.mark.parametrize(
    ("name", "seed", "board"),
    [
        ("classic", 1, "SILS/AMER/SHER/OISE"),
        ("classic", -1, "BLIL/WUYO/EREP/NKUE"),
        ("vintage", 1, "QuGFI/APER/PGII/EDNK"),
        ("big", 1, "NNIOA/RELUN/FOGAI/JIDRH/YETHT"),
        ("super-big", 1, "O M I R A R/E S N J F O/I A I E I B/R H U D S R/S In U N A H/G O D O R A"),
    ],
)
def test_a_seed_always_gives_the_same_board(name, seed, board):
    assert roll(name, seed=seed) == Grid(board)


def test_without_a_seed_boards_differ():
    assert len({roll() for _ in range(5)}) == 5


@pytest.mark.parametrize(("name", "game"), [("big", "big"), ("vintage", "classic")])
def test_words_are_counted_under_the_dices_own_game(name, game):
    assert len(solve_boggle(roll(name, seed=2, min_words=99, max_words=99), rules=game)) == 99


def test_the_first_board_that_fits_is_taken():
    words, rules = ["tea", "to", "ten", "one", "on"], Rules(min_length=2, points=[0], wrap=True)
    thrown = map(Grid, roll_many(10**6, seed=3))
    first = next(board for board in thrown if len(solve_boggle(board, words, rules=rules)) == 5)
    assert roll(seed=3, words=words, rules=rules, min_words=5) == first
    assert len(solve_boggle(roll(seed=3, max_words=10))) <= 10


def test_it_gives_up_and_says_what_it_saw(monkeypatch):
    monkeypatch.setattr(rolling, "MAX_MISSES", 500)
    with pytest.raises(InputError, match=r"gave up after 500 rolls: no board had at least 2 words.* 0 to 1;"):
        roll(seed=1, words=["tea", "zzzz"], min_words=2)


@pytest.mark.parametrize(
    ("options", "error", "says"),
    [
        ({"dice": "huge"}, InputError, "classic, vintage, big, super-big"),
        ({"seed": 1.5}, TypeError, "whole number"),
        ({"min_words": -1}, InputError, "at least 0"),
        ({"min_words": 9, "max_words": 3}, InputError, "swap"),
        ({"min_words": 2, "words": ["tea"]}, InputError, "the word list has 1"),
        ({"dice": []}, InputError, "no dice"),
        ({"dice": ["AB", ""]}, InputError, "no faces"),
        ({"dice": [["A", "B C"]]}, InputError, "'B C' has a space"),
        ({"dice": [3]}, TypeError, "a die must be"),
        ({"shape": "ring"}, InputError, "donut, cross"),
        ({"shape": "3x"}, InputError, "not two numbers"),
        ({"shape": "3x3x3"}, InputError, "not two numbers"),
        ({"shape": "0x3"}, InputError, "at least 1"),
        ({"shape": "big one"}, InputError, "unknown shape"),
        ({"shape": "xx/x"}, InputError, "equally long"),
        ({"shape": (200, 200)}, LimitError, "10,000"),
        ({"include": ["café"]}, InputError, "no faces that spell 'café'\nuse dice='letters'"),
        ({"include": ["jazz"]}, InputError, "no way .*\nuse dice='letters'"),
        ({"include": ["a" * 17], "dice": "letters"}, InputError, "no way .* 16 cells"),
        ({"include": ["class"], "forbid": ["LASS"]}, InputError, "'class' has 'lass' too"),
    ],
)
def test_what_cannot_be_rolled_is_refused(options, error, says):
    with pytest.raises(error, match=says):
        roll(**options)


def test_a_text_is_a_seed():
    assert roll(seed="2026-03-01") == Grid("N A T V/E O N V/X G C Z/W Y T A")
    assert roll(seed="2026-03-02") != roll(seed="2026-03-01")
    assert (roll(seed="1"), roll(seed="-1")) == (roll(seed=1), roll(seed=-1))


@pytest.mark.parametrize(
    ("name", "include"),
    [("classic", ["birthday", "cake"]), ("vintage", ["Quiz", "night"]), ("super-big", ["another", "queen"])],
)
def test_included_words_are_on_a_board_that_the_dice_can_show(name, include):
    boards = [roll(name, seed=seed, include=include) for seed in range(8)]
    for board in boards:
        assert all(is_valid_guess(board, word, rules="classic") for word in include)
        assert uses_each_die_once(cells(board), published(name))
    assert len(set(boards)) == 8
    assert roll(name, seed=0, include=include[::-1]) == boards[0]


@pytest.mark.parametrize("rules", ["classic", "leetcode"])
def test_drawn_letters_can_fill_a_board_with_included_words(rules):
    include = ["happy", "birthday", "cake"] if rules == "classic" else ["counterclockwise"]
    for seed in range(3):
        board = roll("letters", seed=seed, include=include, rules=rules)
        assert sorted(solve_boggle(board, include, rules=rules).words) == sorted(include)


def test_forbidden_words_are_on_no_board():
    forbid = ["tea", "to", "ten", "set", "one"]
    assert any(is_valid_guess(roll(seed=seed, include="python"), "to") for seed in range(10))
    for seed in range(10):
        board = roll(seed=seed, include="python", forbid=forbid, min_words=60)
        assert not any(is_valid_guess(board, word) for word in forbid)
        assert is_valid_guess(board, "python")
        assert len(solve_boggle(board)) >= 60


def test_it_gives_up_on_words_that_every_board_has(monkeypatch):
    monkeypatch.setattr(rolling, "MAX_MISSES", 500)
    with pytest.raises(InputError, match="had a forbidden word"):
        roll(["a", "b"], forbid=["ab"])


@pytest.mark.parametrize(
    ("own", "bag", "shape"),
    [
        (["AB", "cd", "EQuF", "G Th"], [["A", "B"], ["c", "d"], ["E", "Qu", "F"], ["G", "Th"]], (2, 2)),
        ([["山", "川"], "ÄÖ", ["E(DL)"]], [["山", "川"], ["Ä", "Ö"], ["E"]], (1, 3)),
        ("AB CD EF GH IJ KL", ["AB", "CD", "EF", "GH", "IJ", "KL"], (2, 3)),
    ],
)
def test_a_users_own_dice(own, bag, shape):
    boards = [roll(own, seed=seed) for seed in range(30)]
    assert all(board.shape == shape and uses_each_die_once(cells(board), bag) for board in boards)
    assert {cell for board in boards for cell in cells(board)} == set(itertools.chain(*bag))


@pytest.mark.parametrize("shape", [(1, 4), (4, 1), (1, 1), (3, 7)])
def test_any_shape_reads_back_as_itself(shape):
    assert roll(shape=shape, seed=1).shape == roll([["Th"]], shape=shape).shape == shape


def test_a_games_name_gives_its_dice_and_shapes():
    assert roll("Word Hunt", seed=1) == roll(seed=1)
    assert roll("spellcast", seed=1).shape == (5, 5)
    donut = roll("word-hunt", shape="donut", seed=1, include=["garden"])
    assert "".join("." if cell == "#" else "x" for cell in cells(donut)) == ".xxx.xxxxxxx.xxxxxxx.xxx."
    assert is_valid_guess(donut, "garden")


def test_letters_are_drawn_as_often_as_the_list_has_them():
    words = Lexicon(["żżżó", "óżżż", "łżżż", "żżżó"])
    seen = Counter(cells(roll("letters", words=words, shape=(60, 60), seed=1)))
    assert set(seen) == set("ŻÓŁ")
    assert [round(seen[letter] / 300) for letter in "ŻÓŁ"] == [9, 2, 1]


@pytest.mark.parametrize("shape", ["3x5", "3X5", "3×5", " 3 x 5 "])
def test_a_shape_may_be_a_text(shape):
    assert roll(shape=shape, seed=1) == roll(shape=(3, 5), seed=1)


def test_roll_many_takes_the_options_of_roll():
    options = {"seed": 4, "min_words": 150, "include": ["cat"], "forbid": ["the"], "shape": "4x5"}
    boards = list(roll_many(3, "big", **options))
    assert Grid(boards[0]) == roll("big", **options) and len(set(boards)) == 3
    assert boards == list(roll_many(3, "big", time_limit=100, **options))
    for board in boards:
        assert len(solve_boggle(board, rules="big")) >= 150
        assert is_valid_guess(board, "cat") and not is_valid_guess(board, "the")


@pytest.mark.parametrize("options", [{}, {"min_words": 5000}, {"include": ["cat"]}])
def test_rolling_stops_at_the_time_limit(options):
    with pytest.raises(TimeLimitError):
        list(roll_many(10**9, time_limit=0.01, **options))


@pytest.mark.parametrize("options", [{}, {"case_sensitive": True}, {"language": "tr"}, {"language": "de"}])
def test_a_forbidden_lexicon_holds_however_the_list_is_matched(options):
    words = Lexicon(["TITS", "SIT"], **options)
    boards = roll_many(30, ["TISXXX"] * 4, words=words, forbid=Lexicon(["tit"]), seed=1, shape="3x3")
    assert not any(is_valid_guess(board, "tit") for board in boards)
