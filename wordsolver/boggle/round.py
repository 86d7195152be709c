"""Scoring a round, in which several players write down words from one board."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from typing import Generic, Literal, NamedTuple, TypeAlias, TypeVar

from wordsolver._core.watch import Watch
from wordsolver.boggle.verdict import Reason, Referee
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.bonuses import as_board
from wordsolver.model.checks import text, watch_for
from wordsolver.model.grid import GridLike
from wordsolver.model.lexicon import WordsLike, as_lexicon, folding_of
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.topology import Path

Player = TypeVar("Player", bound=Hashable)
Fate: TypeAlias = Literal["scored", "shared", "repeated"] | Reason

_new = tuple.__new__  # without a call in Python


class Play(NamedTuple):
    """One guess in a round, and the points that it brought.

    `fate` is "scored" for a word that no other player has, "shared" for one that another has too,
    "repeated" for one that the player had already given, or else the reason why it is not valid.
    """

    guess: str
    fate: Fate
    points: int
    path: Path | None


class Round(NamedTuple, Generic[Player]):
    """Each player's total, and each player's guesses in the order that they were given."""

    scores: dict[Player, int]
    plays: dict[Player, list[Play]]


def score_round(
    board: GridLike,
    guesses: Mapping[Player, Iterable[str]],
    words: WordsLike = None,
    *,
    rules: Rules | str = "classic",
    time_limit: float | None = None,
) -> Round[Player]:
    """Score every player's guesses. Under classic rules, a word that two players have scores for neither.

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
    folded = {player: list(map(folding.letters, listed)) for player, listed in given.items()}
    players_with = Counter(letters for listed in folded.values() for letters in set(listed))
    outcomes = {letters: _outcome(referee, letters, watch) for letters in players_with}

    result: Round[Player] = Round({}, {})
    for player, listed in given.items():
        plays, total = [], 0
        seen: set[str] = set()
        for guess, letters in zip(listed, folded[player], strict=True):
            reason, points, path = outcomes[letters]
            fate: Fate
            if reason or letters in seen:
                fate, points = reason or "repeated", 0
            elif players_with[letters] > 1:
                fate, points = "shared", points * game.shared_times
            else:
                fate, points = "scored", points * game.unique_times
            seen.add(letters)
            total += points
            plays.append(_new(Play, (guess, fate, points, path)))
        result.scores[player], result.plays[player] = total, plays
    return result


def _outcome(referee: Referee, letters: str, watch: Watch) -> tuple[Reason | None, int, Path | None]:
    if len(letters) > MAX_LETTERS:
        return "not_on_board", 0, None  # one player's absurd guess must not cost the others their round
    verdict = referee.judge(letters, watch)
    return verdict.reason, verdict.points, verdict.path


def _listed(player: object, guesses: Iterable[str]) -> list[str]:
    if isinstance(guesses, str | bytes) or not isinstance(guesses, Iterable):
        raise TypeError(f"the guesses of {player!r} must be a list of words, not {type(guesses).__name__}")
    return [guess if type(guess) is str else text(f"a guess of {player!r}", guess) for guess in guesses]
