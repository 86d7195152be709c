"""Random puzzles that are small, and dense in words and in awkward cells."""

import dataclasses
import random

from hypothesis import strategies as st

from wordsolver import Rules

ALPHABETS = [
    ["a", "b"],
    ["a", "B", "c", "#"],
    ["a", "q", "u", "Qu", "t", "th", "h"],
    ["a", "aa", "b", "ab", "aaaaaaa", ""],
    ["s", "ß", "É", "e", "ж", "山"],
]


def crowd(stems):
    """Words that use 40 letters a stem, each 60 times or more. Shared stems keep the oracle quick."""
    letters = "".join(chr(0x5000 + number) for number in range(40 * stems))
    runs = [letters[at : at + 40] for at in range(0, len(letters), 40)]
    return [run + run[end % 40] + run[-end // 2] for run in runs for end in range(1, 61)]


# These push the real letters out of the one-digit codes: to two and three digits.
CROWDS = [[], crowd(1), crowd(24)]

rules = st.builds(
    Rules,
    min_length=st.integers(1, 4),
    points=st.lists(st.integers(0, 9), min_size=1, max_size=5),
    extra_per_letter=st.integers(0, 2),
    q=st.sampled_from(["qu", "q", "either"]),
    diagonals=st.booleans(),
    wrap=st.booleans(),
)


tile_rules = st.builds(
    dataclasses.replace,
    rules,
    values=st.dictionaries(st.sampled_from("abcqutesж"), st.integers(0, 9), min_size=2) | st.just(()),
    multipliers=st.lists(st.sampled_from([0, 1, 1.5, 2.33]), min_size=1, max_size=4),
)


def random_grid(rng, cells, rows, cols):
    return [rng.choices(cells, k=cols) for _ in range(rows)]


@st.composite
def puzzles(draw, most_side, longest=6, extra_cells=()):
    """A grid and a word list."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    cells = draw(st.sampled_from(ALPHABETS))
    rows, cols = draw(st.integers(1, most_side)), draw(st.integers(1, most_side))
    grid = random_grid(rng, cells, rows, cols)
    for cell in draw(st.lists(st.sampled_from(extra_cells), max_size=2)) if extra_cells else ():
        rng.choice(grid)[rng.randrange(cols)] = cell
    shortest = rng.randint(1, 5)
    words = ["".join(rng.choices(cells, k=rng.randint(shortest, longest))) for _ in range(rng.randint(1, 40))]
    return grid, words + draw(st.sampled_from(CROWDS))


@st.composite
def tiled_puzzles(draw, most_side):
    """A board with some of every sort of tile, and a word list."""
    grid, words = draw(puzzles(most_side, longest=5, extra_cells=["?", "Q"]))
    rng, share = random.Random(draw(st.integers(0, 2**32))), draw(st.sampled_from([0.1, 0.4]))
    letters = [cell for row in grid for cell in row if cell.isalpha()]

    def tile(cell):
        if cell.isalpha() and rng.random() < share:
            cell = rng.choice([f"{cell}|{rng.choice(letters)}", f"{cell}-", f"-{cell}"])
        extras = [rng.choice(sort) for sort in (["0", "7"], ["DL", "TL"], ["DW", "TW"], ["GEM"])]
        return ":".join([cell, *(extra for extra in extras if rng.random() < share / 2)])

    return [[cell if cell in "#" else tile(cell) for cell in row] for row in grid], words
