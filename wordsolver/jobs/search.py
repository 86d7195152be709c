"""A word search: along straight lines, along bent ones, or with no list."""

from __future__ import annotations

import functools
from collections.abc import Callable

from wordsolver import feedback
from wordsolver.errors import Remedy
from wordsolver.jobs.answers import AnswersReport, ScanReport
from wordsolver.jobs.puzzles import name_of, puzzles_for
from wordsolver.jobs.report import Report
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import adjusted, dictionary
from wordsolver.lines.scan import Scan
from wordsolver.model.lexicon import Lexicon
from wordsolver.reading.puzzles import Loaded

DICTIONARY_MIN_LENGTH = 4


def run(request: Request) -> list[Report]:
    book = puzzles_for(request)
    bundled = functools.cache(lambda: dictionary(request.but(words=(), typed_words=())))
    reports: list[Report] = []
    for number, loaded in enumerate(feedback.counted("Solving puzzles", book), 1):
        name = name_of(request) + f", puzzle {number}," * (len(book) > 1)
        report = _solved(loaded, name, request, bundled).of(loaded)
        report.with_leftover, report.count_only = request.leftover, request.count_only
        reports.append(report)
    return reports


def _solved(loaded: Loaded, name: str, request: Request, bundled: Callable[[], Lexicon]) -> AnswersReport:
    grid, listed = loaded.puzzle.grid, loaded.lexicon
    if request.guess is not None and not (request.words or request.typed_words):
        listed = None  # the puzzle's own list would leave nothing to guess
    lexicon = bundled() if listed is None else adjusted(listed, request)
    is_unlisted_picture = (
        listed is None and loaded.placement is not None and not (request.all or request.snake)
    )
    if request.guess is not None or is_unlisted_picture:
        from wordsolver.jobs.guessing import GuessesReport

        if request.guess is None:
            feedback.note(f"{name} shows no word list.", "no-list")
        return GuessesReport(grid, lexicon, request)
    min_length = request.min_length or (DICTIONARY_MIN_LENGTH if listed is None else 1)
    if listed is None:
        feedback.note(
            f"{name} has no word list, so this uses the bundled English dictionary with a minimum length "
            f"of {min_length}.",
            "no-list",
            remedies=(Remedy("guess", True, "to pick the words that were probably hidden"),),
        )
    if request.snake:
        from wordsolver.jobs.snakes import SnakesReport

        return SnakesReport(grid, lexicon, min_length, request)
    scan = Scan(grid, lexicon, request.directions, bool(request.wrap), min_length, request.threads)
    return ScanReport(scan, request.all)
