"""The scores of many boards, one a line, or a survey of them.

They are scored as `score_boards` and `survey` do it, but a chunk at a time, so that any number can stream.
"""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import Any

from wordsolver import feedback
from wordsolver._core.paths.census import Frequencies
from wordsolver.boggle.scoring import (
    BOARDS_PER_REMOTE_TASK,
    BOARDS_PER_THREAD_TASK,
    Chunk,
    Scored,
    score_chunks,
)
from wordsolver.errors import InputError
from wordsolver.jobs.games import RuleOptions, executor_at
from wordsolver.jobs.word_lists import ListOptions
from wordsolver.model.lexicon import Lexicon, trie_of
from wordsolver.reading.files import source_name, stream_lines
from wordsolver.views import Result
from wordsolver.views.rows import Rows, Totals

Line = tuple[int, str]
Parts = Generator[tuple[Sequence[object], Scored], None, None]
Batches = Generator[list[tuple[Any, ...]], None, None]


def run(
    lists: ListOptions,
    game: RuleOptions,
    *,
    source: str,
    survey: bool = False,
    threads: int | None = None,
    dask: str | None = None,
) -> list[Result]:
    rules, lexicon = game.rules(), lists.dictionary()

    def parts() -> Parts:
        done, unreadable = 0, list[InputError]()
        with executor_at(dask) as executor:
            for chunks in _arrivals(source, lists.encoding, executor is not None, unreadable):
                for boards, part in score_chunks(chunks, lexicon, rules, threads, executor, survey):
                    yield boards, part
                    done += len(boards)
                    feedback.progress("Scoring", done, None)
        if unreadable:
            raise unreadable[0]

    return [Result(_survey(parts(), lexicon) if survey else Rows(("board", "score"), _scores(parts())))]


def _scores(parts: Parts) -> Batches:
    with contextlib.closing(parts):
        for boards, part in parts:
            yield list(zip(boards, part.scores, strict=True))


def _survey(parts: Parts, lexicon: Lexicon) -> Rows:
    frequencies = Frequencies(trie_of(lexicon))
    totals = Totals(functools.cache(frequencies.by_word))

    def batches() -> Batches:
        with contextlib.closing(parts):
            for boards, part in parts:
                frequencies.add(part.seen)
                totals.boards += len(boards)
                totals.points += sum(part.scores)
                totals.words += sum(part.counts)
                yield list(zip(boards, part.scores, part.counts, part.longest, strict=True))

    return Rows(("board", "score", "count", "longest"), batches(), totals)


def _arrivals(
    path: str, encoding: str | None, is_for_cluster: bool, unreadable: list[InputError]
) -> Iterator[Iterator[Chunk]]:
    """The boards, in groups that are each answered before more is read, so that a program can talk to this
    one through pipes. A cluster needs a steady flow instead, and gets them all as one group.

    A fault in the file goes into `unreadable`, to be raised once the boards before it have been printed.
    """
    label, size = (
        f"{source_name(path)}, line",
        BOARDS_PER_REMOTE_TASK if is_for_cluster else BOARDS_PER_THREAD_TASK,
    )

    def batches() -> Iterator[list[str]]:
        try:
            yield from stream_lines(path, encoding)
        except InputError as error:
            unreadable.append(error)

    def chunks(lines: Iterator[Line]) -> Iterator[Chunk]:
        while some := list(itertools.islice(lines, size)):
            numbers, boards = zip(*some, strict=True)
            yield Chunk(boards, label, numbers)

    groups = _numbered(batches())
    return map(chunks, [itertools.chain.from_iterable(groups)] if is_for_cluster else groups)


def _numbered(batches: Iterable[list[str]]) -> Iterator[Iterator[Line]]:
    """Each batch's lines that are not blank, with their numbers."""
    first = 1
    for batch in batches:
        boards = list(map(str.strip, batch))
        yield itertools.compress(enumerate(boards, first), boards)
        first += len(batch)
