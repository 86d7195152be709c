"""The faults of a word search, and the puzzle without them."""

import functools
from collections.abc import Sequence

import wordsolver
from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.jobs import to_drop
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions, rude_words
from wordsolver.lines.audit import Audit, Fault, forbidden_words
from wordsolver.model.folding import Folding
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.views import Result

_UNLISTED = Audit(
    (Fault("", "unlisted", "this puzzle has no word list, so it was not checked"),), (), (), "", ()
)


def run(
    given: PuzzleInput,
    lists: ListOptions,
    *,
    forbid: Sequence[str] = (),
    rude: bool = False,
    mend: bool = False,
    directions: str | None = None,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
) -> list[Result]:
    if unused := to_drop(**lists.changes):
        feedback.note("An audit checks the list as it is.", "unused", remedies=unused)
    bundled = [rude_words()] if rude else []

    @functools.cache
    def forbidden(folding: Folding) -> Lexicon | None:
        parts = [*(lists.other_list([path], folding) for path in forbid), *bundled]
        return forbidden_words(folding, parts) if parts else None

    book, results = given.read(lists, wrap=wrap), []
    if all(each.lexicon is None for each in book):
        raise InputError(f"{given.name} has no word list; give the file that lists its words")
    for loaded in feedback.counted("Auditing", book):
        if (lexicon := loaded.lexicon) is None:
            results.append(Result(_UNLISTED, loaded.puzzle))
            continue
        value = (wordsolver.mend if mend else wordsolver.audit)(
            loaded.puzzle.grid,
            lexicon,
            forbid=forbidden(folding_of(lexicon)),
            directions=directions,
            wrap=wrap,
            min_length=min_length,
            threads=threads,
        )
        results.append(Result(value, loaded.puzzle))
    return given.whole(results)


def mended_book(results: Sequence[Result]) -> list[Result]:
    """The puzzles as they were mended. One that has no list stays as it was."""
    book = []
    for value, puzzle in results:
        if puzzle is not None and not isinstance(value, Audit):
            unsure = tuple(note for note in puzzle.notes if note.kind == "unsure")
            puzzle = puzzle._replace(grid=value.grid, words=value.words, notes=unsure)
        book.append(Result(puzzle, puzzle))
    return book
