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
    "Level": "levels.LevelsView",
    "Proof": "tables.ProofView",
    "Survey": "tables.SurveyView",
    "Round": "tables.RoundView",
    "Lexicon": "tables.LexiconView",
    "Puzzle": "puzzles.PuzzlesView",
    "Verdict": "boards.VerdictsView",
    "Match": "tables.MatchListView",
    "Hint": "tables.HintsView",
    "int": "tables.ValuesView",
    "str": "tables.ValuesView",
}


def views_of(results: Sequence[Result], settings: Settings) -> list[View]:
    kinds = [view_class(result.value) for result in results]
    if len(set(kinds)) == 1 and kinds[0].takes_a_list:
        return [kinds[0]([result.value for result in results], results[0].puzzle, 1, settings)]
    return [
        kind([value] if kind.takes_a_list else value, puzzle, place, settings)
        for place, (kind, (value, puzzle)) in enumerate(zip(kinds, results, strict=True), 1)
    ]


def is_result(value: object) -> bool:
    return _view_name(type(value)) is not None


def view_class(value: object) -> type[View]:
    if (name := _view_name(type(value))) is None:
        raise TypeError(
            f"a value of type {type(value).__name__} cannot be saved; give a Puzzle, or the result of a call "
            "such as find_words or solve_boggle, or a list of those"
        )
    module, _, name = name.partition(".")
    found: type[View] = getattr(importlib.import_module(f"{__name__}.{module}"), name)
    return found


def _view_name(kind: type) -> str | None:
    known = (each for each in kind.__mro__ if each.__module__.partition(".")[0] in ("wordsolver", "builtins"))
    return next((_VIEWS[each.__name__] for each in known if each.__name__ in _VIEWS), None)
