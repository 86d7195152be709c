"""A small board opens only the part of the bundled list that its letters can spell."""

import random
import string
from collections import Counter

import pytest

from wordsolver import Lexicon, jobs, solve_boggle
from wordsolver.data.bundled import bundled, bundled_part
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.lexicon import grades_of


@pytest.mark.parametrize("name", ["common", "names"])
@pytest.mark.parametrize("letters", ["", "z", "PerslatgsinetersM", string.ascii_lowercase * 2])
def test_a_part_has_the_words_of_its_letters_with_their_ranks(name, letters):
    whole, part, allowed = bundled(name), bundled_part(name, letters), Counter(letters.lower())
    kept = [(number, word) for number, word in enumerate(whole) if Counter(word.lower()) <= allowed]
    assert list(part) == [word for _, word in kept]
    assert all(word in part for _, word in kept)
    ranks = grades_of(whole)
    assert (grades_of(part) or b"") == (bytes(ranks[number] for number, _ in kept) if ranks else b"")


def test_the_job_finds_what_the_whole_list_does():
    chance = random.Random(1)
    boards = ["zz/zz", "qi/te", "Qu I/T E", "th e/r ?", "pe#/lat", "é t/a s"]
    for side in [2, 3, 4, 5] * 15:
        rows = ["".join(chance.choices(string.ascii_lowercase + "aeiost" * 3, k=side)) for _ in range(side)]
        boards.append("/".join(rows))
    for board in boards:
        (result,) = jobs.run("boggle", PuzzleInput(typed_rows=[board]), ListOptions(), RuleOptions()).results
        assert list(result.value) == list(solve_boggle(board, Lexicon.english())), board
