from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.paths.points import Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.proof.spellings import Spellings
from wordsolver._core.watch import Watch

FACES_PER_CELL: int
MOST_CELLS: int
MOST_GOAL: int
MOST_POINTS: int

@final
class Prover:
    def __new__(
        cls,
        spellings: Spellings,
        rows: int,
        cols: int,
        cells: list[int],
        palette: Palette,
        diagonals: bool,
        wrap: bool,
        points: list[int],
        goal: int,
        memory: int,
    ) -> Self: ...
    def fits(self, faces: list[list[int]], watch: Watch) -> bool: ...
    def run(
        self,
        faces: list[list[int]],
        at_least: int,
        budget: int,
        most_boards: int,
        solver: Solver,
        scoring: Scoring,
        watch: Watch,
    ) -> tuple[list[tuple[int, list[int]]], list[list[list[int]]]] | None: ...
