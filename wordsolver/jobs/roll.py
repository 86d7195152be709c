"""Throws of the dice."""

import itertools
from collections.abc import Generator

from wordsolver import feedback
from wordsolver.boggle.dice import DICE, rolls
from wordsolver.jobs.games import rules_for
from wordsolver.jobs.report import Rows
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary, names_a_list
from wordsolver.model.checks import one_of
from wordsolver.model.rules import GAMES, game_named

_BOARDS_IN_BATCH = 1024


def run(request: Request) -> list[Rows]:
    game = game_named(request.game or "classic")
    dice = one_of("set of dice", request.dice or (game if game in DICE else "classic"), DICE)
    rules = rules_for(request, GAMES[DICE[dice][0]])
    is_choosy = request.min_words is not None or request.max_words is not None
    if not is_choosy and names_a_list(request):
        feedback.note("The word list has no effect without --min-words or --max-words.")
    lexicon = dictionary(request) if is_choosy else None
    boards = rolls(dice, request.seed, lexicon, rules, request.min_words, request.max_words)
    rows = zip(itertools.islice(boards, 1 if request.how_many is None else request.how_many))

    def batches() -> Generator[list[tuple[str]]]:
        # A board that took many rolls is printed at once.
        while batch := list(itertools.islice(rows, 1 if is_choosy else _BOARDS_IN_BATCH)):
            yield batch

    return [Rows(("board",), batches())]
