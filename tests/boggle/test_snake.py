import random
import string

import oracle
import pytest

from wordsolver import Grid, Lexicon, Rules, find_snakes

ANIMALS = [
    "otter",
    "badger",
    "stoat",
    "rat",
    "rabbit",
    "hare",
    "toad",
    "tortoise",
    "bat",
    "deer",
    "boar",
    "adder",
    "heron",
    "tern",
    "seal",
    "eel",
]


def laid(seed, rules, side):
    """A puzzle whose words share no cell, the words that fitted, and how many cells they leave."""
    rng, grid, words = random.Random(seed), [[""] * side for _ in range(side)], []
    for word in ANIMALS:
        for _ in range(50):
            path, free = [], [(r, c) for r in range(side) for c in range(side) if not grid[r][c]]
            near = free
            while near and len(path) < len(word):
                path.append(rng.choice(near))
                near = sorted(oracle.neighbours(grid, path[-1], rules).intersection(free).difference(path))
            if len(path) == len(word):
                words.append(word)
                for (row, col), letter in zip(path, word, strict=True):
                    grid[row][col] = letter
                break
    spare = sum(row.count("") for row in grid)
    return [[cell or rng.choice(string.ascii_lowercase[:20]) for cell in row] for row in grid], words, spare


@pytest.mark.parametrize("diagonals", [False, True])
@pytest.mark.parametrize("seed", range(12))
def test_the_words_get_real_paths_that_share_no_cell(seed, diagonals):
    rules = Rules(diagonals=diagonals, q="q")
    grid, words, spare = laid(seed, rules, 9)
    snakes = find_snakes(Grid(grid), Lexicon(["zebra", *words]))
    paths = oracle.all_paths(grid, words, rules)
    assert [snake.word for snake in snakes] == words
    assert all(snake.cells in paths[snake.word] for snake in snakes)
    assert (snakes.missing(), len(snakes.leftover())) == (["zebra"], spare)


def test_words_may_cross_where_they_must():
    snakes = find_snakes(Grid(["cat#", "xo-w", "ywzz"]), Lexicon(["Cat", "cow", "ox"]), min_length=3)
    assert snakes == [("Cat", ((0, 0), (0, 1), (0, 2))), ("cow", ((0, 0), (1, 1), (2, 1)))]
    assert (snakes[1].start, snakes[1].end) == ((0, 0), (2, 1))
    assert (snakes.missing(), snakes.leftover()) == ([], "xwyzz")


def test_steps_can_be_limited_and_wrapped():
    grid, words = Grid(["oxc", "xwx", "xxx"]), Lexicon(["cow"])
    assert find_snakes(grid, words).missing() == ["cow"]
    assert find_snakes(grid, words, wrap=True).missing() == []
    assert find_snakes(grid, words, wrap=True, diagonals=False).missing() == ["cow"]


def test_cells_mean_what_they_do_in_a_word_search():
    snakes = find_snakes(Grid([["a", "DE-", "q", "?"]]), Lexicon(["adeq", "qa"]))
    assert ([snake.word for snake in snakes], snakes.missing()) == (["adeq"], ["qa"])


def test_the_dictionarys_words_are_never_missing():
    snakes = find_snakes(Grid(["ot", "et", "rs"]), Lexicon.english(), min_length=5)
    assert "otters" in dict(snakes)
    assert (snakes.missing(), snakes.leftover()) == ([], "")
