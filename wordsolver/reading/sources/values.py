"""The grids and lists in nested data, told by their form and by the names that they are given."""

from collections.abc import Sequence
from typing import Any

from wordsolver.errors import DamageError, InputError
from wordsolver.model.cells import pack
from wordsolver.model.graphemes import width
from wordsolver.model.notation import split_rows
from wordsolver.model.tiles import is_tile, printed, with_bonus
from wordsolver.reading.layout.vocabulary import is_pronounceable, role_of_name
from wordsolver.reading.page import Box, Options, Page, Token

_MOST_BROKEN = 100  # grids; a file with more is refused whole
_UNWANTED = ("notes", "doubts", "hints", "bonuses", "alphabet", "direction", "color", "kind", "path")
_CELL_KEYS = ("letter", "char", "character", "value", "text", "cell", "letra", "content", "l")
_ENTRY_KEYS = ("word", "answer", "term", "palabra", "palavra", "mot")
_WORD_KEYS = (*_ENTRY_KEYS, "text", "value", "name")
_WIDTH_KEYS = ("cols", "columns", "width", "size", "gridsize", "grid_size", "colunas", "columnas")
_TITLE_KEYS = ("title", "name", "theme", "titulo")


class Items(list[Any]):
    """A list that knows where it starts in the text."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


class RaggedError(InputError):
    def __init__(self, row: Any, count: int, cols: int) -> None:
        cells = f"{count} cell{'s' * (count != 1)}"
        super().__init__(f"this row has {cells}, but the others have {cols}; make the rows equally long")
        self.offset: int = getattr(row, "offset", 0)


class Values:
    """What is named as a grid or a list stands as it is. Other strings are left for the layout, as text."""

    def __init__(self, name: str, options: Options, text: str | None = None) -> None:
        """Given the `text` that the values come from, a broken grid is only a page that fails."""
        self._name, self._options, self._text = name, options, text
        self._broken = 0
        self._pages: list[Page] = []
        self._texts: list[str] = []
        self.sizes: dict[str, int] = {}  # a program's numbers by their names, such as `cols`

    def take(self, value: Any, name: str, *, is_whole: bool) -> bool:
        """Whether the value holds anything of use. `is_whole` says that the file holds nothing else."""
        before = len(self._pages) + len(self._texts)
        if is_whole and (isinstance(value, list) or _is_word_map(value)):
            is_rows = not self._options.words_only and len({len(str(row)) for row in value}) == 1
            is_table = isinstance(value, list) and all(isinstance(row, list) for row in value)
            name = "grid" if is_table or (is_rows and isinstance(value, list)) else "words"
        self._record({name: value})
        return len(self._pages) + len(self._texts) > before

    def has_grid(self) -> bool:
        return bool(self._pages) and any(page.tables for page in self._pages[-3:])

    def pages(self) -> list[Page]:
        """What was taken since the last call."""
        pages, texts, self._pages, self._texts = self._pages, self._texts, [], []
        return [*pages, Page(self._name, "character", [Token("\n\n".join(texts), Box(0, 0, 0, 0))])]

    def _record(self, record: dict[str, Any]) -> None:
        """One object may hold a puzzle, and others inside it."""
        try:
            self._take_record(record)
        except RaggedError as error:
            if self._text is None:
                raise
            line, self._broken = self._text.count("\n", 0, error.offset) + 1, self._broken + 1
            damage = DamageError(f"{self._name}, line {line}: {error}")
            if self._broken > _MOST_BROKEN:
                raise damage from None
            self._pages.append(Page(self._name, "character", failure=damage))

    def _take_record(self, record: dict[str, Any]) -> None:
        lowered = {key.lower(): value for key, value in record.items()}
        found: dict[str, list[Any]] = {"grid": [], "list": [], "key": [], "key list": []}
        nested = []
        for key, value in record.items():
            kind = _kind_of(key)
            if kind == "unwanted":
                continue
            if table := self._grid(value, kind, lowered):
                found["key" if kind == "key" else "grid"].append(table)
            elif kind in ("list", "key") and _are_lists(value):
                nested += [(key, {"words": each}) for each in value]
            elif (kind in ("list", "key") or _are_entries(key, value)) and (words := _words(value)):
                found["list" if kind == "list" else "key list"].append(words)
            elif "clues" not in key.lower():
                nested.append((key, value))
        tables, lists = found["grid"] or found["key"], found["list"] or found["key list"]
        if tables or lists:
            title = next((lowered[key] for key in _TITLE_KEYS if isinstance(lowered.get(key), str)), None)
            tables = [_with_bonuses(table, lowered.get("bonuses")) for table in tables]
            grids = [pack(table, len(table[0])) for table in tables]
            self._pages.append(Page(self._name, "character", title=title, tables=grids, entries=lists))
        for key, value in nested:
            self._inside(key, value)

    def _grid(self, value: Any, kind: str, record: dict[str, Any]) -> Sequence[Sequence[str]] | None:
        """The rows of a grid. A grid's form or its stated size may overrule the name that it is given."""
        if not isinstance(value, list | str):
            return None
        stated = (each.get(key) for each in (record, self.sizes) for key in _WIDTH_KEYS)
        widths = [each for each in stated if type(each) is int and each > 0]
        if kind == "list":  # Words may be spelled out letter by letter too.
            is_nested = len(value) > 2 and isinstance(value[0], list) and not self._options.words_only
            rows = _table(value, "", ()) if is_nested else None
            is_letters = rows and all(len(cell) == 1 for cell in rows[0])
            return (
                rows if rows and is_letters and not all(is_pronounceable("".join(r)) for r in rows) else None
            )
        if not kind and value and isinstance(value[0], str) and record.get("rows") == len(value) > 1:
            kind = "grid" if len(value[0]) in widths else kind
        return _table(value, kind, widths)

    def _inside(self, key: str, value: Any) -> None:
        if isinstance(value, dict):
            self._record(value)
        elif isinstance(value, str) and (_kind_of(key) or "\n" in value):
            self._texts.append(value)
        elif isinstance(value, list) and value and all(isinstance(item, str) for item in value):
            if len(value) > 1 and max(map(len, value)) > 2:
                self._texts.append("\n".join(value))
        elif isinstance(value, list):
            for item in value:
                if isinstance(item, dict | list):
                    self._record(item if isinstance(item, dict) else {key: item})


