"""Makes a trie from words, and opens one that was saved."""

import errno
import itertools
import mmap
import os
from collections.abc import Iterable, Iterator

from wordsolver import feedback
from wordsolver._core.words.builder import build
from wordsolver._core.words.entries import Entries, LongEntry
from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_LETTERS, MAX_WORDS
from wordsolver.model.folding import Folding
from wordsolver.reading.files import StrPath

Source = tuple[str | None, Iterable[str]]
"""A file's name, if the words come from one, and chunks of text with one entry a line."""

_WORDS_IN_CHUNK = 1 << 13
_ABSURD_WORD = 16 * MAX_LETTERS  # characters; such words are refused before they are joined


def compile_trie(sources: Iterable[Source], folding: Folding) -> Trie:
    entries = Entries()
    starts: list[tuple[str | None, int]] = []  # each source's name, and the lines before it

    def place(index: int) -> str:
        name, start = next(source for source in reversed(starts) if source[1] <= index)
        return _place(name, index - start)

    for name, chunks in sources:
        starts.append((name, entries.lines))
        for chunk in chunks:
            try:
                entries.add(chunk, folding)
            except UnicodeEncodeError as error:
                line = entries.lines + chunk.count("\n", 0, error.start)
                raise InputError(f"{place(line)} holds half of a surrogate pair, which is not text") from None
            except LimitError as error:
                raise LimitError(f"{name}: {error}" if name else str(error)) from None
            feedback.progress("Reading words", entries.lines, None)
    try:
        image = build(entries, folding.case_sensitive | folding.ignore_accents << 1)
    except LongEntry as error:
        raise _too_long(place(error.args[0])) from None
    return Trie(image, trusted=True)


def folding_in(trie: Trie) -> Folding:
    return Folding(bool(trie.options & 1), bool(trie.options & 2))


def map_trie(path: StrPath) -> Trie:
    with open(path, "rb") as file:
        try:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        except OSError as error:
            if error.errno == errno.ENOMEM:
                raise MemoryError(f"{os.fspath(path)} does not fit into memory") from None
            raise
    try:
        return Trie(data)
    except InputError as error:
        raise InputError(f"{os.fspath(path)}: {error}") from None


def chunks_of_words(words: Iterable[str]) -> Iterator[str]:
    if isinstance(words, list | tuple | set | frozenset) and len(words) > MAX_WORDS:
        raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
    remaining, done = iter(words), 0
    while batch := list(itertools.islice(remaining, _WORDS_IN_CHUNK)):
        try:
            batch = list(map(str.strip, batch))
        except TypeError:
            wrong = next(word for word in batch if not isinstance(word, str))
            raise TypeError(f"a word must be a string, not {type(wrong).__name__}") from None
        if len(longest := max(batch, key=len)) > _ABSURD_WORD:
            raise _too_long(_place(None, done + batch.index(longest)))
        done += len(batch)
        text = "\n".join(batch)
        if text.count("\n") >= len(batch):
            text = "\n".join(word.replace("\n", " ") for word in batch)
        yield text + "\n"


def chunks_of_trie(trie: Trie, first: int = 0, last: int | None = None) -> Iterator[str]:
    last = trie.word_count if last is None else last
    for start in range(first, last, _WORDS_IN_CHUNK):
        yield trie.lines(start, min(start + _WORDS_IN_CHUNK, last))


def _place(name: str | None, index: int) -> str:
    return f"{name}, line {index + 1}: the entry" if name else f"word {index + 1} of the list"


def _too_long(place: str) -> LimitError:
    return LimitError(f"{place} has more than {MAX_LETTERS:,} letters; list one word a line")
