"""How likely a puzzle's setter is to choose a word, as a cost: minus the logarithm of that chance.

Setters choose common words of middling length, and nouns in their plain form more than any others. The
costs were fitted to the lists of published English word searches; docs/background/guessing.md has the method.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from wordsolver._core.words.image import grade_of
from wordsolver.data.bundled import bundled
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled, refolded, trie_of

_BY_LENGTH = {1: 13.0, 2: 12.0, 3: 9.8, 4: 9.2, 6: 9.4, 8: 10.0, 12: 10.5, 15: 11.6}
_BY_RANK = {10: 0.0, 20: 0.7, 35: 1.8, 50: 2.5, 70: 3.4, 80: 4.8, 95: 7.0}
_NAME_BY_RANK = {40: 0.5, 50: 1.5, 70: 4.8, 80: 5.4}
_ENDINGS = {"s": 1.2, "ed": 2.1, "ing": 1.0, "ly": 1.1, "er": 0.5, "est": 4.0}
_TAKES_PLURAL = -0.6  # so it is probably a noun

_ADDED_RANK = 20  # for a word without a rank, in a list that has them: somebody wanted it there
_EVERYDAY_RANK = 35
_COMMON_WORDS = 4400


class Odds:
    """The costs of one list's words. Only the bundled list is known to be English, and so to have endings."""

    def __init__(self, lexicon: Lexicon, *, of_names: bool = False) -> None:
        self.lexicon = lexicon
        self._trie, self._of_names = trie_of(lexicon), of_names
        self._is_english = is_bundled(lexicon) and not of_names
        self._unranked, self._for_size = _ADDED_RANK, 0.0
        if not self._trie.has_ranks:
            # Nothing tells its words apart, so the fewer they are, the likelier each is.
            self._unranked = grade_of(len(lexicon) // 4 + 1)
            self._for_size = min(0.0, math.log((len(lexicon) + 1) / _COMMON_WORDS))

    def rank(self, letters: str) -> int | None:
        """None if it is no word of the list."""
        if (number := self._trie.find(letters)) is None:
            return None
        return (self._trie.grades(number, number + 1) or b"\0")[0] or self._unranked

    def cost(self, letters: str) -> float:
        """Infinite if it is no word of the list."""
        if (rank := self.rank(letters)) is None:
            return math.inf
        cost = between(_BY_LENGTH, len(letters)) + between(
            _NAME_BY_RANK if self._of_names else _BY_RANK, rank
        )
        if self._is_english:
            cost += _ENDINGS.get(self.ending(letters, rank), 0.0)
            cost += _TAKES_PLURAL * self._has_plural(letters, rank)
        return cost + self._for_size

    def traits(self, letters: str) -> Iterator[str]:
        """The ways in which a word of the list is unlike most hidden words."""
        rank = self.rank(letters) or 0
        if self._of_names:
            yield "name"
        elif rank > max(_EVERYDAY_RANK, self._unranked):
            yield "rare"
        if len(letters) <= 4:
            yield "short"
        if self._is_english and (ending := self.ending(letters, rank)) not in ("", "er"):
            yield "plural" if ending == "s" else "inflected"

    def ending(self, letters: str, rank: int) -> str:
        """The ending that makes this a form of a word that is no rarer, if there is one."""
        for ending in _ENDINGS:
            if letters.endswith(ending) and not letters.endswith("ss"):
                stems = _stems(letters.removesuffix(ending), ending)
                return ending if any((self.rank(stem) or 99) <= rank + 15 for stem in stems) else ""
        return ""

    def _has_plural(self, letters: str, rank: int) -> bool:
        plurals = (letters + "s", letters + "es", letters[:-1] + "ies")
        return any((self.rank(plural) or 99) <= max(rank, _EVERYDAY_RANK) for plural in plurals)


def odds_for(lexicon: Lexicon) -> list[Odds]:
    """Those of the list, and with the bundled list those of the proper names too."""
    if not is_bundled(lexicon):
        return [Odds(lexicon)]
    return [Odds(lexicon), Odds(refolded(bundled("names"), folding_of(lexicon)), of_names=True)]


def _stems(start: str, ending: str) -> list[str]:
    stems = [start, start.removesuffix("e")] if ending == "s" else [start, start + "e"]
    stems += [start[:-1]] if start[-2:-1] == start[-1:] else []
    stems += [stem[:-1] + "y" for stem in stems if stem.endswith("i")]
    return [stem for stem in stems if len(stem) > 2]


def between(table: Mapping[int, float], at: int) -> float:
    """A table's value, on a straight line between its rows, and level beyond its ends."""
    rows = list(table)
    after = bisect_right(rows, at)
    if after in (0, len(rows)):
        return table[rows[-1 if after else 0]]
    low, high = rows[after - 1], rows[after]
    return table[low] + (table[high] - table[low]) * (at - low) / (high - low)
