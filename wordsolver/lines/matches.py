"""The results of a straight-line search."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, overload

from wordsolver._core.lines.answers import Answers, unpack
from wordsolver.lines.bands import HIT_SIZE
from wordsolver.lines.directions import DIRECTIONS, Direction
from wordsolver.lines.scan import Scan
from wordsolver.model.grid import Grid, cells_of
from wordsolver.model.lexicon import is_bundled

_UNPACKED_AT_ONCE = 4096


class Match(NamedTuple):
    """One occurrence of a word along a straight line. A cell is `(row, col)`, counted from 0.

    Attributes:
        word: The word as it is listed.
        start: The cell of its first letter.
        end: The cell of its last letter.
        direction: The way that it runs.
        cells: All of its cells, from `start` to `end`.
    """

    word: str
    start: tuple[int, int]
    end: tuple[int, int]
    direction: Direction
    cells: tuple[tuple[int, int], ...]


def unpack_matches(scan: Scan, hits: bytes, first: int = 0, last: int | None = None) -> Iterator[Match]:
    last = len(hits) // HIT_SIZE if last is None else last
    for at in range(first, last, _UNPACKED_AT_ONCE):
        yield from unpack(scan.query, hits, at, min(at + _UNPACKED_AT_ONCE, last), DIRECTIONS, Match)


class AnswerKey:
    """What follows from all the occurrences. They can stream past, so there is no limit on them."""

    def __init__(self, scan: Scan, occurrences: bytes | Iterable[bytes] = ()) -> None:
        """`occurrences` is all of them, or a stream of the first ones."""
        self.scan = scan
        self._answers = Answers(scan.query)
        if isinstance(occurrences, bytes):
            self._answers.add_all(occurrences)
        else:
            for hits in occurrences:
                self.add(hits)

    def add(self, hits: bytes) -> None:
        self._answers.add(hits)

    def answers(self) -> Matches:
        """One occurrence of each word, in list order."""
        return Matches(self.scan, self._answers.hits())

    def answer_list(self) -> list[Match]:
        hits = self._answers.hits()
        return unpack(self.scan.query, hits, 0, len(hits), DIRECTIONS, Match)

    def missing(self) -> list[str]:
        return [] if is_bundled(self.scan.lexicon) else self._answers.missing()

    def leftover(self) -> str:
        kinds = cells_of(self.scan.grid).kinds
        return self._answers.leftover(
            [cell.encode(errors="surrogatepass") * any(map(str.isalnum, cell)) for cell in kinds]
        )


class Matches(Sequence[Match]):
    """What `find_words` returns: a sequence with a `Match` for every occurrence.

    They are in order of row, column, direction and length, and each is made when it is asked for. A word
    that reads the same both ways over the same cells is one occurrence.

    >>> from wordsolver import find_words
    >>> matches = find_words(["rainbow", "hiniar!"], ["rain", "rainbow", "snow"])
    >>> len(matches), [(match.word, match.start) for match in matches.answers()]
    (3, [('rain', (1, 5)), ('rainbow', (0, 0))])
    >>> matches.missing(), matches.leftover()
    (['snow'], 'hi')
    """

    __slots__ = ("_hits", "_key", "_scan")

    def __init__(self, scan: Scan, hits: bytes) -> None:
        self._scan, self._hits = scan, hits
        self._key: AnswerKey | None = None

    @property
    def grid(self) -> Grid:
        """The grid that was searched."""
        return self._scan.grid

    def answers(self) -> list[Match]:
        """Choose one occurrence of each word, as an answer key has it.

        Returns:
            For each word found, in list order: its first occurrence that is not wholly inside one of a
            longer listed word, or else its first.
        """
        return answer_key(self).answer_list()

    def missing(self) -> list[str]:
        """List the words that were not found. `explain` says what comes close to them.

        Returns:
            The words in list order. Those under `min_length`, and the bundled list's, never count.
        """
        return answer_key(self).missing()

    def leftover(self) -> str:
        """Read the cells that no answer uses, which may hide a message.

        Returns:
            Their letters and digits, row by row.
        """
        return answer_key(self).leftover()

    def _new_key(self) -> AnswerKey:
        return AnswerKey(self._scan, self._hits)

    def __len__(self) -> int:
        return len(self._hits) // HIT_SIZE

    @overload
    def __getitem__(self, index: int) -> Match: ...
    @overload
    def __getitem__(self, index: slice) -> list[Match]: ...
    def __getitem__(self, index: int | slice) -> Match | list[Match]:
        if isinstance(index, slice):
            return [self[i] for i in range(len(self))[index]]
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no match {index}; there are {len(self)}")
        at = operator.index(index) % len(self)
        return next(unpack_matches(self._scan, self._hits, at, at + 1))

    def __iter__(self) -> Iterator[Match]:
        return unpack_matches(self._scan, self._hits)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Matches | list):
            return NotImplemented
        return len(self) == len(other) and all(map(operator.eq, self, other))

    def __repr__(self) -> str:
        return f"<Matches: {len(self):,} occurrences>"

    def _repr_svg_(self) -> str | None:
        from wordsolver.rendering.notebook import display

        return display(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return Matches, (self._scan, self._hits)


class StreamedMatches(Matches):
    """Holds no occurrences, and searches again whenever it is iterated. Only indexing collects them all."""

    def __init__(self, scan: Scan) -> None:
        self._scan, self._key = scan, None

    @functools.cached_property
    def _hits(self) -> bytes:  # type: ignore[override]
        return self._scan.collect()

    @functools.cached_property
    def _count(self) -> int:
        return self._scan.count()

    def _new_key(self) -> AnswerKey:
        return AnswerKey(self._scan, self._scan.stream())

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Match]:
        key = AnswerKey(self._scan)  # made on the way, so that asking for the answers needs no new search
        for hits in self._scan.stream():
            key.add(hits)
            yield from unpack_matches(self._scan, hits)
        self._key = key

    def __reduce__(self) -> tuple[Any, ...]:
        return StreamedMatches, (self._scan,)


def scan_of(matches: Matches) -> Scan:
    return matches._scan


def answer_key(matches: Matches) -> AnswerKey:
    if matches._key is None:
        matches._key = matches._new_key()
    return matches._key
