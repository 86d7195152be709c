"""How words are formed and scored, and the table of the games that are known by name."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from wordsolver.errors import InputError, quoted
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.checks import one_of, text, whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.tiles import MAX_VALUE

Q_READINGS = ("qu", "q", "either")

# With these, no score by length leaves 64 bits.
_MAX_POINTS = 10**9
_MAX_EXTRA = 10**6
_MAX_MULTIPLIER = 100

_CLASSIC_POINTS = (1, 1, 1, 1, 2, 3, 5, 11)

# These are read back as sequences. `Any` lets them be given in other forms: None, and a mapping.
Points: TypeAlias = Sequence[int] | Any
Values: TypeAlias = Sequence[tuple[str, int]] | Any


@dataclass(frozen=True, kw_only=True)
class Rules:
    """How words are formed and scored. The defaults are the classic game, and `Rules.named` gives others.

    It is a frozen dataclass, so `dataclasses.replace(rules, wrap=True)` makes a changed copy.

    Attributes:
        min_length: The fewest letters that a word may have, from 1 up. `Qu` is two.
        points: `points[n - 1]` scores a word of n letters, up to 10**9. `None` is the classic
            `(1, 1, 1, 1, 2, 3, 5, 11)` or, with `values`, no points for length.
        extra_per_letter: What each letter past the end of `points` adds to its last number, up to 10**6.
        q: What a cell with a lone Q spells: `"qu"`, `"q"` or `"either"`.
        diagonals: Whether a path may step diagonally.
        wrap: Whether a path may leave by one edge and come in at the opposite one.
        values: The letters' values, as in `{"AEIOU": 1, "Z": 10}`, each up to 10**6. With them, a word
            also gets the sum of its tiles, with their bonuses. They are kept as sorted pairs.
        multipliers: `multipliers[n - 1]` multiplies that sum for a word of n letters. The last one serves
            all longer words. Each is from 0 to 100, in hundredths at the finest.
        shared_times: In a round, what a word's points are multiplied by if another player has it too.
            From 0 to 100.
        unique_times: What they are multiplied by if no other player has it. From 0 to 100.
        marks: Whether a board may have SpellCast's marks after its letters: `$` for a double word, `+` and
            `*` for a double and a triple letter, `!` for a gem, and `#` for a frozen cell.

    >>> Rules(min_length=4) == Rules.named("big")
    True
    """

    __slots__ = ("__dict__", "__weakref__", "_hash")  # so that `vars(rules)` has only the fields

    min_length: int = 3
    points: Points = None
    extra_per_letter: int = 0
    q: str = "qu"
    diagonals: bool = True
    wrap: bool = False
    values: Values = ()
    multipliers: Sequence[float] = (1,)
    shared_times: int = 0
    unique_times: int = 1
    marks: bool = False

    def __post_init__(self) -> None:
        usual_points = (0,) if self.values else _CLASSIC_POINTS
        points = _table("points", usual_points if self.points is None else self.points)
        vars(self).update(
            min_length=whole_number("min_length", self.min_length, 1),
            points=tuple(whole_number("points", n, 0, _MAX_POINTS) for n in points),
            extra_per_letter=whole_number("extra_per_letter", self.extra_per_letter, 0, _MAX_EXTRA),
            q=one_of("reading of Q", self.q, Q_READINGS),
            diagonals=bool(self.diagonals),
            wrap=bool(self.wrap),
            values=_checked_values(self.values),
            multipliers=tuple(map(_checked_multiplier, _table("multipliers", self.multipliers))),
            shared_times=whole_number("shared_times", self.shared_times, 0, _MAX_MULTIPLIER),
            unique_times=whole_number("unique_times", self.unique_times, 0, _MAX_MULTIPLIER),
            marks=bool(self.marks),
        )

    @classmethod
    def named(cls, name: str) -> Rules:
        """The rules of a game.

        Args:
            name: `classic`, `big`, `super-big`, `word-hunt`, `squaredle`, `leetcode`, `spellcast`, `ruzzle`,
                `word-blitz`, `wordament`, `boggle-party` or `strands`. Case, spaces and hyphens are ignored.

        Returns:
            Its rules. Any call that takes `rules` also takes the name itself.
        """
        return GAMES[game_named(name)]

    def __hash__(self) -> int:
        # It is kept, since every small call looks its rules up in some table.
        try:
            return self._hash  # type: ignore[attr-defined,no-any-return]
        except AttributeError:
            object.__setattr__(self, "_hash", hash(tuple(vars(self).values())))
            return hash(self)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)  # without the hash, which differs from one process to the next

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle from release 1.0 lacks the later fields. They come from the game that it is, if any.
        games = (game for game in GAMES.values() if state.items() <= vars(game).items())
        vars(self).update(vars(next(games, GAMES["classic"])) | state)


def _table(name: str, table: object) -> tuple[Any, ...]:
    if not isinstance(table, Iterable) or isinstance(table, dict | set):
        raise TypeError(f"{name} must be a sequence of numbers, not {type(table).__name__}")
    if not (numbers := tuple(table)):
        raise InputError(f"{name} is empty; give at least the {name} for a word of one letter")
    return numbers


def _checked_multiplier(number: Any) -> float:
    if isinstance(number, bool) or not hasattr(number, "__float__"):
        raise TypeError(f"a multiplier must be a number, not {type(number).__name__}")
    if not (0 <= number <= _MAX_MULTIPLIER and abs(number * 100 - round(number * 100)) < 1e-6):
        raise InputError(
            f"a multiplier must be from 0 to {_MAX_MULTIPLIER}, in hundredths at the finest, not {number}"
        )
    return int(number) if number == int(number) else float(number)


def _checked_values(values: Any) -> tuple[tuple[str, int], ...]:
    """A pair for each letter, in order. A key may list several letters that have one value."""
    try:
        groups = list(values.items() if isinstance(values, Mapping) else values)
        pairs = [(text("a key of values", letters), value) for letters, value in groups]
    except (TypeError, ValueError):
        raise TypeError("values must map letters to whole numbers, as in {'AEIOU': 1, 'Z': 10}") from None
    checked: dict[str, int] = {}
    for letters, value in pairs:
        number = whole_number(f"the value of {letters}", value, 0, MAX_VALUE)
        for letter in letters if letters.isascii() else Folding(case_sensitive=True).letters(letters):
            if checked.setdefault(letter, number) != number:
                raise InputError(f"{quoted(letter)} has two values, {checked[letter]} and {number}")
    return tuple(sorted(checked.items()))


class Game(NamedTuple):
    """A game's rules, and how its boards are made."""

    rules: Rules
    shape: tuple[int, int] = (4, 4)
    dice: str = "letters"  # a set's name; "letters" draws them from the word list
    other_shapes: Mapping[str, str] = {}  # by name: rows of x for a cell and . for a hole


