"""The rules of the games."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from wordsolver._core.paths.finds import Scoring
from wordsolver.errors import InputError
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.checks import one_of, whole_number

Q_READINGS = ("qu", "q", "either")

# With these, no score leaves 64 bits.
_MOST_POINTS = 10**9
_MOST_EXTRA = 10**6


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How words are formed and scored. The defaults are the classic game.

    `points[n - 1]` scores a word of n letters, and each letter past the table adds `extra_per_letter`.
    `q` is what a cell with a lone Q spells: "qu", "q" or "either".
    """

    min_length: int = 3
    points: Sequence[int] = (1, 1, 1, 1, 2, 3, 5, 11)
    extra_per_letter: int = 0
    q: str = "qu"
    diagonals: bool = True
    wrap: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.points, Iterable) or isinstance(self.points, dict | set):
            raise TypeError(f"points must be a sequence of whole numbers, not {type(self.points).__name__}")
        checked = {
            "min_length": whole_number("min_length", self.min_length, 1),
            "points": tuple(whole_number("points", value, 0, _MOST_POINTS) for value in self.points),
            "extra_per_letter": whole_number("extra_per_letter", self.extra_per_letter, 0, _MOST_EXTRA),
            "q": one_of("reading of Q", self.q, Q_READINGS),
            "diagonals": bool(self.diagonals),
            "wrap": bool(self.wrap),
        }
        if not checked["points"]:
            raise InputError("points is empty; give at least the points for a word of one letter")
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @classmethod
    def named(cls, name: str) -> "Rules":
        """The rules of classic, big, super-big, word-hunt, squaredle or leetcode."""
        return GAMES[one_of("game", name, GAMES)]


GAMES = {
    "classic": Rules(),
    "big": Rules(min_length=4),
    "super-big": Rules(min_length=4, points=(1, 1, 1, 1, 2, 3, 5, 11, 18), extra_per_letter=2),
    "word-hunt": Rules(points=(100, 100, 100, 400, 800, 1400, 1800, 2200), extra_per_letter=400, q="q"),
    "squaredle": Rules(min_length=4, points=(1,), extra_per_letter=1, q="q"),
    "leetcode": Rules(min_length=1, points=(1,), q="q", diagonals=False),
}

# What a guess is held to when no rules are given: the cells as they are, and any length.
NO_RULES = Rules(min_length=1, q="q")


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return GAMES.get(rules) or Rules.named(rules)
    raise TypeError(f"rules must be a Rules or the name of a game, not {type(rules).__name__}")


@functools.lru_cache(maxsize=64)
def scoring_for(rules: Rules) -> Scoring:
    points = [0, *rules.points]
    while len(points) <= MAX_LETTERS:
        points.append(points[-1] + rules.extra_per_letter)
    return Scoring(min(rules.min_length, MAX_LETTERS + 1), points)
