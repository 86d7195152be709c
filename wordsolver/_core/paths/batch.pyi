from collections.abc import Callable, Iterable
from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.paths.points import Scoring
from wordsolver._core.paths.solver import Solver
from wordsolver._core.watch import Watch
from wordsolver.model.cells import Cells

@final
class Batch:
    def __new__(cls, read_other: Callable[[int], Cells], marks: bool) -> Self: ...
    @property
    def kinds(self) -> list[str]: ...
    @property
    def count(self) -> int: ...
    def add_boards(self, boards: Iterable[object]) -> None: ...
    def add_strings(self, array: bytes, width: int) -> None: ...
    def add_cells(self, array: bytes, width: int, rows: int, cols: int) -> None: ...
    def score(
        self,
        solver: Solver,
        palette: Palette,
        scoring: Scoring,
        diagonals: bool,
        wrap: bool,
        watch: Watch,
        budget: int,
        survey: bool,
    ) -> tuple[bytes, tuple[bytes, bytes, bytes] | None]: ...
