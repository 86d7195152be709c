"""The real dice, and rolling them."""

import itertools
import random
import re
from collections.abc import Iterator
from dataclasses import replace
from math import isqrt

from wordsolver import feedback
from wordsolver._core.watch import Watch
from wordsolver.boggle.scoring import Chunk, score_chunk
from wordsolver.errors import InputError
from wordsolver.model.checks import one_of, whole_number
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.model.rules import Rules, as_rules

# Each set's game and dice. A face starts with a capital; # is a blocked one.
DICE = {
    "classic": (
        "classic",
        "AAEEGN ABBJOO ACHOPS AFFKPS AOOTTW CIMOTU DEILRX DELRVY "
        "DISTTY EEGHNW EEINSU EHRTVW EIOSST ELRTTY HIMNQuU HLNNRZ",
    ),
    "vintage": (
        "classic",
        "AACIOT ABILTY ABJMOQu ACDEMP ACELRS ADENVZ AHMORS BIFORX "
        "DENOSW DKNOTU EEFHIY EGINTV EGKLUY EHINPS ELPSTU GILRUW",
    ),
    "big": (
        "big",
        "AAAFRS AAEEEE AAFIRS ADENNN AEEEEM AEEGMU AEGMNN AFIRSY BJKQuXZ CCNSTW CEIILT CEILPT CEIPST "
        "DDLNOR DHHLOR DHHNOT DHLNOR EIIITT EMOTTT ENSSSU FIPRSY GORRVW HIPRRY NOOTUW OOOTTU",
    ),
    "super-big": (
        "super-big",
        "AAAFRS AAEEEE AAEEOO AAFIRS ABDEIO ADENNN AEEEEM AEEGMU AEGMNN AEILMN AEINOU AFIRSY "
        "AnErHeInQuTh BBJKXZ CCENST CDDLNN CEIITT CEIPST CFGNUY DDHNOT DHHLOR DHHNOW DHLNOR EHILRS "
        "EIILST EILPST EIO### EMOTTT ENSSSU GORRVW HIRSTV HOPRST IPRSYY JKQuWXZ NOOTUW OOOTTU",
    ),
}

MOST_MISSES = 100_000
_LARGEST_BATCH = 2048


def roll(
    dice: str = "classic",
    *,
    seed: int | None = None,
    words: WordsLike = None,
    rules: Rules | str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
) -> Grid:
    """Throw the classic, vintage, big or super-big dice. A seed gives the same board on every platform.

    With `min_words` or `max_words`, it rolls until a board has that many words under `rules`,
    which default to the dice's own game.

    >>> roll("big", seed=1).shape
    (5, 5)
    """
    return Grid.parse(next(rolls(dice, seed, words, rules, min_words, max_words)))


def rolls(
    dice: str,
    seed: int | None,
    words: WordsLike,
    rules: Rules | str | None,
    min_words: int | None,
    max_words: int | None,
) -> Iterator[str]:
    """Board strings without end."""
    game, faces = DICE[one_of("set of dice", dice, DICE)]
    counting = replace(as_rules(game if rules is None else rules), points=(1,), extra_per_letter=0)
    boards = _throws(faces, None if seed is None else whole_number("seed", seed))
    if min_words is None and max_words is None:
        return boards
    least = 0 if min_words is None else whole_number("min_words", min_words, 0)
    most = None if max_words is None else whole_number("max_words", max_words, 0)
    if most is not None and most < least:
        raise InputError(f"no board has at least {least} words and at most {most}; swap the two numbers")
    return _fitting(boards, as_lexicon(words), counting, least, most)


def _throws(faces: str, seed: int | None) -> Iterator[str]:
    # Of the `random` module, only `random()` is promised to stay the same between Python versions.
    # It drops a number's sign, but not a string's.
    draw = random.Random(str(seed) if seed and seed < 0 else seed).random
    dice = [re.findall("[A-Z#][a-z]?", die) for die in faces.split()]
    side = isqrt(len(dice))
    while True:
        bag = dice.copy()
        cells = [bag.pop(int(draw() * left))[int(draw() * 6)] for left in range(len(dice), 0, -1)]
        yield "/".join([" ".join(cells[at : at + side]) for at in range(0, len(cells), side)])


def _fitting(
    boards: Iterator[str], lexicon: Lexicon, counting: Rules, least: int, most: int | None
) -> Iterator[str]:
    if least > len(lexicon):
        raise InputError(f"no board can have {least:,} words, as the word list has {len(lexicon):,}")
    size = 8
    missed: list[int] = []
    while True:
        some = list(itertools.islice(boards, size))
        counts = score_chunk(counting, lexicon, Chunk(some, "roll", range(size)), Watch()).scores
        for board, count in zip(some, counts, strict=True):
            if least <= count and (most is None or count <= most):
                missed.clear()
                yield board
            else:
                missed.append(count)
        if len(missed) >= MOST_MISSES:
            wanted = f"at least {least:,}" if most is None else f"from {least:,} to {most:,}"
            raise InputError(
                f"gave up after {MOST_MISSES:,} rolls: no board had {wanted} words. "
                f"They had from {min(missed):,} to {max(missed):,}; ask for a wider range"
            )
        feedback.progress("Rolling", len(missed), MOST_MISSES)
        size = min(2 * size, _LARGEST_BATCH)
