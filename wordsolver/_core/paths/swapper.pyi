from collections.abc import Collection

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.points import Scoring
from wordsolver._core.paths.shelves import Shelves
from wordsolver._core.watch import Watch

def best_words(
    shelves: Shelves,
    grid: PackedGrid,
    is_hole: bytes,
    scoring: Scoring,
    swaps: int,
    top: int,
    through: Collection[int],
    start: int,
    watch: Watch,
) -> list[tuple[str, int, tuple[tuple[int, int], ...]]]: ...
