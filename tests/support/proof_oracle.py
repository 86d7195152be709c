"""Proofs by brute force, and small problems to hold them to."""

import itertools
import random
from typing import NamedTuple

import oracle

from wordsolver import Rules

SHAPES = [
    *[
        "x",
        "xx",
        "xxxx",
        "xx/xx",
        "xxx/xxx",
        "xx/xx/xx",
        "xxx/xxx/xxx",
        "xxxx/xxxx",
        ".x./xxx/.x.",
        "xxx/x.x/xxx",
    ],
    *["xx./xxx", "x.x/x.x", "..../.xx./.xx./....", "xx.../xx...", "xxxx/xxxx/xxxx", "xxxx/xxxx/xxxx/xxxx"],
    *[
        "x" * 16,
        "xxxxxxxx/xxxxxxxx",
        ".xxx./xx.xx/x...x/xx.xx/.xxx.",
        "/".join(["." * 9] * 7 + ["......xxx"] * 2),
    ],
]
ALPHABETS = ["ab", "tea", "quit", "seat", "äöün", "абвгд", "abcdefghijklmnopqrstuvwxyzéñøþðçå"]


class Problem(NamedTuple):
    shape: str
    words: list
    rules: Rules
    letters: list | None


def random_rules(rng):
    points = rng.choice(
        [(1, 1, 1, 1, 2, 3, 5, 11), (0, 100, 400, 800), (7, 0, 3), (1, 10**9, 5, 70_001), (1,)]
    )
    return Rules(
        min_length=rng.randint(1, 3),
        points=points,
        extra_per_letter=rng.choice([0, 0, 2]),
        q=rng.choice(["qu", "q", "either"]),
        diagonals=rng.random() < 0.8,
        wrap=rng.random() < 0.2,
    )


def random_problem(seed, most_boards):
    """Every board of a shape if they are few enough, and otherwise a few letters for each cell."""
    rng = random.Random(seed)
    shape, alphabet = SHAPES[seed % len(SHAPES)], rng.choice(ALPHABETS)
    cells, pieces = shape.count("x"), [*alphabet, *["qu"] * ("q" in alphabet)]
    words = [
        "".join(rng.choices(pieces, k=rng.randint(1, rng.choice([3, 5, 7]))))
        for _ in range(rng.choice([5, 40, 200]))
    ]
    if len(set("".join(words))) ** cells <= most_boards:
        return Problem(shape, words, random_rules(rng), None)
    letters = [""] * cells
    for cell in rng.sample(range(cells), cells):
        count = rng.randint(1, min(len(alphabet), most_boards, rng.choice([2, 3, 20])))
        letters[cell], most_boards = (
            "".join(rng.sample(alphabet + "z" * ("z" not in alphabet), count)),
            most_boards // count,
        )
    return Problem(shape, words, random_rules(rng), letters)


def all_boards(problem):
    """Each as a tuple of rows, with # for a hole."""
    alphabet = sorted(set("".join(problem.words)))
    template = problem.shape.replace(".", "#").replace("x", "{}")
    choices = problem.letters or [alphabet] * problem.shape.count("x")
    return [tuple(template.format(*board).split("/")) for board in itertools.product(*choices)]


def plain_score(board, problem):
    found = oracle.all_paths([list(row) for row in board], problem.words, problem.rules)
    return sum(oracle.points(word, problem.rules) for word in found)


def rows_of(solution):
    return tuple("".join(cell[0].lower() for cell in row) for row in solution.board)


def up_to_symmetry(board, rules):
    """The same value for boards that are turns or mirrors of each other, holes round the edge aside."""
    cells = {(r, c): letter for r, row in enumerate(board) for c, letter in enumerate(row) if letter != "#"}
    near = {
        frozenset([a, b]) for a in cells for b in oracle.neighbours(board, a, rules) if b in cells and a != b
    }
    images = []
    for down, right, turned in itertools.product([1, -1], [1, -1], [False, True]):
        moved = {(r, c): (r * down, c * right)[:: -1 if turned else 1] for r, c in cells}
        top, left = (
            min(place[axis] for place in moved.values()) - min(cell[axis] for cell in cells)
            for axis in (0, 1)
        )
        moved = {cell: (r - top, c - left) for cell, (r, c) in moved.items()}
        keeps_neighbours = {frozenset(map(moved.get, pair)) for pair in near} == near
        if set(moved.values()) == set(cells) and keeps_neighbours:
            images.append(tuple(sorted((moved[cell], letter) for cell, letter in cells.items())))
    return min(images)
