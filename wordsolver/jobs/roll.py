"""Throws of the dice."""

import itertools
import os
from collections.abc import Generator, Sequence

from wordsolver import feedback
from wordsolver.boggle.dice import DICE, as_dice
from wordsolver.boggle.rolling import roll_many
from wordsolver.errors import Remedy
from wordsolver.jobs.games import RuleOptions
from wordsolver.jobs.word_lists import ListOptions, rude_words, split_at_commas
from wordsolver.model.lexicon import Lexicon, folding_of
from wordsolver.model.rules import game_named
from wordsolver.model.shape import ShapeLike
from wordsolver.views import Result
from wordsolver.views.rows import Rows

_BOARDS_IN_BATCH = 1024


def run(
    lists: ListOptions,
    game: RuleOptions,
    *,
    count: int = 1,
    dice: str | None = None,
    shape: ShapeLike | None = None,
    seed: int | str | None = None,
    min_words: int | None = None,
    max_words: int | None = None,
    include: Sequence[str] = (),
    forbid: Sequence[str] = (),
    rude: bool = False,
    time_limit: float | None = None,
) -> list[Result]:
    thrown = _dice(dice, lists, game)
    chosen, counts_words = as_dice(thrown), min_words is not None or max_words is not None
    is_choosy = counts_words or bool(forbid) or rude
    if lists.asks_for_a_list and chosen.dice and not counts_words:
        bounds = Remedy("min_words"), Remedy("max_words")
        feedback.note("The word list has no effect unless words are counted.", "unused", remedies=bounds)
    lexicon = lists.dictionary() if is_choosy or include or not chosen.dice else None
    forbidden: Lexicon | tuple[()] = rude_words() if rude else ()
    if forbid and lexicon is not None:
        forbidden = lists.other_list(forbid, folding_of(lexicon)) | forbidden
    boards = roll_many(
        count,
        thrown,
        seed=seed,
        words=lexicon,
        rules=game.rules(chosen.rules),
        min_words=min_words,
        max_words=max_words,
        include=split_at_commas(include),
        forbid=forbidden,
        shape=shape,
        time_limit=time_limit,
    )
    # A board that takes many rolls is printed at once, and none is lost to the time limit.
    size = 1 if is_choosy or time_limit is not None else _BOARDS_IN_BATCH

    def batches() -> Generator[list[tuple[str]], None, None]:
        while batch := list(zip(itertools.islice(boards, size))):
            yield batch

    return [Result(Rows(("board",), batches()))]


def _dice(dice: str | None, lists: ListOptions, game: RuleOptions) -> str | list[str]:
    """A name, or the dice in a file. Words of another language need their own letters."""
    if dice is None:
        return "letters" if lists.language and lists.words else game_named(game.game or "classic")
    if dice in DICE or not (dice == "-" or os.path.isfile(dice)):
        return dice
    from wordsolver.reading.files import stream_lines

    return [line for lines in stream_lines(dice, lists.encoding) for line in lines if line.strip()]
