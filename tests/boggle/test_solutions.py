import pickle

import numpy as np
import pytest

from wordsolver import Grid, InputError, Lexicon, Rules, score_boards, solve_boggle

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
