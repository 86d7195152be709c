"""Throws of the dice."""

import itertools
import os
from collections.abc import Generator

from wordsolver import feedback
from wordsolver.boggle.dice import DICE, as_dice
from wordsolver.boggle.rolling import rolls
from wordsolver.errors import Remedy
from wordsolver.jobs.games import rules_for
from wordsolver.jobs.report import Rows
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import beside, dictionary, names_a_list
from wordsolver.model.rules import game_named

_BOARDS_IN_BATCH = 1024


def run(request: Request) -> list[Rows]:
    dice = _dice(request)
    chosen = as_dice(dice)
    counts_words = request.min_words is not None or request.max_words is not None
    is_choosy = counts_words or bool(request.forbid)
    if names_a_list(request) and chosen.dice and not counts_words:
        bounds = Remedy("min_words"), Remedy("max_words")
        feedback.note("The word list has no effect unless words are counted.", "unused", remedies=bounds)
    lexicon = dictionary(request) if is_choosy or request.include or not chosen.dice else None
    boards = rolls(
        dice,
        request.seed,
        lexicon,
        rules_for(request, chosen.rules),
        request.min_words,
        request.max_words,
        include=[word for words in request.include for word in words.split(",")],
        forbid=beside(lexicon, request.forbid, request) if request.forbid and lexicon is not None else (),
        shape=request.shape,
    )
    rows = zip(itertools.islice(boards, 1 if request.how_many is None else request.how_many))

    def batches() -> Generator[list[tuple[str]]]:
        # A board that took many rolls is printed at once.
        while batch := list(itertools.islice(rows, 1 if is_choosy else _BOARDS_IN_BATCH)):
            yield batch

    return [Rows(("board",), batches())]


def _dice(request: Request) -> str | list[str]:
    """A name, or the dice in a file. Words of another language need their own letters."""
    if request.dice is None:
        return "letters" if request.language and request.words else game_named(request.game or "classic")
    if request.dice in DICE or not (request.dice == "-" or os.path.isfile(request.dice)):
        return request.dice
    from wordsolver.reading.files import stream_lines

    return [line for lines in stream_lines(request.dice, request.encoding) for line in lines if line.strip()]
