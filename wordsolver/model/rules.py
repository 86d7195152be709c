"""How words are formed and scored, and the table of the games that are known by name."""

import functools
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from wordsolver.errors import InputError, quoted
from wordsolver.limits import MAX_LETTERS
from wordsolver.model.checks import one_of, text, whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.tiles import MAX_VALUE

if TYPE_CHECKING:
    from dataclasses import Field

Q_READINGS = ("qu", "q", "either")

# With these, no score by length leaves 64 bits.
_MAX_POINTS = 10**9
_MAX_EXTRA = 10**6
_MAX_MULTIPLIER = 100

_CLASSIC_POINTS = (1, 1, 1, 1, 2, 3, 5, 11)


class _FromDataclass:
    """One of the two attributes that make `Rules` a dataclass, made when `dataclasses` asks for it.

    Importing that module takes longer than starting Python does, so only those who use it pay.
    """

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: object, owner: type) -> Any:
        return getattr(_as_dataclass(), self._name)


@functools.cache
def _as_dataclass() -> type:
    from dataclasses import make_dataclass

    fields = [(name, Rules.__annotations__[name], default) for name, default in vars(Rules()).items()]
    return make_dataclass("Rules", fields, frozen=True, kw_only=True)


class Rules:
    """How words are formed and scored: a frozen dataclass whose defaults are the classic game.

    `points[n - 1]` scores a word of n letters, and each letter past the table adds `extra_per_letter`.
    With `values`, a word also gets the sum of its tiles, with their bonuses, times `multipliers[n - 1]`;
    `points` is then nothing unless it is given. In a round, a word's points are multiplied by
    `shared_times` if another player has it, and by `unique_times` if not.

    `q` is what a cell with a lone Q spells: "qu", "q" or "either". `marks` reads SpellCast's `$+*!#`.
    """

    __slots__ = ("__dict__", "__weakref__", "_hash")  # the fields are all that is in the dict

    min_length: int = 3
    points: Sequence[int] = _CLASSIC_POINTS
    extra_per_letter: int = 0
    q: str = "qu"
    diagonals: bool = True
    wrap: bool = False
    values: Sequence[tuple[str, int]] = ()
    multipliers: Sequence[float] = (1,)
    shared_times: int = 0
    unique_times: int = 1
    marks: bool = False

    if TYPE_CHECKING:
        _hash: int
        __dataclass_fields__: ClassVar[dict[str, Field[Any]]]
    else:
        __dataclass_fields__, __dataclass_params__ = _FromDataclass(), _FromDataclass()

    def __init__(
        self,
        *,
        min_length: int = min_length,
        points: Sequence[int] | None = None,
        extra_per_letter: int = extra_per_letter,
        q: str = q,
        diagonals: bool = diagonals,
        wrap: bool = wrap,
        values: Mapping[str, int] | Sequence[tuple[str, int]] = values,
        multipliers: Sequence[float] = multipliers,
        shared_times: int = shared_times,
        unique_times: int = unique_times,
        marks: bool = marks,
    ) -> None:
        vars(self).update(
            min_length=min_length,
            points=((0,) if values else _CLASSIC_POINTS) if points is None else points,
            extra_per_letter=extra_per_letter,
            q=q,
            diagonals=diagonals,
            wrap=wrap,
            values=values,
            multipliers=multipliers,
            shared_times=shared_times,
            unique_times=unique_times,
            marks=marks,
        )
        self.__post_init__()

    def __post_init__(self) -> None:
        vars(self).update(
            min_length=whole_number("min_length", self.min_length, 1),
            points=tuple(whole_number("points", n, 0, _MAX_POINTS) for n in _table("points", self.points)),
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
    def named(cls, name: str) -> "Rules":
        """The rules of a game, such as classic or word-hunt. Case, spaces and hyphens are ignored."""
        return GAMES[game_named(name)]

    def __replace__(self, **changes: Any) -> Self:
        return type(self)(**vars(self) | changes)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        # Every small call looks its rules up in some table.
        try:
            return self._hash
        except AttributeError:
            object.__setattr__(self, "_hash", hash(tuple(vars(self).values())))
            return self._hash

    def __repr__(self) -> str:
        return (
            f"{type(self).__name__}({', '.join(f'{name}={value!r}' for name, value in vars(self).items())})"
        )

    def __setattr__(self, name: str, value: object) -> None:
        from dataclasses import FrozenInstanceError

        raise FrozenInstanceError(
            f"Rules cannot be changed; use dataclasses.replace to give {name!r} a new value"
        )

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self)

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


def changed(rules: Rules, **changes: Any) -> Rules:
    """`dataclasses.replace`, without importing that module."""
    return rules.__replace__(**changes) if changes else rules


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
