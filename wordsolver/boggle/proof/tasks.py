"""The work on one class, which a thread or a remote worker does."""

import math
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from wordsolver._core.board import Palette
from wordsolver._core.proof.prover import MOST_GOAL, MOST_POINTS, Prover
from wordsolver._core.proof.spellings import Spellings
from wordsolver._core.watch import Watch
from wordsolver.boggle.proof.boards import BoardClass, Boards, neighbours
from wordsolver.boggle.proof.groups import Usage, halves
from wordsolver.boggle.solve import solvers_for
from wordsolver.engine.palettes import make_palette, scoring_for
from wordsolver.engine.prepared import prepared
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, length_points
from wordsolver.model.shape import HOLE

BOARDS_PER_TASK = 1 << 13  # with so many found, it hands back the rest of its class

_SAMPLED_WORDS = 5000


class Outcome(NamedTuple):
    scores: dict[str, int]  # of the boards that were found
    left: list[BoardClass]  # the parts of the class that are still to search


class Task(NamedTuple):
    """All that a worker needs beside the lexicon and the class."""

    boards: Boards
    at_least: int
    memory: int  # bytes
    budget: int  # of work, after which the rest of the class is handed back

    def run(self, lexicon: Lexicon, board_class: BoardClass, watch: Watch) -> Outcome:
        return ClassSearch(self, lexicon, watch).run(board_class, watch)


class ClassSearch:
    """The core's prover, in letters. It keeps its memory from class to class, and serves one thread."""

    def __init__(self, task: Task, lexicon: Lexicon, watch: Watch) -> None:
        (rows, cols, cells), rules = task.boards.shape, task.boards.rules
        palette, spellings, self.usage = _spelled(task.boards, lexicon, watch)
        points, goal = _scaled(rules, len(cells), task.at_least)
        self._task, self._lexicon, self._alphabet = task, lexicon, list(task.boards.faces)
        self._numbers = {letter: number for number, letter in enumerate(self._alphabet)}
        self._prover = Prover(
            spellings,
            rows,
            cols,
            list(cells),
            palette,
            rules.diagonals,
            rules.wrap,
            points,
            goal,
            task.memory,
        )

    def fits(self, board_class: BoardClass, watch: Watch) -> bool:
        return self._prover.fits(self._numbered(board_class), watch)

    def run(self, board_class: BoardClass, watch: Watch) -> Outcome:
        boards, at_least, _, budget = self._task
        faces, scoring = self._numbered(board_class), scoring_for(boards.rules)
        with solvers_for(self._lexicon).borrow() as solver:
            result = self._prover.run(faces, at_least, budget, BOARDS_PER_TASK, solver, scoring, watch)
        if result is None:
            return Outcome({}, self._halves(board_class))
        found, left = result
        return Outcome(
            {boards.first_image(self._lettered(board)): score for score, board in found},
            [tuple(map(self._lettered, part)) for part in left],
        )

    def _halves(self, board_class: BoardClass) -> list[BoardClass]:
        """Splits the cell that is likely to be in the most terms."""
        around = neighbours(self._task.boards.shape, self._task.boards.rules)
        open_cells = [cell for cell, letters in enumerate(board_class) if len(letters) > 1]
        cell = max(open_cells, key=lambda cell: len(around[cell]) * self.usage.of(board_class[cell]))
        return [
            (*board_class[:cell], half, *board_class[cell + 1 :])
            for half in halves(board_class[cell], self.usage)
        ]

    def _numbered(self, board_class: BoardClass) -> list[list[int]]:
        return [[self._numbers[letter] for letter in letters] for letters in board_class]

    def _lettered(self, faces: list[int]) -> str:
        return "".join(self._alphabet[face] for face in faces)


def _scaled(rules: Rules, cells: int, at_least: int) -> tuple[list[int], int]:
    """The points for each length, and the goal, in units that fit the tree.

    Both are rounded up, so a board that reaches `at_least` also reaches the goal.
    """
    longest = 2 * cells  # every cell a Qu
    points = [
        min(some, at_least) if length >= rules.min_length else 0
        for length, some in enumerate(length_points(rules)[: longest + 1])
    ]
    unit = max(math.gcd(*points), -(-max(points) // MOST_POINTS), -(-at_least // MOST_GOAL), 1)
    return [-(-some // unit) for some in points], -(-at_least // unit)


def _spelled(boards: Boards, lexicon: Lexicon, watch: Watch) -> tuple[Palette, Spellings, Usage]:
    """The spellings are larger than the trie, so a lexicon keeps them for the last proof only."""
    key = boards.faces, boards.rules.q, len(boards.letters)
    kept: tuple[object, tuple[Palette, Spellings, Usage]] | None = prepared(lexicon).get(Spellings)
    if kept is None or kept[0] != key:
        alphabet = list(boards.faces)
        palette = make_palette([*boards.faces.values(), HOLE], folding_of(lexicon), boards.rules, lexicon)
        spellings = Spellings(trie_of(lexicon), palette, len(alphabet), len(boards.letters), watch)
        words = ([alphabet[face] for face in word] for word in spellings.sample(_SAMPLED_WORDS))
        pairs = Counter(pair for word in words for pair in pairwise(word))
        usage = Usage(dict(zip(alphabet, spellings.frequencies, strict=True)), pairs)
        kept = prepared(lexicon)[Spellings] = key, (palette, spellings, usage)
    return kept[1]
