"""A list of words, compiled for searching."""

import functools
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any, Self, TypeAlias

from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError
from wordsolver.model.compiling import (
    Source,
    chunks_of_trie,
    chunks_of_words,
    compile_trie,
    folding_in,
    map_trie,
)
from wordsolver.model.folding import Folding
from wordsolver.reading.dictionaries.lists import read_entries
from wordsolver.reading.files import StrPath, is_compiled, source_name
from wordsolver.writing import refuse_inputs, whole_file

_DATA = os.path.join(os.path.dirname(os.path.dirname(__file__)), "data")
_WRITE_SIZE = 1 << 24


class Lexicon:
    """An immutable list of words in one trie. Build it once, and share it between calls and threads.

    >>> lexicon = Lexicon(["Otter", "red fox", "OTTER"])
    >>> list(lexicon), "REDFOX" in lexicon
    (['Otter', 'red fox'], True)
    """

    __slots__ = ("__weakref__", "_bundled", "_files", "_folding", "_trie")
    _trie: Trie
    _folding: Folding
    _bundled: bool  # a dictionary, whose words nobody expects to find
    _files: tuple[str, ...]  # the text files that it was read from

    def __new__(
        cls, words: Iterable[str], *, case_sensitive: bool = False, ignore_accents: bool = False
    ) -> Self:
        if isinstance(words, os.PathLike):
            raise TypeError("the words must be strings; read a file with Lexicon.from_file")
        if not isinstance(words, Iterable) or isinstance(words, bytes | bytearray):
            raise TypeError(f"the words must be an iterable of strings, not {type(words).__name__}")
        if isinstance(words, Lexicon):
            chunks = chunks_of_trie(words._trie)
        else:
            chunks = chunks_of_words([words] if isinstance(words, str) else words)
        trie = compile_trie([(None, chunks)], Folding(bool(case_sensitive), bool(ignore_accents)))
        return cls._wrap(trie, isinstance(words, Lexicon) and words._bundled)

    @classmethod
    def from_file(
        cls,
        *paths: StrPath,
        case_sensitive: bool | None = None,
        ignore_accents: bool | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read and merge word lists: text, gzipped or compiled. `-` is standard input.

        A compiled file keeps its folding options. `None` takes them, and another value is an error.
        """
        if not paths:
            raise TypeError("Lexicon.from_file needs at least one path")
        sources: list[Lexicon | Source] = []
        text_files = []
        for path in paths:
            if not isinstance(path, str | os.PathLike):
                raise TypeError(f"a path must be a string or a Path, not {type(path).__name__}")
            if is_compiled(path):
                sources.append(Lexicon._wrap(map_trie(path)))
            else:
                sources.append((source_name(path), read_entries(path, encoding)))
                text_files.append(os.path.abspath(path))
        names = [source_name(path) for path in paths]
        trie = _merge(sources, names, case_sensitive, ignore_accents)
        return cls._wrap(trie, files=tuple(text_files))

    @classmethod
    def english(cls, *, common: bool = False) -> "Lexicon":
        """The bundled list, which is unfiltered. `common` keeps to everyday words, fit for children."""
        return _english(bool(common))

    def save(self, path: StrPath) -> None:
        """Write the compiled form, which `from_file` opens without building anything."""
        refuse_inputs(path, self._files)
        with whole_file(path) as file, memoryview(self._trie.data) as data:
            for start in range(0, len(data), _WRITE_SIZE):
                file.write(data[start : start + _WRITE_SIZE])

    @classmethod
    def _from_sources(
        cls, sources: Sequence["Lexicon | Source"], case_sensitive: bool | None, ignore_accents: bool | None
    ) -> Self:
        names = ["the compiled lexicon"] * len(sources)
        return cls._wrap(_merge(sources, names, case_sensitive, ignore_accents))

    @classmethod
    def _wrap(cls, trie: Trie, bundled: bool = False, files: tuple[str, ...] = ()) -> Self:
        lexicon = object.__new__(cls)
        lexicon._trie, lexicon._folding = trie, folding_in(trie)
        lexicon._bundled, lexicon._files = bundled, files
        return lexicon

    def _select(self, words: Iterable[str], *, keep: bool) -> "Lexicon":
        """This list with only the given words, or without them."""
        trie = self._trie
        named = sorted({n for word in words if (n := trie.find(self._folding.letters(word))) is not None})
        if keep:
            chunks = chunks_of_words(map(trie.spelling, named))
        else:
            gaps = zip([-1, *named], [*named, trie.word_count], strict=True)
            chunks = (chunk for before, after in gaps for chunk in chunks_of_trie(trie, before + 1, after))
        return Lexicon._wrap(compile_trie([(None, chunks)], self._folding), self._bundled, self._files)

    def __len__(self) -> int:
        return self._trie.word_count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._trie.find(self._folding.letters(word)) is not None

    def __iter__(self) -> Iterator[str]:
        for chunk in chunks_of_trie(self._trie):
            yield from chunk[:-1].split("\n")

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self._trie.data)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (bytes(self._trie.data), self._bundled)


WordsLike: TypeAlias = Lexicon | Iterable[str] | None

trie_of: Callable[[Lexicon], Trie] = attrgetter("_trie")
folding_of: Callable[[Lexicon], Folding] = attrgetter("_folding")
is_bundled: Callable[[Lexicon], bool] = attrgetter("_bundled")


def as_lexicon(words: WordsLike) -> Lexicon:
    """The `Lexicon` for any words argument."""
    if isinstance(words, Lexicon):
        return words
    return Lexicon.english() if words is None else Lexicon(words)


def _merge(
    sources: Sequence[Lexicon | Source],
    names: Sequence[str],
    case_sensitive: bool | None,
    ignore_accents: bool | None,
) -> Trie:
    """One trie for all the sources, with the folding that the compiled ones fix."""
    wanted = {"case_sensitive": case_sensitive, "ignore_accents": ignore_accents}
    for source, name in zip(sources, names, strict=True):
        for option, value in source._folding._asdict().items() if isinstance(source, Lexicon) else ():
            if wanted[option] is not None and bool(wanted[option]) != value:
                raise InputError(
                    f"{name} was compiled {'with' if value else 'without'} {option} "
                    f"(--{option.replace('_', '-')}), and cannot be used otherwise; "
                    "compile its word list again with the options that you need"
                )
            wanted[option] = value
    if len(sources) == 1 and isinstance(sources[0], Lexicon):
        return sources[0]._trie
    texts = [(None, chunks_of_trie(s._trie)) if isinstance(s, Lexicon) else s for s in sources]
    return compile_trie(texts, Folding(*map(bool, wanted.values())))


@functools.cache
def _english(common: bool) -> Lexicon:
    import zlib

    with open(os.path.join(_DATA, "common.txt.gz" if common else "english.txt.gz"), "rb") as file:
        text = zlib.decompress(file.read(), wbits=zlib.MAX_WBITS | 16).decode("ascii")
    return Lexicon._wrap(compile_trie([(None, [text])], Folding()), bundled=True)


def _unpickle(data: bytes, bundled: bool) -> Lexicon:
    return Lexicon._wrap(Trie(data), bundled)
