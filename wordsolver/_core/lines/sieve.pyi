from typing import final

from wordsolver._core.words.trie import Trie

@final
class Sieve: ...

def sieves_for(trie: Trie, min_length: int) -> list[Sieve]: ...
