from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.paths.finds import Finds
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class SharedBoard:
    def __new__(cls, trie: Trie, grid: PackedGrid, watch: Watch) -> Self: ...
    def held_back_starts(self) -> bytes: ...

@final
class Sweeper:
    def __new__(cls, shared: SharedBoard, kernel: int, fast: bool = True) -> Self: ...
    def sweep(self, first: int, last: int, finds: Finds, watch: Watch) -> None: ...
