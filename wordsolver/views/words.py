"""What a word list adds to the words of a result: their ranks and definitions."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.model.lexicon import Lexicon, has_definitions, has_ranks
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.records import Record


def with_facts(records: Iterable[Record], lexicon: Lexicon | None) -> Iterator[Record]:
    """Each word's record, with its rank and definition if the list has them."""
    if lexicon is None or not (has_ranks(lexicon) or has_definitions(lexicon)):
        return iter(records)

    @functools.lru_cache(maxsize=1 << 16)  # a word may occur millions of times
    def facts(word: str) -> Record:
        known = {"rank": lexicon.rank(word), "definition": lexicon.definition(word)}
        return {name: value for name, value in known.items() if value is not None}

    return (record | facts(record["word"]) for record in records)


def definitions_text(words: Iterable[str], lexicon: Lexicon | None) -> Iterator[str]:
    """A heading, and a line for each word that has a definition."""
    heading = "\nDefinitions:\n"
    for word in words if lexicon is not None and has_definitions(lexicon) else ():
        if lexicon is not None and (definition := lexicon.definition(word)):
            yield heading + printable(f"{word:<15} {definition}") + "\n"
            heading = ""


def lack_of_definitions(lexicon: Lexicon | None) -> Iterator[str]:
    if lexicon is None or not has_definitions(lexicon):
        own = Remedy("words", None, "to give a list with a tab and a definition after each word")
        yield feedback.worded("The word list has no definitions.", [own])
