"""The public functions for word searches."""

from __future__ import annotations

from collections.abc import Iterable

from wordsolver._core.lines.answers import starts
from wordsolver._core.lines.query import Query
from wordsolver.engine.phrases import punctuation_in
from wordsolver.lines import bands
from wordsolver.lines.matches import Matches, StreamedMatches
from wordsolver.lines.scan import EVERY_DIRECTION, Scan, letters_of_kinds
from wordsolver.model.compiling import compiler_for
from wordsolver.model.grid import GridLike, as_cells, as_grid, grid_of
from wordsolver.model.lexicon import WordsLike, as_lexicon, lexicon_of


def find_words(
    grid: GridLike,
    words: WordsLike = None,
    *,
    directions: Iterable[str] | None = None,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
    stream: bool = False,
) -> Matches:
    """Find every occurrence of every word along straight lines, in one pass over the grid.

    Start here to solve a word search. Case, spaces, hyphens and apostrophes are ignored, and so is the
    punctuation of a phrase such as `rock & roll` if the grid leaves it out. To match by other rules, pass
    a `Lexicon` that has them.

    Args:
        grid: A `Grid`, row strings, rows of cells, or the text of a grid.
        words: A `Lexicon`, some words, or `None` for the bundled English list. Anything but a `Lexicon`
            is compiled again on each call.
        directions: Those that words may run in, such as `"E,S"` or a list of `Direction`. `None` is all.
        wrap: Let a line go on at the opposite edge. It still uses no cell twice.
        min_length: Pass over words with fewer letters.
        threads: How many to use. `None` is every core, if the grid is large enough to gain.
        stream: Hold no occurrences in memory, so that there is no limit on their number. The search then
            runs when the result is counted or iterated, or its answers are first asked for.

    Returns:
        Every occurrence. Its `answers()` has one for each word, and `missing()` the words not found.

    Raises:
        LimitError: There are over 50 million occurrences, and `stream` is false.

    >>> matches = find_words(["cat", "xox", "xxw"], ["cow", "cat", "dog"])
    >>> [(match.word, match.start, match.end) for match in matches], matches.missing()
    ([('cat', (0, 0), (0, 2)), ('cow', (0, 0), (2, 2))], ['dog'])
    """
    scan = Scan(as_grid(grid), as_lexicon(words), directions, wrap, min_length, threads)
    return StreamedMatches(scan) if stream else Matches(scan, scan.collect())


def search(
    grid: GridLike,
    word: str,
    *,
    case_sensitive: bool = False,
    ignore_accents: bool = False,
    language: str | None = None,
) -> list[list[int]]:
    """Find where one word starts.

    For a list of words, or for a word's direction and cells, use `find_words`.

    Args:
        grid: A `Grid`, row strings, rows of cells, or the text of a grid.
        word: The word or phrase, which may run in any of the eight directions.
        case_sensitive: Tell capitals from small letters.
        ignore_accents: Take `é` as `e`, and the like.
        language: A code such as `"de"`, to match letters as that language's puzzles do.

    Returns:
        Each `[row, col]` where it starts, once, row by row. A palindrome starts at both its ends.

    >>> search(["abab", "abeb", "ebeb"], "abe")
    [[0, 0], [0, 2], [1, 0]]
    """
    folding, compile_words = compiler_for(bool(case_sensitive), bool(ignore_accents), language)
    cells, trie = as_cells(grid), compile_words([word])
    if not word.isalpha() and punctuation_in(trie):
        scan = Scan(grid_of(cells), lexicon_of(trie), both_ends=True)
        return starts(scan.query, scan.stream())
    letters = letters_of_kinds(cells.kinds, folding)
    query = Query(trie, cells, letters, EVERY_DIRECTION, False, 1, True)
    return starts(query, bands.stream(query, None))
