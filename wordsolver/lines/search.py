"""The public functions for word searches."""

from collections.abc import Iterable

from wordsolver.lines.matches import Matches, unpack_matches
from wordsolver.lines.scan import Scan
from wordsolver.model.checks import text
from wordsolver.model.grid import GridLike, as_grid
from wordsolver.model.lexicon import Lexicon, WordsLike, as_lexicon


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
    lexicon = Lexicon(
        [text("the word", word)],
        case_sensitive=case_sensitive,
        ignore_accents=ignore_accents,
        language=language,
    )
    scan = Scan(as_grid(grid), lexicon, both_ends=True)
    starts = dict.fromkeys(match.start for hits in scan.stream() for match in unpack_matches(scan, hits))
    return list(map(list, starts))
