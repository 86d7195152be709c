"""A dictionary is sent and compiled once, and then serves every puzzle that names its key.

The server holds the compiled bytes in memory. A worker keeps those that it has used, and asks for any other.
"""

import io
import pickle
import secrets
from collections.abc import Mapping
from typing import Generic, TypeVar

from wordsolver.errors import InputError
from wordsolver.model.compiling import Source, stored_trie
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon, lexicon_of, merged, refolded
from wordsolver.reading.dictionaries import hunspell
from wordsolver.reading.dictionaries.lists import chunks_of, open_words
from wordsolver.reading.files import COMPILED_MAGIC, File

Value = TypeVar("Value")

MOST_KEPT = 4


class Shelf(Generic[Value]):
    """The few values that were used last."""

    def __init__(self) -> None:
        self._values: dict[str, Value] = {}

    def put(self, key: str, value: Value) -> None:
        self._values[key] = value
        if len(self._values) > MOST_KEPT:
            del self._values[next(iter(self._values))]

    def get(self, key: str) -> Value | None:
        if key in self._values:
            self._values[key] = self._values.pop(key)
        return self._values.get(key)


class NotHere(Exception):
    """This worker does not have a dictionary that the request names."""


_in_this_worker = Shelf[Lexicon]()


def compiled(words: io.BytesIO, affixes: io.BytesIO | None, folding: Folding) -> tuple[str, Lexicon]:
    """A new key, and the dictionary. `affixes` is the `.aff` that goes with a Hunspell `.dic`."""
    if words.getvalue().startswith(COMPILED_MAGIC):
        lexicon = lexicon_of(stored_trie(words.getvalue()), dictionary=True)
        lexicon = refolded(lexicon, folding) if any(folding) else lexicon
    else:
        file = open_words(words, None)
        chunks = chunks_of(file) if affixes is None else hunspell.read_forms(file, File(affixes))
        lexicon = merged([Source(file.name, chunks, is_dictionary=True)], *folding)
    if not lexicon:
        raise InputError(f"{words.name} has no words")
    _in_this_worker.put(key := secrets.token_hex(12), lexicon)
    return key, lexicon


def receive(pickles: Mapping[str, bytes]) -> None:
    """These come from the server, which had them from a worker, and never from a request."""
    for key, data in pickles.items():
        _in_this_worker.put(key, pickle.loads(data))


def named(key: str) -> Lexicon:
    if (lexicon := _in_this_worker.get(key)) is None:
        raise NotHere
    return lexicon
