"""The punctuation of phrases such as `rock & roll`, which a grid may write in a cell or leave out.

Spaces, hyphens, apostrophes and full stops are not here: they are always skipped, by `folding.py`.
"""

import re
from collections.abc import Collection

from wordsolver._core.words.trie import Trie
from wordsolver.model.compiling import texts_of

# Signs that mean something, as in `C++`, `C#` and `2*3`, are no punctuation.
PUNCTUATION = (
    '&/,?!:;"()[]¡¿«»®'
    "“”„‚‹›…™"
    "\u060c\u061b\u061f"  # Arabic
    "、。「」『』《》，？！：；（）＆／"
)

_WILDCARD = r"\?[\w?]"


def without_punctuation(entry: str, kept: Collection[str] = "") -> str:
    """The entry with a space for each run of punctuation, apart from the marks that are `kept`.

    A `?` before a letter or another `?` is a wildcard, so an entry that has one stays as it is.

    >>> without_punctuation("Ready, steady, go!"), without_punctuation("c?t")
    ('Ready steady go', 'c?t')
    """
    if "?" in entry and re.search(_WILDCARD, entry):
        return entry
    marks = [mark for mark in set(entry) if mark in PUNCTUATION and mark not in kept]
    for mark in marks:
        entry = entry.replace(mark, " ")
    return " ".join(entry.split()) if marks else entry


def phrases_in(trie: Trie) -> dict[int, str]:
    """The entries that have punctuation, by their numbers."""
    phrases: dict[int, str] = {}
    marks = set(PUNCTUATION).intersection(trie.alphabet)
    for first, text in texts_of(trie) if marks else ():
        if present := {mark for mark in marks if mark in text}:
            numbered = enumerate(text.split("\n"), first)
            phrases.update((number, word) for number, word in numbered if not present.isdisjoint(word))
    return phrases
