from typing import Self, final

from wordsolver._core.words.trie import Trie

@final
class Sieve:
    def __new__(cls, trie: Trie, min_length: int) -> Self: ...
