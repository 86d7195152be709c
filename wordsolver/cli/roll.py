"""`wordsolver roll`"""

import itertools
from argparse import Namespace

from wordsolver.arguments import one_of
from wordsolver.boggle.dice import DICE, rolls
from wordsolver.boggle.rules import GAMES
from wordsolver.cli.game import rules_from
from wordsolver.cli.output import PLAIN_FORMATS, deliver_rows, saved_format
from wordsolver.cli.words import dictionary

_BOARDS_IN_BATCH = 1024


def run(options: Namespace) -> int:
    saved_format(options, PLAIN_FORMATS)
    dice = one_of("set of dice", options.dice or (options.game if options.game in DICE else "classic"), DICE)
    rules = rules_from(options, GAMES[DICE[dice][0]])
    is_choosy = options.min_words is not None or options.max_words is not None
    lexicon = dictionary(options) if is_choosy else None
    boards = rolls(dice, options.seed, lexicon, rules, options.min_words, options.max_words)
    rows = zip(itertools.islice(boards, 1 if options.count is None else options.count))
    # A board that took many rolls is printed at once.
    size = 1 if is_choosy else _BOARDS_IN_BATCH
    deliver_rows(options, ("board",), iter(lambda: list(itertools.islice(rows, size)), []))
    return 0
