"""A list of words, compiled for searching."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError, quoted
from wordsolver.model.compiling import (
    Source,
    chunks_of_trie,
    compile_trie,
    compiler_for,
    folding_in,
    stored_trie,
)
from wordsolver.model.folding import Folding
from wordsolver.model.languages import language_code
from wordsolver.model.ranks import PLACES

if TYPE_CHECKING:
    from wordsolver.reading.files import StrPath

_WORDS_AT_ONCE = 1 << 13
_FILE_ENDINGS = (".txt", ".lex", ".dic", ".gz", ".csv", ".tsv", ".json", ".lst", ".md", ".xlsx", ".docx")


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
        cls,
        words: Iterable[str],
        *,
        case_sensitive: bool = False,
        ignore_accents: bool = False,
        language: str | None = None,
    ) -> Self:
        if not isinstance(words, Lexicon):
            return lexicon_of_words(words, case_sensitive, ignore_accents, language, cls)  # type: ignore[return-value]
        folding, _ = compiler_for(bool(case_sensitive), bool(ignore_accents), language)
        return cls._wrap(compile_trie([_as_source(words)], folding), words._bundled)

    @classmethod
    def from_file(
        cls,
        *paths: "StrPath",
        case_sensitive: bool | None = None,
        ignore_accents: bool | None = None,
        language: str | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read and merge word lists: text, gzipped or compiled. `-` is standard input.

        A compiled file keeps its folding options. `None` takes them, and another value is an error.
        """
        from wordsolver.reading.lexicons import read_lexicon

        read = read_lexicon(paths, case_sensitive, ignore_accents, language, encoding)
        return cls._wrap(read._trie, files=read._files)

    @classmethod
    def english(cls, *, common: bool = False) -> "Lexicon":
        """The bundled list, which is unfiltered. `common` keeps to everyday words."""
        from wordsolver.data.bundled import bundled

        return bundled("common" if common else "english")

    @classmethod
    def rude(cls) -> "Lexicon":
        """The bundled list of rude words."""
        from wordsolver.data.bundled import bundled

        return bundled("rude")

    def rank(self, word: str) -> int | None:
        """How common a word is: lower is commoner."""
        number = self._trie.find(self._folding.letters(word))
        ranks = None if number is None else self._trie.ranks(number, number + 1)
        return PLACES[ranks[0]] or None if ranks else None

    def definition(self, word: str) -> str | None:
        """What the list says that a word means. No list keeps its definitions yet."""
        return None

    def where(
        self,
        *,
        min_length: int | None = None,
        max_length: int | None = None,
        pattern: str | None = None,
        commonest: int | None = None,
        names: bool = True,
        test: Callable[[str], object] | None = None,
    ) -> "Lexicon":
        """The words that meet every condition."""
        from fnmatch import fnmatchcase

        words, letters = list(self), self._folding.letters
        if commonest is not None:
            if not has_ranks(self):
                raise InputError("this word list has no counts, so its commonest words are not known")
            words = sorted(words, key=lambda word: self.rank(word) or 1 << 32)[:commonest]
        if not names and any(map(str.islower, self)):
            words = [word for word in words if word == word.lower()]
        most = 1000 if max_length is None else max_length
        words = [word for word in words if (min_length or 0) <= len(letters(word)) <= most]
        if pattern is not None:
            words = [word for word in words if fnmatchcase(letters(word), letters(pattern))]
        return only(self, filter(test, words))

    def __or__(self, words: "WordsLike") -> "Lexicon":
        return extended(self, [self._beside(words)])

    def __and__(self, words: "WordsLike") -> "Lexicon":
        return only(self, self._beside(words))

    def __sub__(self, words: "WordsLike") -> "Lexicon":
        return without(self, self._beside(words))

    def _beside(self, words: "WordsLike") -> "Lexicon":
        if words is None or isinstance(words, Lexicon):
            return as_lexicon(words)
        return lexicon_of_words(words, *self._folding)

    def save(self, path: "StrPath") -> None:
        """Write the compiled form, which `from_file` opens without building anything."""
        from wordsolver.reading.lexicons import save_lexicon

        save_lexicon(self, path)

    def has_prefix(self, text: str) -> bool:
        """Whether some word starts with these letters, or is them."""
        if not isinstance(text, str):
            raise TypeError(f"a prefix must be a string, not {type(text).__name__}")
        return self._trie.has_prefix(self._folding.letters(text))

    @classmethod
    def _wrap(cls, trie: Trie, bundled: bool = False, files: tuple[str, ...] = ()) -> Self:
        lexicon = object.__new__(cls)
        lexicon._trie, lexicon._folding = trie, folding_in(trie)
        lexicon._bundled, lexicon._files = bundled, files
        return lexicon

    def __len__(self) -> int:
        return self._trie.word_count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._trie.find(self._folding.letters(word)) is not None

    def __iter__(self) -> Iterator[str]:
        for first in range(0, len(self), _WORDS_AT_ONCE):
            yield from self._trie.lines(first, min(first + _WORDS_AT_ONCE, len(self)))[:-1].split("\n")

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + self._trie.size

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._trie.read(0, self._trie.size), self._bundled)


