"""Tiles and swaps by trying every path. It shares no code with the package."""

import random
from fractions import Fraction

import oracle

BONUSES = {"DL": (2, 1), "TL": (3, 1), "DW": (1, 2), "TW": (1, 3)}


def moves(cell, rules, word, at, may_swap):
    """(letters, worth, word multiplier, gems, swaps) for each way in which the cell goes on from `at`."""
    text, *extras = cell.split(":")
    if text == "#":
        return
    values = dict(rules.values)
    letter_times = max([BONUSES[extra][0] for extra in extras if extra in BONUSES], default=1)
    word_times = max([BONUSES[extra][1] for extra in extras if extra in BONUSES], default=1)
    own = next((int(extra) for extra in extras if extra.isdigit()), None)
    gives_the_letter = False
    for face in text.strip("-").split("|"):
        for letters in oracle.readings(face, rules, [word[at]]):
            is_misplaced = (text[-1] == "-" and at > 0) or (text[0] == "-" and at + len(letters) < len(word))
            if word.startswith(letters, at) and not is_misplaced:
                gives_the_letter |= len(letters) == 1
                worth = sum(values.get(letter, 0) for letter in letters) if own is None else own
                yield letters, worth * letter_times, word_times, "GEM" in extras, 0
    if may_swap and not gives_the_letter:
        yield word[at], values.get(word[at], 0) * letter_times, word_times, "GEM" in extras, 1


def plays(grid, word, rules, swaps=0):
    """For each path that spells the word: its best (points, -swaps, -wildcards, gems)."""
    found = {}
    multiplier = Fraction(str(rules.multipliers[min(len(word), len(rules.multipliers)) - 1]))

    def extend(at, path, cells, worth, times, gems, used):
        if at == len(word):
            points = int(worth * times * multiplier * bool(rules.values)) + oracle.points(word, rules)
            found[path] = max(found.get(path, (-1,)), (points, -used, -wildcards(grid, path), gems))
            return
        for cell in cells.difference(path):
            for letters, more, factor, gem, swap in moves(
                grid[cell[0]][cell[1]], rules, word, at, used < swaps
            ):
                near = oracle.neighbours(grid, cell, rules)
                extend(
                    at + len(letters),
                    (*path, cell),
                    near,
                    worth + more,
                    times * factor,
                    gems + gem,
                    used + swap,
                )

    if len(word) >= rules.min_length:
        extend(0, (), {(r, c) for r in range(len(grid)) for c in range(len(grid[0]))}, 0, 1, 0, 0)
    return found


def wildcards(grid, path):
    return sum(grid[row][col].startswith("?") for row, col in path)


def random_game(seed, rules, shapes=((3, 3), (2, 4), (1, 5), (4, 1)), letters="aetq", wild=True):
    """A board with every sort of tile, words that are mostly near to being on it, and changed rules."""
    rng = random.Random(seed)
    rows, cols = rng.choice(shapes)
    rare = ["#", "%", "x", "te", "a|t", "e|ta", "at-", "-et", "qu", *["?"] * wild]

    def cell():
        text = rng.choice(letters if rng.random() < 0.75 else rare)
        extras = [":DL", ":TL", ":DW", ":TW", ":DL:DW", ":GEM", ":7", ":0:TL"]
        return (
            text + rng.choice(extras) if text not in "#%" and rng.random() < 3 / (rows + cols + 3) else text
        )

    grid = [[cell() for _ in range(cols)] for _ in range(rows)]
    words = {"".join(rng.choices(letters * 3 + "uz", k=rng.randint(1, 5))) for _ in range(12)}
    changes = {
        "wrap": rng.random() < 0.3,
        "diagonals": rng.random() < 0.7,
        "q": rng.choice(["q", "qu", "either"]),
    }
    return grid, sorted(words), type(rules)(**vars(rules) | changes)
