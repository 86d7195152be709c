"""Views as the content of a file, in any format. This is the one place that knows what a book adds."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver.errors import InputError
from wordsolver.rendering import cautions
from wordsolver.rendering.escaping import printable
from wordsolver.rendering.file_types import PICTURES
from wordsolver.views.base import View

if TYPE_CHECKING:
    from wordsolver.rendering.records import Fields, Table

_PIECES_IN_CHUNK = 1024


def format_of(path: str, formats: Sequence[str]) -> str:
    extension = os.path.splitext(path)[1][1:].lower()
    if extension not in formats:
        raise InputError(
            f"{path}: the name must end in one of .{', .'.join(formats)}, which chooses the format"
        )
    return extension


def as_bytes(views: Sequence[View], format: str) -> Iterator[bytes]:
    """The content of a file with this extension."""
    if format in PICTURES:
        from wordsolver.views.pictures import drawn

        yield drawn(views, format)
    else:
        yield from (
            chunk.encode(errors="backslashreplace") for chunk in as_text(views, format, is_saved=True)
        )


def as_text(views: Sequence[View], format: str, is_saved: bool = False) -> Iterator[str]:
    """In chunks, so that a long result is never held whole. A saved file has no standard error beside it."""
    pieces = iter({"json": _json, "csv": _csv}.get(format, _text)(views, is_saved))
    while some := list(itertools.islice(pieces, _PIECES_IN_CHUNK)):
        yield "".join(some)


def totals_text(views: Sequence[View], format: str) -> Iterable[str]:
    """How many words each search found: a number a line. A book's JSON and CSV also say whose each is."""
    counts = [len(view.result) for view in views]
    if len(views) == 1 or format == "text":
        return [f"{count}\n" for count in counts]
    from wordsolver.rendering.records import Fields, csv_lines, json_text

    if format == "csv":
        return csv_lines([("puzzle", "count"), *zip((each.number for each in views), counts, strict=True)])
    titled = (
        {"title": view.title, "count": count, **_certainty(view)}
        for view, count in zip(views, counts, strict=True)
    )
    return json_text(Fields([("puzzles", titled)]))


def heading(views: Sequence[View], index: int) -> str:
    """What goes above a view's text, which is nothing unless it is one of a book."""
    if len(views) == 1:
        return ""
    name = ": ".join(filter(None, dict.fromkeys([f"Puzzle {views[index].number}", views[index].title])))
    return "\n" * (index > 0) + f"== {printable(name)} ==\n"


def summary(views: Sequence[View]) -> Iterable[str]:
    return views[0].summary(views) if len(views) > 1 else ()


def guess_line(view: View) -> str:
    """What goes below a view's text, which is nothing unless its answers are guesses."""
    return f"\n{cautions.GUESSED}\n" * view.is_guessed


def _text(views: Sequence[View], is_saved: bool) -> Iterator[str]:
    for index, view in enumerate(views):
        yield heading(views, index)
        yield from view.saved_text() if is_saved else view.text()
        yield guess_line(view)
    yield from summary(views)
    # The command prints the same lines as notes, but a saved file has no notes beside it.
    read = {each.number: each.puzzle for each in views if each.puzzle and is_saved}
    places = cautions.where_to_look(list(read.values()), list(read))
    if places:
        yield "\n"
        yield from (printable(line) + "\n" for line in cautions.in_full([note.message for note in places]))


def _certainty(view: View) -> dict[str, bool]:
    """What a puzzle's JSON says of how far it can be trusted."""
    sure = {} if view.puzzle is None else {"sure": view.puzzle.sure}
    return sure | {"guessed": True} if view.is_guessed else sure


def _json(views: Sequence[View], _: bool) -> Iterator[str]:
    from wordsolver.rendering.records import Fields, json_text

    def whole(view: View) -> Fields | Iterable[Any]:
        content, certainty = view.json(), _certainty(view)
        if isinstance(content, Fields):
            title = [("title", view.title)] * (len(views) > 1)
            return Fields(itertools.chain(title, certainty.items(), content.pairs))
        # An array has no object for the puzzle, so each item says it.
        items: Iterable[Any] = content
        return (item | certainty if isinstance(item, dict) else item for item in items)

    return json_text(Fields([("puzzles", map(whole, views))]) if len(views) > 1 else whole(views[0]))


def _csv(views: Sequence[View], is_saved: bool) -> Iterable[str]:
    from wordsolver.rendering.records import csv_table

    marks = [_marks(view) if is_saved else {} for view in views]
    if len(views) == 1 and not marks[0]:
        return views[0].csv()
    tables = [_marked(view.table(), own) for view, own in zip(views, marks, strict=True)]
    if len(views) == 1:
        return csv_table(*tables[0])
    columns = dict.fromkeys(column for table in tables for column in table.columns)
    records = (
        {"puzzle": n, **record}
        for n, table in zip((each.number for each in views), tables, strict=True)
        for record in table.records
    )
    return csv_table(["puzzle", *columns], records)


def _marks(view: View) -> dict[str, bool]:
    """The columns that warn of a saved CSV's answers. A result that can be trusted needs none."""
    is_unsure = view.settings.tells_all and view.puzzle is not None and not view.puzzle.sure
    return ({"sure": False} if is_unsure else {}) | ({"guessed": True} if view.is_guessed else {})


def _marked(table: Table, marks: dict[str, bool]) -> Table:
    return table._replace(columns=[*table.columns, *marks], records=(each | marks for each in table.records))
