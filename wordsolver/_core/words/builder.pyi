from collections.abc import Iterable

from wordsolver._core.words.entries import Entries, Folder
from wordsolver._core.words.trie import Trie

def compile_words(words: Iterable[str], folder: Folder) -> Trie: ...
def build(entries: Entries) -> Trie: ...