WordsLike: TypeAlias = Lexicon | Iterable[str] | None

trie_of: Callable[[Lexicon], Trie] = attrgetter("_trie")
folding_of: Callable[[Lexicon], Folding] = attrgetter("_folding")
is_bundled: Callable[[Lexicon], bool] = attrgetter("_bundled")
files_of: Callable[[Lexicon], tuple[str, ...]] = attrgetter("_files")
lexicon_of = Lexicon._wrap


def lexicon_of_words(
    words: Iterable[str],
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    language: str | None = None,
    kind: type[Lexicon] = Lexicon,
) -> Lexicon:
    """What `Lexicon(words)` does, without the cost of calling a class."""
    folding, compile_words = compiler_for(bool(case_sensitive), bool(ignore_accents), language)
    lexicon = object.__new__(kind)
    lexicon._trie = compile_words(words if type(words) is list else _checked(words))
    lexicon._folding, lexicon._bundled, lexicon._files = folding, False, ()
    return lexicon


def ranks_of(lexicon: Lexicon) -> bytes | None:
    """Each word's rank, from 10 for the commonest to 95, or 0 if it is unknown. None if the list has none."""
    return lexicon._trie.ranks(0, len(lexicon))


def has_ranks(lexicon: Lexicon) -> bool:
    return lexicon._trie.ranks(0, 0) is not None


def has_definitions(lexicon: Lexicon) -> bool:
    return False


def is_rare(lexicon: Lexicon, word: str) -> bool:
    """Whether the list ranks it among the words that spelling checkers leave out."""
    return (lexicon.rank(word) or 0) > PLACES[69]


def letters_by_frequency(lexicon: Lexicon) -> list[str]:
    """The letters that the words use, the most frequent first."""
    from wordsolver._core.tally import tally

    counts = dict.fromkeys(sorted(lexicon._trie.alphabet), 0)
    for first in range(0, len(lexicon), _WORDS_AT_ONCE):
        text = lexicon._folding.lines(lexicon._trie.lines(first, min(first + _WORDS_AT_ONCE, len(lexicon))))
        for letter, count in tally(text.encode()).items():
            if letter in counts:
                counts[letter] += count
    return sorted(counts, key=counts.__getitem__, reverse=True)


def as_lexicon(words: WordsLike) -> Lexicon:
    """The `Lexicon` for any words argument."""
    if isinstance(words, Lexicon):
        return words
    return Lexicon.english() if words is None else lexicon_of_words(words)


