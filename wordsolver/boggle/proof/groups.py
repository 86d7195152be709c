"""Deals letters into groups that behave alike, such as the vowels. Any groups give a true proof."""

from collections import Counter
from typing import NamedTuple

from wordsolver._core.proof.prover import FACES_PER_CELL


class Usage(NamedTuple):
    """How often a list has each letter, and each pair of letters side by side."""

    letters: dict[str, int]
    pairs: Counter[tuple[str, str]]

    def of(self, letters: str) -> int:
        return sum(self.letters[letter] for letter in letters)


def fewest_groups(letters: str) -> int:
    return -(-len(letters) // FACES_PER_CELL)


def grouped(letters: str, count: int, usage: Usage) -> list[str]:
    """The letters, which come most frequent first, in `count` groups that each fit a cell of a class."""
    if count == 1:
        return [letters]
    vowels = _vowels(letters, usage)
    sides = ["".join(letter for letter in letters if (letter in vowels) == side) for side in (True, False)]
    groups = [side for side in sides if side]
    while len(groups) < count:
        busiest = max((group for group in groups if len(group) > 1), key=usage.of)
        groups.remove(busiest)
        groups += halves(busiest, usage)
    # The rarest letters of a group that is too large matter least, and go where there is room.
    spare = "".join(group[FACES_PER_CELL:] for group in groups)
    groups = sorted((group[:FACES_PER_CELL] for group in groups), key=len)
    for index, group in enumerate(groups):
        room = FACES_PER_CELL - len(group)
        groups[index], spare = group + spare[:room], spare[room:]
    return groups


def halves(letters: str, usage: Usage) -> list[str]:
    """The frequent letters and the rest, so that the list uses both about as much."""
    total, cut, used = usage.of(letters), 1, usage.letters[letters[0]]
    while cut < len(letters) - 1 and 2 * used < total:
        cut, used = cut + 1, used + usage.letters[letters[cut]]
    return [letters[:cut], letters[cut:]]


def _vowels(letters: str, usage: Usage) -> set[str]:
    """By Sukhotin's method, for any alphabet: a vowel is more often beside consonants than beside vowels."""
    beside: dict[str, Counter[str]] = {letter: Counter() for letter in letters}
    for (one, other), count in usage.pairs.items():
        if one != other and one in beside and other in beside:
            beside[one][other] += count
            beside[other][one] += count
    leads, vowels = {letter: beside[letter].total() for letter in letters}, set()
    while leads[vowel := max(leads, key=leads.__getitem__)] > 0:
        vowels.add(vowel)
        leads[vowel] = 0
        for letter, count in beside[vowel].items():
            leads[letter] -= 2 * count
    return vowels
