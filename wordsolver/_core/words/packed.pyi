from mmap import mmap

from wordsolver._core.words.trie import Trie

def unpack(data: bytes | mmap, letters: str | None = None) -> Trie | None: ...
