from typing import Self, final

from wordsolver._core.words.trie import Trie
from wordsolver.model.folding import Folding

def batch_of(trie: Trie, first: int, last: int) -> tuple[bytes, bytes, bytes]: ...

@final
class Finder:
    def __new__(cls, trie: Trie, folding: Folding) -> Self: ...
    def news(self, text: bytes, details: bytes, keeps_lines: bool) -> tuple[bytes, bytes]: ...
