"""Reports as the content of a file, in any format. This is the one place that knows what a book adds."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver.errors import InputError
from wordsolver.jobs.report import Report
from wordsolver.rendering import cautions
from wordsolver.rendering.escaping import printable

if TYPE_CHECKING:
    from wordsolver.rendering.records import Fields

PLAIN = ("txt", "json", "csv")
PICTURES = ("svg", "html", "pdf", "png", "jpg", "jpeg", "webp")

_PIECES_IN_CHUNK = 1024


def format_of(path: str, formats: Sequence[str]) -> str:
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in formats:
        raise InputError(
            f"{path}: the name must end in one of .{', .'.join(formats)}, which chooses the format"
        )
    return extension


def as_bytes(reports: Sequence[Report], format: str, paper: str = "a4", per_page: int = 1) -> Iterator[bytes]:
    """The content of a file with this extension."""
    if format in PICTURES:
        from wordsolver.jobs.pictures import drawn

        yield drawn(reports, format, paper, per_page)
    else:
        yield from (chunk.encode(errors="backslashreplace") for chunk in as_text(reports, format))


def as_text(reports: Sequence[Report], format: str) -> Iterator[str]:
    """In chunks, so that a long result is never held whole. `txt` is the saved form of `text`."""
    pieces = iter({"json": _json, "csv": _csv}.get(format, _text)(reports, format))
    while some := list(itertools.islice(pieces, _PIECES_IN_CHUNK)):
        yield "".join(some)


def counts_text(reports: Sequence[Report], counts: Sequence[int | None], format: str) -> Iterable[str]:
    """A number a line. Only a book's JSON and CSV have more, to say whose each is."""
    if len(reports) == 1 or format == "text":
        return [f"{count}\n" for count in counts]
    from wordsolver.rendering.records import Fields, csv_lines, json_text

    if format == "csv":
        return csv_lines([("puzzle", "count"), *zip((each.number for each in reports), counts, strict=True)])
    titled = (
        {"title": report.title, "count": count, **_certainty(report)}
        for report, count in zip(reports, counts, strict=True)
    )
    return json_text(Fields([("puzzles", titled)]))


def mended_book(reports: Sequence[Report]) -> Report:
    from wordsolver.jobs.read import PuzzlesReport

    return PuzzlesReport([report.mended for report in reports if report.mended])


def heading(reports: Sequence[Report], index: int) -> str:
    """What goes above a report's text, which is nothing unless it is one of a book."""
    if len(reports) == 1:
        return ""
    name = ": ".join(filter(None, dict.fromkeys([f"Puzzle {reports[index].number}", reports[index].title])))
    return "\n" * (index > 0) + f"== {printable(name)} ==\n"


def summary(reports: Sequence[Report]) -> Iterable[str]:
    return reports[0].summary(reports) if len(reports) > 1 else ()


def guess_line(report: Report) -> str:
    """What goes below a report's text, which is nothing unless its answers are guesses."""
    return f"\n{cautions.GUESSED}\n" * report.is_guessed


def _text(reports: Sequence[Report], format: str) -> Iterator[str]:
    for index, report in enumerate(reports):
        yield heading(reports, index)
        yield from report.text() if format == "text" else report.saved_text()
        yield guess_line(report)
    yield from summary(reports)
    # The command prints the same lines as notes, but a saved file has no notes beside it.
    read = {each.number: each.puzzle for each in reports if each.puzzle and format == "txt"}
    places = cautions.where_to_look(list(read.values()), list(read))
    if places:
        yield "\n"
        yield from (printable(line) + "\n" for line in cautions.in_full([note.message for note in places]))


def _certainty(report: Report) -> dict[str, bool]:
    """What a puzzle's JSON says of how far it can be trusted."""
    sure = {} if report.puzzle is None else {"sure": report.puzzle.sure}
    return sure | {"guessed": True} if report.is_guessed else sure


def _json(reports: Sequence[Report], _: str) -> Iterator[str]:
    from wordsolver.rendering.records import Fields, json_text

    def whole(report: Report) -> Fields | Iterable[Any]:
        content, certainty = report.json(), _certainty(report)
        if isinstance(content, Fields):
            title = [("title", report.title)] * (len(reports) > 1)
            return Fields(itertools.chain(title, certainty.items(), content.pairs))
        # An array has no object for the puzzle, so each item says it.
        items: Iterable[Any] = content
        return (item | certainty for item in items)

    return json_text(Fields([("puzzles", map(whole, reports))]) if len(reports) > 1 else whole(reports[0]))


def _csv(reports: Sequence[Report], _: str) -> Iterable[str]:
    from wordsolver.rendering.records import csv_table

    if len(reports) == 1:
        return reports[0].csv()
    tables = [report.table() for report in reports]
    columns = dict.fromkeys(column for table in tables for column in table.columns)
    records = (
        {"puzzle": n, **record}
        for n, table in zip((each.number for each in reports), tables, strict=True)
        for record in table.records
    )
    return csv_table(["puzzle", *columns], records)
