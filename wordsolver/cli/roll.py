"""`wordsolver roll`"""

import itertools
from argparse import Namespace

from wordsolver import feedback
from wordsolver.boggle.dice import DICE, rolls
from wordsolver.cli.game import rules_from
from wordsolver.cli.output import PLAIN_FORMATS, deliver_rows, saved_format
from wordsolver.cli.words import dictionary
from wordsolver.model.checks import one_of
from wordsolver.model.rules import GAMES

_BOARDS_IN_BATCH = 1024


def run(options: Namespace) -> int:
    saved_format(options, PLAIN_FORMATS)
    game = one_of("game", options.game or "classic", GAMES)
    dice = one_of("set of dice", options.dice or (game if game in DICE else "classic"), DICE)
    rules = rules_from(options, GAMES[DICE[dice][0]])
    is_choosy = options.min_words is not None or options.max_words is not None
    if not is_choosy and (options.words or options.exclude or options.common):
        feedback.note("The word list has no effect without --min-words or --max-words.")
    lexicon = dictionary(options) if is_choosy else None
    boards = rolls(dice, options.seed, lexicon, rules, options.min_words, options.max_words)
    rows = zip(itertools.islice(boards, 1 if options.count is None else options.count))
    # A board that took many rolls is printed at once.
    size = 1 if is_choosy else _BOARDS_IN_BATCH
    deliver_rows(options, ("board",), iter(lambda: list(itertools.islice(rows, size)), []))
    return 0
