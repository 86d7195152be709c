"""Makes a trie from words, and keeps in it the folding that it was made with."""

import functools
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordsolver import feedback
from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError, LimitError, quoted
from wordsolver.model.folding import Folding
from wordsolver.model.languages import LANGUAGES, language_code

if TYPE_CHECKING:
    from mmap import mmap

    from wordsolver._core.words.entries import Folder

Batch = tuple[bytes, bytes, bytes]
"""Lines of UTF-8, a `Detail` for each or none (see `_core/words/details.pxd`), and their definitions."""

CountedBatch = tuple[bytes, bytes, bytes, bytes]
"""A batch, and then a double for each line that is greater for a commoner word, or NaN, to make ranks."""

Chunk = str | Batch | CountedBatch
"""Entries, one a line."""

WORDS_IN_BATCH = 1 << 13


class Source(NamedTuple):
    """Words to compile."""

    name: str | None  # of their file, if they come from one
    chunks: Iterable[Chunk]
    is_dictionary: bool = False  # Of entries with the same letters, show the commonest and not the first.


@functools.lru_cache(maxsize=256)
def compiler_for(
    case_sensitive: bool, ignore_accents: bool, language: str | None
) -> tuple[Folding, Callable[[Iterable[str]], Trie]]:
    """The folding for a user's options, and a function that compiles any words with it."""
    # The builder is imported late, since a game with a bundled or compiled list needs none.
    from wordsolver._core.words.builder import compile_words

    folding = Folding(case_sensitive, ignore_accents, language_code(language))
    return folding, functools.partial(compile_words, _folder(folding))


@functools.cache
def _folder(folding: Folding) -> "Folder":
    from wordsolver._core.words.entries import Folder

    options = folding.case_sensitive | folding.ignore_accents << 1
    return Folder(folding, options, functools.partial(_label, folding))


def compile_trie(sources: Sequence[Source], folding: Folding) -> Trie:
    from wordsolver._core.words.builder import build
    from wordsolver._core.words.entries import Entries

    entries = Entries(_folder(folding), any(source.is_dictionary for source in sources))
    for name, chunks, _ in sources:
        entries.begin(name)
        for chunk in chunks:
            try:
                if isinstance(chunk, str):
                    entries.add(chunk)
                else:
                    entries.add(*chunk)
            except LimitError as error:
                raise LimitError(f"{name}: {error}" if name else str(error)) from None
            feedback.progress("Reading words", entries.lines, None)
    return build(entries)


def folding_in(trie: Trie) -> Folding:
    return Folding(bool(trie.options & 1), bool(trie.options & 2), trie.label.partition("\n")[0] or None)


def stored_trie(data: "bytes | mmap") -> Trie:
    """Check a trie that was saved, and compile it again if its words fold differently today.

    They may, as a later Unicode gives a meaning to characters that an earlier one does not know.
    """
    trie = Trie(data)
    folding = folding_in(trie)
    if folding.language and folding.language not in LANGUAGES:
        raise InputError(
            f"this compiled lexicon is for the language {quoted(folding.language)}, which this wordsolver "
            "does not know. Upgrade wordsolver, or compile the word list again"
        )
    if trie.version == 1:  # which recorded nothing, but a folded letter must at least fold to itself
        label = "".join(f"\n{letter}={letter}" for letter in sorted(trie.alphabet) if not letter.isascii())
    else:
        label = trie.label
    if label == _label(folding, [line[:1] for line in label.split("\n")[1:]]):
        return trie
    feedback.note(
        "A compiled word list has characters that may be matched differently than where it was made, so it "
        "is compiled afresh as it opens. Compile its words again to save that time."
    )
    try:
        return compile_trie([Source(None, batches_of(trie))], folding)
    except InputError as error:
        raise InputError(f"this compiled lexicon cannot be compiled afresh: {error}") from None


def batch_with(entries: Iterable[tuple[str, int, str]]) -> Batch:
    """The batch of some words, each with its rank or 0, and its definition or none."""
    import struct

    text, details, definitions = bytearray(), bytearray(), bytearray()
    for word, rank, definition in entries:
        text += word.replace("\n", " ").encode() + b"\n"
        details += struct.pack("=4I", rank, len(definitions), len(encoded := definition.encode()), False)
        definitions += encoded
    return bytes(text), bytes(details), bytes(definitions)


def texts_of(trie: Trie) -> Iterator[tuple[int, str]]:
    """The words in pieces of text with one a line, each piece with the number of its first word."""
    for first in range(0, trie.word_count, WORDS_IN_BATCH):
        yield first, trie.lines(first, min(first + WORDS_IN_BATCH, trie.word_count))


def batches_of(trie: Trie) -> Iterator[Batch]:
    """All the words, with all that is known of them."""
    from wordsolver._core.words.batches import batch_of

    for first in range(0, trie.word_count, WORDS_IN_BATCH):
        yield batch_of(trie, first, min(first + WORDS_IN_BATCH, trie.word_count))


def _label(folding: Folding, characters: Iterable[str]) -> str:
    """The language, and then a line for each character whose folding another Python may not share."""
    lines = [folding.language or ""]
    for character in sorted(c for c in characters if not c.isascii()):
        unassigned = unicodedata.category(character) == "Cn"
        lines.append(character + ("?" if unassigned else "=") + folding.letters(character))
    return "\n".join(lines)
