from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Solver:
    def __new__(cls, trie: Trie, kernel: int) -> Self: ...
    @property
    def walked(self) -> int: ...
    def solve(self, grid: PackedGrid, finds: Finds, watch: Watch) -> None: ...
