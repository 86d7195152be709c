"""A word search: along straight lines, along bent ones, or with no list."""

import functools
import re

import wordsolver
from wordsolver import feedback
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.jobs import to_drop
from wordsolver.jobs.puzzles import PuzzleInput
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon
from wordsolver.views import Result

DICTIONARY_MIN_LENGTH = 4

# A word with a question mark that does not end a phrase, as in c?t or ca?, but not in "who's there?".
_LIKE_A_PATTERN = re.compile(r"\S*\?\S*|.*\?\w.*")


def run(
    given: PuzzleInput,
    lists: ListOptions,
    *,
    all: bool = False,
    snake: bool = False,
    guess: int | None = None,
    directions: str | None = None,
    diagonals: bool = True,
    wrap: bool = False,
    min_length: int | None = None,
    threads: int | None = None,
) -> list[Result]:
    """`guess` is how many words to guess, or 0 to leave that open."""
    if guess is not None and (conflicts := to_drop(all=all, snake=snake)):
        raise InputError("guessing picks straight words, once each", remedies=conflicts)
    if snake and (conflicts := to_drop(all=all, directions=directions)):
        raise InputError("a word that bends has no direction, and gets one path", remedies=conflicts)

    def guessed(grid: Grid, lexicon: Lexicon) -> object:
        return wordsolver.guess_words(
            grid, lexicon, count=guess or None, directions=directions, wrap=wrap, min_length=min_length or 1
        )

    def found(grid: Grid, lexicon: Lexicon, shortest: int) -> object:
        if snake:
            return wordsolver.find_snakes(
                grid, lexicon, diagonals=diagonals, wrap=wrap, min_length=shortest, threads=threads
            )
        return wordsolver.find_words(
            grid, lexicon, directions=directions, wrap=wrap, min_length=shortest, threads=threads, stream=True
        )

    book, bundled, results = (
        given.read(lists, wrap=wrap),
        functools.cache(lists.without_words().dictionary),
        [],
    )
    _point_to_pattern(lists, book[0].puzzle.grid)
    for number, loaded in enumerate(feedback.counted("Solving puzzles", book), 1):
        name, grid = given.name + f", puzzle {number}," * (len(book) > 1), loaded.puzzle.grid
        # The puzzle's own list would leave nothing to guess.
        if loaded.lexicon is not None and (guess is None or lists.names_words):
            lexicon = lists.changed(loaded.lexicon)
            value = found(grid, lexicon, min_length or 1) if guess is None else guessed(grid, lexicon)
        elif guess is not None:
            value = guessed(grid, bundled())
        elif loaded.placement is not None and not (all or snake or lists.pattern):
            feedback.note(f"{name} shows no word list.", "no-list")
            value = guessed(grid, bundled())
        else:
            lexicon, shortest = bundled(), min_length or _shortest_in_dictionary(lists)
            _say_that_it_has_no_list(name, shortest)
            value = found(grid, lexicon, shortest)
        results.append(Result(value, loaded.puzzle))
    return given.whole(results)


def _shortest_in_dictionary(lists: ListOptions) -> int:
    """Short words are everywhere by chance, so they are left out unless they are what was asked for."""
    has_fixed_length = lists.pattern and "*" not in lists.pattern
    asks_for_short_words = has_fixed_length or (lists.max_length and lists.max_length < DICTIONARY_MIN_LENGTH)
    return 1 if asks_for_short_words else DICTIONARY_MIN_LENGTH


def _say_that_it_has_no_list(name: str, shortest: int) -> None:
    feedback.note(
        f"{name} has no word list, so this uses the bundled English dictionary with a minimum length "
        f"of {shortest}.",
        "no-list",
        remedies=(Remedy("guess", True, "to pick the words that were probably hidden"),),
    )


def _point_to_pattern(lists: ListOptions, grid: Grid) -> None:
    patterns = [word for word in lists.typed_words if _LIKE_A_PATTERN.fullmatch(word)]
    if patterns and not any("?" in row for row in grid):
        feedback.note(
            f"The ? in {quoted(patterns[0])} is no wildcard, and does not stand for any letter.",
            "pattern",
            remedies=(Remedy("pattern", patterns[0], "in place of the word, to find the words that fit it"),),
        )
