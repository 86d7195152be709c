"""The searches for fewest wildcards and for swaps, on boards large enough to need all their parts."""

import dataclasses
import functools
import itertools
import random

import oracle
import pytest
import tile_oracle

from wordsolver import Grid, Lexicon, Rules, TimeLimitError, score_boards, solve_boggle, trace
from wordsolver._core import watch
from wordsolver._core.watch import Watch
from wordsolver.boggle import large, solve
from wordsolver.boggle.swaps import best_with_swaps

SPELLCAST = Rules.named("spellcast")
TILES = ["#", "q", "te", "a|t", "e|ta", "t|te", "at-", "-et"]
BONUSES = [":DL", ":TL", ":DW", ":TW", ":TL:DW", ":GEM", ":7", ":0:TL"]
RARE_LETTERS = "".join(map(chr, range(0x4E00, 0x4E40)))


def random_rules(rng, rules):
    q = rng.choice(["q", "qu", "either"])
    return dataclasses.replace(rules, wrap=rng.random() < 0.3, diagonals=rng.random() < 0.7, q=q)


def random_board(rng, shape, letters, wild, tiles=0.15):
    def cell():
        return "?" if rng.random() < wild else rng.choice(TILES if rng.random() < tiles else letters)

    return [[cell() for _ in range(shape[1])] for _ in range(shape[0])]


def random_words(rng, letters, count, longest):
    return sorted({"".join(rng.choices(letters, k=rng.randint(1, longest))) for _ in range(count)})


def check(grid, words, rules, **options):
    expected = oracle.best_paths(grid, words, rules)
    solution = solve_boggle(grid, words, rules=rules, **options)
    assert [entry[:2] for entry in solution] == [(word, points) for word, (points, _) in expected.items()]
    assert all(entry.path in expected[entry.word][1] for entry in solution)
    return solution


