"""JSON, ipuz, and arrays that were pasted from a program in any usual language. Nothing is run."""

import re
from collections.abc import Iterable, Iterator
from math import isqrt
from typing import Any

from wordsolver.errors import InputError, LimitError
from wordsolver.model.cells import Cells
from wordsolver.reading.layout.vocabulary import role_of_name
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.text import tokens_of
from wordsolver.reading.sources.values import Items, RaggedError, Values

MAX_CHARACTERS = 1 << 26
MAX_BRACKETS = 1_000_000  # twenty commas count as one
MAX_TOKENS = 3_000_000  # in code that is not JSON
_DEEPEST = 100

_COMMENT = r"(?://|\#(?=\s))[^\n]*+|/\*.{0,2000}?\*/"
# A literal starts with brackets before a string or a key, or with two brackets.
_START = (
    rf"""(?s)(?:[\[{{]|(?<![\w)\]])\()(?=(?>\s|{_COMMENT}|[\[{{(]|list\(){{0,400}}+(?:["']|\w+\s*:\s*["'\[\d]))"""
    r"|\[(?=\s*\[)"
)
_STRING = r""""(?>[^"\\\n]|\\.)*+"|'(?>[^'\\\n]|\\.)*+'|`[^`]*+`"""
_TOKEN = (
    rf"""(?s)(?P<skip>{_COMMENT}|\.\w+\((?:["']{{2}}|["'] ["'])?\))|(?P<open>[\[{{(])|(?P<close>[\]}})])"""
    rf"|(?P<string>{_STRING})"
    r"""|(?P<key>=>|[:=])|(?P<call>[\w.]++(?=\())|(?P<word>[^\s,;:=\[\]{}()"'`]++)"""
)
_NAME = r"(\w+)\W*(?::[^=\n]*)?(?:=|<-)[^=\n]*$"
_ASSIGNED_TEXT = rf"\b(\w++)\s*+=\s*+({_STRING})"
_CONSTANTS = {
    "null": None,
    "None": None,
    "nil": None,
    "true": True,
    "True": True,
    "false": False,
    "False": False,
}
_ESCAPES = {"n": "\n", "t": "\t", "r": ""}


def has_literal(text: str) -> bool:
    return re.search(_START, text) is not None


def pages_of(name: str, pieces: Iterable[str], options: Options) -> Iterator[Page]:
    """A page for each grid or list that is named as one, and pages for the text between the grids."""
    text = _whole(name, pieces)
    values = _as_json(name, text, options)
    yield from _without_copies(
        values.pages() if values else _pages_of_code(name, text, Values(name, options, text))
    )


def data_pages(name: str, script: str, options: Options) -> list[Page]:
    """The grids, lists and texts that a script holds as data, without the code round them."""
    values = Values(name, options)
    try:
        for variable, text in re.findall(_ASSIGNED_TEXT, script):
            if role_of_name(variable) and "<" not in text and "${" not in text:
                values.take(_unquoted(text), variable, is_whole=False)
        found = _pages_of_code(name, _whole(name, [";" + script]), values)
        return _without_copies(page for page in found if not any(token.line for token in page.tokens))
    except InputError:
        return []


def _without_copies(pages: Iterable[Page]) -> list[Page]:
    """A program may keep its grid a second time as one flat list of cells."""
    pages = list(pages)

    def letters(table: Cells) -> str:
        return "".join(map("".join, table.each_row()))

    tables = [table for page in pages for table in page.tables]
    if all(table.rows > 1 for table in tables):
        return pages
    grids = {letters(table) for table in tables if table.rows > 1}
    for at, page in enumerate(pages):
        kept = [table for table in page.tables if table.rows > 1 or letters(table) not in grids]
        doubts = [
            f"the file does not say where the rows of its {table.cols} cells end; check them"
            for table in kept
            if table.rows == 1 and isqrt(table.cols) ** 2 != table.cols
        ]
        pages[at] = page._replace(tables=kept, doubts=doubts)
    return pages


def _whole(name: str, pieces: Iterable[str]) -> str:
    kept, size, brackets = [], 0, 0
    for piece in pieces:
        kept.append(piece)
        size, brackets = (
            size + len(piece),
            brackets + piece.count("[") + piece.count("{") + piece.count(",") // 20,
        )
        if size > MAX_CHARACTERS or brackets > MAX_BRACKETS:
            raise _too_large(name)
    return "".join(kept)


