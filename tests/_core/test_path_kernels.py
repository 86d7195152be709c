"""Every walker and kernel for paths, against the oracle."""

import functools
import random

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import ALPHABETS, puzzles, random_grid, rules, tile_rules, tiled_puzzles

from wordsolver import Grid, InputError, Lexicon, Rules, score_boards, solve_boggle, trace
from wordsolver._core.cpu import KERNELS, runnable_kernels
from wordsolver._core.paths.sweep import Sweeper
from wordsolver.boggle import large, solve
from wordsolver.engine import kernels


def check(grid, words, game, **options):
    expected = oracle.best_paths(grid, words, game)
    solution = solve_boggle(grid, words, rules=game, **options)
    assert solution.words == list(expected)
    assert solution.score == sum(points for points, _ in expected.values())
    for entry in solution:
        points, paths = expected[entry.word]
        assert entry.points == points
        assert entry.path in paths
    return solution


@given(puzzles(8, longest=5), rules)
def test_small_board_kernel(kernel, puzzle, game):
    check(*puzzle, game)


@given(tiled_puzzles(4), tile_rules)
def test_small_board_kernel_with_tiles(kernel, puzzle, game):
    solution = check(*puzzle, game)
    assert score_boards([puzzle[0]] * 2, puzzle[1], rules=game) == [solution.score] * 2


@pytest.mark.parametrize("tile", ["u|q", "q|th", "q|Q"])
@pytest.mark.parametrize("small_board", [0, solve.SMALL_BOARD])
def test_a_tile_with_a_q_that_is_read_either_way_keeps_every_face(kernel, monkeypatch, tile, small_board):
    monkeypatch.setattr(solve, "SMALL_BOARD", small_board)
    words, game = ["au", "aq", "aqu", "ath"], Rules(min_length=1, q="either")
    found = check([["a", tile]], words, game).words
    assert {"aq", "aqu"} <= set(found) == {word for word in words if trace([["a", tile]], word, rules=game)}


@given(puzzles(9, longest=5, extra_cells=["Q"]), rules)
def test_large_board_kernel(kernel, monkeypatch, puzzle, game):
    monkeypatch.setattr(solve, "SMALL_BOARD", 0)
    check(*puzzle, game)


@given(puzzles(5, longest=5, extra_cells=["?", "*", "Q"]) | tiled_puzzles(4), tile_rules, st.booleans())
def test_large_board_kernel_and_general_walker_with_tiles(monkeypatch, puzzle, game, fast):
    monkeypatch.setattr(solve, "SMALL_BOARD", 0)
    monkeypatch.setattr(large, "Sweeper", functools.partial(Sweeper, fast=fast))
    check(*puzzle, game)


@given(puzzles(4, longest=7, extra_cells=["?", "q"]), rules)
def test_tracer(puzzle, game):
    grid, words = puzzle[0], puzzle[1][:15]
    expected = oracle.all_paths(grid, words, game)
    for word in oracle.listed(words).values():
        assert trace(grid, word, rules=game) in expected.get(word, [None])


@given(puzzles(4, longest=5, extra_cells=["?", "q"]), rules, st.integers(0, 15))
def test_words_through_a_cell(puzzle, game, number):
    grid, words = puzzle
    cell = divmod(number % (len(grid) * len(grid[0])), len(grid[0]))
    paths = {
        word: {p for p in found if cell in p} for word, found in oracle.all_paths(grid, words, game).items()
    }
    through = solve_boggle(grid, words, rules=game).through(cell)
    assert through.words == oracle.ranked([word for word in paths if paths[word]], game)
    assert all(entry.path in paths[entry.word] for entry in through)


@given(st.integers(0, 2**32), st.sampled_from(ALPHABETS), rules)
def test_batches_of_mixed_boards(kernel, seed, cells, game):
    rng = random.Random(seed)
    words = ["".join(rng.choices(cells, k=rng.randint(1, 4))) for _ in range(30)]
    boards = []
    for _ in range(3):
        shape = rng.choice([(1, 1), (2, 2), (3, 3), (2, 5), (4, 4), (1, 70)])
        extra = ["?"] * (rng.random() < 0.2 and shape != (4, 4))
        boards += [random_grid(rng, cells + extra, *shape) for _ in range(rng.randint(1, 9))]
    assert score_boards(boards, words, rules=game) == [
        sum(oracle.points(word, game) for word in oracle.all_paths(board, words, game)) for board in boards
    ]


@given(st.lists(st.text(st.sampled_from("aaaaqqQuuU  //ж#?.é\u0301,"), max_size=12), min_size=30))
def test_a_batch_reads_board_strings_as_grid_parse_does(texts):
    lexicon = Lexicon(["a", "aa", "aaa", "qu", "aqu", "qua", "au", "ua", "uu", "aж", "éa", "auq", "aaaa"])
    game = Rules(min_length=1, points=(1, 10, 100, 1000), q="q", diagonals=False)
    for text in texts:
        try:
            board = Grid.parse(text)
        except InputError:
            with pytest.raises(InputError, match="board 1"):
                score_boards([text], lexicon)
        else:
            assert score_boards([text], lexicon, rules=game) == [
                solve_boggle(board, lexicon, rules=game).score
            ]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("tiles", [[], ["?", "e:DW", "s:TL", "a|o"]])
def test_a_large_board_on_threads(kernel, monkeypatch, threads, tiles):
    monkeypatch.setattr(large, "_CELLS_PER_TASK", 50)
    rng = random.Random(1)
    cells = [*"aeiostnrq", "th", "#"]
    words = ["".join(rng.choices(cells[:-1], k=rng.randint(2, 8))) for _ in range(2000)]
    grid, game = random_grid(rng, cells, 20, 25), Rules(values={"aeio": 1, "str": 2} if tiles else ())
    for tile in tiles * 3:
        rng.choice(grid)[rng.randrange(25)] = tile
    assert len(check(grid, words, game, threads=threads)) > 500


