"""`wordsolver compile`"""

from argparse import Namespace

from wordsolver import feedback
from wordsolver.cli.output import check_target
from wordsolver.cli.words import narrowed, read_lists
from wordsolver.errors import InputError


def run(options: Namespace) -> int:
    if options.output == "-":
        raise InputError("a compiled lexicon is not written to standard output; give -o a file's name")
    check_target(options.output, options)
    lexicon = narrowed(read_lists(options, options.lists), options)
    lexicon.save(options.output)
    feedback.note(f"Compiled {len(lexicon):,} words into {options.output}")
    return 0
