"""What a solution can be asked, against every path that the plain oracles list."""

import itertools
import pickle
import random
import signal
import weakref
from collections import Counter

import oracle
import pytest
import strategies
import tile_oracle
from hypothesis import given, settings
from hypothesis import strategies as st

from wordsolver import (
    Grid,
    InputError,
    Lexicon,
    Rules,
    Solution,
    TimeLimitError,
    optimize,
    prove,
    solve_boggle,
)
from wordsolver.boggle.solution import is_whole, lexicon_of_solution
from wordsolver.model.folding import Folding

GAMES = [Rules.named("spellcast"), Rules.named("wordament"), Rules(min_length=1, points=(5, 1, 9, 2))]
PLAIN = Rules(min_length=1, q="q")


def cells_of(solution):
    return list(itertools.product(*map(range, solution.board.shape)))


def counts_of(paths, cells):
    starts = Counter(cell for found in paths.values() for cell in {path[0] for path in found})
    uses = Counter(cell for found in paths.values() for cell in set().union(*found))
    return {cell: (starts[cell], uses[cell]) for cell in cells}


def within(plays, through=(), start=None):
    kept = {
        word: {
            path: rank for path, rank in found.items() if {*through} <= {*path} and start in (None, path[0])
        }
        for word, found in plays.items()
    }
    return {word: found for word, found in kept.items() if found}


def check(solution, plays):
    """`plays` has each word's paths, each with a rank that begins with its points."""
    best = {word: max(found.values()) for word, found in plays.items()}
    assert solution.words == sorted(best, key=lambda word: (-best[word][0], oracle.fold(word)))
    assert list(solution.cell_counts().items()) == list(counts_of(plays, cells_of(solution)).items())
    lengths = Counter(len(oracle.fold(word)) for word in plays)
    assert list(solution.lengths().items()) == sorted(lengths.items())
    for word, points, path in solution:
        paths = list(solution.paths(word))
        assert sorted(paths) == sorted(plays[word])
        assert (paths[0], points, plays[word][path]) == (path, best[word][0], best[word])


def check_all(grid, words, rules, plays, rng, swaps=0):
    lexicon = Lexicon(words)
    solution = solve_boggle(grid, lexicon, rules=rules, swaps=swaps)
    paths = sorted(path for found in plays.values() for path in found)
    path = rng.choice(paths) if paths else [(0, 0)]
    a, b, start = rng.choice(path), rng.choice([*path, rng.choice(cells_of(solution))]), path[0]
    check(solution, plays)
    check(pickle.loads(pickle.dumps(solution)), plays)
    check(solution.through(a), within(plays, [a]))
    check(solution.starting_at(b), within(plays, start=b))
    check(pickle.loads(pickle.dumps(solution.through(a))).through(b), within(plays, [a, b]))
    narrow = solution.through(a, b).starting_at(start)
    check(narrow, within(plays, [a, b], start))
    for options, whole in ({}, solution), ({"through": [a, b], "starting_at": start}, narrow):
        best = solve_boggle(grid, lexicon, rules=rules, swaps=swaps, top=2, **options)
        kept = {word: plays[word] for word in whole.words[:2]}
        check(best, within(kept, options.get("through", ()), options.get("starting_at")))


def plays_of(grid, words, rules):
    plays = {}
    for word, ways in oracle.all_spellings(grid, words, rules).items():
        ranked = sorted((oracle.merit(grid, word, steps, rules), tuple(steps)) for steps in ways)
        plays[word] = {path: merit for merit, path in ranked}
    return plays


@settings(max_examples=40)
@given(strategies.puzzles(3, extra_cells=["?", "Q"]), strategies.rules, st.randoms(use_true_random=True))
def test_plain_and_long_cells(puzzle, rules, rng):
    check_all(*puzzle, rules, plays_of(*puzzle, rules), rng)


@settings(max_examples=40)
@given(strategies.tiled_puzzles(3), strategies.tile_rules, st.randoms(use_true_random=True))
def test_every_sort_of_tile(puzzle, rules, rng):
    check_all(*puzzle, rules, plays_of(*puzzle, rules), rng)