@pytest.mark.parametrize("letters", [5000, 30_000])
def test_thousands_of_distinct_letters(kernel, letters):
    rng = random.Random(letters)
    alphabet = [chr(0x20000 + number) for number in range(letters)]
    for side in 6, 18:
        grid = random_grid(rng, alphabet, side, side)
        words = [*alphabet, *("".join(row[1:5]) for row in grid)]
        assert len(check(grid, words, Rules(min_length=2))) == side


@pytest.mark.parametrize(
    "game",
    [Rules(), Rules(wrap=True), Rules(diagonals=False), Rules.named("word-hunt"), Rules.named("super-big")],
)
def test_neighbours_points_and_long_cells_stay_on_the_kernel(kernel, game):
    lexicon = Lexicon(["quite", "the", "żółw", *(chr(0x4E00 + number) * 9 for number in range(100))])
    boards = ["qu i t e/th e # ż", "żó/wł", "abcdefgh/" * 7 + "qitethes"]
    assert all(score_boards(boards, lexicon, rules=game, threads=1)[:2])
    assert solve.solvers_for(lexicon).take().walked == 0


def test_a_frontier_that_outgrows_its_cap_goes_to_the_walker(kernel):
    lexicon = Lexicon(["a" * 12, "a" * 11 + "b", "a" * 17, "abba"])
    assert score_boards(["a" * 16, "abba" * 4, "a" * 15 + "b"], lexicon, threads=1) == [11, 1, 22]
    assert solve.solvers_for(lexicon).take().walked == 2  # the second board, tried alone, has room


def test_a_frontier_that_outgrows_its_cap_leaves_no_word_marked(kernel):
    lexicon = Lexicon(["a" * length for length in range(3, 13)])
    assert score_boards(["b" * 16, "a" * 16], lexicon, threads=1) == [0, 67]
    assert score_boards(["aaaa/bbba/aaaa/abbb", "b" * 16], lexicon, threads=1) == [45, 0]


@pytest.mark.parametrize("side", [4, 5, 8])
def test_levels_of_many_slices_with_many_words(kernel, side):
    rng = random.Random(side)
    words = ["".join(rng.choices("abc", k=rng.randint(3, 6))) for _ in range(400)]
    boards, game = [random_grid(rng, "abc#", side, side) for _ in range(4 if side < 8 else 1)], Rules()
    assert score_boards(boards, words) == [check(board, words, game).score for board in boards]


@pytest.mark.parametrize("q", ["q", "either"])
def test_wildcards_and_tiles_stay_on_the_kernel(kernel, q):
    lexicon = Lexicon(Lexicon.english(common=True))
    boards = ["pers/l?tg/si?e/t?rq", "DE- S T A/P O|U L R/C A Q -ING/E TH:9 R:DW S"]
    for game in Rules(q=q), Rules(q=q, values={"aeiou": 1}):
        scores = [solve_boggle(board, lexicon, rules=game).score for board in boards]
        assert score_boards(boards, lexicon, rules=game, threads=1) == scores and all(scores)
    assert solve.solvers_for(lexicon).take().walked == 0


def test_every_kernel_keeps_the_same_of_equally_good_paths(monkeypatch):
    rng, solutions = random.Random(1), []
    boards = [random_grid(rng, "eestta?", side, side) for side in (3, 3, 4)] + [["tests" * 2] * 6]
    for name in runnable_kernels():
        monkeypatch.setattr(kernels, "current", functools.partial(KERNELS.index, name))
        solutions.append([list(solve_boggle(board, Lexicon.english(common=True))) for board in boards])
    assert all(solutions[0]) and solutions.count(solutions[0]) == len(solutions)


@pytest.mark.parametrize("side", [6, 12])
def test_the_tracer_settles_best_paths_where_letters_repeat(side):
    board = [["a"] * side for _ in range(side)]
    board[0][0], board[5][5], board[2][3], board[4][0] = "a:DW", "a:TW", "?", "a:TL"
    words = ["a" * 5, "a" * 20, "a" * 19 + "b", "a" * 18 + "bb"]
    solution = solve_boggle(board, words, rules=Rules(values={"a": 1, "b": 2}))
    assert [entry[:2] for entry in solution] == [(words[2], 23 * 6), (words[1], 22 * 6), (words[0], 15)]
    by_length = solve_boggle(board, words)
    assert [len(by_length.wildcards(by_length[word])) for word in words[:3]] == [0, 0, 1]


def test_a_board_of_nothing_but_wildcards():
    words = Lexicon.english(common=True)
    assert set(solve_boggle("?" * 16, words).words) == {word for word in words if 3 <= len(word) <= 16}


@pytest.mark.parametrize(
    "options", [{}, {"case_sensitive": True}, {"ignore_accents": True}, {"language": "de"}]
)
def test_latin1_cells_are_read_as_any_others_are(options):
    cells = [chr(point) for point in range(1, 256)]
    lexicon = Lexicon([f"{cell}x" for cell in [*cells, "qu", "QU"] if cell.isprintable()], **options)
    game = Rules(min_length=1, q="either")
    packed, unpacked = ([[[cell, "x", hole]] for cell in cells] for hole in ("#", "ж"))
    assert [solve_boggle(board, lexicon, rules=game).words for board in packed] == [
        solve_boggle(board, lexicon, rules=game).words for board in unpacked
    ]
