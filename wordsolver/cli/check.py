"""`wordsolver check`"""

import contextlib
from argparse import Namespace
from collections.abc import Iterable

from wordsolver import feedback
from wordsolver.boggle.guess import PathFinder
from wordsolver.boggle.verdict import judge
from wordsolver.cli.game import rules_from, with_wildcards
from wordsolver.cli.output import PLAIN_FORMATS, deliver, saved_format
from wordsolver.cli.words import dictionary
from wordsolver.model.checks import watch_for
from wordsolver.model.folding import Folding
from wordsolver.model.grid import read_board
from wordsolver.model.lexicon import folding_of
from wordsolver.model.rules import NO_RULES
from wordsolver.rendering import records, text


def run(options: Namespace) -> int:
    saved_format(options, PLAIN_FORMATS)
    rules, board = rules_from(options, NO_RULES), read_board(options.board, options.encoding)
    lexicon = dictionary(options) if options.words or options.common or options.exclude else None
    folding = Folding(bool(options.case_sensitive), bool(options.ignore_accents))
    finder = PathFinder(board, rules, folding if lexicon is None else folding_of(lexicon))
    watch = watch_for(options.time_limit)
    verdicts = [judge(finder, guess, lexicon, watch) for guess in options.guesses]
    rows = [records.verdict_record(verdict) for verdict in verdicts]

    def as_text() -> Iterable[str]:
        return text.verdict_text(verdicts)

    def show() -> None:
        from wordsolver.rendering.terminal import show_verdicts

        show_verdicts(board, verdicts)

    renderers = {
        "text": as_text,
        "txt": as_text,
        "json": lambda: records.json_array(rows),
        "csv": lambda: with_wildcards(records.VERDICT_FIELDS, rows),
    }
    invalid = [verdict for verdict in verdicts if not verdict.path]
    with contextlib.suppress(BrokenPipeError):  # the status is a result too
        deliver(options, renderers, show)
        for verdict in invalid if options.format != "text" else ():
            feedback.note(f"{verdict.guess}: {verdict.reason}")
    return 1 if invalid else 0
