"""How likely a puzzle's setter is to choose a word, as a cost: minus the logarithm of that chance.

Setters choose common words of middling length, and nouns in their plain form more than any others. The
costs were fitted to the lists of published English word searches; docs/guessing.md has the method.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Mapping

from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled, refolded, trie_of
from wordsolver.model.ranks import rank_at

_BY_LENGTH = {1: 12.0, 2: 11.0, 3: 9.0, 4: 8.8, 5: 8.9, 6: 9.0, 7: 9.2, 8: 9.4, 10: 9.8, 15: 10.5}
_BY_RANK = {1: 0.0, 10: 0.0, 20: 0.2, 35: 0.9, 40: 1.8, 50: 2.3, 60: 3.5, 70: 4.5, 80: 5.5, 95: 7.0}
_NAME_BY_RANK = {10: 0.0, 40: 1.0, 50: 3.0, 70: 5.0, 80: 6.0}
_ENDINGS = {"s": 0.8, "ed": 2.5, "ing": 1.0, "ly": 2.5, "er": 0.3, "est": 2.5}
_TAKES = {"s": -1.0, "ed": 0.0, "ly": 0.0}

_ADDED_RANK = 20  # for a word without a rank, in a list that has them: somebody wanted it there
_COMMON_WORDS = 4400


class Odds:
    """The costs of one list's words. Only the bundled list is known to be English, and so to have endings."""

    def __init__(self, lexicon: Lexicon, *, of_names: bool = False) -> None:
        self.lexicon = lexicon
        self._trie, self._of_names = trie_of(lexicon), of_names
        self._is_english = is_bundled(lexicon) and not of_names
        self._unranked, self._for_size = _ADDED_RANK, 0.0
        if self._trie.ranks(0, 0) is None:
            # Nothing tells its words apart, so the fewer they are, the likelier each is.
            self._unranked = rank_at(len(lexicon) // 4 + 1)
            self._for_size = min(0.0, math.log((len(lexicon) + 1) / _COMMON_WORDS))

    def rank(self, letters: str) -> int | None:
        """None if it is no word of the list."""
        if (number := self._trie.find(letters)) is None:
            return None
        return (self._trie.ranks(number, number + 1) or b"\0")[0] or self._unranked

    def cost(self, letters: str) -> float:
        """Infinite if it is no word of the list."""
        if (rank := self.rank(letters)) is None:
            return math.inf
        cost = between(_BY_LENGTH, len(letters)) + between(
            _NAME_BY_RANK if self._of_names else _BY_RANK, rank
        )
        if self._is_english:
            cost += _ENDINGS.get(self.ending(letters, rank), 0.0)
            cost += sum(_TAKES[ending] for ending in self.takes(letters, rank))
        return cost + self._for_size

    def ending(self, letters: str, rank: int) -> str:
        """The ending that makes this a form of a word that is no rarer, if there is one."""
        for ending in _ENDINGS:
            if letters.endswith(ending) and not letters.endswith("ss"):
                stems = _stems(letters.removesuffix(ending), ending)
                return ending if any((self.rank(stem) or 99) <= rank + 15 for stem in stems) else ""
        return ""

    def takes(self, letters: str, rank: int) -> Iterator[str]:
        """The endings that the word takes, which hint at whether it is a noun, a verb or an adjective."""
        for ending in _TAKES:
            stems = (letters, letters + letters[-1], letters[:-1] + "i", letters.removesuffix("e"))
            forms = (
                [letters + "s", letters + "es", letters[:-1] + "ies"]
                if ending == "s"
                else [s + ending for s in stems]
            )
            if any((self.rank(form) or 99) <= max(rank, 35) for form in forms):
                yield ending


def odds_for(lexicon: Lexicon) -> list[Odds]:
    """Those of the list, and with the bundled list those of the proper names too."""
    if not is_bundled(lexicon):
        return [Odds(lexicon)]
    from wordsolver.reading.bundled import bundled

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
