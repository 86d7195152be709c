"""Guesses which game a puzzle is, from its shape, its tiles and its words."""

from collections.abc import Sequence

from wordsolver.boggle.solve import solve_boggle
from wordsolver.lines.search import find_words
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.rules import Rules
from wordsolver.model.tiles import tile_of

BOARD_SIDES = range(3, 7)
ANY_PATH = Rules(min_length=1, q="either")

_STRANDS_SHAPE = 8, 6


def likely_game(grid: Grid, words: Sequence[str], folding: Folding) -> str:
    """A puzzle with a list is a word search, unless far more of its words lie along bent paths."""
    game = _game_played_on(grid)
    if not (game and words):
        return game or "search"
    lexicon = Lexicon(list(words), **folding._asdict())
    straight = len(lexicon) - len(find_words(grid, lexicon).missing())
    return game if len(solve_boggle(grid, lexicon, rules=ANY_PATH)) > 2 * straight else "search"


def _game_played_on(grid: Grid) -> str | None:
    """The best-known game that has such a board."""
    rows, cols = grid.shape
    if rows != cols or rows not in BOARD_SIDES:
        return "strands" if grid.shape == _STRANDS_SHAPE else None
    tiles = [tile_of(cell) for row in cells_of(grid).each_row() for cell in row]
    if any(tile.bonuses or tile.gem for tile in tiles):
        return "spellcast" if rows == 5 else "ruzzle"
    return "wordament" if any(tile.value is not None for tile in tiles) else "classic"
