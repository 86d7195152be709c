"""The eight directions of a word search."""

import enum
from collections.abc import Iterable

from wordsolver.errors import InputError
from wordsolver.model.checks import text


class Direction(enum.StrEnum):
    """One of the eight ways that a word may run. It is a string, whose value is its long name.

    An argument may give the long name or the compass name. Results are sorted in the order below.

    Attributes:
        HORIZONTAL_RIGHT: `E`
        HORIZONTAL_LEFT: `W`
        VERTICAL_DOWN: `S`
        VERTICAL_UP: `N`
        DIAGONAL_DOWN_RIGHT: `SE`
        DIAGONAL_DOWN_LEFT: `SW`
        DIAGONAL_UP_RIGHT: `NE`
        DIAGONAL_UP_LEFT: `NW`

    >>> Direction("SE") == "diagonal_down_right"
    True
    """

    HORIZONTAL_RIGHT = "horizontal_right"
    HORIZONTAL_LEFT = "horizontal_left"
    VERTICAL_DOWN = "vertical_down"
    VERTICAL_UP = "vertical_up"
    DIAGONAL_DOWN_RIGHT = "diagonal_down_right"
    DIAGONAL_DOWN_LEFT = "diagonal_down_left"
    DIAGONAL_UP_RIGHT = "diagonal_up_right"
    DIAGONAL_UP_LEFT = "diagonal_up_left"

    @classmethod
    def _missing_(cls, value: object) -> "Direction | None":
        return _BY_NAME.get(value.strip().lower()) if isinstance(value, str) else None


# The core numbers the directions in this order.
DIRECTIONS = tuple(Direction)
COMPASS = dict(zip(DIRECTIONS, ("E", "W", "S", "N", "SE", "SW", "NE", "NW"), strict=True))
STEPS = dict(
    zip(DIRECTIONS, ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)), strict=True)
)
_BY_NAME = {name.lower(): direction for direction in DIRECTIONS for name in (direction, COMPASS[direction])}
_CHOICES = f"choose from {', '.join(COMPASS.values())}, or long names such as {DIRECTIONS[0]}"


def parse_directions(names: Iterable[str] | None) -> tuple[Direction, ...]:
    """The named directions in their fixed order. One string may name several, as in `E,S`."""
    if names is None:
        return DIRECTIONS
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    elif not isinstance(names, Iterable):
        raise TypeError(f"directions must be an iterable of names, not {type(names).__name__}")
    chosen = set()
    for name in names:
        direction = Direction._missing_(text("a direction", name))
        if direction is None:
            raise InputError(f"unknown direction {name!r}; {_CHOICES}")
        chosen.add(direction)
    if not chosen:
        raise InputError(f"no direction is given; {_CHOICES}")
    return tuple(direction for direction in DIRECTIONS if direction in chosen)
