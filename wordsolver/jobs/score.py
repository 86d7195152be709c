"""The scores of many boards, one a line."""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.boggle.scoring import BOARDS_PER_REMOTE_TASK, BOARDS_PER_THREAD_TASK, Chunk, score_chunks
from wordsolver.errors import InputError
from wordsolver.jobs.games import executor_for, rules_for
from wordsolver.jobs.report import Rows
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.rules import Rules
from wordsolver.reading.files import source_name, stream_lines

if TYPE_CHECKING:
    from concurrent.futures import Executor

Line = tuple[int, str]


def run(request: Request) -> list[Rows]:
    rules, lexicon = rules_for(request), dictionary(request)

    def batches() -> Generator[list[tuple[object, int]]]:
        with executor_for(request) as executor:
            yield from _scored(request, lexicon, rules, executor)

    return [Rows(("board", "score"), batches())]


def _scored(
    request: Request, lexicon: Lexicon, rules: Rules, executor: Executor | None
) -> Generator[list[tuple[object, int]]]:
    path = str(request.source)
    label = f"{source_name(path)}, line"
    size = BOARDS_PER_THREAD_TASK if executor is None else BOARDS_PER_REMOTE_TASK
    unreadable: list[InputError] = []

    def batches() -> Iterator[list[str]]:
        try:
            yield from stream_lines(path, request.encoding)
        except InputError as error:
            unreadable.append(error)  # for when the boards under way have been printed

    def chunks(lines: Iterator[Line]) -> Iterator[Chunk]:
        while some := list(itertools.islice(lines, size)):
            numbers, boards = zip(*some, strict=True)
            yield Chunk(boards, label, numbers)

    # Here, all that has arrived is answered before more is read, so that a program can talk to
    # this one through pipes. A cluster needs a steady flow instead.
    arrivals: Iterable[Iterator[Line]] = _numbered(batches())
    if executor is not None:
        arrivals = [itertools.chain.from_iterable(arrivals)]
    done = 0
    for lines in arrivals:
        for boards, scores in score_chunks(chunks(lines), lexicon, rules, request.threads, executor):
            yield list(zip(boards, scores, strict=True))
            done += len(scores)
            feedback.progress("Scoring", done, None)
    if unreadable:
        raise unreadable[0]


def _numbered(batches: Iterable[list[str]]) -> Iterator[Iterator[Line]]:
    """Each batch's lines that are not blank, with their numbers."""
    first = 1
    for batch in batches:
        boards = list(map(str.strip, batch))
        yield itertools.compress(enumerate(boards, first), boards)
        first += len(batch)
