"""The highest-scoring board that can be found."""

from wordsolver import feedback
from wordsolver.boggle.optimizer import DEFAULT_RESTARTS, optimize
from wordsolver.boggle.solution import Solution
from wordsolver.jobs.boggle import SolutionReport
from wordsolver.jobs.games import executor_for, one_board, rules_for
from wordsolver.jobs.report import Unfinished
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary


def run(request: Request) -> list[SolutionReport]:
    lexicon, rules = dictionary(request), rules_for(request)
    start = one_board(request, rules).grid if request.source is not None or request.typed_rows else None

    def report(solution: Solution) -> SolutionReport:
        report = SolutionReport(solution, lexicon, request.top, has_totals=True)
        report.brief = True
        return report

    try:
        with executor_for(request) as executor:
            best = optimize(
                request.shape or (4, 4),
                lexicon,
                rules=rules,
                seed=request.seed,
                restarts=request.restarts or DEFAULT_RESTARTS,
                time_limit=request.time_limit,
                threads=request.threads,
                executor=executor,
                start=start,
            )
    except (KeyboardInterrupt, Exception) as error:
        if so_far := vars(error).get("best"):
            feedback.note("Interrupted; this is the best board so far.", "unfinished")
            raise Unfinished(report(so_far), error) from None
        raise
    return [report(best)]
