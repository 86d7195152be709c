"""Find words in letter grids: along straight lines (word search) and along paths (Boggle)."""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.0.0"

# Each public name and its module, which is imported on first use: start-up time is part of speed.
_MODULES = {
    "Direction": "lines.directions",
    "Entry": "boggle.solution",
    "Grid": "grid",
    "InputError": "errors",
    "Lexicon": "lexicon",
    "LimitError": "errors",
    "Match": "lines.matches",
    "Matches": "lines.matches",
    "Rules": "boggle.rules",
    "Solution": "boggle.solution",
    "TimeLimitError": "errors",
    "WordSolverError": "errors",
    "find_words": "lines.search",
    "is_valid_guess": "boggle.guess",
    "optimize": "boggle.optimizer",
    "read_puzzle": "puzzle",
    "roll": "boggle.dice",
    "score_boards": "boggle.scoring",
    "search": "lines.search",
    "solve_boggle": "boggle.solve",
    "trace": "boggle.guess",
}

if not TYPE_CHECKING:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
