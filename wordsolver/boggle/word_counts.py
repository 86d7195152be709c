"""How many words a board is asked to have."""

from dataclasses import replace

from wordsolver.errors import InputError
from wordsolver.model.checks import whole_number
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.rules import Rules

UNBOUNDED = 1 << 62


def word_counts(min_words: int | None, max_words: int | None) -> range | None:
    if min_words is None and max_words is None:
        return None
    least = 0 if min_words is None else whole_number("min_words", min_words, 0)
    most = max(least, UNBOUNDED) if max_words is None else whole_number("max_words", max_words, 0)
    if most < least:
        raise InputError(f"no board has at least {least} words and at most {most}; swap the two numbers")
    return range(least, most + 1)


def one_point_each(rules: Rules) -> Rules:
    """The same rules, under which a board's score is its number of words."""
    return replace(rules, points=(1,), extra_per_letter=0, values=())


def check_enough(lexicon: Lexicon, counts: range) -> None:
    if counts.start > len(lexicon):
        raise InputError(f"no board can have {counts.start:,} words, as the word list has {len(lexicon):,}")


def described(counts: range) -> str:
    least, most = counts[0], counts[-1]
    if most >= UNBOUNDED:
        return f"at least {least:,} words"
    return f"from {least:,} to {most:,} words" if least else f"at most {most:,} words"
