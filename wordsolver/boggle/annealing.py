"""Sets up the annealer, for the best board or for a game's level."""

import math
from typing import NamedTuple

from wordsolver._core.paths.annealer import Annealer
from wordsolver.engine.palettes import make_palette
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.rules import Rules
from wordsolver.model.shape import HOLE, Shape

# The loss that is accepted half the time at the start of annealing and at its end, in 65,536ths of the
# score on one cell's share of the board.
HOT, COLD = 20_000, 6_000

_FEWEST_BOARDS = 20_000  # for a run, unless the shape is so small that it needs fewer
_USUAL_ROOT = 400  # the square root of the words in an English dictionary

# With so few words, a change of one letter seldom gains anything. So a second run writes in whole words,
# and is hotter, since each word is a larger share of the score.
SHORT_LIST = 5_000
WORDS_HOT, WORDS_COLD = 100_000, 20_000


class Plan(NamedTuple):
    """All that a restart needs beside the lexicon."""

    shape: Shape
    faces: dict[str, str]  # for each letter
    rules: Rules
    seed: int
    start: list[str] | None  # a face for each of the shape's cells

    def kinds(self) -> list[str]:
        """What a cell may hold: a letter, a hole, or anything else that the given board has."""
        return list(dict.fromkeys([*self.faces.values(), HOLE, *(self.start or ())]))


def annealer_for(plan: Plan, lexicon: Lexicon, index: int) -> Annealer:
    (rows, cols, cells), faces, rules, seed, start = plan
    numbers = {kind: number for number, kind in enumerate(plan.kinds())}
    palette = make_palette(list(numbers), folding_of(lexicon), rules, lexicon)
    first = None if start is None else [numbers[face] for face in start]
    # Any two odd constants keep the restarts of nearby seeds apart.
    state = (seed * 0xD1342543DE82EF95 + index * 0xAF251AF3B0F025B5) % 2**64
    return Annealer(rows, cols, list(cells), palette, len(faces), rules.diagonals, rules.wrap, state, first)


def effort_for(cells: int, words: int) -> tuple[int, int]:
    """How many boards a run may score, and roughly how many moves it can think of in the time of one.

    That time grows with the square root of the list's length, so a shorter list can afford more boards.
    """
    cells, root = min(max(cells, 4), 1024), math.isqrt(words)
    boards = max(3 * cells**3, _FEWEST_BOARDS) * max(root, _USUAL_ROOT) // root
    most = (300 if words <= SHORT_LIST else 240) * cells**2
    return min(boards, most), max(cells * root // 64, 2)


def spellings(plan: Plan, lexicon: Lexicon) -> list[list[int]]:
    """The words that could be on the board, each as the numbers of its faces."""
    numbers = {letter: number for number, letter in enumerate(plan.faces)}
    words = [word for word in map(folding_of(lexicon).letters, lexicon) if len(word) >= plan.rules.min_length]
    words = [word.replace("qu", "q") for word in words] if plan.rules.q == "qu" else words
    fitting = [word for word in words if len(word) <= len(plan.shape.cells) and numbers.keys() >= set(word)]
    return [[numbers[letter] for letter in word] for word in fitting]
