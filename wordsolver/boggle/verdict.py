"""Judging a guess, as a game's referee does."""

from typing import Any, Literal, TypeAlias

from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import finder_for
from wordsolver.boggle.readings import wildcards_on
from wordsolver.model.cells import Cells
from wordsolver.model.checks import watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, cells_of, grid_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.topology import Cell, Path

Reason: TypeAlias = Literal["too_short", "not_on_board", "not_a_word"]
Outcome: TypeAlias = tuple[Cells, Reason | None, int, Path | None]


class Verdict:
    """What a guess is worth, or why it does not count. It is true if the guess is valid."""

    __slots__ = ("_cells", "_folding", "_guess", "_message", "_path", "_points", "_reason", "_rules")

    def __init__(self, guess: str, rules: Rules | str, folding: Folding, outcome: Outcome) -> None:
        self._guess, self._rules, self._folding = guess, rules, folding
        self._cells, self._reason, self._points, self._path = outcome
        self._message = ""

    @property
    def guess(self) -> str:
        return self._guess

    @property
    def valid(self) -> bool:
        return self._reason is None

    @property
    def reason(self) -> Reason | None:
        """None, or the first that applies of "too_short", "not_on_board" and "not_a_word"."""
        return self._reason

    @property
    def points(self) -> int:
        """Those of the best path, or 0 if the guess is not valid."""
        return self._points

    @property
    def path(self) -> Path | None:
        """The best path, as `(row, col)` cells from 0, or None if the guess is not valid."""
        return self._path

    @property
    def wildcards(self) -> dict[Cell, str]:
        """The letter that each wildcard on the path stands for, by cell."""
        return wildcards_on(
            grid_of(self._cells), self._path or (), self._guess, self._folding, as_rules(self._rules).q
        )

    @property
    def message(self) -> str:
        """The verdict in words for a player. That can take far longer than judging, so it waits until now."""
        self._message = self._message or self._in_words(as_rules(self._rules))
        return self._message

    def _in_words(self, rules: Rules) -> str:
        if self._reason is None:
            return "1 point" if self._points == 1 else f"{self._points:,} points"
        if self._reason == "not_a_word":
            return "on the board, but not in the word list"
        letters = self._folding.letters(self._guess)
        if not letters:
            return "the guess is empty"
        if self._reason == "too_short":
            return f"too short: this game needs {rules.min_length} letters"
        from wordsolver.boggle.reasons import why_no_path

        return why_no_path(grid_of(self._cells), letters, rules, self._folding)

    def _facts(self) -> tuple[Any, ...]:
        return (
            self._guess,
            as_rules(self._rules),
            self._folding,
            grid_of(self._cells),
            self._reason,
            self._points,
            self._path,
        )

    def __bool__(self) -> bool:
        return self._reason is None

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._facts()

    def __repr__(self) -> str:
        return f"<Verdict on {self._guess!r}: {self._reason or self.message}>"


def _restore(
    guess: str,
    rules: Rules,
    folding: Folding,
    board: Grid,
    reason: Reason | None,
    points: int,
    path: Path | None,
) -> Verdict:
    return Verdict(guess, rules, folding, (cells_of(board), reason, points, path))


def judge(
    board: GridLike,
    guess: str,
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
) -> Verdict:
    """Whether a guess is long enough, on the board and in the word list, and what its best path scores.

    >>> verdict = judge("ilaw/bnge/iuao/asrl", "bingo")
    >>> verdict.valid, verdict.points, verdict.path[0]
    (True, 2, (1, 0))
    >>> judge("ilaw/bnge/iuao/asrl", "ngu").reason
    'not_a_word'
    """
    lexicon = words if type(words) is Lexicon else as_lexicon(words)
    folding, watch = folding_of(lexicon), None if time_limit is None else watch_for(time_limit)
    return Verdict(
        guess, rules, folding, finder_for(rules, folding).judge(board, guess, trie_of(lexicon), watch)
    )


class Referee:
    """Judges guesses on one board. Without a lexicon, any letters are a word."""

    def __init__(self, board: Grid, rules: Rules, folding: Folding, lexicon: Lexicon | None) -> None:
        self._cells, self._rules, self._folding = cells_of(board), rules, folding
        self._trie, self._finder = None if lexicon is None else trie_of(lexicon), finder_for(rules, folding)

    def judge(self, guess: str, watch: Watch | None) -> Verdict:
        return Verdict(
            guess, self._rules, self._folding, self._finder.judge(self._cells, guess, self._trie, watch)
        )