def _kind_of(key: str) -> str:
    return "unwanted" if any(name in key.lower() for name in _UNWANTED) else role_of_name(key)


def _are_entries(key: str, value: Any) -> bool:
    """Whether these are words under another name: objects that each have a `word`, or one-word `clues`."""
    if not isinstance(value, list) or len(value) < 2:
        return False
    if all(isinstance(each, dict) for each in value):
        return all(any(isinstance(each.get(name), str) for name in _ENTRY_KEYS) for each in value)
    return "clues" in key.lower() and all(isinstance(each, str) and each.isalpha() for each in value)


def _is_word_map(value: Any) -> bool:
    """Whether this is like `{"otter": 1}`, or a word with its clue."""
    if not isinstance(value, dict) or any(isinstance(each, dict | list) for each in value.values()):
        return False
    return not any(_kind_of(key) == "grid" and len(str(each)) > 8 for key, each in value.items())


def _cell(value: Any) -> str | None:
    if isinstance(value, dict):
        keyed = {key.lower(): each for key, each in value.items()}
        value = next((keyed[key] for key in _CELL_KEYS if key in keyed), ...)
    elif isinstance(value, list) and value and sum(isinstance(each, str) for each in value) == 1:
        value = next(each for each in value if isinstance(each, str))
    if isinstance(value, str):
        return value if len(value) == 1 and value != " " else printed(value.strip())
    return "" if value is None else str(value) if type(value) is int else None


def _table(value: Any, kind: str, widths: Sequence[int]) -> Sequence[Sequence[str]] | None:
    """The rows of cells, if the value is a grid."""
    if kind == "grid" and isinstance(value, str) and value.isalpha() and len(value) > 8:
        value = list(value)
    if not isinstance(value, list) or not value:
        return None
    if all(isinstance(row, list) for row in value):
        return _rows(value, is_named=kind == "grid")
    if kind != "grid":
        return None
    if all(isinstance(row, str) for row in value) and max(map(len, value)) > 2:
        rows = split_rows([row.replace(",", " ") for row in value])
        return (
            [[cell.strip("\0") for cell in row] if "\0" in row else row for row in rows]
            if _is_even(rows)
            else None
        )
    return _flat(value, widths)


def _is_even(rows: Sequence[Sequence[Any]]) -> bool:
    return len(set(map(len, rows))) == 1 and len(rows[0]) > 0


