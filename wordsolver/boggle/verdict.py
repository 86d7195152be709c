"""Judging a guess, as a game's referee does."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias

from wordsolver._core.paths.finder import Ruling
from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import finder_for
from wordsolver.boggle.readings import wildcards_on
from wordsolver.errors import Remedy
from wordsolver.model.checks import watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, cells_of, grid_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules
from wordsolver.model.topology import Cell

Reason: TypeAlias = Literal["too_short", "not_on_board", "not_a_word"]


class Verdict(Ruling):
    """What a guess is worth, or why it does not count. `judge` makes one. It is true if the guess is valid.

    Attributes:
        guess: The guess, as it was given.
        valid: Whether it counts.
        reason: `None`, or the first that applies of `"too_short"`, `"not_on_board"` and `"not_a_word"`.
        points: What its best path scores, or 0 if it is not valid.
        path: That path's `(row, col)` cells, from 0, or `None` if it is not valid.
    """

    __slots__ = ("_explanation",)
    _explanation: tuple[str, tuple[Remedy, ...]]

    @property
    def wildcards(self) -> dict[Cell, str]:
        """The letter that each wildcard on the path stands for, by cell."""
        rules, folding = self._setting
        return wildcards_on(grid_of(self._cells), self.path or (), self.guess, folding, rules.q)

    @property
    def message(self) -> str:
        """The verdict in words for a player. It is made when first read, as that is slower than judging."""
        return self._explained()[0]

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """The rule that would allow the guess, if only the reading of a lone Q stands in its way."""
        return self._explained()[1]

    def _explained(self) -> tuple[str, tuple[Remedy, ...]]:
        if not hasattr(self, "_explanation"):
            self._explanation = self._in_words(*self._setting)
        return self._explanation

    def _in_words(self, rules: Rules, folding: Folding) -> tuple[str, tuple[Remedy, ...]]:
        if self.reason is None:
            return "1 point" if self.points == 1 else f"{self.points:,} points", ()
        if self.reason == "not_a_word":
            return "on the board, but not in the word list", ()
        letters = folding.letters(self.guess)
        if not letters:
            return "the guess is empty", ()
        if self.reason == "too_short":
            return f"too short: this game needs {rules.min_length} letters", ()
        from wordsolver.boggle.reasons import why_no_path

        return why_no_path(grid_of(self._cells), letters, rules, folding)

    def _case(self) -> tuple[Any, ...]:
        """All that it takes to give this verdict again."""
        return grid_of(self._cells), self.guess, *self._setting, self.reason != "not_a_word"

    def __bool__(self) -> bool:
        return self.valid

    def __eq__(self, other: object) -> bool:
        return self._case() == other._case() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._case())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._case()

    def __repr__(self) -> str:
        return f"<Verdict on {self.guess!r}: {self.reason or self.message}>"


def board_judged(verdict: Verdict) -> Grid:
    return grid_of(verdict._cells)


def _restore(board: Grid, guess: str, rules: Rules, folding: Folding, is_word: bool) -> Verdict:
    return Referee(board, rules, folding, None if is_word else Lexicon(())).judge(guess, None)


def judge(
    board: GridLike,
    guess: str,
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
) -> Verdict:
    """Referee one guess: is it long enough, on the board and in the word list, and what does it score?

    This is the call for a game. `trace` and `is_valid_guess` only look for a path, and know no words.
    For several players' lists of guesses, use `score_round`.

    Args:
        board: A `Grid`, a board string such as `"qu i/t e"`, row strings, or rows of cells.
        guess: What the player typed.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        rules: A `Rules`, or the name of a game.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The verdict, which is true if the guess counts.

    >>> verdict = judge("ilaw/bnge/iuao/asrl", "bingo")
    >>> verdict.valid, verdict.points, verdict.path[0]
    (True, 2, (1, 0))
    >>> judge("ilaw/bnge/iuao/asrl", "ngu").reason
    'not_a_word'
    """
    lexicon = words if type(words) is Lexicon else as_lexicon(words)
    watch = None if time_limit is None else watch_for(time_limit)
    return finder_for(rules, folding_of(lexicon)).judge(Verdict, board, guess, trie_of(lexicon), watch)


class Referee:
    """Judges guesses on one board. Without a lexicon, any letters are a word."""

    def __init__(self, board: Grid, rules: Rules, folding: Folding, lexicon: Lexicon | None) -> None:
        self._cells, self._finder = cells_of(board), finder_for(rules, folding)
        self._trie = None if lexicon is None else trie_of(lexicon)

    def judge(self, guess: str, watch: Watch | None) -> Verdict:
        return self._finder.judge(Verdict, self._cells, guess, self._trie, watch)
