"""Rolling boards, and rolling again until one is as it was asked for."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from wordsolver import feedback
from wordsolver._core.throws import Throws
from wordsolver._core.watch import Watch
from wordsolver.boggle.dice import DiceLike, as_dice, die_of_letters
from wordsolver.boggle.planting import Planted, Planter
from wordsolver.boggle.scoring import Chunk, score_chunk
from wordsolver.boggle.word_counts import check_enough, described, one_point_each, word_counts
from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.model.checks import watch_for, whole_number
from wordsolver.model.folding import Folding
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon, folding_of, refolded
from wordsolver.model.notation import board_string
from wordsolver.model.rules import Rules, as_rules
from wordsolver.model.seeds import Luck
from wordsolver.model.shape import Shape, ShapeLike, as_shape

MAX_MISSES = 100_000
_LARGEST_BATCH = 256


def roll(
    dice: DiceLike = "classic",
    *,
    seed: int | str | None = None,
    words: WordsLike = None,
    rules: Rules | str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    include: Iterable[str] = (),
    forbid: Iterable[str] = (),
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
) -> Grid:
    """Throw a set of dice, again and again if need be, until the board is as you ask.

    Args:
        dice: A set (`"classic"`, `"vintage"`, `"big"` or `"super-big"`), the name of a game, or a list of
            your own dice, such as `["AAEEGN", "HIMNQuU", ...]`. `"letters"` draws letters as often as the
            word list has them, which suits any language.
        seed: A number, or a text such as a date. It gives the same board on every platform.
        words: The list whose words are counted, and whose letters are drawn. `None` is the bundled one.
        rules: A `Rules`, or the name of a game. `None` is the dice's own game.
        min_words: The fewest words that the board may have.
        max_words: The most words that it may have.
        include: Words that must each have a path.
        forbid: Words that may have no path, however short they are, such as `Lexicon.rude()`. Boards
            of much more than 100 cells nearly always have a rude word, so that list is not for them.
        shape: `(rows, cols)` or `"4x5"`; a name such as `"donut"`; or rows of `x` for a cell and `.` for
            a hole, such as `"xx./xxx"`. It may have 10,000 cells. `None` is the dice's own shape.
        time_limit: Seconds, after which the call raises `TimeLimitError`.

    Returns:
        The board.

    Raises:
        InputError: No board can be as you ask, or 100,000 in a row were not.

    >>> roll("big", seed=1).shape
    (5, 5)
    """
    boards = _rolls(dice, seed, words, rules, min_words, max_words, include, forbid, shape, time_limit)
    return Grid.parse(next(boards))


def roll_many(
    count: int,
    dice: DiceLike = "classic",
    *,
    seed: int | str | None = None,
    words: WordsLike = None,
    rules: Rules | str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    include: Iterable[str] = (),
    forbid: Iterable[str] = (),
    shape: ShapeLike | None = None,
    time_limit: float | None = None,
) -> Iterator[str]:
    """Roll many boards, each when it is asked for. The first is the board that `roll` gives.

    Args:
        count: How many boards.
        dice: As for `roll`.
        seed: As for `roll`. It fixes the whole run.
        words: As for `roll`.
        rules: As for `roll`.
        min_words: The fewest words that each board may have.
        max_words: The most words that each may have.
        include: Words that must have a path on each board.
        forbid: Words that may have a path on none.
        shape: As for `roll`.
        time_limit: Seconds from this call, for the whole run. The iterator then raises `TimeLimitError`.

    Returns:
        An iterator of board strings, which is the form that `score_boards` and `survey` take fastest.

    >>> list(roll_many(2, seed=1))
    ['S I L S/A M E R/S H E R/O I S E', 'F C T E/Z B V M/N T T L/A S O V']
    """
    count = whole_number("count", count, 0, sys.maxsize)
    boards = _rolls(dice, seed, words, rules, min_words, max_words, include, forbid, shape, time_limit)
    return itertools.islice(boards, count)


def _rolls(
    dice: DiceLike,
    seed: int | str | None,
    words: WordsLike,
    rules: Rules | str | None,
    min_words: int | None,
    max_words: int | None,
    include: Iterable[str],
    forbid: Iterable[str],
    shape: ShapeLike | None,
    time_limit: float | None,
) -> Iterator[str]:
    """Board strings without end."""
    watch = watch_for(time_limit)
    given = as_dice(dice)
    game = given.rules if rules is None else as_rules(rules)
    counts = word_counts(min_words, max_words)
    lexicon = as_lexicon(words) if counts or not given.dice or words is not None else None
    folding = Folding() if lexicon is None else folding_of(lexicon)
    included = (
        {folding.letters(word): word for word in refolded(as_lexicon(include), folding)} if include else {}
    )
    bag = given.dice or [die_of_letters(lexicon or Lexicon(()), game, "".join(included))]
    thrower = _Thrower(bag, as_shape(given.shape if shape is None else shape), seed)
    if included:
        thrower.include(included, game, folding, watch)

    counting = one_point_each(game)
    tests = []
    if lexicon is not None and counts:
        check_enough(lexicon, counts)
        tests.append(_Test(lexicon, counting, counts))
    for forbidden in _forbidden_lists(forbid, folding):
        _check_apart(included, forbidden)
        tests.append(_Test(forbidden, replace(counting, min_length=1), range(1), is_of_forbidden=True))
    if tests:
        boards = _passing(thrower, tests, watch)
    else:
        boards = iter(lambda: next(thrower.throws()), None) if included else thrower.throws()
    return boards if time_limit is None else _in_time(boards, watch)


def _in_time(boards: Iterator[str], watch: Watch) -> Iterator[str]:
    for board in boards:
        yield board
        watch.check()


def _forbidden_lists(forbid: Iterable[str] | None, folding: Folding) -> list[Lexicon]:
    """The words as the board's list would match them, and as their own `Lexicon` does.

    So the rude list still catches capitals where case counts, and an I that Turkish reads as dotless.
    """
    if (
        forbid is None
        or (isinstance(forbid, tuple | list) and not forbid)
        or not (words := as_lexicon(forbid))
    ):
        return []
    is_matched_apart = words is forbid and folding_of(words) != folding
    return [refolded(words, folding), *[words] * is_matched_apart]


def _check_apart(included: dict[str, str], forbidden: Lexicon) -> None:
    for letters, word in included.items():
        for start in range(len(letters)):
            for end in range(start + 1, len(letters) + 1):
                if letters[start:end] in forbidden:
                    raise InputError(
                        f"a board with {quoted(word)} has {quoted(letters[start:end])} too, which is "
                        "forbidden; drop one of them"
                    )


_THROWN = "\n"  # stands for a face that is still to be thrown; no real one has white space
_DRAW_LETTERS = Remedy("dice", "letters", "to draw letters in place of dice")


class _Thrower:
    def __init__(self, dice: Sequence[Sequence[str]], shape: Shape, seed: int | str | None) -> None:
        self._luck = Luck(seed)
        self._shape, self._is_drawn = shape, len(dice) == 1
        self._bag = list(dice) * -(-len(shape.cells) // len(dice))  # whole sets, as many as the board needs
        self.planter: Planter | None = None

    def include(self, words: dict[str, str], rules: Rules, folding: Folding, watch: Watch) -> None:
        self.planter = Planter(list(words), self._shape, self._bag, rules, folding, self._luck, watch)
        if (letters := self.planter.unspellable()) is not None:
            remedy = Remedy("q", "q", "to read a lone Q as Q") if self._is_drawn else _DRAW_LETTERS
            raise InputError(
                f"the dice have no faces that spell {quoted(words[letters])}", remedies=(remedy,)
            )

    def throws(self) -> Iterator[str]:
        """Boards without end, which have the included words in the same places."""
        planted = self.planter.plant() if self.planter else Planted({}, {})
        if planted is None:
            raise InputError(
                f"found no way to put the included words on a board of {len(self._shape.cells)} cells "
                "with these dice; include fewer or shorter words, or choose a larger board",
                remedies=() if self._is_drawn else (_DRAW_LETTERS,),
            )
        used = set(planted.dice.values())
        rest = [die for number, die in enumerate(self._bag) if number not in used]
        faces = [planted.faces.get(place, _THROWN) for place in range(len(self._shape.cells))]
        return Throws(self._luck.draw, rest, board_string(self._shape.table(faces)).split(_THROWN))


class _Test:
    """Passes the boards that have so many of a list's words, and remembers those that failed in a row."""

    def __init__(self, lexicon: Lexicon, rules: Rules, wanted: range, is_of_forbidden: bool = False) -> None:
        self._lexicon, self._rules, self._wanted, self._is_of_forbidden = (
            lexicon,
            rules,
            wanted,
            is_of_forbidden,
        )
        self.seen: set[int] = set()

    def passed(self, boards: list[str], watch: Watch) -> list[str]:
        counts = score_chunk(
            self._rules, self._lexicon, Chunk(boards, "roll", range(len(boards))), watch
        ).scores
        self.seen.update(counts)
        return [board for board, count in zip(boards, counts, strict=True) if count in self._wanted]

    def failure(self) -> str:
        if self._is_of_forbidden:
            return "every board that would do had a forbidden word; forbid fewer or longer words"
        return (
            f"no board had {described(self._wanted)}. "
            f"They had from {min(self.seen):,} to {max(self.seen):,}; ask for a wider range"
        )


def _passing(thrower: _Thrower, tests: list[_Test], watch: Watch) -> Iterator[str]:
    size, misses = 8, 0
    while misses < MAX_MISSES:
        boards = list(itertools.islice(thrower.throws(), size))
        for test in tests:
            boards = boards and test.passed(boards, watch)
        if boards:
            misses = 0
            for test in tests:
                test.seen.clear()
            # Boards with their included words in the same places would be too alike.
            yield from boards[:1] if thrower.planter else boards
        else:
            misses += size
            watch.check()
        feedback.progress("Rolling", misses, MAX_MISSES)
        size = size if boards and thrower.planter else min(2 * size, _LARGEST_BATCH)
    last = [test for test in tests if test.seen][-1]
    raise InputError(f"gave up after {MAX_MISSES:,} rolls: {last.failure()}")
