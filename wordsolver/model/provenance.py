"""What a grid remembers of how it was read or made, so that a saved result can say it too."""

from __future__ import annotations

from typing import NamedTuple

from wordsolver.feedback import Note
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of, grid_of
from wordsolver.model.placement import Placement
from wordsolver.model.puzzle import Doubt, Puzzle


class Made(NamedTuple):
    """What the instructions and the key of a made word search need, beside its grid and its words."""

    folding: Folding  # by which its words match the grid
    directions: tuple[str, ...]  # the long names of those that words may run in
    message: str | None = None  # that the leftover letters spell, as it was given


class Provenance(NamedTuple):
    title: str | None = None
    notes: tuple[Note, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    placement: Placement | None = None
    files: tuple[str, ...] = ()  # that it and its words were read from, which must not be overwritten
    number: int = 1  # in its book, counting the lost puzzles
    lost: int = 0  # how many other puzzles of its book could not be read
    made: Made | None = None


def provenance_of(grid: Grid) -> Provenance | None:
    """None for a grid that was neither read nor made. A copy or a pickle of a grid has none either."""
    return getattr(grid, "_provenance", None)


def made_of(grid: Grid) -> Made | None:
    """None for a grid that `make_search` did not make."""
    return (provenance_of(grid) or Provenance()).made


def with_provenance(grid: Grid, provenance: Provenance | None) -> Grid:
    marked = grid_of(cells_of(grid))
    vars(Grid)["_provenance"].__set__(marked, provenance)  # a grid refuses plain assignment
    return marked


def remembering(
    puzzle: Puzzle,
    placement: Placement | None = None,
    files: tuple[str, ...] = (),
    number: int = 1,
    lost: int = 0,
) -> Puzzle:
    """The puzzle, with a grid that remembers it."""
    provenance = Provenance(puzzle.title, puzzle.notes, puzzle.doubts, placement, files, number, lost)
    return puzzle._replace(grid=with_provenance(puzzle.grid, provenance))


def puzzle_of(grid: Grid) -> Puzzle | None:
    """The puzzle that a grid was read as, without its words."""
    provenance = provenance_of(grid)
    return provenance and Puzzle(grid, (), provenance.title, provenance.notes, provenance.doubts)
