"""`survey` against a loop over `solve_boggle`, and `roll_many`, which feeds it."""

import pickle
import random
from collections import Counter

import pytest

from wordsolver import Grid, InputError, Lexicon, Rules, roll, roll_many, solve_boggle, survey

WORDS = Lexicon.english(common=True)


def check(boards, words, **options):
    solutions = [solve_boggle(board, words, rules=options.get("rules", "classic")) for board in boards]
    found = survey(iter(boards), words, **options)
    assert list(found.scores) == [each.score for each in solutions]
    assert list(found.counts) == list(map(len, solutions))
    letters = [[sum(map(str.isalpha, word)) for word in each.words] for each in solutions]
    assert list(found.longest) == [max(lengths, default=0) for lengths in letters]
    assert found.frequency == Counter(word for each in solutions for word in each.words)
    return found


@pytest.mark.parametrize(
    "rules", ["classic", "word-blitz", "spellcast", Rules(wrap=True, points=(0,))], ids=str
)
def test_every_kind_of_board(kernel, rules):
    large = "/".join(["streamingoldpath"] * 5)
    others = ["pe?s/latg/sine/ters", "zzzz", large, "DE- S T/O|U L R:DW/C A -ING", roll("super-big", seed=1)]
    check([*roll_many(9, seed=1), *others, *roll_many(5, "big", seed=1)], WORDS, rules=rules)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_words_of_many_tasks_are_added_up_and_ordered(threads):
    words = ["tea", "Eat", "tie", "it's", "zzz", "toe"]
    found = check(list(roll_many(5000, seed=2)), Lexicon(words), threads=threads)
    assert list(found.frequency) == sorted(set(words) - {"zzz"}, key=lambda word: -found.frequency[word])


def test_a_group_that_outgrows_the_frontier_is_counted_once(kernel):
    check(["abba" * 4, "a" * 16, "a" * 15 + "b"], Lexicon(["aaa", "a" * 12, "a" * 11 + "b", "abba"]))


def test_a_survey_keeps_nothing_of_the_one_before():
    with pytest.raises(InputError, match="board 2"):
        survey(["teas", "tea"], WORDS)
    assert survey(["teas"], WORDS) == check(["teas"], WORDS) != survey(["teas"], ["tea"])


def test_a_survey_of_no_boards():
    found = check([], WORDS)
    assert (len(found), repr(found)) == (0, "<Survey of 0 boards>")


def test_a_survey_pickles():
    assert pickle.loads(pickle.dumps(survey(["teas"], WORDS))) == check(["teas"], WORDS)


def test_one_board_is_refused():
    with pytest.raises(TypeError, match="survey takes many boards"):
        survey("teas", WORDS)


def test_roll_many_throws_each_die_once_from_the_seeds_numbers():
    dice, draw, expected = ["abc", "de", "fghi", "jk"], random.Random(7).random, []
    for _ in range(200):
        bag = dice.copy()
        faces = [(die := bag.pop(int(draw() * len(bag))))[int(draw() * len(die))] for _ in dice]
        expected.append("{} {}/{} {}".format(*faces))
    assert list(roll_many(200, dice, seed=7)) == expected


@pytest.mark.parametrize("dice", ["classic", "super-big", "letters", "word-hunt"])
def test_roll_many_is_lazy_and_begins_with_the_board_of_roll(dice):
    assert Grid(next(roll_many(10**15, dice, seed="today"))) == roll(dice, seed="today")


@pytest.mark.parametrize(
    ("arguments", "error"), [((-1,), InputError), ((1.5,), TypeError), ((0, "loaded"), InputError)]
)
def test_roll_many_refuses_bad_arguments_at_once(arguments, error):
    with pytest.raises(error):
        roll_many(*arguments)
