"""Scoring a round, in which several players write down words from one board."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from wordsolver.boggle.verdict import Reason, Referee, Verdict
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.bonuses import as_board
from wordsolver.model.checks import text, watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import GridLike
from wordsolver.model.lexicon import WordsLike, as_lexicon, folding_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.topology import Path

Player = TypeVar("Player", bound=Hashable)
Fate: TypeAlias = Literal["scored", "shared", "repeated"] | Reason


class Play(NamedTuple):
    """One guess in a `Round`.

    Attributes:
        guess: The guess, as it was given.
        fate: `"scored"` for a word that no other player has, `"shared"` for one that another has too,
            `"repeated"` for one that the player had already given, or else the `reason` of its `Verdict`.
        points: What it brought the player.
        path: The `(row, col)` cells of its best path, or `None` if it is not valid.
    """

    guess: str
    fate: Fate
    points: int
    path: Path | None


class Round(Generic[Player]):
    """The result of `score_round`.

    Attributes:
        scores: Each player's total.
    """

    def __init__(
        self,
        guesses: dict[Player, list[str]],
        folding: Folding,
        rules: Rules,
        judge: Callable[[str], Verdict],
    ) -> None:
        self._guesses = guesses
        self._folded = {player: list(map(folding.letters, listed)) for player, listed in guesses.items()}
        distinct = {player: set(listed) for player, listed in self._folded.items()}
        self._players_with = Counter(chain.from_iterable(distinct.values()))
        # One player's absurdly long guess must not cost the others their round.
        self._verdicts = {
            letters: judge(letters) for letters in self._players_with if len(letters) <= MAX_LETTERS
        }
        self._points = dict.fromkeys(self._players_with, 0)
        for letters, verdict in self._verdicts.items():
            times = rules.shared_times if self._players_with[letters] > 1 else rules.unique_times
            self._points[letters] = verdict.points * times
        self.scores = {
            player: sum(map(self._points.__getitem__, words)) for player, words in distinct.items()
        }

    @functools.cached_property
    def plays(self) -> dict[Player, list[Play]]:
        """For each player, a `Play` for each guess, in the order in which they were given."""
        return {player: list(self._plays_of(player)) for player in self._guesses}

    def _plays_of(self, player: Player) -> Iterator[Play]:
        seen = set()
        for guess, letters in zip(self._guesses[player], self._folded[player], strict=True):
            verdict = self._verdicts.get(letters)
            if verdict is None:
                yield Play(guess, "not_on_board", 0, None)
            elif verdict.reason:
                yield Play(guess, verdict.reason, 0, None)
            elif letters in seen:
                yield Play(guess, "repeated", 0, verdict.path)
            else:
                fate: Fate = "shared" if self._players_with[letters] > 1 else "scored"
                yield Play(guess, fate, self._points[letters], verdict.path)
            seen.add(letters)

    def __eq__(self, other: object) -> bool:
        return self.plays == other.plays if isinstance(other, Round) else NotImplemented

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return f"<Round: {self.scores!r}>"


def score_round(
    board: GridLike,
    guesses: Mapping[Player, Iterable[str]],
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
) -> Round[Player]:
    """Score every player's guesses. Under classic rules, a word that two players have scores for neither.

    Args:
        board: A `Grid`, a board string such as `"qu i/t e"`, row strings, or rows of cells.
        guesses: For each player, the words that they wrote down. A player is any dictionary key.
        words: A `Lexicon`, some words, or `None` for the bundled English list.
        rules: A `Rules`, or the name of a game. Its `shared_times` and `unique_times` apply.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        Each player's score, and what became of each guess.

    >>> result = score_round("te/as", {"red": ["tea", "seat"], "blue": ["TEA", "tee"]})
    >>> result.scores, [play.fate for play in result.plays["blue"]]
    ({'red': 1, 'blue': 0}, ['shared', 'not_on_board'])
    """
    if not isinstance(guesses, Mapping):
        raise TypeError(
            f"the guesses must map each player to a list of words, not be {type(guesses).__name__}"
        )
    game, lexicon, watch = as_rules(rules), as_lexicon(words), watch_for(time_limit)
    folding = folding_of(lexicon)
    referee = Referee(as_board(board, game), game, folding, lexicon)
    given = {player: _listed(player, listed) for player, listed in guesses.items()}
    return Round(given, folding, game, lambda letters: referee.judge(letters, watch))


def _listed(player: object, guesses: Iterable[str]) -> list[str]:
    if isinstance(guesses, str | bytes) or not isinstance(guesses, Iterable):
        raise TypeError(f"the guesses of {player!r} must be a list of words, not {type(guesses).__name__}")
    return [guess if type(guess) is str else text(f"a guess of {player!r}", guess) for guess in guesses]
