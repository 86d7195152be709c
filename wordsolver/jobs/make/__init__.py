"""The jobs that make puzzles, and what they share."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy, TimeLimitError
from wordsolver.jobs.word_lists import ListOptions, rude_words, split_at_commas
from wordsolver.lines.audit import forbidden_words
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon
from wordsolver.reading.theme_lists import ThemeList, read_theme_list, title_from_name

Product = TypeVar("Product")


class Forbidding(NamedTuple):
    """The rude words are forbidden, unless a list is given in their place or they are turned off."""

    forbid: Sequence[str] = ()
    rude: bool | None = None
    allow: Sequence[str] = ()

    def words(self, lists: ListOptions, folding: Folding) -> Lexicon:
        parts = [lists.other_list([path], folding) for path in self.forbid]
        if self.rude or (self.rude is None and not parts):
            parts.append(Lexicon.rude() if folding.language in (None, "en") else rude_words())
        elif self.rude is None:
            too = Remedy("rude", True, "to forbid the bundled rude words too")
            feedback.note("Only your own words are forbidden.", "rude", remedies=(too,))
        words = forbidden_words(folding, parts)
        return words - split_at_commas(self.allow) if self.allow else words


def theme_lists(lists: ListOptions, layout: str | None, **given: Sequence[str]) -> list[ThemeList]:
    """A list for each puzzle. What is `given`, such as a title, has one value for all of them or one each."""
    book = [read_theme_list(each, lists.encoding, layout, **lists.matching) for each in lists.words]
    typed = split_at_commas(lists.typed_words)
    book = [each._replace(words=lists.changed(each.words | typed if typed else each.words)) for each in book]
    book = book or [ThemeList(None, lists._replace(typed_words=typed).dictionary(), {})]
    for label, values in given.items():
        if len(values) not in (0, 1, len(book)):
            raise InputError(
                f"there are {len(values):,} of {label} for {len(book):,} lists; give one, or one for each"
            )
        for each, value in zip(book, itertools.cycle(values)):
            each.labelled[label] = value
    for name, _, labelled in book if len(book) > 1 else ():
        if name and (title := title_from_name(name)):
            labelled.setdefault("title", title)
    return book


def from_each(
    book: Sequence[ThemeList], seed: int | str | None, make: Callable[[ThemeList, int | str | None], Product]
) -> list[Product]:
    """One puzzle from each list, or none at all. All are tried, so that every fault is told at once."""
    made, refusals, seen = [], [], list[object]()
    for theme in feedback.counted("Making puzzles", book):
        place = f"{theme.name}: " if theme.name else ""
        seen.append(key := tuple(theme.words) if len(theme.words) < 1000 else len(theme.words))
        with feedback.collecting() as notes:
            try:
                made.append(make(theme, nth_seed(seed, seen.count(key))))
            except InputError as error:
                refusals.append(type(error)(f"{place}{error}", remedies=error.remedies))
            except TimeLimitError as error:
                raise TimeLimitError(f"{place}{error}") from None
        feedback.tell(*(note._replace(message=place + note.message) for note in notes))
    refusals = list({str(error): error for error in refusals}.values())
    if len(refusals) > 1:
        for refusal in refusals:
            feedback.note(str(refusal), "refused", remedies=refusal.remedies)
        raise InputError(f"{len(refusals):,} of the {len(book):,} lists were refused, so nothing was made")
    if refusals:
        raise refusals[0]
    return made


def nth_seed(seed: int | str | None, number: int) -> int | str | None:
    """The seed of the first, second, ... of several puzzles that are made from the same words."""
    return seed if seed is None or number == 1 else f"{seed} {number}"
