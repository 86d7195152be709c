import dataclasses
import functools
import pickle

import oracle
import pytest

from wordsolver import InputError, Lexicon, Rules, judge, score_boards, solve_boggle, trace

# The points for 1 to 11 letters, what a lone Q spells, and whether steps may be diagonal.
GAMES = {
    "classic": ([0, 0, 1, 1, 2, 3, 5, 11, 11, 11, 11], "qu", True),
    "big": ([0, 0, 0, 1, 2, 3, 5, 11, 11, 11, 11], "qu", True),
    "super-big": ([0, 0, 0, 1, 2, 3, 5, 11, 18, 20, 22], "qu", True),
    "word-hunt": ([0, 0, 100, 400, 800, 1400, 1800, 2200, 2600, 3000, 3400], "q", True),
    "squaredle": ([0, 0, 0, 4, 5, 6, 7, 8, 9, 10, 11], "q", True),
    "leetcode": ([1] * 11, "q", False),
}
VARIANTS = [
    Rules(q="either"),
    Rules(wrap=True, min_length=5),
    Rules(wrap=True, diagonals=False),
    Rules(min_length=2, points=[0, 7, 3], extra_per_letter=5),
]
BOARDS = [
    ["p e r s", "l a t g", "s i n e"],
    ["Q a t", "u i s", "e # Th"],
    ["s ? a", "Qu i t"],
]


@functools.cache
def everyday_words():
    return [*list(Lexicon.english(common=True))[::3], "qat", "qats", "quit", "quite", "a", "qi"]


@pytest.mark.parametrize("name", GAMES)
def test_a_named_game_has_its_published_rules(name):
    points, q, diagonals = GAMES[name]
    row = "abcdefghijk"
    assert [solve_boggle([row], row[:length], rules=name).score for length in range(1, 12)] == points
    assert solve_boggle(["qat"], ["qat", "quat"], rules=name).words == [q + "at"] * bool(points[len(q) + 1])
    assert bool(trace("ac/db", "abcd", rules=name)) == diagonals
    assert (Rules.named(name).q, Rules.named(name).wrap) == (q, False)


@pytest.mark.parametrize("rules", [*GAMES, *VARIANTS], ids=str)
def test_every_function_agrees_with_the_oracle(rules):
    game, words = Rules.named(rules) if isinstance(rules, str) else rules, everyday_words()
    lexicon = Lexicon(words)
    for board in ([row.split() for row in rows] for rows in BOARDS):
        paths = oracle.all_paths(board, words, game)
        solution = solve_boggle(board, lexicon, rules=rules)
        assert solution.words == oracle.ranked(paths, game)
        for word, points, path in solution:
            assert points == oracle.points(word, game)
            assert {path, trace(board, word, rules=rules)} <= paths[word]
        assert not any(trace(board, word, rules=rules) for word in words[-200:] if word not in paths)
        total = sum(oracle.points(word, game) for word in paths)
        assert [solution.score, *score_boards([board], lexicon, rules=rules)] == [total, total]


@pytest.mark.parametrize(("q", "words"), [("qu", ["quat"]), ("q", ["qat"]), ("either", ["qat", "quat"])])
def test_the_reading_of_q_is_only_for_a_lone_q(q, words):
    assert solve_boggle(["Qat"], ["qat", "quat"], rules=Rules(q=q)).words == words
    assert solve_boggle([["Qu", "a", "t"]], ["qat", "quat"], rules=Rules(q=q)).words == ["quat"]


def test_length_counts_letters_and_not_cells():
    assert [tuple(entry) for entry in solve_boggle([["Th", "e"]], "the")] == [("the", 1, ((0, 0), (0, 1)))]


def test_rules_are_frozen_values():
    points = [1, 2]
    rules = Rules(points=points)
    points.append(3)
    assert rules == Rules(points=(1, 2)) == pickle.loads(pickle.dumps(rules))
    assert len({Rules(), Rules.named("classic"), Rules.named("Classic")}) == 1
    with pytest.raises(dataclasses.FrozenInstanceError):
        rules.wrap = True


@pytest.mark.parametrize(
    ("options", "error", "says"),
    [
        ({"min_length": 0}, InputError, "at least 1"),
        ({"min_length": "3"}, TypeError, "whole number"),
        ({"points": ()}, InputError, "empty"),
        ({"points": (1, -1)}, InputError, "at least 0"),
        ({"points": (1.5,)}, TypeError, "whole number"),
        ({"points": {3: 1}}, TypeError, "sequence"),
        ({"points": (10**30,)}, InputError, "at most"),
        ({"extra_per_letter": -1}, InputError, "at least 0"),
        ({"q": "both"}, InputError, "qu, q, either"),
        ({"values": "abc"}, TypeError, "map letters"),
        ({"values": {"a": -1}}, InputError, "at least 0"),
        ({"values": {"ab": 1, "b": 2}}, InputError, "two values"),
        ({"multipliers": [1.001]}, InputError, "hundredths"),
        ({"multipliers": [float("nan")]}, InputError, "from 0 to 100"),
    ],
)
def test_bad_rules_are_refused(options, error, says):
    with pytest.raises(error, match=says):
        Rules(**options)


def test_an_unknown_game_lists_the_known_ones():
    with pytest.raises(InputError, match=", ".join(GAMES)):
        solve_boggle("abcd", rules="scrabble")
    with pytest.raises(TypeError, match="name of a game"):
        solve_boggle("abcd", rules=4)


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("spellcast", [0, 10, 13, 14, 29, 32, 36]),
        ("ruzzle", [5, 9, 11, 17, 26, 34, 43]),
        ("word-blitz", [7, 11, 15, 19, 25, 30, 37]),
        ("wordament", [0, 10, 13, 21, 38, 46, 67]),
        ("boggle-party", [0, 1, 2, 3, 4, 5, 6]),
    ],
)
def test_the_points_of_the_phone_games(name, points):
    assert [
        judge(["abcdefgh"], word, [word], rules=name).points for word in ("abcdefgh"[:n] for n in range(2, 9))
    ] == points


def test_a_games_name_ignores_case_spaces_and_hyphens():
    assert Rules.named("Word Blitz") == Rules.named("wordblitz") == Rules.named(" WORD-BLITZ ")
    assert Rules.named("Spell-Cast").marks


def test_a_users_own_values():
    rules = Rules(values={"AB": 2, "ñ": 8}, multipliers=[1, 1, 1.25])
    assert judge("a:TL Ñ b x/", "añb", ["añb"], rules=rules).points == 20
    assert judge("a Ñ x/", "añx", ["añx"], rules=dataclasses.replace(rules, points=[100])).points == 112


def test_rules_are_a_dataclass():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class HouseRules(Rules):
        minutes: int = 3

    assert dataclasses.replace(HouseRules(points=[1]), minutes=2) == HouseRules(points=(1,), minutes=2)
    assert Rules(**dataclasses.asdict(Rules.named("wordament"))) == Rules.named("wordament")


def test_a_game_pickled_without_the_later_fields_is_still_that_game():
    rules = object.__new__(Rules)
    rules.__setstate__(dict(list(vars(Rules.named("word-hunt")).items())[:6]))
    assert rules == Rules.named("word-hunt")
