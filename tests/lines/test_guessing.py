"""Guessing the hidden words of a puzzle that has no list."""

import random
import string

import pytest

from wordsolver import InputError, Lexicon, find_words
from wordsolver.lines.directions import STEPS
from wordsolver.lines.guessing import guess_words

COMMON = [word for word in Lexicon.english(common=True) if 5 <= len(word) <= 10]


def puzzle(words, size=15, seed=0, alphabet=string.ascii_lowercase):
    rng, cells = random.Random(seed), {}
    for word in words:
        letters = word.replace(" ", "").lower()
        while True:
            (down, right), row, col = rng.choice([*STEPS.values()]), rng.randrange(size), rng.randrange(size)
            laid = {(row + at * down, col + at * right): letter for at, letter in enumerate(letters)}
            if all(0 <= min(c) <= max(c) < size and cells.get(c, x) == x for c, x in laid.items()):
                cells |= laid
                break
    return ["".join(cells.get((r, c)) or rng.choice(alphabet) for c in range(size)) for r in range(size)]


def guessed(*arguments, **options):
    return [match.word for match in guess_words(*arguments, **options)]


def test_most_hidden_words_come_first_and_their_number_is_judged():
    right = right_unaided = offered = 0
    for seed in range(4):
        words = random.Random(seed).sample(COMMON, 15)
        grid = puzzle(words, seed=seed)
        first, unaided = guessed(grid, count=15), guessed(grid)
        assert len(first) == len(set(first)) == 15
        right += len(set(first) & set(words))
        right_unaided += len(set(unaided) & set(words))
        offered += len(unaided)
    assert right >= 0.85 * 60
    assert right_unaided >= 0.85 * max(60, offered)


def test_filler_alone_gives_next_to_nothing():
    assert sum(len(guess_words(puzzle([], seed=seed))) for seed in range(3)) <= 3


def test_each_guess_is_an_occurrence():
    grid = puzzle(["window", "blue whale", "Portugal"])
    matches = guess_words(grid, count=30)
    assert len(matches) == 30
    assert all(match in find_words(grid, [match.word]) for match in matches)


def test_names_and_phrases_are_found_whole():
    words = ["Portugal", "Beethoven", "coffee table", "water slide", "ice cream", "basketball"]
    assert sorted(guessed(puzzle(words), count=6)) == sorted(words)


def test_a_theme_brings_out_its_short_words():
    animals = ["giraffe", "elephant", "leopard", "monkey", "zebra", "walrus"]
    others = ["morning", "decision", "picture", "sudden", "throw", "pocket"]
    assert "boar" in guessed(puzzle(["boar", *animals], 20))
    assert "boar" not in guessed(puzzle(["boar", *others], 20))


def test_a_list_in_another_language():
    rng, alphabet = random.Random(1), "абвгдежзиклмнопрстуфхшыя"
    words = sorted({"".join(rng.choices(alphabet, k=rng.randint(3, 8))) for _ in range(30_000)})
    hidden = rng.sample([word for word in words if len(word) > 4], 12)
    grid = [row.upper() for row in puzzle(hidden, alphabet=alphabet)]
    assert sorted(guessed(grid, words, count=12)) == sorted(hidden)


@pytest.mark.parametrize("commoner", ["stop", "pots"])
def test_a_lists_counts_decide_between_words(commoner, tmp_path):
    counts = dict.fromkeys(COMMON[::2], 50) | {"stop": 1, "pots": 1} | {commoner: 900}
    (tmp_path / "counts.txt").write_text("".join(f"{word} {count}\n" for word, count in counts.items()))
    assert guessed(["xqstopzj"], Lexicon.from_file(tmp_path / "counts.txt"), count=1) == [commoner]


def test_directions_and_wrapping():
    grid = ["gerqzxbad", "jzrettoqx"]
    assert guessed(grid, count=1) == ["otter"]
    assert guessed(grid, count=1, directions=iter(["E"]), wrap=True) == ["badger"]


def test_a_grid_that_repeats_itself_has_too_many_phrases_to_try():
    assert len(guess_words(["a" * 30], ["a" * length for length in range(2, 14)], count=3)) == 3


def test_nothing_to_guess():
    assert guess_words(["##", "##"]) == guess_words(["otter"], []) == guess_words(["otter"], count=0) == []
    with pytest.raises(InputError, match="count must be at least 0"):
        guess_words(["otter"], count=-1)
