"""The public functions for word searches."""

from collections.abc import Iterable

from wordsolver._core.lines.answers import starts
from wordsolver.lines.matches import Matches
from wordsolver.lines.scan import Scan
from wordsolver.model.checks import text
from wordsolver.model.grid import GridLike, as_grid
from wordsolver.model.lexicon import WordsLike, as_lexicon, lexicon_of_words


def find_words(
    grid: GridLike,
    words: WordsLike = None,
    *,
    directions: Iterable[str] | None = None,
    wrap: bool = False,
    min_length: int = 1,
    threads: int | None = None,
) -> Matches:
    """Find every occurrence of every word along straight lines, in one pass over the grid.

    >>> matches = find_words(["cat", "xox", "xxw"], ["cow", "cat", "dog"])
    >>> [(match.word, match.start, match.end) for match in matches], matches.missing()
    ([('cat', (0, 0), (0, 2)), ('cow', (0, 0), (2, 2))], ['dog'])
    """
    scan = Scan(as_grid(grid), as_lexicon(words), directions, wrap, min_length, threads)
    return Matches(scan, scan.collect())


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
    lexicon = lexicon_of_words([text("the word", word)], case_sensitive, ignore_accents, language)
    scan = Scan(as_grid(grid), lexicon, None, False, 1, None, True)
    found = []
    for hits in scan.stream():
        found += starts(scan.query, hits)
    return found
