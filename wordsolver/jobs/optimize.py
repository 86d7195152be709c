"""The highest-scoring board that can be found."""

import time

from wordsolver import feedback
from wordsolver.boggle.optimizer import DEFAULT_RESTARTS, BoardSearch
from wordsolver.jobs.boggle import SolutionReport
from wordsolver.jobs.games import executor_for, one_board, rules_for
from wordsolver.jobs.report import Unfinished
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary


def run(request: Request) -> list[SolutionReport]:
    lexicon, rules = dictionary(request), rules_for(request)
    start = one_board(request, rules).grid if request.source is not None or request.typed_rows else None
    search = BoardSearch(request.shape or (4, 4), lexicon, rules, request.seed, start)
    restarts, time_limit = request.restarts or DEFAULT_RESTARTS, request.time_limit
    started = None

    def progress() -> tuple[str, int, int]:
        done, elapsed = search.restarts_done, time.monotonic() - (started or 0)
        share = max(done / restarts, min(elapsed / time_limit, 1) if time_limit else 0)
        return f"Best so far {search.best_score:,}, {done:,} of {restarts:,} restarts", int(100 * share), 100

    def best() -> SolutionReport:
        report = SolutionReport(search.best(), lexicon, request.top, has_totals=True)
        report.brief = True
        return report

    try:
        with executor_for(request) as executor:
            started = time.monotonic()
            with feedback.polled(progress):
                search.run(restarts, time_limit, request.threads, executor)
    except (KeyboardInterrupt, Exception) as error:
        # Hours of work outlive a failed cluster too.
        if started and (isinstance(error, KeyboardInterrupt) or search.best_score):
            feedback.note("Interrupted; this is the best board so far.", "unfinished")
            raise Unfinished(best(), error) from None
        raise
    return [best()]
