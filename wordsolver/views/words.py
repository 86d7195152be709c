"""What a word list adds to the words of a result: their ranks and definitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.model.lexicon import Lexicon, has_definitions, has_ranks
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.records import Record


def with_facts(records: Iterable[Record], lexicon: Lexicon | None) -> Iterator[Record]:
    """Each word's record, with its rank and definition if the list has them."""
    records = iter(records)
    if lexicon is not None and has_ranks(lexicon):
        records = _with_field(records, "rank", lexicon.rank)
    if lexicon is not None and has_definitions(lexicon):
        records = _with_field(records, "definition", lexicon.definition)
    return records


def _with_field(records: Iterator[Record], name: str, look_up: Callable[[str], object]) -> Iterator[Record]:
    for record in records:
        if (value := look_up(record["word"])) is not None:
            record[name] = value
        yield record


def definitions_text(words: Iterable[str], lexicon: Lexicon | None) -> Iterator[str]:
    """A heading, and a line for each word that has a definition."""
    if lexicon is None or not has_definitions(lexicon):
        return
    heading = "\nDefinitions:\n"
    for word in words:
        if definition := lexicon.definition(word):
            yield heading + printable(f"{word:<15} {definition}") + "\n"
            heading = ""


def lack_of_definitions(lexicon: Lexicon | None) -> Iterator[str]:
    if lexicon is None or not has_definitions(lexicon):
        own = Remedy("words", None, "to give a list with a tab and a definition after each word")
        yield feedback.worded("The word list has no definitions.", [own])
