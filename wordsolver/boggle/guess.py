"""One guess on one board. No dictionary is needed."""

from __future__ import annotations

import functools

from wordsolver._core.board import Palette
from wordsolver._core.paths.finder import PathFinder
from wordsolver.engine.palettes import make_palette, scoring_for
from wordsolver.model.bonuses import as_board
from wordsolver.model.cells import Cells
from wordsolver.model.checks import watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import GridLike, cells_of
from wordsolver.model.languages import language_code
from wordsolver.model.rules import NO_RULES, Rules, as_rules
from wordsolver.model.topology import Path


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
    """Find a path that spells some letters. No word list is used.

    To referee a game, use `judge`, which also checks the word list and gives points and a reason.

    Args:
        board: A `Grid`, a board string such as `"qu i/t e"`, row strings, or rows of cells.
        guess: The letters to look for. The empty guess has no path.
        rules: A `Rules`, or the name of a game, to agree with `solve_boggle`. With `None`, the cells are
            taken as they are, so a lone Q is just a Q, and there is no minimum length.
        case_sensitive: Whether capitals and small letters differ.
        ignore_accents: Whether `é` matches `e`.
        language: A code such as `"de"`, to match letters as that language's puzzles do.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The `(row, col)` cells of one path, or `None`. Where tiles score, it is the best path.

    >>> trace("ilaw/bnge/iuao/asrl", "LINGO")
    ((0, 1), (0, 0), (1, 1), (1, 2), (2, 3))
    """
    finder = _finder(rules, case_sensitive, ignore_accents, language)
    found = finder.find(board, guess, None if time_limit is None else watch_for(time_limit))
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
    """Whether a path spells some letters. They need not be a word, since no word list is used.

    To referee a game, use `judge`, which also checks the word list. For the path itself, use `trace`.

    Args:
        board: A `Grid`, a board string such as `"qu i/t e"`, row strings, or rows of cells.
        guess: The letters to look for. The empty guess has no path.
        rules: A `Rules`, or the name of a game, to agree with `solve_boggle`. With `None`, the cells are
            taken as they are, so a lone Q is just a Q, and there is no minimum length.
        case_sensitive: Whether capitals and small letters differ.
        ignore_accents: Whether `é` matches `e`.
        language: A code such as `"de"`, to match letters as that language's puzzles do.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        Whether `trace` would find a path.

    >>> is_valid_guess("ilaw/bnge/iuao/asrl", "BINGO"), is_valid_guess("ilaw/bnge/iuao/asrl", "SINUS")
    (True, False)
    """
    finder = _finder(rules, case_sensitive, ignore_accents, language)
    return finder.is_valid(board, guess, None if time_limit is None else watch_for(time_limit))


@functools.lru_cache(maxsize=64)
def _finder(
    rules: Rules | str | None, case_sensitive: bool, ignore_accents: bool, language: str | None
) -> PathFinder:
    folding = Folding(bool(case_sensitive), bool(ignore_accents), language_code(language))
    return finder_for(NO_RULES if rules is None else rules, folding)


@functools.lru_cache(maxsize=64)
def finder_for(rules: Rules | str, folding: Folding) -> PathFinder:
    """What traces guesses on any board, under these rules."""
    game = as_rules(rules)

    # Boards with a Qu or a bonus each have kinds of their own, and a game asks about one many times.
    @functools.lru_cache(maxsize=256)
    def palette_for(kinds: tuple[str, ...]) -> Palette:
        return make_palette(kinds, folding, game, None)

    def read(board: GridLike) -> Cells:
        return cells_of(as_board(board, game))

    return PathFinder(
        (game, folding),
        palette_for,
        folding.letters,
        read,
        scoring_for(game),
        game.diagonals,
        game.wrap,
        game.marks,
    )
