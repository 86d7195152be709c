from typing import Self, final

from wordsolver._core.words.trie import Trie

@final
class Screen:
    def __new__(cls, trie: Trie) -> Self: ...
