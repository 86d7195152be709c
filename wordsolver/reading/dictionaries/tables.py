"""Word lists that are data, in JSON or in a sheet's cells, as lines with a tab between their fields."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from wordsolver.reading.dictionaries.annotated import find_layout
from wordsolver.reading.dictionaries.fields import Layout, Table
from wordsolver.reading.dictionaries.roles import LONG, NUMBER, has_article, named_column, names_words
from wordsolver.reading.files import File
from wordsolver.reading.layout.sheet import Sheet
from wordsolver.reading.layout.vocabulary import role_of_name

_MOST_COLUMNS = 100
_MOST_MEANINGS = 10  # of one word


def table_in_sheet(sheet: Sheet) -> Table | None:
    """Its lines, if they give counts or definitions."""
    if sheet.page.unit != "cell" or sheet.folds or sheet.page.entries:
        return None
    layout = find_layout(sheet.lines)
    return Table(sheet.page.place, sheet.lines, layout) if layout and _has_details(layout) else None


def table_in_json(file: File) -> Table | None:
    """An object whose keys are words, or an array of records, if it gives counts or definitions."""
    if not re.match(
        rb"\s*(\[\s*\[|\[?\s*\{)", file.head()[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    ):
        return None
    import json

    from wordsolver.reading.sources.code import MAX_BRACKETS, MAX_CHARACTERS

    if file.size > MAX_CHARACTERS:
        return None
    text = "".join(file.text())
    try:
        rows = _rows(json.loads(text)) if text.count("[") + text.count("{") <= MAX_BRACKETS else []
        lines = ["\t".join(map(_field, row)) for row in rows]
    except (ValueError, RecursionError):  # The reader of code takes it, or says what is wrong.
        return None
    layout = find_layout(lines)
    return Table(file.name, lines, layout, has_own_heading=False) if layout and _has_details(layout) else None


def _has_details(layout: Layout) -> bool:
    return layout.separator == "\t" and bool(layout.has_counts or layout.definition)


def _rows(data: Any) -> Sequence[Sequence[Any]]:
    """With the columns' names first, if they have any."""
    if isinstance(data, dict):
        named = {key: value for key, value in data.items() if role_of_name(key) and not _defines(value)}
        if len(data) >= LONG or not named or all(isinstance(each, int | float) for each in data.values()):
            return _keyed_rows(data)
        lists = [value for key, value in named.items() if role_of_name(key) == "list"]
        return _rows(lists[0]) if len(lists) == 1 else []
    if isinstance(data, list) and all(isinstance(each, dict) for each in data):
        return _with_names(data)
    return data if isinstance(data, list) and all(isinstance(each, list) for each in data) else []


def _keyed_rows(data: dict[str, Any]) -> Sequence[Sequence[Any]]:
    values = [value for value in data.values() if value is not None]
    if 2 * sum(key.isdecimal() for key in data) > len(data):
        return []
    if all(isinstance(value, dict) for value in values):
        return _with_names([{"word": key} | (value or {}) for key, value in data.items()])
    if all(isinstance(value, int | float | str) and NUMBER.fullmatch(str(value)) for value in values):
        # `{"otter": 1, "heron": 1}` is only a set of words.
        return [("word", "value"), *data.items()] if set(values) - {1} else []
    # Beside a list of words, a few texts are only about that list, such as its description and source.
    if len(data) < LONG and any(map(_holds_words, values)):
        return []
    # In `{"pets": ["guinea pig"]}` and `{"pets": "cat, dog"}`, the values are the words.
    defined = [
        value
        for value in values
        if _defines(value[0] if isinstance(value, list) and value else value)
        or (isinstance(value, str) and not value.isupper() and value.count(" ") >= 2 * value.count(","))
    ]
    return [("word", "definition"), *data.items()] if 2 * len(defined) > len(values) else []


def _with_names(records: Sequence[dict[str, Any]]) -> Sequence[Sequence[Any]]:
    names = list(dict.fromkeys(name for record in records for name in record))
    if len(names) > _MOST_COLUMNS or named_column(names) is None:
        return []
    # A record with a list of words is a theme or a puzzle, and no entry.
    if any(_holds_words(record.get(name)) for name in filter(names_words, names) for record in records):
        return []
    return [names, *([record.get(name) for name in names] for record in records)]


def _holds_words(value: Any) -> bool:
    """Whether it is a list or an object, other than a list of one word's definitions."""
    if isinstance(value, list):
        return len(value) > _MOST_MEANINGS or 2 * sum(map(_defines, value)) < len(value)
    return isinstance(value, dict)


def _defines(value: Any) -> bool:
    return (
        isinstance(value, str)
        and " " in value
        and (has_article(value) or value.count(" ") > 3 + 2 * value.count(","))
    )


def _field(value: Any) -> str:
    parts: Iterable[Any] = value if isinstance(value, list) else [value]
    text = " ".join("; ".join(str(part) for part in parts if isinstance(part, str | int | float)).split())
    text.encode()  # Half of a surrogate pair is a ValueError.
    return '"' + text.replace('"', '""') + '"' if text.startswith('"') else text
