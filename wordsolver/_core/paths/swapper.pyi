from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.points import Scoring
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Prospects:
    def __new__(cls, trie: Trie, values: list[int], scoring: Scoring, watch: Watch) -> Self: ...

@final
class Swapper:
    def __new__(
        cls, prospects: Prospects, grid: PackedGrid, is_hole: bytes, swaps: int, watch: Watch
    ) -> Self: ...
    def words(self, top: int) -> list[tuple[str, int, tuple[tuple[int, int], ...]]]: ...
