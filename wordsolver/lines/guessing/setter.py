"""How one puzzle was made, as far as its surest words show: its filler, directions, theme and kind of word.

Each share starts at what is usual, and counts for as many words as its `_WEIGHT` says.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from wordsolver.lines.directions import DIRECTIONS, STEPS
from wordsolver.lines.guessing.candidates import Candidate, Word
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.topology import Cell

_DIRECTIONS = dict(zip(DIRECTIONS, (0.2, 0.09, 0.19, 0.1, 0.14, 0.09, 0.11, 0.08), strict=True))
_TRAITS = {"name": 0.15, "phrase": 0.03, "short": 0.15, "rare": 0.15, "plural": 0.1, "inflected": 0.08}
_EACH_THEME = 0.003
_CELLS_PER_WORD = 15
_SAME_LETTER = 0.065  # the chance that two words have the same letter where they meet

_DIRECTION_WEIGHT = 12.0
_TRAIT_WEIGHT = 3.0
_THEME_WEIGHT = 3.0
_CROSSING_WEIGHT = 1.0
_FILLER_WEIGHT = 100.0  # cells


class Guess(NamedTuple):
    """`score` is the logarithm of the odds that the word was hidden on purpose."""

    candidate: Candidate
    score: float

    @property
    def chance(self) -> float:
        return 1 / (1 + math.exp(min(-self.score, 50)))


class Setter:
    def __init__(self, grid: Grid, folding: Folding, count: int | None) -> None:
        cells = cells_of(grid)
        self._shape, self._count, self._numbers = grid.shape, count, cells.indices()
        self._folded = [folding.cell(kind) for kind in cells.kinds]
        self._letters: Counter[str] = Counter()
        for number, times in Counter(self._numbers).items():
            self._letters[self._folded[number]] += times
        del self._letters[""]
        self._found = self._themed = 0.0
        self._seen: defaultdict[str, float] = defaultdict(float)
        self._own: dict[int, dict[str, float]] = {}  # what each guess, by its candidate's id, adds to `_seen`
        self._words = count or self._letters.total() / _CELLS_PER_WORD + 1
        self.crossing = 0.0  # the evidence in a cell that a likelier word has already
        self._learn_filler(Counter())

    def learn(self, guesses: Sequence[Guess]) -> None:
        own = {id(guess.candidate): self._features(guess) for guess in guesses}
        self._own, self._seen = own, defaultdict(float)
        for features in own.values():
            for feature, amount in features.items():
                self._seen[feature] += amount
        self._words = self._count or self._seen["word"] + 1
        uses = Counter(cell for guess in guesses if guess.score > 0 for cell in guess.candidate.match.cells)
        by_chance = _SAME_LETTER * uses.total() ** 2 / 2 / (self._letters.total() + 1)
        self.crossing = math.log(
            (uses.total() - len(uses) + _CROSSING_WEIGHT) / (by_chance + _CROSSING_WEIGHT)
        )
        self._learn_filler(Counter(map(self._letter, uses)))

    def surprise(self, cell: Cell) -> float:
        """Minus the logarithm of the chance that the filler has this cell's letter."""
        return self._surprises[self._letter(cell)]

    def choice(self, candidate: Candidate) -> float:
        """The logarithm of the chance that the setter puts this word here."""
        (match, word), own = candidate, self._own.get(id(candidate), {})
        (rows, cols), (down, right) = self._shape, STEPS[match.direction]
        reach = len(match.cells) - 1
        places = max(rows - reach * abs(down), 1) * max(cols - reach * abs(right), 1)
        direction = self._share(match.direction, _DIRECTIONS[match.direction], _DIRECTION_WEIGHT, own)
        return math.log(sum(self._chances(word, own).values()) * direction * self._words / places + 1e-300)

    def _chances(self, word: Word, own: dict[str, float]) -> dict[str, float]:
        """That the setter picks this word: for each of its themes, and for none."""
        chance = math.exp(-word.cost) * self._share("unthemed", 0.8, _THEME_WEIGHT, own)
        for trait, usual in _TRAITS.items():
            share = self._share(trait, usual, _TRAIT_WEIGHT, own)
            chance *= share / usual if trait in word.traits else (1 - share) / (1 - usual)
        chances = {"unthemed": chance}
        for theme, within in word.themes:
            chances[theme] = within * self._share(theme, _EACH_THEME, _THEME_WEIGHT, own)
        return chances

    def _share(self, feature: str, usual: float, weight: float, own: dict[str, float]) -> float:
        # A word's own last guess is left out, or it would vouch for itself.
        seen, words = (self._seen[key] - own.get(key, 0) for key in (feature, "word"))
        return (seen + weight * usual) / (words + weight)

    def _features(self, guess: Guess) -> dict[str, float]:
        match, word = guess.candidate
        chances = self._chances(word, self._own.get(id(guess.candidate), {}))
        total = sum(chances.values()) + 1e-300
        features = dict.fromkeys(("word", match.direction, *word.traits), guess.chance)
        return features | {theme: guess.chance * chance / total for theme, chance in chances.items()}

    def _learn_filler(self, in_words: Counter[str]) -> None:
        filler, size = self._letters - in_words, self._letters.total()
        self._surprises = {}
        for letter, times in self._letters.items():
            # Filler is drawn evenly from the alphabet, or from the words' own letters.
            usual = (1 / len(self._letters) + times / size) / 2
            share = (filler[letter] + _FILLER_WEIGHT * usual) / (filler.total() + _FILLER_WEIGHT)
            self._surprises[letter] = -math.log(share)

    def _letter(self, cell: Cell) -> str:
        return self._folded[self._numbers[cell[0] * self._shape[1] + cell[1]]]
