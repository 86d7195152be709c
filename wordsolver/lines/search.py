"""The public functions for word searches."""

from collections.abc import Iterable

from wordsolver._core.lines.answers import unpack
from wordsolver.arguments import text
from wordsolver.grid import GridLike, as_grid
from wordsolver.lexicon import Lexicon, WordsLike, as_lexicon
from wordsolver.lines.matches import Matches
from wordsolver.lines.scan import HIT_SIZE, Scan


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
    grid: GridLike, word: str, *, case_sensitive: bool = False, ignore_accents: bool = False
) -> list[list[int]]:
    """Every `[row, col]` where the word starts, once, row by row.

    >>> search(["abab", "abeb", "ebeb"], "abe")
    [[0, 0], [0, 2], [1, 0]]
    """
    lexicon = Lexicon(text("the word", word), case_sensitive=case_sensitive, ignore_accents=ignore_accents)
    scan = Scan(as_grid(grid), lexicon, both_ends=True)
    starts = dict.fromkeys(
        start
        for hits in scan.stream()
        for _, start, _, _ in unpack(scan.query, hits, 0, len(hits) // HIT_SIZE)
    )
    return [list(divmod(start, scan.grid.shape[1])) for start in starts]
