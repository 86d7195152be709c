"""The public functions for word searches."""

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

    With `stream`, the occurrences are not held in memory, so there is no limit on their number. The search
    then runs when the result is counted or iterated, or its answers are first asked for.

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
    """Every `[row, col]` where the word starts, once, row by row.

    >>> search(["abab", "abeb", "ebeb"], "abe")
    [[0, 0], [0, 2], [1, 0]]
    """
    folding, compile_words = compiler_for(bool(case_sensitive), bool(ignore_accents), language)
    cells, trie = as_cells(grid), compile_words([word])
    if punctuation_in(trie):
        scan = Scan(grid_of(cells), lexicon_of(trie), both_ends=True)
        return starts(scan.query, scan.stream())
    letters = letters_of_kinds(cells.kinds, folding)
    query = Query(trie, cells, letters, EVERY_DIRECTION, False, 1, True)
    return starts(query, bands.stream(query, None))