def _too_large(name: str) -> LimitError:
    return LimitError(f"{name} is too large for JSON or code; write its rows or words as plain lines")


def _as_json(name: str, text: str, options: Options) -> Values | None:
    import json

    bare = text.strip()
    values = Values(name, options)
    try:
        data = json.loads(bare[5:-1] if bare.startswith("ipuz(") else bare)
        values.take(data, "", is_whole=True)
    except RaggedError:
        return None  # The slower parser knows on which line.
    except InputError:
        raise
    except (ValueError, RecursionError):
        return None
    return values


def _pages_of_code(name: str, text: str, values: Values) -> Iterator[Page]:
    """Each literal goes to `values`. Those that it takes are blanked in the text."""
    parser, starts = _Parser(name, text), re.compile(_START)
    values.sizes = {key.lower(): int(size) for key, size in re.findall(r"\b(\w++)\s*+=\s*+(\d{1,4})\b", text)}
    kept: list[str] = []
    number, done, at = 1, 0, 0
    while match := starts.search(text, at):
        start = match.start()
        value, at = parser.literal(start)
        line = text.rfind("\n", max(start - 200, 0), start) + 1 or max(start - 200, 0)
        assigned = re.search(_NAME, text[line:start].replace("[]", ""))
        is_whole = not start and not text[at : at + 100].strip("; \n")
        if value is None or not values.take(value, assigned[1] if assigned else "", is_whole=is_whole):
            continue
        kept += [text[done : max(line, done) if assigned else start], "\n" * text.count("\n", start, at)]
        done = at
        if values.has_grid():
            above = "".join(kept)
            yield Page(name, "character", tokens_of([above + "\n"], number))
            yield from values.pages()
            kept, number = [], number + above.count("\n")
    yield from values.pages()
    yield Page(name, "character", tokens_of(["".join(kept) + text[done:]], number))


def _error(name: str, text: str, offset: int, cause: str) -> InputError:
    number = text.count("\n", 0, offset) + 1
    return InputError(f"{name}, line {number}: {cause}")


class _Parser:
    """Keeps brackets, strings, keys and bare words, and passes over everything else."""

    def __init__(self, name: str, text: str) -> None:
        self._name, self._text, self._tokens = name, text, 0

    def literal(self, start: int) -> tuple[Any, int]:
        """The value that starts here, and where it ends. None if it is not closed."""
        open_items: list[Items] = []
        for token in re.compile(_TOKEN).finditer(self._text, start):
            self._tokens += 1
            if self._tokens > MAX_TOKENS:
                raise _too_large(self._name)
            if token.lastgroup == "open":
                open_items.append(Items(token.start()))
                if len(open_items) > _DEEPEST:
                    raise _error(self._name, self._text, start, "the brackets are nested too deeply")
            elif token.lastgroup == "close":
                value = _finished(open_items.pop(), token[0])
                if not open_items:
                    return value, token.end()
                open_items[-1] += [value] if value or value == "" else []
            elif token.lastgroup not in ("skip", "call"):
                open_items[-1].append(_atom(token))
        if not self._text[:start].strip():
            raise _error(self._name, self._text, start, "this bracket is never closed")
        return None, start + 1


def _atom(token: re.Match[str]) -> Any:
    text = token[0]
    if token.lastgroup == "key":
        return ...
    if token.lastgroup == "word":
        return int(text) if text.isdecimal() and len(text) < 10 else _CONSTANTS.get(text, text)
    return _unquoted(text)


def _unquoted(text: str) -> str:
    if "\\" not in text:
        return text[1:-1]
    text = re.sub(r"\\(u[0-9a-fA-F]{4}|.)", _unescaped, text[1:-1])
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[1][1:], 16)) if len(escape[1]) > 1 else _ESCAPES.get(escape[1], escape[1])


def _finished(items: Items, bracket: str) -> Any:
    """A list, or a dict if it has keys, which `...` follows. Round brackets round one item are that item."""
    keys = [at for at, item in enumerate(items) if item is ...]
    if not keys:
        return items[0] if bracket == ")" and len(items) == 1 else items
    pairs = {str(items[at - 1]): items[at + 1] for at in keys if 0 < at < len(items) - 1}
    return {"": items[0], **pairs} if keys[0] > 1 and isinstance(items[0], list) else pairs
