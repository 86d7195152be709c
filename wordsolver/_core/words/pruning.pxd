from ..base cimport u8
from ..watch cimport Watch
from .trie cimport Trie


cdef Trie pruned(Trie trie, const u8* kept, Watch watch)  # `kept` has 1 or 0 for each word
