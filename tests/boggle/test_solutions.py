import pickle
import weakref

import numpy as np
import pytest

from wordsolver import Entry, Grid, InputError, Lexicon, LimitError, Rules, score_boards, solve_boggle
from wordsolver.engine.prepared import prepared

WORDS = ["tea", "Teas", "EAT", "seat", "asset", "at"]


def test_words_are_by_points_and_then_alphabetical_whatever_their_case():
    solution = solve_boggle("te/as", WORDS, rules="word-hunt")
    assert solution.words == ["seat", "Teas", "EAT", "tea"] == [entry.word for entry in solution]
    assert (len(solution), solution.score, solution.board) == (4, 1000, Grid(["te", "as"]))
    assert "TEAS" in solution
    assert "asset" not in solution


def test_a_solution_pickles():
    solution = solve_boggle("te/a?", WORDS)
    copy = pickle.loads(pickle.dumps(solution))
    assert (list(copy), copy.score, copy.words) == (list(solution), solution.score, solution.words)


@pytest.mark.parametrize("hole", ["#", "_", ".", ""])
def test_no_word_crosses_a_hole(hole):
    assert solve_boggle([["t", hole, "e", "a", "t"]], [*WORDS, f"t{hole}ea"]).words == ["EAT"]


@pytest.mark.parametrize(
    ("board", "word", "q", "letters"),
    [
        (["c?t"], "Cut", "qu", {(0, 1): "u"}),
        (["*a?"], "żal", "qu", {(0, 0): "ż", (0, 2): "l"}),
        (["cat?"], "cat", "qu", {}),
        (["?at"], "qat", "qu", {(0, 0): "q"}),
        (["q?t"], "quit", "either", {(0, 1): "i"}),
        (["q?t"], "qat", "either", {(0, 1): "a"}),
        (["q?it"], "quit", "q", {(0, 1): "u"}),
        ([["Th", "?", "n"]], "th-in", "qu", {(0, 1): "i"}),
    ],
)
def test_a_wildcard_shows_the_letter_that_it_stood_for(board, word, q, letters):
    solution = solve_boggle(board, word, rules=Rules(q=q))
    assert [solution.wildcards(entry) for entry in solution] == [letters]


def test_a_wildcard_is_one_letter():
    assert solve_boggle(["?it"], ["quit", "it"]).words == []


def test_score_boards_takes_every_form_of_board():
    forms = ["teas", "te/as", "t e / a s", ["te", "as"], Grid("teas"), np.array([["t", "e"], ["a", "s"]])]
    assert score_boards(forms, WORDS) == score_boards(iter(forms), WORDS) == [4] * len(forms)
    assert score_boards(np.array(["teas", "zzzz"]), WORDS) == [4, 0]
    assert score_boards([], WORDS) == []


@pytest.mark.parametrize("boards", ["teas", Grid("teas"), b"teas", None, 4])
def test_score_boards_refuses_what_is_not_many_boards(boards):
    with pytest.raises(TypeError, match="boards"):
        score_boards(boards, WORDS)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize(("board", "error"), [("tea", InputError), (7, TypeError)])
def test_the_first_bad_board_is_named_by_its_number(threads, board, error):
    with pytest.raises(error, match=r"^board 5001: "):
        score_boards(["teas"] * 5000 + [board] * 5000, Lexicon(WORDS), threads=threads)


def test_changing_the_list_of_words_leaves_the_solution_alone():
    solution = solve_boggle("te/as", WORDS)
    solution.words.clear()
    assert solution.words == ["EAT", "seat", "tea", "Teas"] and "tea" in solution


@pytest.mark.parametrize("copy", [lambda solution: solution, lambda s: pickle.loads(pickle.dumps(s))])
def test_a_word_is_looked_up_under_the_matching_rules(copy):
    solution = copy(solve_boggle("té/as", Lexicon(["Té-as", "sat", "eat"], ignore_accents=True)))
    assert solution["TEAS"] == ("Té-as", 1, ((0, 0), (0, 1), (1, 0), (1, 1)))
    assert [solution[word] for word in solution.words] == list(solution)
    assert "s at" in solution and solution["eat"] in solution
    for missing in "tea", "", "-":
        assert missing not in solution
        with pytest.raises(KeyError):
            solution[missing]
    with pytest.raises(TypeError, match="by a word"):
        solution[0]


def test_an_empty_solution_has_no_word():
    assert "" not in solve_boggle("zz/zz", WORDS)


def test_an_entry_is_an_ordinary_named_tuple():
    entry = solve_boggle("te/as", WORDS)["tea"]
    assert type(entry) is Entry and {entry} == {Entry("tea", 1, ((0, 0), (0, 1), (1, 0)))}


@pytest.mark.parametrize("board", ["te/as", ["teas" + "z" * 66, "sat" + "z" * 67]])
@pytest.mark.parametrize("top", [0, 2, 10**30])
def test_top_keeps_the_best_words(board, top):
    best = list(solve_boggle(board, WORDS, rules="word-hunt"))[:top]
    solution = solve_boggle(board, WORDS, rules="word-hunt", top=top)
    assert (list(solution), solution.score) == (best, sum(entry.points for entry in best))


@pytest.mark.parametrize("name", ["top", "swaps", "threads"])
@pytest.mark.parametrize(("value", "error"), [(-1, InputError), (0.0, TypeError), (False, TypeError)])
def test_a_count_must_be_a_whole_number(name, value, error):
    with pytest.raises(error, match=name):
        solve_boggle("te/as", WORDS, **{name: value})


def test_a_swap_shows_the_letter_that_the_cell_became():
    solution = solve_boggle(["tex"], ["tea", "tex"], swaps=1)
    assert [solution.swaps(entry) for entry in solution] == [{(0, 2): "a"}, {}]


@pytest.mark.parametrize("side", [8, 9])
def test_points_that_no_score_could_hold_are_refused(side):
    path = [(row, col if row % 2 else side - 1 - col) for row in range(side) for col in range(side)]
    word = "".join(chr(0x4E00 + row * side + col) for row, col in path)
    board = [[f"{chr(0x4E00 + row * side + col)}:1:TW" for col in range(side)] for row in range(side)]
    assert solve_boggle(board, [word[:20]], rules="ruzzle").score == 20 * 3**20 + 16 * 5
    for score in solve_boggle, lambda board, *words, **rules: score_boards([board], *words, **rules):
        with pytest.raises(LimitError, match="word bonuses"):
            score(board, [word], rules="ruzzle")


def test_score_boards_reads_the_marks_of_spellcast():
    boards = ["t$e/as", "te*/as", "te/as"]
    scores = [solve_boggle(board, WORDS, rules="spellcast").score for board in boards]
    assert score_boards(boards, WORDS, rules="spellcast") == scores == [40, 28, 20]


def test_what_is_kept_for_a_lexicon_is_bounded_and_goes_with_it():
    lexicon = Lexicon(WORDS)
    scores = [solve_boggle("te/as", lexicon, rules=Rules(points=[n])).score for n in range(300)]
    assert scores == list(range(0, 1200, 4)) and len(prepared(lexicon)) < 300
    prepared(lexicon)["token"] = token = Lexicon(["token"])
    gone = weakref.ref(token)
    del lexicon, token
    assert gone() is None
