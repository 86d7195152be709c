"""A public result in every form: text, JSON, CSV, and the key that its pictures are drawn from.

There is one view for each kind of result. `save`, the command and the app all show results through them.
"""

from __future__ import annotations

import importlib
from collections.abc import Sequence

from wordsolver.views.base import Result, Settings, View

__all__ = ["Result", "Settings", "View", "views_of"]

# By the name of a result's class, so that showing one kind of result does not load every solver.
_VIEWS = {
    "Matches": "searches.MatchesView",
    "Snakes": "searches.SnakesView",
    "Guesses": "searches.GuessesView",
    "Audit": "audits.AuditView",
    "Mending": "audits.MendingView",
    "Solution": "boards.SolutionView",
    "Strands": "boards.StrandsView",
    "Proof": "tables.ProofView",
    "Survey": "tables.SurveyView",
    "Round": "tables.RoundView",
    "Lexicon": "tables.LexiconView",
    "Puzzle": "puzzles.PuzzlesView",
    "Verdict": "boards.VerdictsView",
    "Match": "tables.MatchListView",
    "Hint": "tables.HintsView",
}

# Several of these make one view. Several of any other kind make a book, with a view for each.
_SHOWN_TOGETHER = {"Puzzle", "Verdict", "Match", "Hint"}


def views_of(results: Sequence[Result], settings: Settings) -> list[View]:
    kinds = [_kind(result.value) for result in results]
    if len(set(kinds)) == 1 and kinds[0] in _SHOWN_TOGETHER:
        return [_view(kinds[0], [result.value for result in results], results[0], 1, settings)]
    return [
        _view(kind, [result.value] if kind in _SHOWN_TOGETHER else result.value, result, place, settings)
        for place, (kind, result) in enumerate(zip(kinds, results, strict=True), 1)
    ]


def is_result(value: object) -> bool:
    return _known_name(value) is not None


def _known_name(value: object) -> str | None:
    ours = (each.__name__ for each in type(value).__mro__ if each.__module__.startswith("wordsolver."))
    return next((name for name in ours if name in _VIEWS), None)


def _kind(value: object) -> str:
    if (name := _known_name(value)) is None:
        raise TypeError(
            f"a {type(value).__name__} cannot be saved; give a Puzzle, or the result of a call such as "
            "find_words or solve_boggle, or a list of those"
        )
    return name


def _view(kind: str, value: object, result: Result, place: int, settings: Settings) -> View:
    module, _, name = _VIEWS[kind].partition(".")
    make: type[View] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
    return make(value, result.puzzle, place, settings)
