"""`wordsolver optimize`"""

import time
from argparse import Namespace

from wordsolver import feedback
from wordsolver.boggle.optimizer import DEFAULT_RESTARTS, BoardSearch
from wordsolver.cli.console import polled_progress
from wordsolver.cli.game import deliver_solution, executor_from, rules_from
from wordsolver.cli.output import ALL_FORMATS, saved_format
from wordsolver.cli.words import dictionary


def run(options: Namespace) -> int:
    saved_format(options, ALL_FORMATS)
    search = BoardSearch(options.shape, dictionary(options), rules_from(options), options.seed)
    restarts, time_limit = options.restarts or DEFAULT_RESTARTS, options.time_limit

    def progress() -> tuple[str, int, int]:
        done, elapsed = search.restarts_done, time.monotonic() - started
        share = max(done / restarts, min(elapsed / time_limit, 1) if time_limit else 0)
        return f"Best so far {search.best_score:,}, {done:,} of {restarts:,} restarts", int(100 * share), 100

    with executor_from(options) as executor:
        started = time.monotonic()
        try:
            with polled_progress(progress):
                search.run(restarts, time_limit, options.threads, executor)
        except (KeyboardInterrupt, Exception) as error:
            # Hours of work outlive a failed cluster too.
            if isinstance(error, KeyboardInterrupt) or search.best_score:
                feedback.note("Interrupted; this is the best board so far.")
                deliver_solution(options, search.best())
            raise
        deliver_solution(options, search.best())
    return 0
