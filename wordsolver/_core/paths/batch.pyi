from collections.abc import Callable
from typing import Any, Self, final

from wordsolver._core.board import Palette
from wordsolver._core.paths.points import Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.watch import Watch
from wordsolver.model.cells import Cells

@final
class Batch:
    def __new__(cls, boards: list[Any], read_other: Callable[[int], Cells]) -> Self: ...
    @property
    def kinds(self) -> list[str]: ...
    def score(
        self,
        solver: Solver,
        palette: Palette,
        scoring: Scoring,
        diagonals: bool,
        wrap: bool,
        watch: Watch,
        budget: int,
    ) -> list[int]: ...
