"""The puzzles that a request names."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import folding_options
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.puzzle import Puzzle
from wordsolver.reading.puzzles import Loaded, Typed, load_puzzles
from wordsolver.rendering import cautions

if TYPE_CHECKING:
    from wordsolver.model.rules import Rules


def puzzles_for(request: Request, *, board: bool = False, rules: Rules | None = None) -> list[Loaded]:
    """All of a book, or the one that was chosen. Their notes and doubts are passed on."""
    if isinstance(source := request.source, Puzzle):
        words = request.typed_words or source.words
        lexicon = Lexicon(words, **folding_options(request)) if words else None
        return [Loaded(source, words, lexicon, None)]
    book = load_puzzles(
        Typed(request.typed_rows) if source is None else source,
        [*request.words, *([Typed(request.typed_words)] if request.typed_words else [])],
        encoding=request.encoding,
        layout=request.layout,
        rules=rules,
        board=board,
        wrap=bool(request.wrap),
        **folding_options(request),
    )
    if request.puzzle is not None:
        book = [_chosen(book, request.puzzle, name_of(request))]
    _tell_of(book, request.strict)
    return book


def _chosen(book: Sequence[Loaded], number: int, name: str) -> Loaded:
    if chosen := next((each for each in book if each.number == number), None):
        return chosen
    count = len(book) + book[0].lost
    if 1 <= number <= count:
        causes = cautions.in_brief([note for note in book[0].puzzle.notes if note.kind == "unsure"])
        raise InputError(f"puzzle {number} could not be read. {causes}")
    raise InputError(
        f"{name} has {'one puzzle' if count == 1 else f'{count} puzzles'}, so there is no puzzle {number}"
    )


def name_of(request: Request) -> str:
    """What messages call the puzzle's file."""
    from wordsolver.reading.files import source_name

    source = request.source
    return "the puzzle" if source is None or isinstance(source, Puzzle) else source_name(source)


def _tell_of(loaded: Sequence[Loaded], is_strict: bool) -> None:
    """Pass on each note once. If the request is strict, a reading that is not sure is an error instead."""
    book = [each.puzzle for each in loaded]
    notes = dict.fromkeys(note for puzzle in book for note in puzzle.notes)
    feedback.tell(*(note for note in notes if note.kind != "unsure"))
    if all(puzzle.sure for puzzle in book):
        return
    places = cautions.where_to_look(book, [each.number for each in loaded])
    if is_strict:
        remedies = tuple(dict.fromkeys(remedy for note in places for remedy in note.remedies))
        raise InputError(f"{cautions.UNSURE.lower()} {cautions.in_brief(places)}", remedies=remedies)
    feedback.tell(*places)
