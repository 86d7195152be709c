import re

import oracle
import pytest
import strategies
from hypothesis import given

from wordsolver import Grid, LimitError, Rules, is_valid_guess, trace
from wordsolver.boggle.verdict import Referee
from wordsolver.model.folding import Folding

BOARD = "ilaw/bnge/iuao/asrl"


@pytest.mark.parametrize(
    ("guess", "valid"),
    [("BINGO", True), ("ilnbia", True), ("W", True), ("BINS", False), ("SINUS", False), ("", False)],
)
def test_a_guess_needs_only_a_path(guess, valid):
    assert is_valid_guess(BOARD, guess) is valid
    assert (trace(BOARD, guess) is not None) is valid


def test_without_rules_the_cells_are_as_they_are():
    assert trace(["qat"], "qa") == ((0, 0), (0, 1))
    assert trace(["qat"], "quat") is None
    assert trace(["qat"], "quat", rules="classic") == ((0, 0), (0, 1), (0, 2))
    assert trace(["qat"], "at", rules="classic") is None


def test_folding_options():
    assert is_valid_guess(["Café"], "CAFE\u0301")
    assert not is_valid_guess(["Café"], "cafe")
    assert is_valid_guess(["Café"], "cafe", ignore_accents=True)
    assert not is_valid_guess(["Café"], "café", case_sensitive=True)
    assert is_valid_guess(["dont"], "don't")


def test_a_guess_must_be_a_string_within_the_limit():
    with pytest.raises(TypeError, match="the guess must be a string"):
        trace(BOARD, None)
    with pytest.raises(LimitError, match="1,001 letters"):
        trace(BOARD, "a" * 1001)


@given(strategies.puzzles(3, extra_cells=["?", "q"]), strategies.rules)
def test_a_reason_is_true(puzzle, rules):
    grid, words = puzzle
    referee = Referee(Grid(grid), rules, Folding(), None)
    for letters in list(oracle.listed(words))[:10]:
        starts = oracle.all_paths(
            grid, oracle.prefixes_of([letters]), Rules(**vars(rules) | {"min_length": 1})
        )
        verdict = referee.judge(letters, None)
        assert (verdict.reason is None) == (letters in starts and len(letters) >= rules.min_length)
        if ends := re.match("every path ends at (.*?):", verdict.message):
            assert oracle.fold(ends[1]) == max(starts, key=len)
        if verdict.message.startswith("no cell has"):
            assert not starts
