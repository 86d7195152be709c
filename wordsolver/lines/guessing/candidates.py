"""Every word and phrase that a grid spells, with what is known of it apart from the grid."""

import functools
import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wordsolver.data.themes import other_theme_words, themes
from wordsolver.engine.odds import Odds, odds_for
from wordsolver.lines.matches import Match
from wordsolver.lines.search import find_words
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled, refolded
from wordsolver.model.topology import Cell

_MAX_PARTS = 3
_MAX_PHRASES = 10_000  # of each length; only a grid that repeats itself has so many
_SPACE = 2.0  # the cost of each one in a phrase
_LONG_PART = 0.6  # and of each letter past the sixth in one of its words
_THEMED_PLURAL = 0.2  # the chance of a theme's word in the plural, against the singular
_OTHER_THEME_WORD = 13.0

# In a larger grid, shorter words are too many to weigh, and none of them could stand out.
_SHORTEST_BY_CELLS = {10_000: 2, 100_000: 4, 10_000_000: 6, math.inf: 8}


class Word(NamedTuple):
    letters: str
    cost: float  # as in `Odds`
    traits: frozenset[str]
    themes: tuple[tuple[str, float], ...]  # each with the chance that a word of that theme is this one


class Candidate(NamedTuple):
    match: Match
    word: Word


def candidates_in(grid: Grid, lexicon: Lexicon, directions: Iterable[str], wrap: bool) -> list[Candidate]:
    folding, cells = folding_of(lexicon), math.prod(grid.shape)
    shortest = next(length for most, length in _SHORTEST_BY_CELLS.items() if cells <= most)
    themed = _themes_by_word() if is_bundled(lexicon) else {}
    lists: list[tuple[Lexicon, Odds | None]] = [(odds.lexicon, odds) for odds in odds_for(lexicon)]
    if themed:
        lists.append((refolded(other_theme_words(), folding), None))

    found: dict[tuple[Cell, Cell, str], Candidate] = {}
    for words, odds in lists:
        describe = functools.cache(functools.partial(_described, folding, odds, themed))
        for match in find_words(grid, words, directions=directions, wrap=wrap, min_length=shortest):
            new = Candidate(match, describe(match.word))
            place = match.start, match.end, match.direction
            found[place] = _either(found[place], new) if place in found else new
    single = list(found.values())
    phrases = (p for p in _phrases(single) if (p.match.start, p.match.end, p.match.direction) not in found)
    return [*single, *phrases]


@functools.cache
def _themes_by_word() -> dict[str, list[tuple[str, float]]]:
    by_word = defaultdict(list)
    for theme, words in themes().items():
        for word in words:
            by_word[Folding().letters(word)].append((theme, 1 / len(words)))
    return dict(by_word)


def _described(
    folding: Folding, odds: Odds | None, themed: dict[str, list[tuple[str, float]]], spelling: str
) -> Word:
    letters = folding.letters(spelling)
    traits = frozenset(odds.traits(letters) if odds else ())
    in_themes = themed.get(letters, [])
    if "plural" in traits and not in_themes:
        singulars = (letters[:-1], letters[:-2], letters[:-3] + "y")[
            : 1 + letters.endswith("es") + letters.endswith("ies")
        ]
        in_themes = [(theme, p * _THEMED_PLURAL) for one in singulars for theme, p in themed.get(one, ())]
    return Word(letters, odds.cost(letters) if odds else _OTHER_THEME_WORD, traits, tuple(in_themes))


def _either(one: Candidate, other: Candidate) -> Candidate:
    """The same letters as a word and as a name: the likelier of the two, with the chance of both."""
    cost = -math.log(math.exp(-one.word.cost) + math.exp(-other.word.cost))
    match, word = min(one, other, key=lambda candidate: candidate.word.cost)
    return Candidate(match, word._replace(cost=cost))


def _phrases(words: Sequence[Candidate]) -> Iterator[Candidate]:
    """Words that follow each other on one line, joined."""
    starting_after = defaultdict(list)
    for candidate in words:
        if len(cells := candidate.match.cells) > 1:
            (row, col), (next_row, next_col) = cells[:2]
            starting_after[(2 * row - next_row, 2 * col - next_col), candidate.match.direction].append(
                candidate
            )
    phrases = words
    for _ in range(_MAX_PARTS - 1):
        longer = (
            _joined(phrase, candidate)
            for phrase in phrases
            for candidate in starting_after.get((phrase.match.end, phrase.match.direction), ())
            if max(len(phrase.word.letters), len(candidate.word.letters)) > 3
        )
        phrases = list(islice(longer, _MAX_PHRASES))
        yield from phrases


def _joined(first: Candidate, second: Candidate) -> Candidate:
    (one, before), (other, after) = first, second
    match = Match(f"{one.word} {other.word}", one.start, other.end, one.direction, one.cells + other.cells)
    traits = (before.traits & after.traits & {"name"}) | (after.traits & {"plural"}) | {"phrase"}
    parts = [after] if "phrase" in before.traits else [before, after]
    cost = before.cost + after.cost + _SPACE + _LONG_PART * sum(max(len(p.letters) - 6, 0) for p in parts)
    return Candidate(match, Word(before.letters + after.letters, cost, traits, ()))
