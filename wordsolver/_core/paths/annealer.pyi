from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.paths.points import Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.watch import Watch

@final
class Annealer:
    def __new__(
        cls,
        rows: int,
        cols: int,
        cells: list[int],
        palette: Palette,
        letters: int,
        diagonals: bool,
        wrap: bool,
        seed: int,
        start: list[int] | None,
    ) -> Self: ...
    @property
    def best_score(self) -> int: ...
    def aim_at(
        self,
        least: int,
        most: int,
        usual: int,
        uses_all: bool,
        forbidden: Solver,
        required: Solver,
        palettes: tuple[Palette, Palette],
        any_length: Scoring,
        watch: Watch,
    ) -> None: ...
    def best_cells(self) -> list[int]: ...
    def run(
        self,
        solver: Solver,
        scoring: Scoring,
        boards: int,
        board_cost: int,
        hot: int,
        cold: int,
        words: list[list[int]],
        watch: Watch,
    ) -> None: ...
