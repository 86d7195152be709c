"""JSON, and arrays pasted from Python, JavaScript, Java, C and their kin.

One forgiving parser reads them all, because all that matters is brackets, strings and names.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver.errors import InputError, LimitError
from wordsolver.model.graphemes import width
from wordsolver.model.notation import split_rows
from wordsolver.reading.complaints import LineError, uneven

LONGEST_TEXT = 1 << 26
_MOST_GROUPS = 3_000_000
_DEEPEST = 50

_TOKEN = r"""(?x)
    (?P<run>(?:"[^"\\\n]*+",\s*+){2,4096}+)
  | (?P<long>\"\"\"(?s:.*?)(?:\"\"\"|\Z)|'''(?s:.*?)(?:'''|\Z))
  | (?P<string>(?<==\ )`[^`]*+`|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|“[^“”\n]*+”|‘[^‘’\n]*+’)
  | (?P<skip>//.*|\#(?!\s*+[,\]]).*|/\*(?s:.*?)(?:\*/|\Z)|["'].*)
  | (?P<type>(?<=\w)\[[\w\[\], ]{0,60}\](?=\ ?=)|(?<=\w)(?:\[\w*+\])++|\[\](?=[\[\w]))
  | (?P<open>[\[{(]) | (?P<close>[\]})]) | (?P<names>[:=]) | (?P<next>[,;\n])
  | (?P<bare>[^\s\[\]{}(),;:="'“‘]++)
"""
_ESCAPES = {"n": "\n", "t": "\t", "r": "", "0": ""}
_NOTHING = frozenset(("null", "None", "nil", "undefined"))


class Group(NamedTuple):
    """What is between two brackets, or one named value."""

    name: str
    line: int
    items: list["str | Group"]
    bracket: str = ""


class Literal(NamedTuple):
    """A bare list of strings is not certain to be the grid: it may be the words for a grid in plain text."""

    rows: list[Sequence[str]] | str
    words: list[str]
    lines: range
    is_certain: bool


def looks_like_code(text: str) -> bool:
    head = text[:10_000]
    if "[" not in head and "{" not in head and "(" not in head and "=" not in head:
        return False
    return bool(
        re.search(r"""[\[{(]\s*+["'“‘\[{]|=\s*+["']{3}|= `|(?:^|\n) ?\[\w{1,2},(?!])|\[\s*+(?://|\#)""", head)
    )


def starts_like_code(text: str) -> bool:
    """Whether a list of words is JSON or code. One odd entry in a dictionary must not make it so."""
    start = r"""(?:\s*+(?://|#).*+)*+\s*+(?:[\w<>\[\].*:& ]++=[\w<>.! ]*+(?:\[\])?)?[\[{(]\s*+["'“‘\[{]"""
    return re.match(start, text[:10_000]) is not None


def is_code(line: str) -> bool:
    return line.lstrip().startswith(("import ", "from ", "//", "#include")) or any(c in line for c in "={}(")


def check_length(length: int) -> None:
    if length > LONGEST_TEXT:
        raise LimitError(f"JSON or code is read up to {LONGEST_TEXT:,} characters; save it as plain lines")


def read_literal(text: str) -> Literal | None:
    """The grid in a piece of code or JSON, as rows or as text, and the words if they are there too."""
    root, last_line = _parse(text)
    groups = [group for group in _walk(root) if _role(group.name) != "words"]
    named = [group for group in groups if _role(group.name) == "grid"]
    grids = [group for group in named if _is_table(group) or _is_flat(group)] or list(
        filter(_is_table, groups)
    )
    if not grids:
        loose = [group for group in root.items if isinstance(group, Group) and _is_flat(group)]
        if len(loose) > 1 and all(map(_holds_cells, loose)):
            grids = [Group("", loose[0].line, list(loose))]
        else:
            grids = [group for group in groups if _is_flat(group) and group.bracket][:1]
    if not grids:
        return None
    tables = list(filter(_is_table, grids))
    grid, *others = tables or [max(grids, key=lambda group: len(group.items))]
    if not tables:
        others = [other for other in grids if other is not grid and other.name == grid.name]
    if others:
        raise LineError(others[0].line, "a second grid starts here. Several puzzles need a file each")
    words = _named_words(root)
    if words is None:
        inside = set(map(id, [grid, *grid.items]))
        lists = [group for group in groups if id(group) not in inside and _is_flat(group) and group.bracket]
        words = next((_strings(group) for group in lists if all(map(_has_letters, _strings(group)))), [])
    first = next(item.line for item in root.items if isinstance(item, Group))
    return Literal(_rows(grid), words, range(first, last_line + 1), bool(tables or grid in named))


def literal_words(text: str) -> list[str] | None:
    """The words in a piece of code or JSON: those named so, or else all that it holds."""
    root, _ = _parse(text)
    words = _named_words(root)
    if words is None:
        groups = [item for item in root.items if isinstance(item, Group) and item.bracket]
        words = [word for group in groups for word in _words(group)]
    return words or None


def _parse(text: str) -> tuple[Group, int]:
    stack = [Group("", 0, [])]
    line = last_line = groups = 0
    name, value, is_bare = "", None, False
    for token in re.finditer(_TOKEN, text + "\n"):
        kind, source, top = token.lastgroup, token[0], stack[-1]
        if kind == "type":
            continue
        if kind == "names":
            name, value = name or value or "", None
            continue
        # A bare word is a value only where it ends an item: `new`, `list` and `np.array` never do.
        is_code = is_bare and (kind not in ("next", "close") or len(stack) == 1 or str(value).startswith("."))
        if value is not None and kind != "skip":
            if not is_code:
                value = "" if is_bare and value in _NOTHING else value
                top.items.append(Group(name, line, [value]) if name else value)
                groups, name = groups + bool(name), ""
            value = None
        if kind == "run":
            top.items.extend(_named_first(name, line, source.split('"')[1::2]))
            name = ""
        elif kind in ("string", "long", "bare"):
            is_bare = kind == "bare"
            value = source if is_bare else _unescaped(source[1:-1] if kind == "string" else source[3:-3])
        elif kind == "open":
            stack.append(Group(name, line, [], source))
            groups, name = groups + 1, ""
        elif kind == "close" and len(stack) > 1:
            _close(stack)
            name, last_line = "", line
        elif kind == "next" and source != "\n":
            name = ""
        line += source.count("\n")
        if len(stack) > _DEEPEST:
            raise LineError(line, "the brackets here are nested too deeply to be a grid or a list of words")
        if groups > _MOST_GROUPS:
            raise LimitError("this JSON or code has too many parts; save it as plain lines")
    if len(stack) > 1:
        raise LineError(
            stack[-1].line, f"the {stack[-1].bracket} here is never closed; is the text cut short?"
        )
    return stack[0], last_line


def _named_first(name: str, line: int, values: list[str]) -> list[str | Group]:
    return [Group(name, line, [values[0]]), *values[1:]] if name else list(values)


def _close(stack: list[Group]) -> None:
    group = stack.pop()
    if group.bracket == "(":
        # A call such as `np.array([...], dtype="U1")` stands for its first argument.
        values = [item for item in group.items if isinstance(item, str) or not item.name]
        if len(values) == 1 and isinstance(values[0], Group):
            group = values[0]._replace(name=group.name)
        elif values in ([], [""], [" "]):  # As after `.split`.
            return
    stack[-1].items.append(group)


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text

    def character(escape: re.Match[str]) -> str:
        code = escape[1]
        return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPES.get(code, code)

    text = re.sub(r"(?s)\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|U000[0-9a-fA-F]{5}|.)", character, text)
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").replace("\0", "")


def _role(name: str) -> str | None:
    name = name.lower()
    if any(part in name for part in ("key", "solution", "solved", "mask", "direction")):
        return "other"
    if name.endswith(("words", "word")) or re.search(r"word.?(list|bank)|dictionary|vocabulary", name):
        return "words"
    return "grid" if re.search(r"grid|board|puzzle|letters|matrix|search|^rows$|^cells$", name) else None


def _walk(group: Group) -> Iterator[Group]:
    """Every group, outermost first, but for answer keys and the inside of word lists and tables."""
    for item in group.items:
        if isinstance(item, Group) and (role := item.name and _role(item.name)) != "other":
            yield item
            if role != "words" and not _is_table(item):
                yield from _walk(item)


def _strings(group: Group) -> list[str]:
    return [item for item in group.items if isinstance(item, str)]


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_flat(group: Group) -> bool:
    if not group.bracket:
        return any(mark in str(group.items[0]) for mark in "\n/") or (
            _role(group.name) == "grid" and str(group.items[0]).isalpha()
        )
    return bool(group.items) and all(isinstance(item, str) for item in group.items)


def _holds_cells(group: Group) -> bool:
    return not group.name and 2 * sum(len(cell) < 3 for cell in _strings(group)) > len(group.items)


def _is_table(group: Group) -> bool:
    return bool(group.items) and all(
        isinstance(row, Group) and not row.name and all(isinstance(cell, str) for cell in row.items)
        for row in group.items
    )


def _rows(grid: Group) -> list[Sequence[str]] | str:
    table = [item for item in grid.items if isinstance(item, Group)]
    texts = _strings(grid) or [text for row in table for text in _strings(row)[:2]]
    if not table and len(texts) == 1:
        return texts[0]
    if not table and all(width(text) < 3 for text in texts) and any(width(text) == 1 for text in texts):
        return " ".join(text.strip() or "#" for text in texts)
    if not table or (all(len(row.items) == 1 for row in table) and min(map(width, texts)) > 2):
        rows = split_rows(texts)
    else:
        rows = [[cell.strip() for cell in _strings(row)] for row in table]
    lengths = list(map(len, rows))
    if not any(lengths):
        raise InputError("the grid is empty; it needs at least one row with one cell")
    cols = max(set(lengths), key=lambda length: (lengths.count(length), length))
    for at, length in enumerate(lengths):
        if length != cols:
            raise uneven(table[at].line if table else grid.line, length, cols, f" (it is row {at + 1})")
    return rows


def _named_words(root: Group) -> list[str] | None:
    named = [group for group in _walk(root) if _role(group.name) == "words"]
    words = [word for group in named for word in _words(group)]
    is_dictionary = len(named) > 1 and all(word.isdecimal() for word in words)
    return None if is_dictionary or not any(map(_has_letters, words)) else words


def _words(group: Group) -> list[str]:
    """The strings of a list, the `word` of each record in it, or the keys of a mapping."""
    named = [item for item in group.items if isinstance(item, Group) and item.name]
    for item in named[:20]:
        if (
            item.name.lower() in ("word", "text")
            and _has_letters(str(item.items[:1])[2:-2])
            and len(named) < 20
        ):
            return _strings(item)
    if named and all(_is_flat(item) and item.bracket and _has_letters(str(item.items[0])) for item in named):
        return [word for item in named for word in _strings(item)]
    if named:
        return [item.name for item in named]
    return [word for item in group.items for word in ([item] if isinstance(item, str) else _words(item))]
