"""Tells the core what a grid's cells spell."""

import functools
from collections.abc import Sequence

from wordsolver._core.board import Palette
from wordsolver.engine.prepared import prepared
from wordsolver.model.cells import LATIN1
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon, folding_of, trie_of

WILDCARDS = ("?", "*")

_MOST_KEPT = 256


@functools.lru_cache(maxsize=4096)
def spelling(cell: str, folding: Folding, q: str | None) -> str | None:
    """A cell's letters, or None for a wildcard. `q` is a game's rule, and None in a word search."""
    if q is not None and cell in WILDCARDS:
        return None
    letters = folding.cell(cell)
    return {"q": "qu", "Q": "QU"}.get(letters, letters) if q in ("qu", "either") else letters


def is_either(cell: str, folding: Folding, q: str | None) -> bool:
    """Whether a cell may also be read as the first letter of its spelling."""
    return q == "either" and folding.cell(cell) in ("q", "Q")


def make_palette(kinds: Sequence[str], folding: Folding, q: str | None, lexicon: Lexicon | None) -> Palette:
    either = {n for n, cell in enumerate(kinds) if is_either(cell, folding, q)} if q == "either" else ()
    trie = None if lexicon is None else trie_of(lexicon)
    return Palette(trie, [spelling(cell, folding, q) for cell in kinds], either)


def palette_for(kinds: tuple[str, ...], lexicon: Lexicon, q: str | None) -> Palette:
    """The palette in a lexicon's codes. The large ones that recur are kept with the lexicon."""
    if kinds is not LATIN1 and kinds[:256] != LATIN1:
        return make_palette(kinds, folding_of(lexicon), q, lexicon)
    key = Palette, q, kinds[256:]
    palette: Palette | None = prepared(lexicon).get(key)
    if palette is None:
        palette = make_palette(kinds, folding_of(lexicon), q, lexicon)
        if len(prepared(lexicon)) < _MOST_KEPT:
            prepared(lexicon)[key] = palette
    return palette
