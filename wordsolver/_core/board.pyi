from typing import Any, Self, final

from wordsolver._core.words.trie import Trie

@final
class Palette:
    def __new__(
        cls,
        trie: Trie | None,
        kinds: list[Any],
        values: dict[str, int] | None = None,
    ) -> Self: ...

@final
class PackedGrid:
    def __new__(
        cls, rows: int, cols: int, numbers: bytes, palette: Palette, diagonals: bool, wrap: bool
    ) -> Self: ...
