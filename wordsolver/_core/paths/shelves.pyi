from typing import Self, final

from wordsolver._core.watch import Watch
from wordsolver._core.words.trie import Trie

@final
class Shelves:
    def __new__(cls, trie: Trie, values: list[int], watch: Watch) -> Self: ...
