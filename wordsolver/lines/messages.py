"""Tells whether a puzzle's leftover letters spell an English message, as many setters arrange."""

import math
from collections.abc import Container
from typing import NamedTuple

from wordsolver.data.bundled import bundled
from wordsolver.model.lexicon import grades_of, trie_of

# Surprise, in nats. A word is evidence of a message if it is less of a surprise than its letters by chance.
_LETTER = 2.85
_WORD_BY_RANK = {10: 8.5, 20: 10.5, 35: 12.5, 50: 14.0}
_RARE_WORD = 17.0
_EVERYDAY_WORD = 4.7
_EVERYDAY = (
    " a i am an as at be by do go he if in is it me my no of on or so to up us we"
    " all and are but can day for has her his not one our out the was who you "
)
_STRAY_LETTER = 4.0  # against a message: a name, or a fault that lies across it

# The evidence that is needed. A part of the leftover has more ways to look like a message by chance.
_FOR_THE_WHOLE, _FOR_A_PART = 2.5, 13.0

_MAX_LETTERS = 1500  # a message begins within so many
_LONGEST_WORD = 20


class Reading(NamedTuple):
    evidence: float
    start: int
    words: tuple[str, ...]


def find_message(letters: str, accidents: Container[str]) -> tuple[range, str] | None:
    """Where the message lies among some lower-case letters, and its words. `accidents` are no evidence."""
    part = _readings(letters[:_MAX_LETTERS], accidents, starts_anywhere=True)
    whole = (
        _readings(letters, accidents, starts_anywhere=False)[-1] if len(letters) <= _MAX_LETTERS else part[0]
    )
    if whole.evidence >= _FOR_THE_WHOLE:
        return range(len(letters)), " ".join(whole.words)
    end = max(range(len(part)), key=lambda end: part[end].evidence)
    if part[end].evidence >= _FOR_A_PART and len(part[end].words) > 2:
        return range(part[end].start, end), " ".join(part[end].words)
    return None


def _readings(letters: str, accidents: Container[str], starts_anywhere: bool) -> list[Reading]:
    """For each place, the best reading that ends there."""
    lists = [(trie_of(words), grades_of(words) or b"") for words in (bundled("english"), bundled("names"))]
    best = [Reading(0 if starts_anywhere or not at else -math.inf, at, ()) for at in range(len(letters) + 1)]
    for start in range(len(letters)):
        before = best[start]
        for end in range(start + 1, min(start + _LONGEST_WORD, len(letters)) + 1):
            word = letters[start:end]
            if end > start + 1 and not any(trie.has_prefix(word) for trie, _ in lists):
                break
            if f" {word} " in _EVERYDAY:
                gain = _LETTER * len(word) - _EVERYDAY_WORD
            elif len(word) == 1:
                gain = -_STRAY_LETTER
            elif known := [ranks[number] for trie, ranks in lists if (number := trie.find(word)) is not None]:
                gain = _LETTER * len(word) - _surprise(min(known))
            else:
                continue
            gain = min(gain, 0) if word in accidents else gain
            if before.evidence + gain > best[end].evidence:
                best[end] = Reading(before.evidence + gain, before.start, (*before.words, word))
    return best


def _surprise(rank: int) -> float:
    return next((surprise for most, surprise in _WORD_BY_RANK.items() if rank <= most), _RARE_WORD)
