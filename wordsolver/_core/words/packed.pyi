from collections.abc import Iterable
from mmap import mmap

from wordsolver._core.words.trie import Trie

def unpack(data: bytes | mmap, letters: Iterable[str] | None = None) -> Trie | None: ...