@pytest.mark.parametrize("seed", range(40))
def test_swaps(seed):
    grid, words, rules = tile_oracle.random_game(seed, GAMES[seed % 3], [(2, 3), (2, 4), (1, 5), (4, 1)])
    swaps = seed % 4
    plays = {word: found for word in words if (found := tile_oracle.plays(grid, word, rules, swaps))}
    check_all(grid, words, rules, plays, random.Random(seed), swaps)


@pytest.mark.parametrize("seed", range(10))
def test_boards_of_any_size(seed):
    shape = [(8, 8), (9, 8), (66, 1), (2, 600), (33, 34)][seed % 5]
    grid, words, rules = tile_oracle.random_game(seed, GAMES[seed % 3], [shape], "aetqbcdfghik")
    swaps = seed in (1, 2, 7)
    plays = {word: found for word in words if (found := tile_oracle.plays(grid, word, rules, swaps))}
    check_all(grid, words, rules, plays, random.Random(seed), int(swaps))


def test_every_kernel_counts_the_cells(kernel):
    grid = [["t", "e", "a|o", "s"], ["qu", "i", "?", "-ing"], ["re-", "s", "t", "#"]]
    words = Lexicon.english(common=True)
    solution = solve_boggle(grid, words)
    paths = oracle.all_paths(grid, solution.words, Rules())
    assert solution.cell_counts() == counts_of(paths, cells_of(solution))


def test_a_path_that_spells_a_word_in_two_ways_is_given_once():
    solution = solve_boggle([["a|aa"] * 3], ["aaaa"])
    assert len(list(solution.paths("aaaa"))) == 2 + 4


def test_a_long_word_that_needs_the_longer_face_of_every_cell():
    solution = solve_boggle([["a|aa"] * 6, ["a|aa"] * 5 + ["b"]], ["a" * 22 + "b"])
    assert solution.cell_counts()[0, 0] == (1, 1)


@pytest.mark.parametrize("side", [5, 8, 12])
def test_a_board_of_one_letter(side):
    words = ["a" * length for length in (3, 10, side * side - 1, side * side)]
    solution = solve_boggle(["a" * side] * side, words, rules=PLAIN)
    assert set(solution.cell_counts().values()) == {(4, 4)}
    assert len(solution.through((0, 0), (1, 3), (4, 4), (4, 0), (0, 4))) == 2
    paths = set(itertools.islice(solution.paths(words[-1]), 500))
    assert len(paths) == 500 and all(len(set(path)) == side * side for path in paths)


def test_a_board_of_wildcards_that_outgrows_the_frontier():
    lexicon = Lexicon(["strawberries", "cat", "abcdefghijklmnopq"])
    assert set(solve_boggle("????/????/????/????", lexicon).cell_counts().values()) == {(2, 2)}


def test_a_word_that_would_cut_off_its_own_last_letter():
    solution = solve_boggle(["aaaaaaa#a"] * 6 + ["aaaaaaaab"], ["a" * 20 + "b" + "a" * 5, "a" * 20 + "b"])
    counts = solution.cell_counts()
    assert (counts[6, 8], counts[0, 8], counts[1, 8], counts[0, 0]) == ((0, 2), (0, 0), (0, 1), (2, 2))


def test_a_start_that_lies_on_the_only_way_between_two_rare_letters():
    board = ["baaaaa", *["a" * 6] * 4, "aaaaab"]
    counts = solve_boggle(board, ["a" * 10 + "baaaab"]).cell_counts()
    assert [cell for cell, (starts, _) in counts.items() if not starts] == [(at, at) for at in range(6)]


def test_without_diagonals_a_tour_starts_only_on_the_colour_of_the_corners():
    counts = solve_boggle(["a" * 7] * 7, ["a" * 49], rules="leetcode").cell_counts()
    assert counts == {(row, col): ((row + col + 1) % 2, 1) for row, col in counts}


@pytest.mark.parametrize("seed", range(12))
def test_long_words_among_dead_ends(seed):
    """These keep the search stuck for long enough that it takes all of its measures."""
    rng = random.Random(seed)
    cells = [["a"] * 7 + ["b", "#"], ["a", "a", "b", "?"], ["a"] * 6 + ["b", "ab", "a|aa"]][seed % 3]
    grid = strategies.random_grid(rng, cells, *rng.choice([(4, 4), (3, 5)]))
    words = ["".join(rng.choices("aaaab", k=rng.randint(9, 14))) for _ in range(5)]
    rules = Rules(diagonals=False)
    check_all(grid, words, rules, plays_of(grid, words, rules), rng)


