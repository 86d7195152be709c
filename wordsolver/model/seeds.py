"""Seeds, and the random choices that follow from one. They are the same on every platform."""

import itertools
import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from wordsolver.model.checks import whole_number

Item = TypeVar("Item")


def as_seed(seed: int | str) -> int:
    """A text that is a whole number stands for that number, as it does on the command line."""
    if not isinstance(seed, str):
        return whole_number("seed", seed)
    if seed.isascii() and seed.removeprefix("-").isdigit() and len(seed) < 1000:
        return int(seed)
    import hashlib

    return int.from_bytes(hashlib.sha256(seed.encode(errors="surrogatepass")).digest())


class Luck:
    """Of the `random` module, only `random()` is promised to stay the same between Python versions."""

    def __init__(self, seed: int | str | None) -> None:
        number = None if seed is None else as_seed(seed)
        # `Random` drops a number's sign, but not a string's.
        self.draw = random.Random(str(number) if number and number < 0 else number).random

    def below(self, limit: int) -> int:
        return int(self.draw() * limit)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self.draw() * len(items))]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        return sorted(items, key=lambda _: self.below(1 << 30))


def in_fixed_order(words: Item) -> Item | list[str]:
    """A set is sorted, because its own order changes from run to run, and the puzzle would change with it."""
    return sorted(words, key=str) if isinstance(words, set | frozenset) else words


def luck_for(seed: int | str | None, words: Iterable[str]) -> Luck:
    """The words are a part of the seed, so that the puzzles of a book do not all have one layout."""
    return Luck(None if seed is None else " ".join([str(as_seed(seed)), *itertools.islice(words, 100)]))
