from wordsolver._core.words.entries import Entries
from wordsolver._core.words.trie import Trie

def build(entries: Entries) -> Trie: ...
