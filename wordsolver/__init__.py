"""Find words in letter grids: along straight lines (word search) and along paths (Boggle).

Start with `find_words` for a word search, `solve_boggle` for a board, `read_puzzles` for a file or a photo,
and `save` to write a result. Rows and columns count from 0. Signatures use these short names:

    GridLike   a Grid, row strings, rows of cells, a 2-D array, or a string such as "cat/dog"
    WordsLike  a Lexicon, an iterable of strings, or None for the bundled English list
    ShapeLike  (rows, cols), "4x4", a name such as "donut", or rows such as "xx./xxx"
    Cell       (row, col); a Path is a tuple of them
    StrPath    a file's path, as a string or a pathlib.Path
"""

import importlib
import os
from typing import TYPE_CHECKING

__version__ = "1.1.0"
__path__.append(os.path.join(__path__[0], "_released"))

# Each public name and its module, which is imported on first use: start-up time is part of speed.
_MODULES = {
    "Audit": "lines.audit",
    "Change": "lines.mending",
    "Direction": "lines.directions",
    "Doubt": "model.puzzle",
    "Entry": "boggle.solution",
    "Fault": "lines.audit",
    "Grid": "model.grid",
    "Guesses": "lines.guessing",
    "Hint": "lines.hints",
    "InputError": "errors",
    "Lexicon": "model.lexicon",
    "LimitError": "errors",
    "Match": "lines.matches",
    "Matches": "lines.matches",
    "Mending": "lines.mending",
    "Note": "feedback",
    "Play": "boggle.round",
    "Proof": "boggle.proof.result",
    "Puzzle": "model.puzzle",
    "Remedy": "errors",
    "Round": "boggle.round",
    "Rules": "model.rules",
    "Snake": "boggle.snake",
    "Snakes": "boggle.snake",
    "Solution": "boggle.solution",
    "Strands": "boggle.strands",
    "Survey": "boggle.surveying",
    "TimeLimitError": "errors",
    "Verdict": "boggle.verdict",
    "WordSolverError": "errors",
    "audit": "lines.audit",
    "explain": "lines.hints",
    "find_snakes": "boggle.snake",
    "find_words": "lines.search",
    "guess_words": "lines.guessing",
    "is_valid_guess": "boggle.guess",
    "judge": "boggle.verdict",
    "make_board": "making.board",
    "make_search": "making.search",
    "make_strands": "making.strands",
    "mend": "lines.mending",
    "optimize": "boggle.optimizer",
    "prove": "boggle.proof.proving",
    "read_puzzle": "reading.puzzles",
    "read_puzzles": "reading.puzzles",
    "roll": "boggle.rolling",
    "roll_many": "boggle.rolling",
    "save": "views.saving",
    "score_boards": "boggle.scoring",
    "score_round": "boggle.round",
    "search": "lines.search",
    "solve_boggle": "boggle.solve",
    "solve_strands": "boggle.strands",
    "survey": "boggle.surveying",
    "trace": "boggle.guess",
}

if TYPE_CHECKING:
    from wordsolver.boggle.guess import is_valid_guess as is_valid_guess
    from wordsolver.boggle.guess import trace as trace
    from wordsolver.boggle.optimizer import optimize as optimize
    from wordsolver.boggle.proof.proving import prove as prove
    from wordsolver.boggle.proof.result import Proof as Proof
    from wordsolver.boggle.rolling import roll as roll
    from wordsolver.boggle.rolling import roll_many as roll_many
    from wordsolver.boggle.round import Play as Play
    from wordsolver.boggle.round import Round as Round
    from wordsolver.boggle.round import score_round as score_round
    from wordsolver.boggle.scoring import score_boards as score_boards
    from wordsolver.boggle.snake import Snake as Snake
    from wordsolver.boggle.snake import Snakes as Snakes
    from wordsolver.boggle.snake import find_snakes as find_snakes
    from wordsolver.boggle.solution import Entry as Entry
    from wordsolver.boggle.solution import Solution as Solution
    from wordsolver.boggle.solve import solve_boggle as solve_boggle
    from wordsolver.boggle.strands import Strands as Strands
    from wordsolver.boggle.strands import solve_strands as solve_strands
    from wordsolver.boggle.surveying import Survey as Survey
    from wordsolver.boggle.surveying import survey as survey
    from wordsolver.boggle.verdict import Verdict as Verdict
    from wordsolver.boggle.verdict import judge as judge
    from wordsolver.errors import InputError as InputError
    from wordsolver.errors import LimitError as LimitError
    from wordsolver.errors import Remedy as Remedy
    from wordsolver.errors import TimeLimitError as TimeLimitError
    from wordsolver.errors import WordSolverError as WordSolverError
    from wordsolver.feedback import Note as Note
    from wordsolver.lines.audit import Audit as Audit
    from wordsolver.lines.audit import Fault as Fault
    from wordsolver.lines.audit import audit as audit
    from wordsolver.lines.directions import Direction as Direction
    from wordsolver.lines.guessing import Guesses as Guesses
    from wordsolver.lines.guessing import guess_words as guess_words
    from wordsolver.lines.hints import Hint as Hint
    from wordsolver.lines.hints import explain as explain
    from wordsolver.lines.matches import Match as Match
    from wordsolver.lines.matches import Matches as Matches
    from wordsolver.lines.mending import Change as Change
    from wordsolver.lines.mending import Mending as Mending
    from wordsolver.lines.mending import mend as mend
    from wordsolver.lines.search import find_words as find_words
    from wordsolver.lines.search import search as search
    from wordsolver.making.board import make_board as make_board
    from wordsolver.making.search import make_search as make_search
    from wordsolver.making.strands import make_strands as make_strands
    from wordsolver.model.grid import Grid as Grid
    from wordsolver.model.lexicon import Lexicon as Lexicon
    from wordsolver.model.puzzle import Doubt as Doubt
    from wordsolver.model.puzzle import Puzzle as Puzzle
    from wordsolver.model.rules import Rules as Rules
    from wordsolver.reading.puzzles import read_puzzle as read_puzzle
    from wordsolver.reading.puzzles import read_puzzles as read_puzzles
    from wordsolver.views.saving import save as save
else:
    __all__ = list(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        value = globals()[name] = getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
        # With its types as plain strings, a named tuple's help says 'str' in place of ForwardRef('str').
        if isinstance(value, type) and issubclass(value, tuple):
            types = value.__new__.__annotations__
            types |= {field: getattr(kind, "__forward_arg__", kind) for field, kind in types.items()}
        return value

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
