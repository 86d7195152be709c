from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.cells import Cells
from wordsolver._core.words.trie import Trie

@final
class Query:
    def __new__(
        cls,
        trie: Trie,
        cells: Cells,
        letters: Palette,
        directions: int,
        wrap: bool,
        min_length: int,
        both_ends: bool,
        listed: Trie | None = None,
    ) -> Self: ...
    @property
    def cells(self) -> Cells: ...

@final
class Symbols:
    def __new__(cls, characters: str) -> Self: ...
    def used_by(self, trie: Trie) -> str: ...
