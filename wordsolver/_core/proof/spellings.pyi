from typing import Self, final

from wordsolver._core.board import Palette
from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Spellings:
    def __new__(cls, trie: Trie, palette: Palette, face_count: int, cells: int, watch: Watch) -> Self: ...
    @property
    def frequencies(self) -> list[int]: ...
    def sample(self, most: int) -> list[list[int]]: ...
