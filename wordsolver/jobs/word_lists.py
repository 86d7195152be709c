"""The word list that a job is asked to use."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.languages import language_code
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled, refolded

if TYPE_CHECKING:
    from wordsolver.reading.files import Origin

# An English list holds more than this share of the everyday words, or is made up of more of them.
_ENGLISH_SHARE = 0.3
_DICTIONARY_WORDS = 1_000

# More cells than these spell so much of the bundled list that it is as quick to open it all.
_FEW_CELLS = 25


class ListOptions(NamedTuple):
    """Which words to take, how to narrow or widen their list, and how letters are matched."""

    words: Sequence[Origin] = ()
    typed_words: Sequence[str] = ()
    encoding: str | None = None
    fallback: Lexicon | None = None  # takes the place of the bundled list

    # These change the list, in this order.
    commonest: int | None = None
    no_names: bool = False
    common: bool = False
    add: Sequence[str] = ()
    exclude: Sequence[str] = ()
    max_length: int | None = None
    pattern: str | None = None

    case_sensitive: bool | None = None  # None takes a compiled list's choice
    ignore_accents: bool | None = None
    language: str | None = None

    @property
    def matching(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("case_sensitive", "ignore_accents", "language")}

    @property
    def folding(self) -> Folding:
        return Folding(bool(self.case_sensitive), bool(self.ignore_accents), language_code(self.language))

    @property
    def changes(self) -> dict[str, Any]:
        """The options that were given to change the list."""
        names = "commonest", "no_names", "common", "add", "exclude", "max_length", "pattern"
        return {name: value for name in names if (value := getattr(self, name))}

    @property
    def names_words(self) -> bool:
        return bool(self.words or self.typed_words)

    @property
    def asks_for_a_list(self) -> bool:
        return self.names_words or self.fallback is not None or bool(self.changes)

    def without_words(self) -> ListOptions:
        return self._replace(words=(), typed_words=())

    def dictionary(self) -> Lexicon:
        """The lists that are named, or else the bundled one."""
        if self.words:
            lexicon = Lexicon.from_file(*map(str, self.words), encoding=self.encoding, **self.matching)
        elif self.typed_words:
            lexicon = Lexicon(self.typed_words, **self.matching)
        elif self.fallback is not None:
            lexicon = self.fallback
        else:
            if language_code(self.language) not in (None, "en"):
                own = Remedy("words", None, "to give one of your language")
                feedback.note("The bundled list is English.", "language", remedies=(own,))
            lexicon = refolded(Lexicon.english(common=self.common), self.folding)
        return self.changed(lexicon)

    def dictionary_for(self, board: Grid) -> Lexicon:
        """The `dictionary`, or only the part of the bundled one that a small, plain board can spell."""
        rows, cols = board.shape
        if rows * cols > _FEW_CELLS or self.asks_for_a_list or any(self.folding):
            return self.dictionary()
        letters = "".join(map("".join, cells_of(board).table()))
        if not (letters.isascii() and letters.isalpha()):
            return self.dictionary()
        from wordsolver.data.bundled import bundled_part

        return bundled_part("english", letters.lower().replace("q", "qu"))

    def changed(self, lexicon: Lexicon) -> Lexicon:
        """Added words have no rank, and may be names, so they come in after those two are weighed."""
        if self.commonest or self.no_names:
            lexicon = lexicon.where(commonest=self.commonest, names=not self.no_names)
        if self.common and not is_bundled(lexicon):
            lexicon = _everyday_words(lexicon)
        if self.add:
            lexicon |= self.other_list(self.add, folding_of(lexicon))
        for path in self.exclude:
            lexicon -= self.other_list([path], folding_of(lexicon))
        if self.max_length or self.pattern:
            lexicon = lexicon.where(max_length=self.max_length, pattern=self.pattern)
        if not lexicon:
            cause = (
                f"No listed word fits {quoted(self.pattern)}" if self.pattern else "The word list is empty"
            )
            feedback.note(f"{cause}, so no word can be found.", "empty-list")
        return lexicon

    def other_list(self, paths: Sequence[str], folding: Folding) -> Lexicon:
        """Words to hold against a list, read with its folding unless they are compiled with their own."""
        from wordsolver.reading.lexicons import is_compiled

        # Under another folding, two of the words could merge, and one of them would be overlooked.
        matching = {} if any(map(is_compiled, paths)) else folding._asdict()
        return Lexicon.from_file(*paths, encoding=self.encoding, **matching)


def split_at_commas(typed: Sequence[str]) -> list[str]:
    """The words of a repeatable option, each of whose values may hold several."""
    return [word for text in typed for word in text.split(",")]


def rude_words() -> Lexicon:
    feedback.note(
        "The list of rude words is English and model-labelled (chosen by an AI), and may have gaps.", "rude"
    )
    return Lexicon.rude()


def _everyday_words(lexicon: Lexicon) -> Lexicon:
    everyday = Lexicon.english(common=True)
    kept = lexicon & everyday
    if len(kept) < _ENGLISH_SHARE * min(len(lexicon), len(everyday)):
        message = (
            "the everyday words are English, so they cannot narrow a list that is not English: "
            f"only {len(kept):,} of these {len(lexicon):,} words are among them"
        )
        remedies = Remedy("common", False), Remedy("commonest", None, "if the list has counts")
        if len(lexicon) >= _DICTIONARY_WORDS or folding_of(lexicon).language:
            raise InputError(message, remedies=remedies)
        feedback.note(message, "common", remedies=remedies)
    return kept
