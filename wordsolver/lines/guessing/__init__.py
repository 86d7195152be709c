"""The words that were probably hidden in a grid, among the many that it spells by chance.

A word's score weighs the chance that a setter picks that word, place and direction against the chance that
the filler spells it. The surest words then show how this puzzle was made, and all are scored again.
"""

from __future__ import annotations

import heapq
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from wordsolver.lines.directions import parse_directions
from wordsolver.lines.guessing.candidates import Candidate, candidates_in
from wordsolver.lines.guessing.setter import Guess, Setter
from wordsolver.lines.matches import Match
from wordsolver.model.checks import whole_number
from wordsolver.model.found import FoundWords
from wordsolver.model.grid import GridLike, as_grid
from wordsolver.model.lexicon import WordsLike, as_lexicon, folding_of
from wordsolver.model.topology import Cell

_ROUNDS = 3
_ALONG = -2.0  # for each cell in which a word runs along a likelier one
_NEGLIGIBLE = -3.0  # a score that tells nothing of the setter
_LIKELY = -0.7  # a chance of one in three


class Guesses(FoundWords[Match]):
    """What `guess_words` returns: a list with a `Match` for each likely word, the likeliest first."""


def guess_words(
    grid: GridLike,
    words: WordsLike = None,
    *,
    count: int | None = None,
    directions: Iterable[str] | None = None,
    wrap: bool = False,
    min_length: int = 1,
) -> Guesses:
    """Guess which words were hidden in a word search that has no list.

    `find_words` gives every word that the grid spells, most of which are there by chance. This keeps those
    that a setter probably put there. It is a guess, and may be wrong.

    Args:
        grid: A `Grid`, row strings, rows of cells, or the text of a grid.
        words: The dictionary to choose from: a `Lexicon`, some words, or `None` for the bundled English list.
        count: How many words were hidden. `None` lets it decide.
        directions: Those that words may run in, such as `"E,S"` or a list of `Direction`. `None` is all.
        wrap: Let a line go on at the opposite edge. It still uses no cell twice.
        min_length: Leave out the guesses that have fewer letters.

    Returns:
        One place for each word, the likeliest first.

    >>> [match.word for match in guess_words(["xqotterzj", "vbadgerkq", "jzqxwvkxz"])]
    ['badger', 'otter']
    """
    grid, lexicon = as_grid(grid), as_lexicon(words)
    count = None if count is None else whole_number("count", count, 0)
    min_length = whole_number("min_length", min_length, 1)
    candidates = candidates_in(grid, lexicon, parse_directions(directions), wrap)
    setter = Setter(grid, folding_of(lexicon), count)
    for _ in range(_ROUNDS - 1):
        setter.learn(list(_likeliest_first(candidates, setter, 0)))
    guesses = list(_likeliest_first(candidates, setter, count or 0))
    kept = [guess for guess in guesses if guess.score > _LIKELY] if count is None else guesses[:count]
    long_enough = (each.candidate for each in kept if len(each.candidate.word.letters) >= min_length)
    return Guesses(grid, lexicon, (candidate.match for candidate in long_enough))


def _likeliest_first(candidates: Sequence[Candidate], setter: Setter, at_least: int) -> Iterator[Guess]:
    """Take the best word, again and again. The cells that it explains are no evidence for another."""
    owners: defaultdict[Cell, list[int]] = defaultdict(list)
    choices = list(map(setter.choice, candidates))

    def score_of(number: int) -> float:
        cells = candidates[number].match.cells
        score = choices[number] + sum(setter.crossing if c in owners else setter.surprise(c) for c in cells)
        if shared := [owner for cell in cells if cell in owners for owner in owners[cell]]:
            score += _ALONG * sum(times for times in Counter(shared).values() if times > 1)
        return score

    queue = [(-score_of(number), number) for number in range(len(candidates))]
    heapq.heapify(queue)
    taken: set[str] = set()
    while queue and (len(taken) < at_least or -queue[0][0] > _NEGLIGIBLE):
        queued, number = heapq.heappop(queue)
        candidate = candidates[number]
        if candidate.word.letters in taken:
            continue
        if (score := score_of(number)) < -queued:
            heapq.heappush(queue, (-score, number))
            continue
        taken.add(candidate.word.letters)
        for cell in candidate.match.cells:
            owners[cell].append(number)
        yield Guess(candidate, score)
