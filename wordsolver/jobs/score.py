"""The scores of many boards, one a line, or a survey of them."""

from __future__ import annotations

import contextlib
import functools
import itertools
from collections.abc import Generator, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver import feedback
from wordsolver._core.paths.census import Frequencies
from wordsolver.boggle.scoring import (
    BOARDS_PER_REMOTE_TASK,
    BOARDS_PER_THREAD_TASK,
    Chunk,
    Scored,
    score_chunks,
)
from wordsolver.errors import InputError, Remedy
from wordsolver.jobs.games import executor_for, rules_for
from wordsolver.jobs.report import Rows
from wordsolver.jobs.request import Request
from wordsolver.jobs.word_lists import dictionary
from wordsolver.model.lexicon import Lexicon, trie_of
from wordsolver.model.rules import Rules
from wordsolver.reading.files import source_name, stream_lines
from wordsolver.rendering.labels import counted
from wordsolver.rendering.records import Fields, RowWriter

if TYPE_CHECKING:
    from concurrent.futures import Executor

Line = tuple[int, str]
Parts = Generator[tuple[Sequence[object], Scored]]

_WORDS_NAMED = 5


def run(request: Request) -> list[Rows]:
    rules, lexicon = rules_for(request), dictionary(request)

    def parts() -> Parts:
        with executor_for(request) as executor:
            yield from _scored(request, lexicon, rules, executor)

    def batches() -> Generator[list[tuple[object, int]]]:
        with contextlib.closing(parts()) as scored:
            for boards, part in scored:
                yield list(zip(boards, part.scores, strict=True))

    return [SurveyRows(parts(), lexicon) if request.survey else Rows(("board", "score"), batches())]


class SurveyRows(Rows):
    """A row for each board. Only sums are kept, so any number of boards can stream through."""

    def __init__(self, parts: Parts, lexicon: Lexicon) -> None:
        super().__init__(("board", "score", "count", "longest"), self._batches(parts))
        self._frequencies = Frequencies(trie_of(lexicon))
        self._boards = self._points = self._words = 0

    def writer(self, format: str) -> RowWriter:
        return RowWriter(format, self.columns, within=("boards", self._fields_after_boards))

    def frequency(self, format: str) -> str:
        writer = RowWriter(format, ("word", "boards"))
        return writer.render(list(self._by_word.items())) + writer.render(None)

    def remarks(self, format: str) -> Iterator[str]:
        """A summary, since only JSON has room for the words beside the boards."""
        if format == "json" or not (boards := self._boards):
            return
        means = f"{self._points / boards:,.1f} points and {self._words / boards:,.1f} words"
        yield f"Surveyed {counted(boards, 'board')}, with {means} on average."
        if commonest := list(itertools.islice(self._by_word.items(), _WORDS_NAMED)):
            shares = ", ".join(f"{word} {count / boards:.1%}" for word, count in commonest)
            yield f"On the most boards: {shares}."
            found = f"Found {counted(len(self._by_word), 'different word')}."
            yield feedback.worded(found, [Remedy("frequency", None, "to save each one's count in a file")])

    @functools.cached_property
    def _by_word(self) -> dict[str, int]:
        return self._frequencies.by_word()

    def _fields_after_boards(self) -> Fields:
        return Fields([("frequency", Fields(self._by_word.items()))])

    def _batches(self, parts: Parts) -> Generator[list[tuple[Any, ...]]]:
        with contextlib.closing(parts):
            for boards, part in parts:
                self._frequencies.add(part.seen)
                self._boards += len(boards)
                self._points += sum(part.scores)
                self._words += sum(part.counts)
                yield list(zip(boards, part.scores, part.counts, part.longest, strict=True))


def _scored(request: Request, lexicon: Lexicon, rules: Rules, executor: Executor | None) -> Parts:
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
        results = score_chunks(chunks(lines), lexicon, rules, request.threads, executor, request.survey)
        for boards, part in results:
            yield boards, part
            done += len(boards)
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
