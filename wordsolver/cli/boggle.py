"""`wordsolver boggle`"""

from argparse import Namespace

from wordsolver.boggle.solve import solve_boggle
from wordsolver.cli.game import deliver_solution, rules_from
from wordsolver.cli.output import ALL_FORMATS, saved_format
from wordsolver.cli.words import dictionary
from wordsolver.model.checks import watch_for
from wordsolver.model.grid import read_board


def run(options: Namespace) -> int:
    saved_format(options, ALL_FORMATS)
    rules, board, lexicon = (
        rules_from(options),
        read_board(options.board, options.encoding),
        dictionary(options),
    )
    watch = watch_for(options.time_limit)
    solution = solve_boggle(
        board, lexicon, rules=rules, time_limit=options.time_limit, threads=options.threads
    )
    if options.through:
        from wordsolver.boggle.through import words_through

        row, col = options.through
        solution = words_through(solution, (row - 1, col - 1), watch)
    deliver_solution(options, solution)
    return 0
