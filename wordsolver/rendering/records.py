"""JSON and CSV, written piece by piece so that a long result is never held as text."""

from __future__ import annotations

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from wordsolver.rendering.escaping import printable, spreadsheet_text

if TYPE_CHECKING:
    from wordsolver.boggle.guess import Cell, Path
    from wordsolver.boggle.solution import Entry
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.lines.matches import Match

Record = dict[str, Any]

MATCH_FIELDS = ("word", "row", "col", "end_row", "end_col", "direction")
ENTRY_FIELDS = ("word", "points", "path")
VERDICT_FIELDS = ("guess", "valid", "path")

_encode = json.JSONEncoder(ensure_ascii=False).encode


def match_record(match: Match) -> Record:
    word, (row, col), (end_row, end_col), direction, _ = match
    return dict(zip(MATCH_FIELDS, (word, row + 1, col + 1, end_row + 1, end_col + 1, direction), strict=True))


def entry_record(entry: Entry, wildcards: dict[Cell, str]) -> Record:
    return {"word": entry.word, "points": entry.points, **_path_fields(entry.path, wildcards)}


def verdict_record(verdict: Verdict) -> Record:
    return {
        "guess": verdict.guess,
        "valid": bool(verdict.path),
        **_path_fields(verdict.path, verdict.wildcards),
    }


def _path_fields(path: Path | None, wildcards: dict[Cell, str]) -> Record:
    fields: Record = {"path": path and [[row + 1, col + 1] for row, col in path]}
    if wildcards:
        fields["wildcards"] = [
            {"row": row + 1, "col": col + 1, "letter": letter} for (row, col), letter in wildcards.items()
        ]
    return fields


def json_object(fields: Iterable[tuple[str, Any]]) -> Iterator[str]:
    """A field a line. A value that is an iterator becomes an array with an item a line."""
    opening = "{"
    for name, value in fields:
        yield f"{opening}\n  {_json(name)}: "
        yield from _array(value, "  ") if isinstance(value, Iterator) else [_json(value)]
        opening = ","
    yield "\n}\n"


def json_array(items: Iterable[Any]) -> Iterator[str]:
    yield from _array(items, "")
    yield "\n"


def _array(items: Iterable[Any], indent: str) -> Iterator[str]:
    opening = "["
    for item in items:
        yield f"{opening}\n{indent}  {_json(item)}"
        opening = ","
    yield "[]" if opening == "[" else f"\n{indent}]"


def _json(value: Any) -> str:
    text = _encode(value)
    # JSON leaves some control characters as they are, and a terminal would obey them.
    return text if text.isprintable() else json.dumps(value)


class _Echo:
    """A file for the csv module, whose `writerow` then returns the line."""

    def write(self, line: str) -> str:
        return line


def csv_table(fields: Sequence[str], records: Iterable[Record]) -> Iterator[str]:
    """A header and a line for each record. Lists and truth values are written as in JSON."""
    writer = csv.writer(_Echo(), lineterminator="\n")
    yield writer.writerow(fields)
    for record in records:
        yield writer.writerow([_field(record.get(name)) for name in fields])


def _field(value: Any) -> Any:
    if isinstance(value, str):
        return spreadsheet_text(value)
    return _json(value) if isinstance(value, list | dict | bool) else value


class RowWriter:
    """Renders rows of strings and integers a batch at a time: as JSON, as CSV, or else parted by tabs."""

    def __init__(self, format: str, fields: Sequence[str]) -> None:
        self._format, self._fields, self._started = format, fields, False

    def render(self, rows: Sequence[Sequence[Any]] | None) -> str:
        """None ends the output."""
        if rows is not None and not rows:
            return ""
        started, self._started = self._started, True
        if self._format == "csv":
            header = "" if started else "".join(csv_table(self._fields, ()))
            columns = [
                map(spreadsheet_text, column) if isinstance(column[0], str) else column
                for column in zip(*rows or (), strict=True)
            ]
            writer = csv.writer(_Echo(), lineterminator="\n")
            return header + "".join(map(writer.writerow, zip(*columns, strict=True)))
        if self._format == "json":
            if rows is None:
                return "\n]\n" if started else "[]\n"
            record = "{{" + ", ".join(f"{_json(name)}: {{}}" for name in self._fields) + "}}"
            return (",\n  " if started else "[\n  ") + ",\n  ".join(_filled(record, rows, _json))
        return "".join(_filled("\t".join(["{}"] * len(self._fields)) + "\n", rows, printable)) if rows else ""


def _filled(template: str, rows: Sequence[Sequence[Any]], escape: Callable[[str], str]) -> Iterator[str]:
    # By columns, since a board is scored in less time than a dictionary takes to make.
    columns = zip(*rows, strict=True)
    return map(
        template.format, *(map(escape, each) if isinstance(each[0], str) else each for each in columns)
    )
