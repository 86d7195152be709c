from typing import Any, Self, final

from wordsolver._core.board import PackedGrid
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Seen: ...

@final
class Pieces:
    def __new__(
        cls,
        trie: Trie,
        grid: PackedGrid,
        playable: int,
        costs: list[tuple[float, float, float]],
        tuning: Any,
        watch: Watch,
    ) -> Self: ...
