from collections.abc import Callable
from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.cells import Cells
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch

@final
class PathFinder:
    def __new__(
        cls,
        palette_for: Callable[[tuple[str, ...]], Palette],
        usual_kinds: tuple[str, ...],
        scoring: Scoring,
        diagonals: bool,
        wrap: bool,
    ) -> Self: ...
    def has_path(self, cells: Cells, letters: str, watch: Watch | None) -> bool: ...
    def find(
        self, cells: Cells, letters: str, watch: Watch | None, through: int = -1
    ) -> tuple[int, tuple[tuple[int, int], ...]] | None: ...