CATALOGUE = {
    "classic": Game(Rules(), dice="classic"),
    "big": Game(Rules(min_length=4), (5, 5), "big"),
    "super-big": Game(
        Rules(min_length=4, points=(*_CLASSIC_POINTS, 18), extra_per_letter=2), (6, 6), "super-big"
    ),
    "word-hunt": Game(
        Rules(
            points=(100, 100, 100, 400, 800, 1400, 1800, 2200), extra_per_letter=400, q="q", shared_times=1
        ),
        dice="classic",
        other_shapes={
            "donut": ".xxx./xxxxx/xx.xx/xxxxx/.xxx.",
            "cross": "xx.xx/xxxxx/.xxx./xxxxx/xx.xx",
        },
    ),
    "squaredle": Game(
        Rules(min_length=4, points=(1,), extra_per_letter=1, q="q", shared_times=1), dice="classic"
    ),
    "leetcode": Game(
        Rules(min_length=1, points=(1,), q="q", diagonals=False, shared_times=1), dice="classic"
    ),
    "spellcast": Game(
        Rules(
            values={"aeio": 1, "nrst": 2, "dgl": 3, "bhmpuy": 4, "cfvw": 5, "k": 6, "jx": 7, "qz": 8},
            points=(0, 0, 0, 0, 0, 10),
            q="q",
            shared_times=1,
            marks=True,
        ),
        shape=(5, 5),
    ),
    "ruzzle": Game(
        Rules(
            min_length=2,
            values={"aeilnorst": 1, "du": 2, "gm": 3, "bcfhpvwy": 4, "k": 5, "x": 8, "jqz": 10},
            points=(0, 0, 0, 0),
            extra_per_letter=5,
            q="q",
            shared_times=1,
        )
    ),
    "word-blitz": Game(
        Rules(
            min_length=2,
            values={"aeilnorstu": 1, "dg": 2, "bcmp": 3, "fhvwy": 4, "k": 5, "jx": 8, "qz": 10},
            points=[round(length**1.35) for length in range(1, 46)],  # as long as any English word
            extra_per_letter=5,
            q="q",
            shared_times=1,
        )
    ),
    "wordament": Game(
        Rules(
            values={"e": 1, "ainorst": 2, "cdl": 3, "ghmpu": 4, "bfy": 5, "kvw": 6, "qz": 8, "x": 9, "j": 10},
            multipliers=(1, 1, 1, 1, 1.5, 2, 2, 2.5),
            q="q",
            shared_times=1,
        )
    ),
    "boggle-party": Game(Rules(points=(0, 0, 1), extra_per_letter=1, q="q", shared_times=1, unique_times=2)),
    "strands": Game(Rules(min_length=4, points=(1,), q="q", shared_times=1), shape=(8, 6)),
}
GAMES = {name: game.rules for name, game in CATALOGUE.items()}

# What a guess is held to when no rules are given: the cells as they are, and any length.
NO_RULES = Rules(min_length=1, q="q")


def game_named(name: str) -> str:
    """A game's name as the table has it."""
    wanted = "".join(text("the game", name).lower().replace("-", " ").replace("_", " ").split())
    return one_of("game", next((game for game in GAMES if game.replace("-", "") == wanted), name), GAMES)


def as_rules(rules: Rules | str) -> Rules:
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return GAMES.get(rules) or Rules.named(rules)
    raise TypeError(f"rules must be a Rules or the name of a game, not {type(rules).__name__}")


def length_points(rules: Rules) -> list[int]:
    """What a word gets for its length, for each length from 0 to the longest possible."""
    last, beyond = rules.points[-1], range(1, MAX_LETTERS + 1 - len(rules.points))
    return [0, *rules.points[:MAX_LETTERS], *[last + more * rules.extra_per_letter for more in beyond]]


def length_percents(rules: Rules) -> list[int]:
    """The share of its tiles' sum that a word gets, for each length from 0 to the longest possible."""
    percents = [0, *[round(100 * multiplier) for multiplier in rules.multipliers[:MAX_LETTERS]]]
    return percents + percents[-1:] * (MAX_LETTERS + 1 - len(percents))


def letter_values(rules: Rules, folding: Folding) -> dict[str, int]:
    """Each folded letter's value. A letter that is not here has none."""
    exact = dict(rules.values)
    other_case = {letter.swapcase(): value for letter, value in exact.items()}
    values: dict[str, int] = {}
    # Where folding makes two letters one, as with e and é, the plain one's value stands.
    for letter, value in [*exact.items(), *other_case.items()]:
        if len(folded := folding.letters(letter)) == 1:
            values.setdefault(folded, value)
    return values
