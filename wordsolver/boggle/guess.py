"""One guess on one board. No dictionary is needed."""

import functools

from wordsolver._core.board import PackedGrid, Palette
from wordsolver._core.paths.tracer import GuessTracer
from wordsolver._core.watch import Watch
from wordsolver.engine.palettes import is_either, make_palette, spelling
from wordsolver.errors import LimitError
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.cells import LATIN1
from wordsolver.model.checks import text, watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, as_grid, cells_of
from wordsolver.model.rules import NO_RULES, Rules, as_rules

Cell = tuple[int, int]
Path = tuple[Cell, ...]


def trace(
    board: GridLike,
    guess: str,
    *,
    rules: Rules | str | None = None,
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    time_limit: float | None = None,
) -> Path | None:
    """The `(row, col)` cells of one path that spells the guess, or None.

    Without rules, the cells are taken as they are and there is no minimum length.

    >>> trace("ilaw/bnge/iuao/asrl", "LINGO")
    ((0, 1), (0, 0), (1, 1), (1, 2), (2, 3))
    """
    watch = watch_for(time_limit)
    game = NO_RULES if rules is None else as_rules(rules)
    finder = PathFinder(as_grid(board), game, Folding(bool(case_sensitive), bool(ignore_accents)))
    letters = finder.letters(text("the guess", guess))
    return finder.find(letters, watch) if len(letters) >= game.min_length else None


def is_valid_guess(
    board: GridLike,
    guess: str,
    *,
    rules: Rules | str | None = None,
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    time_limit: float | None = None,
) -> bool:
    """Whether `trace` finds a path.

    >>> is_valid_guess("ilaw/bnge/iuao/asrl", "BINGO"), is_valid_guess("ilaw/bnge/iuao/asrl", "SINUS")
    (True, False)
    """
    path = trace(
        board,
        guess,
        rules=rules,
        case_sensitive=case_sensitive,
        ignore_accents=ignore_accents,
        time_limit=time_limit,
    )
    return path is not None


class PathFinder:
    """Traces any number of words on one board, on one thread."""

    def __init__(self, board: Grid, rules: Rules, folding: Folding, palette: Palette | None = None) -> None:
        rows, cols, kinds, numbers = cells_of(board)
        self.board, self.rules, self.folding = board, rules, folding
        if palette is None:
            is_latin1 = kinds is LATIN1
            palette = _latin1(folding, rules.q) if is_latin1 else make_palette(kinds, folding, rules.q, None)
        self._tracer = GuessTracer(PackedGrid(rows, cols, numbers, palette, rules.diagonals, rules.wrap))

    def letters(self, guess: str) -> str:
        letters = self.folding.letters(guess)
        if len(letters) > MAX_LETTERS:
            raise LimitError(f"the guess has {len(letters):,} letters, and a word may have {MAX_LETTERS:,}")
        return letters

    def find(self, letters: str, watch: Watch) -> Path | None:
        cols = self.board.shape[1]
        return tuple([divmod(cell, cols) for cell in self._tracer.trace(letters, watch)]) or None


@functools.cache
def _latin1(folding: Folding, q: str) -> Palette:
    return make_palette(LATIN1, folding, q, None)


def readings(cell: str, letters: str, at: int, folding: Folding, q: str) -> list[str]:
    """The ways in which a cell can give the letters from index `at` on."""
    spelled = spelling(cell, folding, q)
    if spelled is None:
        return list(letters[at : at + 1])
    choices = [spelled, spelled[0]] if is_either(cell, folding, q) else [spelled]
    return [choice for choice in choices if choice and letters.startswith(choice, at)]


def wildcards_on(board: Grid, path: Path, word: str, folding: Folding, q: str) -> dict[Cell, str]:
    """The letter that each wildcard on a word's path stands for."""
    if all(spelling(board[cell], folding, q) is not None for cell in path):
        return {}
    letters = folding.letters(word)
    # A cell that reads either way leaves open how far along the word the next cell is.
    ways: dict[int, dict[Cell, str]] = {0: {}}
    for cell in path:
        is_wild = spelling(board[cell], folding, q) is None
        ways = {
            at + len(reading): {**taken, cell: reading} if is_wild else taken
            for at, taken in ways.items()
            for reading in readings(board[cell], letters, at, folding, q)
        }
    return ways.get(len(letters), {})
