"""The word lists that come with the package, which setup.py packs from the text beside them."""

import functools
import mmap
import os

from wordsolver._core.words.packed import unpack
from wordsolver.model.lexicon import Lexicon, lexicon_of

_DATA = os.path.dirname(__file__)


@functools.cache
def bundled(name: str) -> Lexicon:
    """`english`, `common`, `names` or `rude`."""
    return bundled_part(name, None)


def bundled_part(name: str, letters: str | None) -> Lexicon:
    """A list's words that can be made of these ASCII letters, in either case. None takes every word."""
    path = os.path.join(_DATA, f"{name}.packed")
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        trie = unpack(data, letters)
    if trie is None:
        raise OSError(f"{path} is damaged; install wordsolver again")
    return lexicon_of(trie, bundled=True)
