"""One guess on one board. No dictionary is needed."""

import functools
from collections.abc import Callable

from wordsolver._core.board import Palette
from wordsolver._core.paths import finder
from wordsolver._core.watch import Watch
from wordsolver.boggle.readings import wildcards_on as wildcards_on
from wordsolver.engine.palettes import make_palette, scoring_for
from wordsolver.model.bonuses import as_board
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import text, watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, as_cells, cells_of
from wordsolver.model.languages import language_code
from wordsolver.model.rules import NO_RULES, Rules, as_rules
from wordsolver.model.topology import Cell as Cell
from wordsolver.model.topology import Path as Path


def trace(
    board: GridLike,
    guess: str,
    *,
    rules: Rules | str | None = None,
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    language: str | None = None,
    time_limit: float | None = None,
) -> Path | None:
    """The `(row, col)` cells of a path that spells the guess, or None. Where tiles score, it is the best.

    Without rules, the cells are taken as they are and there is no minimum length.

    >>> trace("ilaw/bnge/iuao/asrl", "LINGO")
    ((0, 1), (0, 0), (1, 1), (1, 2), (2, 3))
    """
    game, fold, paths = _setting(rules, case_sensitive, ignore_accents, language)
    cells = cells_of(as_board(board, game)) if game.marks else as_cells(board)
    letters = fold(guess if type(guess) is str else text("the guess", guess))
    watch = None if time_limit is None else watch_for(time_limit)
    found = paths.find(cells, letters, watch) if len(letters) >= game.min_length else None
    return found[1] if found else None


def is_valid_guess(
    board: GridLike,
    guess: str,
    *,
    rules: Rules | str | None = None,
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    language: str | None = None,
    time_limit: float | None = None,
) -> bool:
    """Whether `trace` finds a path.

    >>> is_valid_guess("ilaw/bnge/iuao/asrl", "BINGO"), is_valid_guess("ilaw/bnge/iuao/asrl", "SINUS")
    (True, False)
    """
    game, fold, paths = _setting(rules, case_sensitive, ignore_accents, language)
    cells = cells_of(as_board(board, game)) if game.marks else as_cells(board)
    letters = fold(guess if type(guess) is str else text("the guess", guess))
    watch = None if time_limit is None else watch_for(time_limit)
    return len(letters) >= game.min_length and paths.has_path(cells, letters, watch)


@functools.lru_cache(maxsize=64)
def _setting(
    rules: Rules | str | None, case_sensitive: bool, ignore_accents: bool, language: str | None
) -> tuple[Rules, Callable[[str], str], finder.PathFinder]:
    game = NO_RULES if rules is None else as_rules(rules)
    folding = Folding(bool(case_sensitive), bool(ignore_accents), language_code(language))
    return game, folding.letters, finder_for(game, folding)


@functools.lru_cache(maxsize=64)
def finder_for(rules: Rules, folding: Folding) -> finder.PathFinder:
    """What traces folded letters on any board, under these rules."""
    palette_for = functools.partial(_palette, rules, folding)
    return finder.PathFinder(palette_for, LATIN1, scoring_for(rules), rules.diagonals, rules.wrap)


@functools.lru_cache(maxsize=256)
def _palette(rules: Rules, folding: Folding, kinds: tuple[str, ...]) -> Palette:
    return make_palette(kinds, folding, rules, None)


class PathFinder:
    """Traces any number of words on one board."""

    def __init__(self, board: Grid, rules: Rules, folding: Folding) -> None:
        self.board, self.rules, self.folding, self.letters = board, rules, folding, folding.letters

    def find(self, letters: str, watch: Watch) -> Path | None:
        found = finder_for(self.rules, self.folding).find(cells_of(self.board), letters, watch)
        return found[1] if found else None
