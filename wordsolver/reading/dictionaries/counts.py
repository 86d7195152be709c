"""Which column of a word list says how common each word is, and how its numbers are to be read."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import isnan
from typing import Literal, NamedTuple

from wordsolver.reading.dictionaries.roles import LONG, NUMBER, Column, mostly

# From the surest to the least sure.
_COUNT_NAMES = (
    re.compile(r"(?i)^(count|freq(uency)?)$"),
    re.compile(r"(?i)fr[eé][qck]|occur|zipf|häufig"),
    re.compile(r"(?i)count|anzahl"),
)
_RANK_NAME = re.compile(r"(?i)ran[kg]")
_LOGARITHM_NAME = re.compile(r"(?i)zipf|log|lg10")
# What is counted within the word, or has nothing to do with how common it is.
_NO_COUNT_NAME = re.compile(
    r"(?i)syll|letter|lettres|char|phon|vowel|consonant|length|sense|anagram"
    r"|^(len|year|page|row|col(umn)?|points)$"
)
# A mark with just three digits after it may group thousands, so only other marks show what the point is.
_DECIMAL_MARK = re.compile(r"(?<![0-9.,])0([.,])|([.,])(?![0-9]{3}(?![0-9]))")


class Count(NamedTuple):
    """The field of each line that says how common its word is.

    Its scale is one of these:
    - `count`: the greatest is the commonest, and a word's counts add up.
    - `logarithm`: of a count.
    - `rank`: the word's rank, as the heading says.
    - `place`: the least is the commonest. The lines may be only numbered.
    - `unnamed`: counts or places, which only the whole list can show.
    """

    at: int
    scale: Literal["count", "logarithm", "rank", "place", "unnamed"]
    point: str  # its decimal mark, or empty if none was seen
    is_guess: bool = False  # another column could be the counts


def count_among(numbers: Mapping[int, Column], names: Mapping[int, str], words: Column) -> Count | None:
    """Choose the column that says how common a word is: a count, or failing that a place in their order."""
    points = {at: _point_of(column) for at, column in numbers.items()}
    values = {
        at: [_value(text, points[at]) for text in column if NUMBER.fullmatch(text)]
        for at, column in numbers.items()
        if not _NO_COUNT_NAME.search(names[at]) and not _are_lengths(column, words)
    }
    ranks = [at for at in values if _RANK_NAME.search(names[at])]
    for form in _COUNT_NAMES:
        if named := [at for at in values if form.search(names[at]) and at not in ranks]:
            # A word's own count is better than its lemma's.
            at = _steepest([at for at in named if "lem" not in names[at].lower()] or named, values)
            is_guess = len(named) > 1 and form is _COUNT_NAMES[-1]
            return Count(
                at, "logarithm" if _LOGARITHM_NAME.search(names[at]) else "count", points[at], is_guess
            )
    if ranks:
        at = min(ranks, key=lambda at: "lem" in names[at].lower())
        is_rank = all(value >= 1 and value.is_integer() for value in values[at])
        return Count(at, "rank" if is_rank else "place", points[at])
    rising = [at for at, each in values.items() if len(each) > 1 and _rise(each)]
    is_sorted = words == sorted(words, key=str.lower)
    places = [at for at in rising if _are_first_places(values[at]) or (is_sorted and len(words) >= LONG)]
    if counts := [at for at in values if at not in rising] or [at for at in rising if at not in places]:
        at = _steepest(counts, values)
        may_be_places = 2 * len(set(values[at])) > len(values[at]) and min(values[at]) >= 0
        return Count(at, "unnamed" if may_be_places else "count", points[at], len(counts) > 1)
    # Words in alphabetical order are only numbered.
    return Count(places[0], "place", points[places[0]]) if places and not is_sorted else None


def are_places(values: Sequence[float], is_alphabetical: bool) -> bool:
    """Whether all of a list's numbers are places in an order: they start at 1, differ and are even.

    Counts in a language have many ties among the least, and a few that are far greater than the rest.
    """
    sample = values[:: len(values) // 1000 + 1]  # which is enough to tell most counts
    if all(a >= b for a, b in pairwise(sample)) or 2 * len(set(sample)) < len(sample) or 1 not in values:
        return False
    values = [value for value in values if not isnan(value)]
    if len(values) < 3 or min(values) < 0 or not all(map(float.is_integer, values)):
        return False
    if len(set(values)) < 0.9 * len(values):
        return False
    ordered = sorted(values)
    if len(values) < 10:  # So few counts could be anything.
        return is_alphabetical and ordered == list(range(1, len(values) + 1))
    return ordered[-1] <= 4 * ordered[len(ordered) // 2] and (
        ordered[-1] <= 10 * len(values) or _rise(values)
    )


def names_counts(name: str) -> bool:
    return any(form.search(name) for form in (*_COUNT_NAMES, _RANK_NAME))


def _steepest(places: Sequence[int], values: Mapping[int, Sequence[float]]) -> int:
    """In a language, a few words are far commoner than most. Years, scores and codes are more even."""
    steep = (at for at in places if max(values[at]) > 4 * sorted(values[at])[len(values[at]) // 2] > 0)
    return next(steep, places[0])


def _rise(values: Sequence[float]) -> bool:
    return all(a < b for a, b in pairwise(values))


def _are_first_places(rising: Sequence[float]) -> bool:
    """Whether these number the first lines of a list. In a short one, counts too may rise with no tie."""
    highest = 2000 if len(rising) >= LONG else min(rising[0] + 2 * len(rising), 2000)
    return rising[-1] <= highest and all(map(float.is_integer, rising))


def _are_lengths(numbers: Column, words: Column) -> bool:
    pairs = zip(numbers, words, strict=True)
    same = [n for n, word in pairs if n in (str(len(word)), str(sum(map(str.isalpha, word))))]
    return mostly(same, numbers)


def _point_of(column: Column) -> str:
    marks = (_DECIMAL_MARK.search(text) for text in column if NUMBER.fullmatch(text))
    return next((mark[1] or mark[2] for mark in marks if mark), "")


def _value(number: str, point: str) -> float:
    digits = re.sub(rf"[^-+0-9eE{point}]", "", number).replace(",", ".")
    return float(digits) if digits.count(".") < 2 else 0.0
