from collections.abc import Container
from typing import Self, final

from wordsolver._core.words.trie import Trie

@final
class Palette:
    def __new__(cls, trie: Trie | None, spellings: list[str | None], either: Container[int] = ()) -> Self: ...

@final
class PackedGrid:
    def __new__(
        cls, rows: int, cols: int, numbers: bytes, palette: Palette, diagonals: bool, wrap: bool
    ) -> Self: ...
