"""A list of words, compiled for searching."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from wordsolver._core.words.image import rank_of
from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.model.compiling import (
    Source,
    batches_of,
    compile_trie,
    compiler_for,
    folding_in,
    stored_trie,
    texts_of,
)
from wordsolver.model.folding import Folding
from wordsolver.model.languages import language_code

if TYPE_CHECKING:
    from wordsolver.reading.files import StrPath

_LAST_USUAL_RANK = rank_of(69)  # Spelling checkers leave out the words from grade 70 on.
_FILE_ENDINGS = (".txt", ".lex", ".dic", ".gz", ".csv", ".tsv", ".json", ".lst", ".md", ".xlsx", ".docx")


class Lexicon:
    """An immutable list of words, compiled for searching. Build it once, and share it between threads.

    It has `len`, `in` and iteration in list order, and it pickles. Entries with the same folded letters are
    one word. That is spelled like the first entry that has no space or punctuation, or else like the first.
    A dictionary that `from_file` reads has a rule of its own.

    `a | b` has the words of either list, `a & b` those of both, and `a - b` those of `a` alone. One side may
    be any `words` argument. The result keeps the order, options, ranks and definitions of `a`, and the words
    of `b` are matched by those options. `a | b` also takes the ranks and definitions of `b`; where both lists
    rank a word, the lower rank holds.

    Args:
        words: The words or phrases.
        case_sensitive: Whether capitals differ from small letters, in every search with this list.
        ignore_accents: Whether `é` matches `e`, and so on.
        language: A code such as `"de"`, to match letters as that language's puzzles do.

    Examples:
        >>> lexicon = Lexicon(["Otter", "red fox", "OTTER"])
        >>> list(lexicon), "REDFOX" in lexicon
        (['Otter', 'red fox'], True)
        >>> list((lexicon | ["newt"]) - ["otter"])
        ['red fox', 'newt']
    """

    __slots__ = ("__weakref__", "_bundled", "_dictionary", "_files", "_folding", "_trie")
    _trie: Trie
    _folding: Folding
    _bundled: bool  # it has the words of a bundled list, which nobody expects to find
    _dictionary: bool  # as in a `Source`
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
        return cls._wrap(compile_trie([_as_source(words)], folding), words._bundled, words._dictionary)

    @classmethod
    def from_file(
        cls,
        *paths: StrPath,
        case_sensitive: bool | None = None,
        ignore_accents: bool | None = None,
        language: str | None = None,
        encoding: str | None = None,
    ) -> Self:
        """Read dictionaries, and merge them into one list.

        A line may have a count, a tag or a definition beside its word. Counts become ranks, and definitions
        are kept. Where entries have the same folded letters, the list shows the commonest. Failing that, it
        prefers one without a capital, then one without punctuation, then the one with the fewest accents.

        Args:
            *paths: Text, Hunspell, `.gz` or compiled files. `-` is standard input.
            case_sensitive: As for `Lexicon`. A compiled file keeps this option and the next two, and
                `None` takes them from it.
            ignore_accents: As for `Lexicon`.
            language: As for `Lexicon`.
            encoding: The text files' encoding. `None` finds it out.

        Returns:
            The words of all the files, in order.

        Raises:
            InputError: A file cannot be read as words, or was compiled with other options.
        """
        from wordsolver.reading.lexicons import read_lexicon

        read = read_lexicon(paths, case_sensitive, ignore_accents, language, encoding)
        return cls._wrap(read._trie, dictionary=True, files=read._files)

    @classmethod
    def english(cls, *, common: bool = False) -> Lexicon:
        """The bundled English list, which is made from SCOWL. It is no game's official dictionary.

        The whole list is unfiltered: it has rare words, slurs and obscenities.

        Args:
            common: Keep only everyday words, with no slurs or obscenities. A board can still spell a rude
                word; to prevent that, forbid `Lexicon.rude()` when you make it.

        Returns:
            The list, with ranks.

        Examples:
            >>> "aasvogel" in Lexicon.english(), "aasvogel" in Lexicon.english(common=True)
            (True, False)
        """
        from wordsolver.data.bundled import bundled

        return bundled("common" if common else "english")

    @classmethod
    def rude(cls) -> Lexicon:
        """The bundled list of English slurs, obscenities and sexual terms.

        A language model chose them, and no such list is complete.

        Returns:
            The list, to pass as `forbid` or to subtract from another.
        """
        from wordsolver.data.bundled import bundled

        return bundled("rude")

    def where(
        self,
        *,
        min_length: int | None = None,
        max_length: int | None = None,
        pattern: str | None = None,
        commonest: int | None = None,
        names: bool = True,
        test: Callable[[str], object] | None = None,
    ) -> Lexicon:
        """The words that meet every condition.

        Each condition is judged on the whole list. So `where(min_length=8, commonest=100)` gives the long
        words among the 100 commonest, and `where(min_length=8).where(commonest=100)` gives 100 long words.

        Args:
            min_length: The fewest letters. These are folded letters, so spaces and punctuation do not count.
            max_length: The most letters.
            pattern: A whole word, with `?` for one letter and `*` for any run of them, even an empty one.
                It is folded as the words are.
            commonest: Keep exactly so many words, the commonest. A tie goes to the word that is listed
                first, but in the bundled list to the shorter word, and a note tells of a large tie. Words
                with no rank come last.
            names: If false, drop the words that are listed only with a capital, such as `Paris` and `NATO`.
                A list in which every word has a capital loses nothing, so drop names before you narrow a
                list, and before you merge it with one in capitals. A German list loses its nouns.
            test: A function that gets each word as the list shows it, and says whether to keep it.

        Returns:
            A list with the same order, options, ranks and definitions.

        Raises:
            InputError: `commonest` is given, and the list has no ranks.

        Examples:
            >>> list(Lexicon.english().where(pattern="ot*r", max_length=5, commonest=50_000))
            ['other', 'otter']
        """
        from wordsolver.model.shaping import filtered

        return self._with(
            filtered(self._trie, self._folding, min_length, max_length, pattern, commonest, names, test)
        )

    def rank(self, word: str) -> int | None:
        """How common a word is: its place when the commonest comes first, from 1.

        Words with equal counts share the middle one of their places. The bundled list has only about ten
        steps, so that 4400 is the rank of each of its commonest words. A word keeps its rank in every list
        that is made from this one.

        Args:
            word: The word, in any spelling that folds to its letters.

        Returns:
            The rank, or `None` if the list lacks the word or has no rank for it.
        """
        return self._trie.rank(self._letters(word))

    def definition(self, word: str) -> str | None:
        """What the list's file says that a word means.

        A word that is listed several times has the definition of the entry that is shown, or else the first.

        Args:
            word: The word, in any spelling that folds to its letters.

        Returns:
            The definition, or `None` if the list lacks the word or does not define it.
        """
        return self._trie.definition(self._letters(word))

    def has_prefix(self, text: str) -> bool:
        """Whether some word starts with these letters, or is them. It is as fast as `in`.

        Args:
            text: The start of a word.

        Returns:
            True if there is such a word.
        """
        if not isinstance(text, str):
            raise TypeError(f"a prefix must be a string, not {type(text).__name__}")
        return self._trie.has_prefix(self._folding.letters(text))

    def save(self, path: StrPath) -> None:
        """Write the compiled form, which `from_file` opens without building anything.

        It keeps the options, ranks and definitions.

        Args:
            path: The file to write, usually ending in `.lex`.
        """
        from wordsolver.reading.lexicons import save_lexicon

        save_lexicon(self, path)

    def __or__(self, words: WordsLike) -> Lexicon:
        from wordsolver.model.shaping import joined

        words = Lexicon.english() if words is None else words
        trie = joined(self._trie, self._folding, _operand(words), self._dictionary)
        if not isinstance(words, Lexicon):
            return self._with(trie)
        return lexicon_of(trie, self._bundled or words._bundled, self._dictionary, self._files + words._files)

    def __and__(self, words: WordsLike) -> Lexicon:
        from wordsolver.model.shaping import compared

        return self._with(compared(self._trie, self._folding, _operand(words), keep=True))

    def __sub__(self, words: WordsLike) -> Lexicon:
        from wordsolver.model.shaping import compared

        return self._with(compared(self._trie, self._folding, _operand(words), keep=False))

    def __ror__(self, words: Iterable[str]) -> Lexicon:
        return lexicon_of_words(words, *self._folding) | self

    def __rand__(self, words: Iterable[str]) -> Lexicon:
        return lexicon_of_words(words, *self._folding) & self

    def __rsub__(self, words: Iterable[str]) -> Lexicon:
        return lexicon_of_words(words, *self._folding) - self

    def _letters(self, word: str) -> str:
        if not isinstance(word, str):
            raise TypeError(f"a word must be a string, not {type(word).__name__}")
        return self._folding.letters(word)

    def _with(self, trie: Trie) -> Lexicon:
        """The same kind of list, with other words."""
        return lexicon_of(trie, self._bundled, self._dictionary, self._files)

    @classmethod
    def _wrap(
        cls, trie: Trie, bundled: bool = False, dictionary: bool = False, files: tuple[str, ...] = ()
    ) -> Self:
        lexicon = object.__new__(cls)
        lexicon._trie, lexicon._folding = trie, folding_in(trie)
        lexicon._bundled, lexicon._dictionary, lexicon._files = bundled, dictionary or bundled, files
        return lexicon

    def __len__(self) -> int:
        return self._trie.word_count

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and self._trie.find(self._folding.letters(word)) is not None

    def __iter__(self) -> Iterator[str]:
        for _, text in texts_of(self._trie):
            yield from text[:-1].split("\n")

    def __repr__(self) -> str:
        return f"<Lexicon of {len(self):,} words>"

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + self._trie.size

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._trie.read(0, self._trie.size), self._bundled, self._dictionary)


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
    lexicon._folding, lexicon._files = folding, ()
    lexicon._bundled = lexicon._dictionary = False
    return lexicon


def grades_of(lexicon: Lexicon) -> bytes | None:
    """Each word's rank on the scale of SCOWL's sizes, up to 95, or 0. None if the list has no ranks."""
    return lexicon._trie.grades(0, len(lexicon))


def has_ranks(lexicon: Lexicon) -> bool:
    return lexicon._trie.has_ranks


def has_definitions(lexicon: Lexicon) -> bool:
    return lexicon._trie.has_definitions


def is_rare(lexicon: Lexicon, word: str) -> bool:
    """Whether the list ranks it among the words that spelling checkers leave out."""
    return (lexicon.rank(word) or 0) > _LAST_USUAL_RANK


def letters_by_frequency(lexicon: Lexicon) -> list[str]:
    """The letters that the words use, the most frequent first."""
    from wordsolver._core.tally import tally

    counts = dict.fromkeys(sorted(lexicon._trie.alphabet), 0)
    for _, text in texts_of(lexicon._trie):
        for letter, count in tally(lexicon._folding.lines(text).encode()).items():
            if letter in counts:
                counts[letter] += count
    return sorted(filter(counts.__getitem__, counts), key=counts.__getitem__, reverse=True)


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
                made = f"with {option}={value!r}" if value else f"without {option}"
                raise InputError(
                    f"{name} was compiled {made}, and cannot be used otherwise. Compile its word list again "
                    "with the options that you need",
                    remedies=(Remedy(option, value, "to take it as it is"),),
                )
            wanted[option] = value
    if len(sources) == 1 and isinstance(sources[0], Lexicon):
        return sources[0]
    case, accents, code = wanted.values()
    parts = list(map(_as_source, sources))
    trie = compile_trie(parts, Folding(bool(case), bool(accents), code or None))
    return lexicon_of(trie, dictionary=any(part.is_dictionary for part in parts))


def refolded(lexicon: Lexicon, folding: Folding) -> Lexicon:
    """The same list, matched by other rules."""
    if folding == lexicon._folding:
        return lexicon
    return lexicon._with(compile_trie([_as_source(lexicon)], folding))


def _as_source(source: Lexicon | Source) -> Source:
    return (
        Source(None, batches_of(source._trie), source._dictionary) if isinstance(source, Lexicon) else source
    )


def _operand(words: WordsLike) -> Trie | Iterable[str]:
    return as_lexicon(words)._trie if words is None or isinstance(words, Lexicon) else _checked(words)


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


def _unpickle(data: bytes, bundled: bool, dictionary: bool = False) -> Lexicon:
    return lexicon_of(stored_trie(data), bundled, dictionary)
