"""`wordsolver optimize`"""

from argparse import Namespace

from wordsolver import feedback
from wordsolver.boggle.optimizer import DEFAULT_RESTARTS, BoardSearch
from wordsolver.cli.game import deliver_solution, executor_from, rules_from
from wordsolver.cli.output import ALL_FORMATS, saved_format
from wordsolver.cli.words import dictionary


def run(options: Namespace) -> int:
    saved_format(options, ALL_FORMATS)
    search = BoardSearch(options.shape, dictionary(options), rules_from(options), options.seed)
    try:
        with executor_from(options) as executor:
            search.run(options.restarts or DEFAULT_RESTARTS, options.time_limit, options.threads, executor)
    except KeyboardInterrupt:
        feedback.note("Interrupted; this is the best board so far.")
        deliver_solution(options, search.best())
        raise
    deliver_solution(options, search.best())
    return 0
