from typing import Any, Self, final

from wordsolver._core.board import Palette
from wordsolver._core.cells import Cells
from wordsolver._core.paths.finds import Finds
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Solver:
    def __new__(cls, trie: Trie, kernel: int) -> Self: ...
    @property
    def walked(self) -> int: ...

@final
class SmallBoards:
    def __new__(
        cls,
        trie: Trie,
        kernel: int,
        idle: list[Solver],
        scoring: Scoring,
        palette: Palette,
        diagonals: bool,
        wrap: bool,
        entry_type: type[tuple[Any, ...]],
    ) -> Self: ...
    def solve(self, cells: Cells, palette: Palette | None, top: int | None, watch: Watch | None) -> Finds: ...
    def count_cells(
        self, cells: Cells, palette: Palette | None, watch: Watch | None
    ) -> dict[tuple[int, int], tuple[int, int]] | None: ...
