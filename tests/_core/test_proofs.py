"""`prove` against brute force. Small limits force the splitting and postponing that large proofs need."""

import random

import pytest
from proof_oracle import Problem, all_boards, plain_score, random_problem, rows_of, up_to_symmetry

from wordsolver import Rules, prove, score_boards
from wordsolver.boggle.proof import running

LIMITS = {
    "usual": {},
    "little memory": {"running.MEMORY": 1 << 13},
    "no time": {"running.BUDGET": 0},
    "few boards": {"tasks.BOARDS_PER_TASK": 1},
}


@pytest.fixture(params=LIMITS)
def limits(request, monkeypatch):
    for name, value in LIMITS[request.param].items():
        monkeypatch.setattr(f"wordsolver.boggle.proof.{name}", value)


def solver_scores(problem):
    """The solver is itself held to the oracle, and is quick enough for many more boards."""
    boards = all_boards(problem)
    tables = [[list(row) for row in board] for board in boards]
    return dict(zip(boards, score_boards(tables, problem.words, rules=problem.rules), strict=True))


def check(problem, scores, at_least):
    def key(board):
        return board if problem.letters else up_to_symmetry(board, problem.rules)

    proof = prove(
        problem.shape, problem.words, at_least=at_least, letters=problem.letters, rules=problem.rules
    )
    expected = {key(board): score for board, score in scores.items() if score >= at_least}
    assert (proof.complete, proof.done, proof.at_least) == (True, 1, at_least)
    assert {key(rows_of(solution)): solution.score for solution in proof.boards} == expected, problem
    assert [solution.score for solution in proof.boards] == sorted(expected.values(), reverse=True), problem


def goals(scores, seed):
    """Where a bound that is one too low, or a comparison that is one too strict, loses a board."""
    ranked = sorted(scores.values(), reverse=True)
    return {ranked[0] + 1, ranked[0], ranked[random.Random(seed).randrange(min(len(ranked), 100))]}


def test_against_the_plain_oracle(kernel):
    for seed in range(40):
        problem = random_problem(seed, 40)
        scores = {board: plain_score(board, problem) for board in all_boards(problem)}
        for at_least in goals(scores, seed):
            check(problem, scores, at_least)


def test_against_every_board_scored(kernel, limits):
    for seed in range(100, 140):
        problem = random_problem(seed + 40 * len(kernel), 600)
        scores = solver_scores(problem)
        for at_least in goals(scores, seed):
            check(problem, scores, at_least)


@pytest.mark.parametrize("seed", range(4))
def test_bounds_that_are_far_too_high_at_first(seed, limits):
    """Many long words over few letters, so that trees are merged, several cells deep."""
    rng = random.Random(seed)
    words = ["".join(rng.sample("abcdef", rng.randint(2, 6))) for _ in range(150)]
    problem = Problem("xxx/xxx", words, Rules(min_length=2), None if seed % 2 else ["abcde"] * 6)
    scores = solver_scores(problem)
    check(problem, scores, sorted(scores.values())[-60])


def test_memory_that_runs_out_at_each_stage(monkeypatch):
    """Long words on one row make a large tree for their terms. It may not fit, or leave no room to merge.

    There are too many boards to score, but one with two words is made of two that overlap.
    """
    rng, alphabet = random.Random(1), "abcdefghijklmno"
    rows = ["".join(rng.choices(alphabet, k=12)) for _ in range(1000)]
    words = {*(row[:11] for row in rows), *(row[1:] for row in rows[:300])}
    for step in range(14):
        monkeypatch.setattr(running, "MEMORY", int(2 ** (18.5 + step / 8)))
        proof = prove((1, 12), words, at_least=2, letters=[alphabet] * 12, rules=Rules(points=(1,)))
        assert {rows_of(solution)[0] for solution in proof.boards} == {
            *rows[:300],
            *(row[::-1] for row in rows[:300]),
        }


def test_a_cell_with_more_letters_than_a_class_can_hold():
    rng, alphabet = random.Random(1), "abcdefghijklmnopqrstuvwxyzéñøþðçå"
    words = ["".join(rng.choices(alphabet, k=rng.randint(1, 3))) for _ in range(3000)]
    problem = Problem("xx/x.", words, Rules(min_length=1, q="q"), None)
    scores = solver_scores(problem)
    check(problem, scores, sorted(scores.values())[-200])


def test_more_points_on_one_path_than_a_branch_can_hold():
    """Every order of four letters is a word, and all lie on the same cells."""
    words = [a + b + c + d for a in "abcd" for b in "abcd" for c in "abcd" for d in "abcd"]
    problem = Problem("xx/xx", words, Rules(points=(1, 1, 1, 4095)), None)
    scores = solver_scores(problem)
    for at_least in 4095 * 12, 4095 * 16, 4095 * 24, 4095 * 24 + 1:
        check(problem, scores, at_least)


def test_a_score_of_nothing_lists_every_board():
    problem = Problem("xx/xx", ["tea"], Rules(), None)
    check(problem, solver_scores(problem), 0)
