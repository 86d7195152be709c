"""The word list that the options ask for."""

from argparse import Namespace
from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.model.grid import Grid
from wordsolver.model.lexicon import Lexicon, folding_of, is_bundled
from wordsolver.reading.files import is_compiled


def read_lists(options: Namespace, paths: Sequence[str]) -> Lexicon:
    return Lexicon.from_file(
        *paths,
        case_sensitive=options.case_sensitive,
        ignore_accents=options.ignore_accents,
        encoding=options.encoding,
    )


def dictionary(options: Namespace) -> Lexicon:
    """The lists of `--words`, or else the bundled one."""
    if options.words:
        return narrowed(read_lists(options, options.words), options)
    lexicon = Lexicon.english(common=bool(options.common))
    if options.case_sensitive or options.ignore_accents:
        lexicon = Lexicon(
            lexicon, case_sensitive=options.case_sensitive, ignore_accents=options.ignore_accents
        )
    return narrowed(lexicon, options)


def puzzle(options: Namespace) -> tuple[Grid, Lexicon | None]:
    """A word search's grid, and its words if it has any."""
    from wordsolver.reading.puzzles import load_puzzle

    grid, lexicon = load_puzzle(
        options.grid,
        ([] if options.word_file is None else [options.word_file]) + options.words,
        encoding=options.encoding,
        case_sensitive=options.case_sensitive,
        ignore_accents=options.ignore_accents,
        wrap=bool(options.wrap),
    )
    return grid, None if lexicon is None else narrowed(lexicon, options)


def unwanted(paths: Sequence[str], lexicon: Lexicon, options: Namespace) -> Lexicon:
    """Words to hold against a list, read with its folding unless they are compiled with their own."""
    # Under another folding, two of the words could merge, and one of them would be overlooked.
    folding = {} if any(map(is_compiled, paths)) else folding_of(lexicon)._asdict()
    return Lexicon.from_file(*paths, encoding=options.encoding, **folding)


def narrowed(lexicon: Lexicon, options: Namespace) -> Lexicon:
    """The list after `--common` and `--exclude`."""
    if options.common and not is_bundled(lexicon):
        lexicon = lexicon._select(Lexicon.english(common=True), keep=True)
    for path in options.exclude:
        lexicon = lexicon._select(unwanted([path], lexicon, options), keep=False)
    if not lexicon:
        feedback.note("The word list is empty, so no word can be found.")
    return lexicon
