"""Seeded boards, grids and word lists."""

import collections
import functools
import random
import re
from collections.abc import Iterable
from pathlib import Path

from wordsolver import Lexicon
from wordsolver.boggle.dice import DICE


class Workloads:
    """Everything follows from one a-to-z word list, which every peer can read, and a seed."""

    def __init__(self, words: Iterable[str], seed: int, folder: Path, large_list: Path | None) -> None:
        self.words = [word for word in words if re.fullmatch("[a-z]+", word)]
        self.lexicon = Lexicon(self.words)
        self.seed, self.folder, self.large_list = seed, folder, large_list
        self.word_file = self.write("words.txt", self.words)
        self.letters, self.weights = zip(
            *sorted(collections.Counter("".join(self.words)).items()), strict=True
        )

    def random(self, name: str) -> random.Random:
        return random.Random(f"{self.seed} {name}")

    def write(self, name: str, lines: Iterable[str]) -> Path:
        with (self.folder / name).open("w", encoding="utf-8") as file:
            file.writelines(line + "\n" for line in lines)
        return self.folder / name

    def rolled(self, name: str, count: int) -> list[str]:
        """Boards as one letter a cell, where q is the Qu face."""
        rng, dice = self.random(name), DICE[name][1].replace("Qu", "q").lower().split()
        return ["".join(rng.choice(die) for die in rng.sample(dice, len(dice))) for _ in range(count)]

    def near_record(self, count: int) -> list[str]:
        """The best 4x4 board with two cells changed."""
        rng, boards = self.random("dense"), []
        for _ in range(count):
            cells = list("perslatgsineters")
            for _ in range(2):
                cells[rng.randrange(16)] = rng.choice(self.letters)
            boards.append("".join(cells))
        return boards

    def rows(self, count: int, length: int, *, uniform: bool = False) -> list[str]:
        """Random letters, as frequent as in the word list unless `uniform`."""
        rng = self.random(f"{count} {length} {uniform}")
        pool = self.letters if uniform else rng.choices(self.letters, self.weights, k=1 << 16)
        return ["".join(rng.choices(pool, k=length)) for _ in range(count)]

    @functools.cached_property
    def long_words(self) -> list[str]:
        return [word for word in self.words if len(word) >= 5]

    def sample(self, count: int) -> list[str]:
        return self.random(f"sample {count}").sample(self.long_words, min(count, len(self.long_words)))

    def accented(self, count: int) -> list[str]:
        """Words with letters that take the alphabet well past thirty."""
        rng = self.random("accents")
        return [word[:2] + rng.choice("àáâäçèéêëíîïñóôöùúûü") + word[2:] for word in self.sample(count)]

    def chinese(self, side: int) -> tuple[list[str], list[str]]:
        """A grid and 50,000 words over 5,000 characters, whose frequencies follow Zipf's law."""
        rng = self.random("chinese")
        pool = rng.choices(
            [chr(0x4E00 + n) for n in range(5000)], [1 / (n + 20) for n in range(5000)], k=1 << 20
        )
        words = {"".join(rng.choices(pool, k=rng.randint(3, 4))): None for _ in range(50_000)}
        return ["".join(rng.choices(pool, k=side)) for _ in range(side)], list(words)
