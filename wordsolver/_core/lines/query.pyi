from collections.abc import Container
from typing import Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.words.trie import Trie

@final
class Query:
    def __new__(
        cls,
        trie: Trie,
        grid: PackedGrid,
        directions: Container[int],
        min_length: int,
        both_ends: bool = False,
    ) -> Self: ...
