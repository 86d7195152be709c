from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

def avoidable_wildcards(grid: PackedGrid) -> int: ...

@final
class WildBoard:
    def __new__(cls, trie: Trie, grid: PackedGrid, starts: bytes | None, watch: Watch) -> Self: ...
    def walker(self) -> FewestWalker: ...

@final
class FewestWalker:
    def find(self, digits: int, finds: Finds, watch: Watch) -> None: ...
