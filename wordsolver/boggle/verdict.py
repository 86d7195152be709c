"""Judging a guess, as a game's referee does."""

from typing import Any, Literal, TypeAlias

from wordsolver._core.watch import Watch
from wordsolver.boggle.guess import finder_for
from wordsolver.boggle.readings import wildcards_on
from wordsolver.model.bonuses import as_board
from wordsolver.model.checks import text, watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, GridLike, cells_of
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, trie_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.topology import Cell, Path

Reason: TypeAlias = Literal["too_short", "not_on_board", "not_a_word"]


class Verdict:
    """What a guess is worth, or why it does not count. It is true if the guess is valid."""

    # The sentence can take far longer than the verdict, so it is made when it is first asked for.
    __slots__ = ("_board", "_folding", "_guess", "_message", "_path", "_points", "_reason", "_rules")

    def __init__(
        self,
        board: Grid,
        rules: Rules,
        folding: Folding,
        guess: str,
        reason: Reason | None,
        points: int,
        path: Path | None,
    ) -> None:
        self._board, self._rules, self._folding = board, rules, folding
        self._guess, self._reason, self._points = guess, reason, points
        self._path, self._message = path, ""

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
        return wildcards_on(self._board, self._path or (), self._guess, self._folding, self._rules.q)

    @property
    def message(self) -> str:
        """The verdict in words for a player."""
        self._message = self._message or self._in_words()
        return self._message

    def _in_words(self) -> str:
        if self._reason is None:
            return "1 point" if self._points == 1 else f"{self._points:,} points"
        if self._reason == "not_a_word":
            return "on the board, but not in the word list"
        letters = self._folding.letters(self._guess)
        if self._reason == "too_short":
            return (
                f"too short: this game needs {self._rules.min_length} letters"
                if letters
                else "the guess is empty"
            )
        from wordsolver.boggle.reasons import why_no_path

        return why_no_path(self._board, letters, self._rules, self._folding)

    def _facts(self) -> tuple[Any, ...]:
        return self._board, self._rules, self._folding, self._guess, self._reason, self._points, self._path

    def __iter__(self) -> Any:  # until rendering reads the attributes
        return iter((self.guess, self.path, None if self else self.message, self.wildcards))

    def __bool__(self) -> bool:
        return self._reason is None

    def __eq__(self, other: object) -> bool:
        return self._facts() == other._facts() if isinstance(other, Verdict) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._facts())

    def __reduce__(self) -> tuple[Any, ...]:
        return Verdict, self._facts()

    def __repr__(self) -> str:
        return f"<Verdict on {self._guess!r}: {self._reason or self.message}>"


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
    game, lexicon = as_rules(rules), as_lexicon(words)
    watch = None if time_limit is None else watch_for(time_limit)
    return Referee(as_board(board, game), game, folding_of(lexicon), lexicon).judge(guess, watch)


class Referee:
    """Judges guesses on one board. Without a lexicon, any letters are a word."""

    __slots__ = ("_board", "_finder", "_folding", "_lexicon", "_rules")

    def __init__(self, board: Grid, rules: Rules, folding: Folding, lexicon: Lexicon | None) -> None:
        self._board, self._rules, self._folding = board, rules, folding
        self._lexicon, self._finder = lexicon, finder_for(rules, folding)

    def judge(self, guess: str, watch: Watch | None) -> Verdict:
        letters = self._folding.letters(guess if type(guess) is str else text("the guess", guess))
        reason, points, path = self.outcome(letters, watch)
        return Verdict(self._board, self._rules, self._folding, guess, reason, points, path)

    def outcome(self, letters: str, watch: Watch | None) -> tuple[Reason | None, int, Path | None]:
        """The reason, points and path for a guess that is already folded."""
        if len(letters) < self._rules.min_length:
            return "too_short", 0, None
        found = self._finder.find(cells_of(self._board), letters, watch)
        if found is None:
            return "not_on_board", 0, None
        if self._lexicon is not None and trie_of(self._lexicon).find(letters) is None:
            return "not_a_word", 0, None
        return None, found[0], found[1]
