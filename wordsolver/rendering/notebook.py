"""What a notebook shows for a value. None makes it fall back on the value's `repr`.

A display is not asked for and is stored in the notebook, so its limits are far below a saved picture's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from wordsolver.lines.guessing import Guesses
from wordsolver.lines.matches import Matches
from wordsolver.model.found import FoundWords
from wordsolver.model.grid import Grid
from wordsolver.rendering.cautions import GUESSED
from wordsolver.rendering.key import boggle_key, search_key, strands_key
from wordsolver.rendering.svg import grid_svg, svg_of

if TYPE_CHECKING:
    from wordsolver.boggle.solution import Solution
    from wordsolver.boggle.strands import Strands

_MAX_CELLS = 2_500
_MAX_OCCURRENCES = 100_000
_MAX_ANSWERS = 1_000


def display_grid(grid: Grid) -> str | None:
    return grid_svg(grid) if _is_small(grid) else None


def display(result: Matches | FoundWords[Any] | Strands) -> str | None:
    if not isinstance(result, Matches | FoundWords):
        return display_strands(result)
    if not _is_small(result.grid) or len(result) > _MAX_OCCURRENCES:
        return None
    answers = result.answers()
    key = search_key(result.grid, answers)._replace(cautions=[GUESSED] * isinstance(result, Guesses))
    return svg_of([key]) if len(answers) <= _MAX_ANSWERS else None


def display_solution(solution: Solution) -> str | None:
    return svg_of([boggle_key(solution)]) if _is_small(solution.board) else None


def display_strands(strands: Strands) -> str:
    key = strands_key(strands.board, strands, strands.spangram and strands.spangram.word)
    return svg_of([key._replace(cautions=[GUESSED] * strands.guessed)])


def _is_small(grid: Grid) -> bool:
    rows, cols = grid.shape
    return rows * cols <= _MAX_CELLS
