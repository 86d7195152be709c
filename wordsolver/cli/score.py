"""`wordsolver score`"""

from __future__ import annotations

import contextlib
import itertools
from argparse import Namespace
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING

from wordsolver import feedback
from wordsolver.boggle.scoring import BOARDS_PER_REMOTE_TASK, BOARDS_PER_THREAD_TASK, Chunk, score_chunks
from wordsolver.cli.game import executor_from, rules_from
from wordsolver.cli.output import PLAIN_FORMATS, deliver_rows, saved_format
from wordsolver.cli.words import dictionary
from wordsolver.errors import InputError
from wordsolver.model.checks import thread_count
from wordsolver.model.lexicon import Lexicon
from wordsolver.model.rules import Rules
from wordsolver.reading.files import source_name, stream_lines

if TYPE_CHECKING:
    from concurrent.futures import Executor

Line = tuple[int, str]


def run(options: Namespace) -> int:
    saved_format(options, PLAIN_FORMATS)
    rules, lexicon = rules_from(options), dictionary(options)
    with (
        executor_from(options) as executor,
        contextlib.closing(_scored(options, lexicon, rules, executor)) as rows,
    ):
        deliver_rows(options, ("board", "score"), rows)
    return 0


def _scored(
    options: Namespace, lexicon: Lexicon, rules: Rules, executor: Executor | None
) -> Generator[list[tuple[object, int]]]:
    label, threads = f"{source_name(options.boards)}, line", thread_count(options.threads, 1 << 20)
    size = BOARDS_PER_THREAD_TASK if executor is None else BOARDS_PER_REMOTE_TASK
    waiting: deque[Chunk] = deque()
    unreadable: list[InputError] = []

    def batches() -> Iterator[list[str]]:
        try:
            yield from stream_lines(options.boards, options.encoding)
        except InputError as error:
            unreadable.append(error)  # for when the boards under way have been printed

    def chunks(lines: Iterator[Line]) -> Iterator[Chunk]:
        while some := list(itertools.islice(lines, size)):
            numbers, boards = zip(*some, strict=True)
            waiting.append(Chunk(boards, label, numbers))
            yield waiting[-1]

    # Here, all that has arrived is answered before more is read, so that a program can talk to
    # this one through pipes. A cluster needs a steady flow instead.
    arrivals: Iterable[Iterator[Line]] = _numbered(batches())
    if executor is not None:
        arrivals = [itertools.chain.from_iterable(arrivals)]
    done = 0
    for lines in arrivals:
        for scores in score_chunks(chunks(lines), lexicon, rules, threads, executor):
            yield list(zip(waiting.popleft().boards, scores, strict=False))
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