def _rows(value: list[list[Any]], *, is_named: bool) -> Sequence[Sequence[str]] | None:
    if all(len(row) == 1 and isinstance(row[0], str) and len(row[0]) > 3 for row in value):
        return _table([row[0] for row in value], "grid", ())
    rows: list[Any] = [_letters(row) or list(map(_cell, row)) for row in value]
    sample = [cell for row in rows[:100] for cell in row[:100]]
    if not sample or any(None in row for row in rows if isinstance(row, list)):
        return None
    letters = sum(
        (width(cell) < 3 or is_tile(cell)) and not cell.lstrip("-").isdecimal() for cell in sample if cell
    )
    if not is_named and (2 * letters < len(sample) or len(rows) < 2):
        return None
    if not _is_even(rows):
        lengths = list(map(len, rows))
        cols = max(set(lengths), key=lengths.count)
        if is_named and 2 * letters > len(sample):
            raise next(RaggedError(row, len(row), cols) for row in value if len(row) != cols)
        return None
    return rows


def _letters(row: list[Any]) -> str | None:
    """A row of single plain letters as one string, which is quick."""
    try:
        text = "".join(row)
    except TypeError:
        return None
    return text if len(text) == len(row) and text.isascii() and text.isalpha() and all(row) else None


def _flat(value: list[Any], widths: Sequence[int]) -> Sequence[Sequence[str]] | None:
    """Cells in one list, with their places or with the grid's width beside them."""
    cells = [cell for cell in map(_cell, value) if cell is not None]
    if len(cells) < len(value) or all(type(each) is int for each in value) or len(cells) < 4:
        return None
    for down, right in (("row", "col"), ("row", "column"), ("y", "x")):
        if all(
            isinstance(each, dict) and type(each.get(down)) is type(each.get(right)) is int for each in value
        ):
            cells = [
                cell for *_, cell in sorted((v[down], v[right], c) for v, c in zip(value, cells, strict=True))
            ]
            widths = [len({each[right] for each in value})]
    if len(cells) in widths or (len(set(cells)) == len(cells) > 25):
        return None  # one row, or an alphabet to fill a grid from
    cols = next((each for each in widths if len(cells) % each == 0), len(cells))
    return [cells[at : at + cols] for at in range(0, len(cells), cols)]


def _are_lists(value: Any) -> bool:
    """Whether this is a list for each of several puzzles."""
    return (
        isinstance(value, list)
        and bool(value)
        and all(
            isinstance(each, list)
            and len(each) > 2
            and all(isinstance(word, str) and len(word) > 2 for word in each)
            for each in value
        )
        and any(len(each) > 3 for each in value)
    )


def _words(value: Any) -> list[str] | None:
    """The entries, if the value is a list of words in any usual form."""
    if isinstance(value, dict):
        if any(_kind_of(key) in ("list", "grid") and isinstance(each, list) for key, each in value.items()):
            return None
        inner = [_word(each) if isinstance(each, dict) else None for each in value.values()]
        value = [word or key for key, word in zip(value, inner, strict=True)]
    if not isinstance(value, list):
        return None
    words = [_word(each) for each in value]
    return [" ".join(word.split()) for word in words if word and word.strip()] if None not in words else None


def _word(value: Any) -> str | None:
    if isinstance(value, dict):
        keyed = {key.lower(): each for key, each in value.items()}
        grids = (_table(each, "grid", ()) for key, each in keyed.items() if _kind_of(key) == "grid")
        try:
            is_puzzle = any(grid and len(grid) > 1 and not grid[0][0].isdecimal() for grid in grids)
        except RaggedError:
            is_puzzle = True
        return None if is_puzzle else next((_word(keyed[key]) for key in _WORD_KEYS if key in keyed), None)
    if isinstance(value, list) and value:
        letters = list(map(_cell, value))
        if all(letter and width(letter) == 1 and not letter.isdecimal() for letter in letters):
            return "".join(map(str, letters))
        return value[0] if isinstance(value[0], str) else None
    return value if isinstance(value, str) else str(value) if type(value) is int and value > 99 else None


def _with_bonuses(table: Sequence[Sequence[str]], bonuses: Any) -> Sequence[Sequence[str]]:
    """Lay on the bonuses and values that `wordsolver read` lists beside a grid. Places count from 1."""
    if not isinstance(bonuses, list) or not bonuses:
        return table
    rows = list(map(list, table))
    for each in bonuses:
        match each:
            case {"row": int(row), "col": int(col), "bonus": int() | str() as bonus}:
                if 0 < row <= len(rows) and 0 < col <= len(rows[0]):
                    cell = rows[row - 1][col - 1]
                    rows[row - 1][col - 1] = (
                        with_bonus(cell, bonus) if isinstance(bonus, str) else printed(f"{cell}:{bonus}")
                    )
    return rows