def english_board(side, marks, seed=1):
    """A tenth of the cells have a mark, which is a format for the cell."""
    rng = random.Random(seed)
    cells = rng.choices("".join(Lexicon.english(common=True)).lower(), k=side * side)
    for at in rng.sample(range(side * side), side * side // 10):
        cells[at] = rng.choice(marks).format(cells[at])
    return Grid([cells[at : at + side] for at in range(0, side * side, side)])


@pytest.fixture
def all_boards_are_large(monkeypatch):
    monkeypatch.setattr(solve, "SMALL_BOARD", 0)


@pytest.mark.parametrize("seed", range(90))
def test_each_word_has_the_fewest_wildcards(all_boards_are_large, monkeypatch, seed):
    rng = random.Random(seed)
    monkeypatch.setattr(large, "_CELLS_PER_TASK", 10)
    monkeypatch.setattr(large, "_WORDS_PER_TASK", 50)
    monkeypatch.setattr(large, "_RARE", rng.choice([1, 1000]))
    monkeypatch.setattr(large, "Sweeper", functools.partial(large.Sweeper, fast=rng.random() < 0.5))
    letters = "aetqu" + RARE_LETTERS[-3:] * (seed % 3 == 0)
    grid = random_board(rng, rng.choice([(4, 5), (2, 9), (1, 12), (9, 1), (6, 6)]), letters, 0.12)
    words = [*random_words(rng, letters, 60, 6), *RARE_LETTERS * (seed % 3 == 0)]
    rules = random_rules(rng, rng.choice([Rules(min_length=1), Rules(values={"a": 1, "t": 3, "qu": 7})]))
    solution = check(grid, words, rules, threads=1 + seed % 2)
    padded = [*grid, *[["#"] * len(grid[0])] * 64]  # too large for the frontier
    assert rules.wrap or score_boards([padded] * 2, words, rules=rules) == [solution.score] * 2


@pytest.mark.parametrize("seed", range(30))
def test_where_wildcards_abound(all_boards_are_large, seed):
    """Listing the paths takes too long here, so the backtracer and the tracer settle most words."""
    rng = random.Random(seed)
    grid = random_board(rng, rng.choice([(7, 7), (3, 15), (6, 9)]), "aet", rng.choice([0.4, 0.7, 0.9]), 0.3)
    words = [word for word in random_words(rng, "aaeettquz", 40, 10) if len(word) > 2]
    rules = random_rules(rng, Rules(values={"a": 1, "t": 3, "qu": 7}))
    paths = {word: path for word in words if (path := trace(grid, word, rules=rules))}
    solution = solve_boggle(grid, words, rules=rules)
    assert set(solution.words) == set(paths)
    for word, points, path in solution:
        assert tile_oracle.wildcards(grid, path) == tile_oracle.wildcards(grid, paths[word])
        assert len(set(path)) == len(path)
        assert all(b in oracle.neighbours(grid, a, rules) for a, b in itertools.pairwise(path))
        in_a_row = [[grid[row][col] for row, col in path]]
        plays = tile_oracle.plays(in_a_row, word, rules)
        assert plays[tuple((0, at) for at in range(len(path)))][0] == points


def test_small_boards_that_outgrow_the_frontier(monkeypatch):
    words = Lexicon(list(Lexicon.english(common=True))[::10])
    boards = ["s?a?/?e??/t??q/?r?n", "?t?s/??e?/a?q?/?n??"]

    def plays(board):
        solution = solve_boggle(board, words)
        return [(entry.word, entry.points, len(solution.wildcards(entry))) for entry in solution]

    as_small = list(map(plays, boards))
    assert solve.solvers_for(words).take().walked == 2
    monkeypatch.setattr(solve, "SMALL_BOARD", 0)
    assert as_small == list(map(plays, boards))


def test_a_path_that_goes_far_away_cannot_come_back_to_a_cell(all_boards_are_large):
    grid = ["abcdefgh?", "ponmlkji#"]
    words = ["abcdefghijklmnop", "abcdefghijklmnopa", "abcdefghzijklmnopa"]
    assert check(grid, words, Rules()).words == words[:1]


def test_a_word_may_end_where_a_longer_one_is_inside_a_tile(all_boards_are_large):
    assert check([["i", "r", "a", "q", "?"]], ["iraq", "iraqui"], Rules()).words == ["iraqui"]


def test_a_word_that_is_too_long_for_the_backtracer():
    board = ["?" + "a" * 19, *["a" * 20] * 19]
    words = ["a" * 300, "a" * 300 + "b", "b" + "a" * 300 + "b"]
    solution = solve_boggle(board, words)
    assert [(entry.word, len(solution.wildcards(entry))) for entry in solution] == [
        (words[0], 0),
        (words[1], 1),
    ]


@pytest.mark.parametrize("seed", range(40))
def test_the_ceilings_turn_away_none_of_the_best_words(seed):
    """The search for every word, which the oracle checks elsewhere, has no use for ceilings on 64 cells."""
    rng = random.Random(seed)
    letters = "aeiotsnkqu" + RARE_LETTERS[-3:] * (seed % 3 == 0)
    grid = random_board(rng, rng.choice([(8, 8), (5, 12), (2, 30), (40, 1)]), letters, rng.choice([0, 0.03]))
    bonuses = BONUSES + [":9000"] * (seed % 4 == 0)
    grid = Grid([[c + rng.choice(bonuses) * (c != "#" and rng.random() < 0.2) for c in row] for row in grid])
    lexicon = Lexicon([*random_words(rng, letters, 3000, 7), *RARE_LETTERS * (seed % 3 == 0)])
    rules = random_rules(rng, Rules.named(rng.choice(["spellcast", "wordament", "ruzzle", "classic"])))
    every = best_with_swaps(grid, lexicon, rules, 1 + seed % 2, None, Watch())
    for top in 1, 5, 200:
        assert best_with_swaps(grid, lexicon, rules, 1 + seed % 2, top, Watch()) == every[:top]


@pytest.mark.parametrize("seed", range(4))
def test_swaps_on_a_large_board_against_the_oracle(seed):
    rng = random.Random(seed)
    grid = random_board(rng, [(9, 8), (1, 70), (3, 25), (33, 2)][seed], "aeiotsnk", 0.02)
    grid = [[c + rng.choice(BONUSES) * (c != "#" and rng.random() < 0.2) for c in row] for row in grid]
    words, rules = random_words(rng, "aeiotsnkqu", 500, 6), random_rules(rng, SPELLCAST)
    entries = best_with_swaps(Grid(grid), Lexicon(words), rules, 1, None, Watch())
    points = {entry.word: entry.points for entry in entries}
    for word in rng.sample(words, 40):
        assert points.get(word) == max(tile_oracle.plays(grid, word, rules, 1).values(), default=[None])[0]


@pytest.fixture
def work(monkeypatch):
    """The watch reads the clock once in two million steps of work. This clock counts those readings,
    so a time limit becomes a limit on the work.
    """
    clock = itertools.count()
    monkeypatch.setattr(watch, "monotonic", lambda: next(clock))
    return lambda: next(clock)


@pytest.mark.parametrize(("side", "most"), [(20, 10), (100, 40)])
def test_the_work_for_a_tenth_of_wildcards(work, side, most):
    solve_boggle(english_board(side, ["?"]), Lexicon.english(common=True), threads=1, time_limit=most)
    assert work() > 2


def test_the_work_for_a_block_of_wildcards(work):
    solve_boggle("????/????/sine/ters", Lexicon.english(common=True), time_limit=100)
    assert work() > 2


def test_the_work_for_swaps_among_many_bonuses(work):
    board = english_board(40, ["{}:DL", "{}:TL", "{}:DW", "{}:TW"])
    solve_boggle(board, Lexicon.english(common=True), rules=SPELLCAST, swaps=2, top=5, time_limit=50)
    assert work() > 2


def test_the_time_limit_stops_the_search_for_fewest_wildcards():
    """Four-way steps alternate between two colours, and both holes have one. So no path has 98 cells."""
    board = ["#?" + "a" * 8, *["a" * 10] * 8, "a" * 9 + "#"]
    with pytest.raises(TimeLimitError):
        solve_boggle(board, ["a" * 98], rules=Rules(diagonals=False), time_limit=0.05)
