"""The word lists that come with the package."""

import functools
import os
import zlib

from wordsolver.model.compiling import Chunk, compile_trie
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon, lexicon_of

_DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")


@functools.cache
def bundled(name: str) -> Lexicon:
    """`english`, `common`, `names` or `rude`."""
    chunk: Chunk = _unzipped(f"{name}.txt.gz").decode()
    if name in ("english", "names"):
        chunk = str(chunk), _unzipped(f"{name}.ranks.gz")
    return lexicon_of(compile_trie([(None, [chunk])], Folding()), bundled=True)


def _unzipped(name: str) -> bytes:
    with open(os.path.join(_DATA, name), "rb") as file:
        return zlib.decompress(file.read(), wbits=zlib.MAX_WBITS | 16)
