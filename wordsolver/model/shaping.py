"""Makes a trie of some of another's words, or of the words of two."""

import re
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from itertools import chain, islice

from wordsolver import feedback
from wordsolver._core.words.batches import Finder
from wordsolver._core.words.selection import Selection
from wordsolver._core.words.trie import Trie
from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_LETTERS, MAX_WORDS
from wordsolver.model.checks import text, whole_number
from wordsolver.model.compiling import WORDS_IN_BATCH, Batch, Source, batches_of, compile_trie
from wordsolver.model.folding import Folding
from wordsolver.model.punctuation import phrases_in, without_punctuation

# A list that has all of these is German, even if it does not name its language.
_GERMAN_NOUNS = ("Jahr", "Zeit", "Mensch")

_SMALL_TIE = 100  # words


def filtered(
    trie: Trie,
    folding: Folding,
    min_length: int | None,
    max_length: int | None,
    pattern: str | None,
    commonest: int | None,
    names: bool,
    test: Callable[[str], object] | None,
) -> Trie:
    """See `Lexicon.where`."""
    if test is not None and not callable(test):
        raise TypeError(f"test must be a function of a word, not {type(test).__name__}")
    selection = Selection(trie)
    if min_length is not None or max_length is not None or pattern is not None:
        least = 0 if min_length is None else whole_number("min_length", min_length, 0)
        most = MAX_LETTERS if max_length is None else whole_number("max_length", max_length, 0)
        signs = None if pattern is None else _folded_pattern(text("pattern", pattern), folding)
        selection.keep_lengths(min(least, MAX_LETTERS + 1), min(most, MAX_LETTERS))
        if signs is not None:
            selection.keep_matching(signs)
        # The trie holds a phrase's punctuation as letters, but here it does not count.
        for number, phrase in phrases_in(trie).items():
            letters = folding.letters(without_punctuation(phrase))
            fits = signs is None or fnmatchcase(letters, signs)
            selection.decide(number, fits and least <= len(letters) <= most)
    if commonest is not None:
        count = whole_number("commonest", commonest, 0)
        if trie.word_count and not trie.has_ranks:
            raise InputError(
                "this word list has no counts or ranks, so its commonest words are not known; "
                "give a list with a count on each line"
            )
        _note_tie(count, *selection.keep_commonest(min(count, trie.word_count)))
    if not names:
        _note_lost_nouns(trie, folding, selection.drop_names())
    if test is not None:
        selection.keep_passing(test)
    return selection.result()


def compared(trie: Trie, folding: Folding, words: Trie | Iterable[str], *, keep: bool) -> Trie:
    """The trie with only the given words, or else without them."""
    selection = Selection(trie)
    selection.compare_with((lines for lines, _, _ in _batches(words)), folding, keep)
    return selection.result()


def joined(trie: Trie, folding: Folding, words: Trie | Iterable[str], is_dictionary: bool) -> Trie:
    """The trie's words, and then the given ones."""
    news = _batches(words)
    # Looking a word up is quicker than building it in again, but that pays only if many may be there.
    if not isinstance(words, Trie) or words.word_count < 2 * trie.word_count:
        news = _news(Finder(trie, folding), news, keeps_lines=not isinstance(words, Trie))
    seen = []
    for batch in news:
        seen.append(batch)
        if batch[0].strip():
            added = Source(None, chain(seen, news))
            return compile_trie([Source(None, batches_of(trie), is_dictionary), added], folding)
    return trie


def _news(finder: Finder, batches: Iterable[Batch], *, keeps_lines: bool) -> Iterator[Batch]:
    """With `keeps_lines`, an error can still give a word's number."""
    for lines, details, definitions in batches:
        yield *finder.news(lines, details, keeps_lines), definitions


def _folded_pattern(pattern: str, folding: Folding) -> str:
    letters = re.sub(r"[^?*]+", lambda part: folding.letters(without_punctuation(part[0])), pattern)
    return re.sub(r"\*+", "*", letters)


def _note_tie(count: int, kept: int, dropped: int) -> None:
    """The bundled list's ranks come in large steps, and so do the lowest counts of any list."""
    if dropped > _SMALL_TIE and kept > count / 10:
        feedback.note(
            f"The list ranks {kept + dropped:,} words as equally common, so the choice of {kept:,} of them "
            f"is a guess. The {count + dropped:,} commonest would include them all.",
            "commonest",
        )


def _note_lost_nouns(trie: Trie, folding: Folding, names: int) -> None:
    if not names:
        return
    lost = f"{names:,} of the list's {trie.word_count:,} words"
    if folding.language == "de" or all(trie.find(folding.letters(n)) is not None for n in _GERMAN_NOUNS):
        message = f"German writes every noun with a capital, so the nouns went with the names: {lost}."
    elif names > max(trie.word_count / 2, 100):
        message = f"{lost} are listed only with a capital, so they were all dropped as names."
    else:
        return
    feedback.note(message, "names")


def _batches(words: Trie | Iterable[str]) -> Iterator[Batch]:
    if isinstance(words, Trie):
        yield from batches_of(words)
        return
    remaining, count = iter(words), 0
    while some := list(islice(remaining, WORDS_IN_BATCH)):
        try:
            lines = "\n".join(map(str.strip, some))
            if lines.count("\n") >= len(some):
                lines = "\n".join([word.strip().replace("\n", " ") for word in some])
            encoded = lines.encode()
        except TypeError:
            wrong = next(word for word in some if not isinstance(word, str))
            raise TypeError(f"a word must be a string, not {type(wrong).__name__}") from None
        except UnicodeEncodeError as error:
            number = count + lines.count("\n", 0, error.start) + 1
            message = f"word {number} of the list holds half of a surrogate pair, which is not text"
            raise InputError(message) from None
        if (count := count + len(some)) > MAX_WORDS:
            raise LimitError(f"the word list has more than {MAX_WORDS:,} words")
        yield encoded + b"\n", b"", b""