def endless():
    return solve_boggle(["a" * 9] * 9, ["a" * 30]).paths


def test_paths_stop_at_the_time_limit():
    with pytest.raises(TimeLimitError):
        Counter(map(len, endless()("a" * 30, time_limit=0.01)))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_paths_stop_at_ctrl_c():
    before = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            signal.setitimer(signal.ITIMER_VIRTUAL, 0.02)
            Counter(map(len, endless()("a" * 30)))
    finally:
        signal.signal(signal.SIGVTALRM, before)


def test_the_other_questions_stop_at_the_time_limit():
    solution = solve_boggle("????/????/????/????", Lexicon.english(common=True))
    with pytest.raises(TimeLimitError):
        solution.cell_counts(time_limit=0)
    for ask in solution.through, solution.starting_at:
        with pytest.raises(TimeLimitError):
            ask((3, 3), time_limit=0)


def test_a_word_is_matched_as_its_list_matches_it():
    solution = solve_boggle("TÉ/AS", Lexicon(["Te-as"], ignore_accents=True))
    assert list(solution.paths("téas")) == [((0, 0), (0, 1), (1, 0), (1, 1))]
    assert list(solution.paths("seat")) == list(solution.paths("")) == []
    with pytest.raises(TypeError, match="string"):
        solution.paths(solution["teas"])


def test_a_path_has_one_start():
    solution = solve_boggle("te/at", ["tea"]).starting_at((0, 0))
    assert solution.starting_at((0, 0)).words == solution.through().words == ["tea"]
    assert set(solution.starting_at((1, 1)).cell_counts().values()) == {(0, 0)}


@pytest.mark.parametrize(
    ("cell", "error"),
    [((2, 0), InputError), ((0, -1), InputError), (1, TypeError), ("01", TypeError), ((0, 1.0), TypeError)],
)
def test_a_bad_cell_is_refused(cell, error):
    solution = solve_boggle("te/as", ["tea"])
    for ask in (
        solution.through,
        solution.starting_at,
        lambda cell: solve_boggle("te/as", ["tea"], through=[cell]),
        lambda cell: solve_boggle("te/as", ["tea"], swaps=1, starting_at=cell),
    ):
        with pytest.raises(error, match=r"cell|outside"):
            ask(cell)


def test_through_may_be_one_cell():
    assert solve_boggle("te/as", ["tea", "sea"], through=(1, 1)).words == ["sea"]


def test_the_boards_of_a_search_and_of_a_proof():
    words = ["tea", "eat", "ate", "tee"]
    for solution in optimize("2x2", words, seed=1, restarts=1), prove("2x2", words, at_least=4).boards[0]:
        grid = [[cell.lower() for cell in row] for row in solution.board]
        check(solution, plays_of(grid, words, Rules()))


@pytest.mark.parametrize("swaps", [0, 1])
def test_a_pickle_from_before_swaps_were_recorded(swaps):
    solution = solve_boggle("te/ax", ["tea", "sea"], swaps=swaps)
    old = Solution(Grid("te/ax"), Rules(), Folding(), list(solution))
    assert old.cell_counts() == solution.cell_counts() and is_whole(old)


@pytest.mark.parametrize("options", [{}, {"swaps": 1}, {"through": [(0, 1)]}])
def test_a_solution_knows_whether_top_left_words_out(options):
    solutions = [solve_boggle("te/as", ["tea", "sea", "zzz"], top=top, **options) for top in (None, 3, 1)]
    for copy in lambda solution: solution.through((1, 0)), lambda s: pickle.loads(pickle.dumps(s)):
        assert [is_whole(copy(solution)) for solution in solutions] == [True, True, False]


def test_a_solution_knows_its_list_but_neither_pickles_it_nor_keeps_its_scratch_memory():
    lexicon = Lexicon(["tea", "zebra"])
    solution, gone = solve_boggle("te/as", lexicon), weakref.ref(lexicon)
    assert lexicon_of_solution(solution.through((0, 0))) is lexicon
    del lexicon
    assert gone() is None and list(lexicon_of_solution(solution)) == ["tea", "zebra"]
    assert b"zebra" not in pickle.dumps(solution)
    assert lexicon_of_solution(pickle.loads(pickle.dumps(solution))) is None
