"""Tables and scratch memory that a search makes for a lexicon, kept for as long as the lexicon lives."""

from typing import Any
from weakref import WeakKeyDictionary

from wordsolver.model.lexicon import Lexicon

_PREPARED: WeakKeyDictionary[Lexicon, dict[Any, Any]] = WeakKeyDictionary()


def prepared(lexicon: Lexicon) -> dict[Any, Any]:
    """What is kept for this lexicon. No value may refer to the lexicon, or it would never be freed."""
    try:
        return _PREPARED[lexicon]
    except KeyError:
        return _PREPARED.setdefault(lexicon, {})
