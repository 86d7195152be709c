from collections.abc import Iterable

from wordsolver._core.words.entries import Entries, Folder
from wordsolver._core.words.trie import Trie

def compile_words(folder: Folder, words: Iterable[str]) -> Trie: ...
def build(entries: Entries) -> Trie: ...
