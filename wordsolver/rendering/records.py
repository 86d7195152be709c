"""JSON and CSV, written piece by piece so that a long result is never held as text."""

from __future__ import annotations

import csv
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from wordsolver.rendering.escaping import printable, spreadsheet_text

if TYPE_CHECKING:
    from wordsolver.boggle.solution import Entry
    from wordsolver.boggle.verdict import Verdict
    from wordsolver.lines.matches import Match
    from wordsolver.model.topology import Cell, Path

Record = dict[str, Any]

MATCH_FIELDS = ("word", "row", "col", "end_row", "end_col", "direction")
ENTRY_FIELDS = ("word", "points", "path")
VERDICT_FIELDS = ("guess", "valid", "path")

_encode = json.JSONEncoder(ensure_ascii=False).encode


class Fields(NamedTuple):
    """A JSON object whose values are made as it is written."""

    pairs: Iterable[tuple[str, Any]]


class Table(NamedTuple):
    columns: Sequence[str]
    records: Iterable[Record]


def match_record(match: Match) -> Record:
    word, (row, col), (end_row, end_col), direction, _ = match
    return dict(zip(MATCH_FIELDS, (word, row + 1, col + 1, end_row + 1, end_col + 1, direction), strict=True))


def bent_record(word: str, path: Path) -> Record:
    """A match's fields, with a path in place of a direction."""
    ends = [number + 1 for number in (*path[0], *path[-1])]
    return {**dict(zip(MATCH_FIELDS, (word, *ends, None), strict=True)), **path_fields(path)}


def entry_record(entry: Entry, wildcards: dict[Cell, str], swaps: dict[Cell, str]) -> Record:
    path = path_fields(entry.path, wildcards=wildcards, swaps=swaps)
    return {"word": entry.word, "points": entry.points, **path}


def verdict_record(verdict: Verdict) -> Record:
    return {
        "guess": verdict.guess,
        "valid": verdict.valid,
        **path_fields(verdict.path, wildcards=verdict.wildcards),
        "reason": verdict.reason,
        "points": verdict.points,
    }


def path_fields(path: Path | None, **changes: dict[Cell, str]) -> Record:
    """The path, and each kind of change to its cells' letters that it uses."""
    fields: Record = {"path": path and [[row + 1, col + 1] for row, col in path]}
    for name, letters in changes.items():
        if letters:
            fields[name] = [
                {"row": r + 1, "col": c + 1, "letter": letter} for (r, c), letter in letters.items()
            ]
    return fields


def json_text(value: Any) -> Iterator[str]:
    yield from _json_lines(value, "")
    yield "\n"


def _json_lines(value: Any, indent: str) -> Iterator[str]:
    """`Fields` get a line each, and so do an iterator's items. Any other value stays on its line."""
    if isinstance(value, Fields):
        brackets, parts = "{}", ((f"{_json(name)}: ", item) for name, item in value.pairs)
    else:
        brackets, parts = "[]", (("", item) for item in value)
    before = brackets[0]
    for label, item in parts:
        if type(item) is not dict and isinstance(item, Fields | Iterator):
            yield f"{before}\n{indent}  {label}"
            yield from _json_lines(item, indent + "  ")
        else:
            yield f"{before}\n{indent}  {label}{_json(item)}"
        before = ","
    yield f"\n{indent}{brackets[1]}" if before == "," else brackets


def _json(value: Any) -> str:
    text = _encode(value)
    # JSON leaves some control characters as they are, and a terminal would obey them.
    return text if text.isprintable() else json.dumps(value)


def path_table(columns: Sequence[str], records: Iterable[Record]) -> Table:
    """With a column for the wildcards' letters if any were used, and likewise for swaps."""
    records = list(records)
    used = [name for name in ("wildcards", "swaps") if any(name in record for record in records)]
    return Table([*columns, *used], records)


class _Echo:
    """A file for the csv module, whose `writerow` then returns the line."""

    def write(self, line: str) -> str:
        return line


def csv_table(fields: Sequence[str], records: Iterable[Record]) -> Iterator[str]:
    """A header and a line for each record. Lists and truth values are written as in JSON."""
    yield from csv_lines([fields])
    yield from csv_lines(map(record.get, fields) for record in records)


def csv_lines(rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    writer = csv.writer(_Echo(), lineterminator="\n")
    return (writer.writerow(map(_field, row)) for row in rows)


def _field(value: Any) -> Any:
    if isinstance(value, str):
        return spreadsheet_text(value)
    return _json(value) if isinstance(value, list | dict | bool) else value


class RowWriter:
    """Renders rows of strings and integers a batch at a time: as JSON, as CSV, or else parted by tabs.

    The JSON is an array. `within` puts that in an object: it has the array's name there, and a function
    that gives the fields after it when the rows have ended.
    """

    def __init__(
        self, format: str, fields: Sequence[str], within: tuple[str, Callable[[], Fields]] | None = None
    ) -> None:
        self._format, self._fields, self._within, self._started = format, fields, within, False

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
            return self._json(rows, started)
        return "".join(_filled("\t".join(["{}"] * len(self._fields)) + "\n", rows, printable)) if rows else ""

    def _json(self, rows: Sequence[Sequence[Any]] | None, started: bool) -> str:
        opening, indent, ending = "[", "\n", "\n"
        if self._within:
            name, rest = self._within
            opening, indent = f"{{\n  {_json(name)}: [", "\n  "
            ending = "," + "".join(json_text(rest())).removeprefix("{") if rows is None else ""
        if rows is None:
            return f"{indent if started else opening}]{ending}"
        record = indent + "  {{" + ", ".join(f"{_json(name)}: {{}}" for name in self._fields) + "}}"
        return ("," if started else opening) + ",".join(_filled(record, rows, _json))


def _filled(template: str, rows: Sequence[Sequence[Any]], escape: Callable[[str], str]) -> Iterator[str]:
    # By columns, since a board is scored in less time than a dictionary takes to make.
    columns = zip(*rows, strict=True)
    return map(
        template.format, *(map(escape, each) if isinstance(each[0], str) else each for each in columns)
    )
