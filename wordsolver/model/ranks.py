"""A word's rank: one byte that says how common it is, on the scale of SCOWL's sizes. 0 is unknown."""

from bisect import bisect_left
from itertools import pairwise

# How many words SCOWL has up to each size. The first row extends the scale for lists with counts.
_WORDS_UP_TO = {1: 10, 10: 4_400, 20: 12_600, 35: 50_000, 40: 57_000, 50: 101_000}
_WORDS_UP_TO |= {55: 108_000, 60: 123_000, 70: 166_000, 80: 344_000, 95: 658_000}

PLACES: tuple[int, ...] = (
    0,
    *(
        round(few * (many / few) ** ((rank - low) / (high - low)))
        for (low, few), (high, many) in pairwise(_WORDS_UP_TO.items())
        for rank in range(low, high)
    ),
    _WORDS_UP_TO[95],
)
"""By rank: how many words of a language are at least that common."""


def rank_at(place: int) -> int:
    """The rank of the word that comes at this place, counted from 1, when the commonest is first."""
    return min(bisect_left(PLACES, place), len(PLACES) - 1)