def merged(
    sources: Sequence[Lexicon | Source],
    case_sensitive: bool | None = None,
    ignore_accents: bool | None = None,
    language: str | None = None,
    names: Sequence[str] = (),
) -> Lexicon:
    """One list of all the sources. A `Lexicon` among them fixes the options, and another value is an error.

    `names` are what that error calls the sources.
    """
    wanted: dict[str, Any] = {
        "case_sensitive": None if case_sensitive is None else bool(case_sensitive),
        "ignore_accents": None if ignore_accents is None else bool(ignore_accents),
        "language": language_code(language),
    }
    for source, name in zip(sources, names or ["the word list"] * len(sources), strict=True):
        for option in wanted if isinstance(source, Lexicon) else ():
            value = getattr(source._folding, option) or False  # type: ignore[union-attr]
            if wanted[option] not in (None, value):
                flag = f"--{option.replace('_', '-')}" + (f" {value}" if isinstance(value, str) else "")
                raise InputError(
                    f"{name} was compiled {'with' if value else 'without'} {option} ({flag}), and cannot be "
                    "used otherwise; compile its word list again with the options that you need"
                )
            wanted[option] = value
    if len(sources) == 1 and isinstance(sources[0], Lexicon):
        return sources[0]
    case, accents, code = wanted.values()
    return lexicon_of(
        compile_trie(map(_as_source, sources), Folding(bool(case), bool(accents), code or None))
    )


def extended(lexicon: Lexicon, sources: Iterable[Lexicon | Source]) -> Lexicon:
    """The list with more words after its own, folded as it is."""
    sources = [lexicon, *sources]
    files = tuple(file for source in sources if isinstance(source, Lexicon) for file in source._files)
    return lexicon_of(compile_trie(map(_as_source, sources), lexicon._folding), lexicon._bundled, files)


def refolded(lexicon: Lexicon, folding: Folding) -> Lexicon:
    """The same list, matched by other rules."""
    return lexicon if folding == lexicon._folding else _remade(lexicon, [(0, len(lexicon))], folding)


def only(lexicon: Lexicon, words: Iterable[str]) -> Lexicon:
    """The list with none but the given words."""
    return _remade(lexicon, [(number, number + 1) for number in _numbers(lexicon, words)], lexicon._folding)


def without(lexicon: Lexicon, words: Iterable[str]) -> Lexicon:
    """The list with none of the given words."""
    numbers = _numbers(lexicon, words)
    gaps = zip([0, *(number + 1 for number in numbers)], [*numbers, len(lexicon)], strict=True)
    return _remade(lexicon, gaps, lexicon._folding)


def _numbers(lexicon: Lexicon, words: Iterable[str]) -> list[int]:
    found = map(lexicon._trie.find, map(lexicon._folding.letters, words))
    return sorted({number for number in found if number is not None})


def _remade(lexicon: Lexicon, spans: Iterable[tuple[int, int]], folding: Folding) -> Lexicon:
    chunks = chunks_of_trie(lexicon._trie, spans)
    return lexicon_of(compile_trie([(None, chunks)], folding), lexicon._bundled, lexicon._files)


def _as_source(source: Lexicon | Source) -> Source:
    return (None, chunks_of_trie(source._trie)) if isinstance(source, Lexicon) else source


def _checked(words: Iterable[str]) -> Iterable[str]:
    """Refuses what would iterate, but not over the words that were meant."""
    if isinstance(words, str):
        if _is_path(words):
            raise InputError(f"{quoted(words)} looks like a file, not a word; read it with Lexicon.from_file")
        return [words]
    if isinstance(words, os.PathLike):
        raise TypeError("the words must be strings; read a file with Lexicon.from_file")
    if hasattr(words, "columns"):  # it would give the names of its columns
        raise TypeError(f"the words must be strings; pass one column of the {type(words).__name__}")
    if not isinstance(words, Iterable) or isinstance(words, bytes | bytearray):
        raise TypeError(f"the words must be an iterable of strings, not {type(words).__name__}")
    return words


def _is_path(text: str) -> bool:
    """A slash alone makes no path: `and/or` is a word."""
    if text.lower().endswith(_FILE_ENDINGS):
        return True
    return ("/" in text or "\\" in text) and (
        text.startswith(("/", "./", "../", "~")) or os.path.isfile(text)
    )


def _unpickle(data: bytes, bundled: bool) -> Lexicon:
    return lexicon_of(stored_trie(data), bundled)
