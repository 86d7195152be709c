"""Tables and scratch memory that a search makes for a lexicon, kept for as long as the lexicon lives."""

from functools import partial
from typing import Any
from weakref import ref

from wordsolver.model.lexicon import Lexicon

# By `id`, as a WeakKeyDictionary would take a tenth of a small call.
_PREPARED: dict[int, dict[Any, Any]] = {}
_MAX_KEPT = 256  # for one lexicon


def prepared(lexicon: Lexicon) -> dict[Any, Any]:
    """What is kept for this lexicon. No value may refer to the lexicon, or it would never be freed."""
    try:
        return _PREPARED[id(lexicon)]
    except KeyError:
        # The callback runs no Python code, in which a Ctrl-C would be ignored.
        forget = partial(_PREPARED.pop, id(lexicon))
        return _PREPARED.setdefault(id(lexicon), {ref: ref(lexicon, forget)})


def keep(lexicon: Lexicon, key: object, value: object) -> None:
    """For things of which a program could ask for any number. When there are too many, all are let go."""
    kept = prepared(lexicon)
    if len(kept) > _MAX_KEPT:
        _PREPARED[id(lexicon)] = kept = {ref: kept[ref]}
    kept[key] = value
