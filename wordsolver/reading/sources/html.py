"""A web page, a piece of one, or plain XML. No script is run, and nothing is fetched."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import isqrt

from wordsolver.errors import NoPuzzleError
from wordsolver.model.graphemes import width
from wordsolver.model.tiles import is_tile
from wordsolver.reading.files import File
from wordsolver.reading.layout.vocabulary import has_known_sounds, is_pronounceable, role_of_name
from wordsolver.reading.page import Options, Page, Role
from wordsolver.reading.sources.markup import Child, Node, tree_of
from wordsolver.reading.sources.office.sheet import Allowance, Flow, Row, page_of_rows


def _set(tags: str) -> frozenset[str]:
    return frozenset(tags.split())


_HEADINGS = _set("h1 h2 h3 h4 h5 h6 caption legend")
_UNSEEN = _set("head title script style noscript iframe select nav rt rp desc defs rect line path")
_APART = _set("table ul ol dl pre textarea hr section article aside header svg") | _HEADINGS
_INLINE = _set("a b i u s em strong span font code tt kbd small big mark sub sup del ins strike abbr bdi bdo")
_INLINE |= _set("ruby nobr wbr img samp tspan")
_ROLES: dict[str, Role] = {
    **dict.fromkeys(_HEADINGS, "heading"),
    **dict.fromkeys(("li", "dt", "listitem"), "item"),
    **dict.fromkeys(("button", "label", "input", "summary"), "control"),
}
_TEXT_ATTRIBUTES = ("value", "letter", "data-letter", "word", "data-word", "text")  # of an empty element
_COLUMN_ATTRIBUTES = ("data-col", "data-column", "data-c", "data-x", "col", "column", "x")

_SPACES = re.compile(r"[ \t\r\n\f]+")
_COLUMNS = re.compile(r"grid-template-columns\s*:([^;}]{1,999})|grid-cols-(\d{1,4})|--col\w*\s*:\s*(\d{1,4})")
_HIDDEN = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KEEPS_SPACES = re.compile(r"white-space\s*:\s*pre")
_LONGEST_SPAN = 1000  # as browsers have it
_MOST_SCRIPT = 300_000  # characters. More than that is a library
_FEWEST_CELLS = 9
_MOST_WRAPPERS = 8  # round one cell
_SAMPLE = 2000  # the rows that show what a page holds

_topic_of_tag = lru_cache(256)(role_of_name)


def pages(file: File, options: Options) -> Iterator[Page]:
    """What the page shows. If that lacks a grid or a list, scripts' data and hidden parts are tried."""
    name, allowance = file.name, Allowance(file.name)
    root = tree_of(file, allowance)
    reader = _Reader(root, allowance)
    rows = reader.rows(shows_hidden=False)
    cells, scripted = _grid_cells(rows), _script_pages(name, reader.scripts, options)
    if any(_page_cells(page) >= max(2 * cells, _FEWEST_CELLS) for page in scripted):
        yield from [page_of_rows(name, rows), *scripted]
        return
    shown = " ".join(text for row in rows for text in row)[:_MOST_SCRIPT].lower()
    lists = [
        words
        for page in scripted
        for words in page.entries
        if 2 * sum(word.lower() in shown for word in words[:100]) < len(words[:100])
    ]
    lacks_list = not lists and not _has_list(rows)
    if reader.has_hidden and (cells < _FEWEST_CELLS or lacks_list):
        everything = reader.rows(shows_hidden=True)
        if cells < _FEWEST_CELLS <= _grid_cells(everything) or (lacks_list and _has_list(everything)):
            rows, cells = everything, _grid_cells(everything)
    if reader.scripts and cells < _FEWEST_CELLS and not options.words_only:
        raise NoPuzzleError(
            f"{name} has no puzzle in its text, and scripts are not run. If a script draws the puzzle, "
            "copy it from the browser, or print the page to PDF"
        )
    doubts = []
    if 2 * reader.unwrapped > cells:
        doubts.append(
            f"the page does not say where the rows of its {reader.unwrapped} letters end; check them"
        )
    yield page_of_rows(name, rows, doubts)._replace(entries=lists)


def _script_pages(name: str, scripts: Sequence[str], options: Options) -> list[Page]:
    if not (text := ";\n".join(each for each in scripts if len(each) < _MOST_SCRIPT)[-2 * _MOST_SCRIPT :]):
        return []
    from wordsolver.reading.sources.code import data_pages

    return data_pages(name, text, options)


def _page_cells(page: Page) -> int:
    lines = [[line] for token in page.tokens for line in token.text.split("\n")]
    return _grid_cells(lines) + sum(table.rows * table.cols for table in page.tables)


def _grid_cells(rows: Sequence[Row]) -> int:
    """About how many letters stand as a grid's do: in rows of single ones, or in equal runs of no words."""
    lines = [re.findall(r"[^\s,;|]+", " ".join(row)[:200]) for row in rows[:_SAMPLE]]
    alone = ((sum(map(_is_cell, parts)), len(parts)) for parts in lines)
    count = sum(cells for cells, parts in alone if cells > 2 and 4 * cells >= 3 * parts)
    for length, group in groupby((part for parts in lines for part in parts if len(part) > 2), len):
        run = list(group)
        if len(run) > 2 and not all(is_pronounceable(part) and has_known_sounds(part) for part in run):
            count += length * len(run)
    return count


def _has_list(rows: Sequence[Row]) -> bool:
    """Whether three short entries stand together, on a line each or on one line."""
    run = 0
    for text in (text for row in rows[:_SAMPLE] for text in row if text):
        is_entry = (
            len(text) > 2 and text.count(" ") < 3 and getattr(text, "role", "") not in ("link", "heading")
        )
        run = run + 1 if is_entry else 0
        if run > 2 or len(re.findall(r"\w\w,|\b[A-Z]{3}", text[:200])) > 2:
            return True
    return False


class _Reader:
    def __init__(self, root: Node, allowance: Allowance) -> None:
        self._root, self._allowance, self._shows_hidden = root, allowance, False
        self.has_hidden = False
        self.unwrapped = 0  # the most letters in one element whose rows could not be told
        self.scripts = ["".join(map(str, each.children)) for each in _descendants(root, "script")]
        self._styled_widths: dict[str, set[int]] = {}  # by the class or id that ends a selector
        for style in _descendants(root, "style"):
            for rule in "".join(map(str, style.children)).split("}"):
                selector, _, body = rule.rpartition("{")
                for name in re.findall(r"[.#]([\w-]+)\s*(?:,|$)", selector[-200:]):
                    self._styled_widths.setdefault(name, set()).update(_column_counts(body[:2000]))

    def rows(self, *, shows_hidden: bool) -> list[Row]:
        self._shows_hidden = shows_hidden
        self._write(self._root, flow := Flow(), verbatim=False)
        return flow.finish()

    def _seen(self, parent: Node) -> list[Child]:
        self._allowance.spend(3 * len(parent.children))
        return [each for each in parent.children if isinstance(each, str) or self._is_seen(each)]

    def _is_seen(self, node: Node) -> bool:
        tag, attributes, children = node
        if tag in _UNSEEN and (self._root.tag == "html" or tag in ("title", "desc", "style", "script")):
            return False
        if tag == "template":  # where a page keeps the puzzles that it shows later
            return any(_descendants(node, "td"))
        if (
            attributes.get("aria-hidden") == "true"
            and "".join(_cell_text(c) or "" for c in children).isdecimal()
        ):
            return False  # the numbers of the rows or the columns
        if tag == "footer" or _is_hidden(node):
            self.has_hidden = True
            return self._shows_hidden and _cell_text(node) is None
        return attributes.get("type") != "hidden"

    def _write(self, parent: Node, flow: Flow, *, verbatim: bool) -> None:
        """The content of an element. Like elements side by side are a row of letters or a list."""
        children = self._seen(parent) or [_attribute_text(parent)]
        is_running = (verbatim or flow.role == "heading") and parent.tag not in ("thead", "tbody", "tfoot")
        is_running |= len(children) == 1 and getattr(children[0], "tag", "") != "tr"
        for kind, run in [("", children)] if is_running else _runs(children):
            if not kind:
                self._write_text(run, flow, verbatim)
                continue
            flow.end_line()
            nodes = [each for each in run if isinstance(each, Node)]
            if kind == "letters":
                flow.rows += self._letter_rows(parent, nodes)
            elif kind == "rows":
                flow.rows += filter(None, map(_letters_in, nodes))
            elif kind == "table":
                self._write_table(nodes, flow)
            else:
                for node in nodes:
                    with flow.as_role("item"):
                        self._write_element(node, flow, verbatim)
                        flow.end_line()

    def _write_text(self, run: Sequence[Child], flow: Flow, verbatim: bool) -> None:
        for before, each in zip(["", *run], run, strict=False):
            if isinstance(each, Node):
                if not verbatim and _is_label(before) and _is_label(each):
                    flow.write("  ")  # as in `<span class=word>OTTER</span><span class=clue>it swims</span>`
                self._write_element(each, flow, verbatim)
            elif verbatim:
                first, *others = each.split("\n")
                flow.write(first)
                for line in others:
                    flow.end_line(even_if_blank=True)
                    flow.write(line)
            else:
                text = _SPACES.sub(" ", each)
                flow.write(text.lstrip(" ") if flow.is_after_space() else text)

    def _write_element(self, node: Node, flow: Flow, verbatim: bool) -> None:
        tag, attributes, children = node
        if tag == "br":
            flow.end_line(even_if_blank=True)
            return
        # Any other tag is a line, as a `word` or a `row` is in XML.
        is_apart = tag in _APART or (len(children) > 2 and tag != "word" and _topic_of_tag(tag))
        is_inline = tag in _INLINE and self._root.tag == "html"
        divide = flow.gap if is_apart else (lambda: None) if is_inline else flow.end_line
        role = "link" if tag == "a" and "href" in attributes else _ROLES.get(attributes.get("role", tag), "")
        keeps = tag in ("pre", "textarea", "xmp") or _KEEPS_SPACES.search(attributes.get("style", ""))
        divide()
        with flow.as_role("item" if role == "control" and flow.role == "item" else role):
            if tag == "h1" and attributes.get("dir") == "auto":  # as wordsolver's own pages have it
                flow.write("Title: ")
            self._write(node, flow, verbatim=verbatim or bool(keeps))
            divide()

    def _write_table(self, rows: Sequence[Node], flow: Flow) -> None:
        covered: dict[int, int] = {}  # for each column, the first row that no cell from above reaches
        blank = Flow()
        for top, row in enumerate(rows):
            cells: list[Flow] = []
            for cell in self._seen(row):
                if isinstance(cell, Node):
                    while covered.get(len(cells), 0) > top:
                        self._allowance.visit(4)
                        cells.append(blank)
                    across, down = (_span(cell.attributes.get(name, "")) for name in ("colspan", "rowspan"))
                    self._allowance.visit(across)
                    if down > 1:
                        covered |= dict.fromkeys(range(len(cells), len(cells) + across), top + down)
                    self._write(cell, content := Flow(), verbatim=False)
                    content.is_tall = down > 1
                    cells += [content, *[blank] * (across - 1)]
            flow.table_row(cells)

    def _letter_rows(self, parent: Node, nodes: Sequence[Node]) -> list[Row]:
        """Elements of a letter each are broken into rows by `br`, by their own columns, or by a style."""
        tags = {node.tag for node in nodes if _cell_text(node)}  # An empty one of another tag ends a row.
        lines = [list(run) for are_cells, run in groupby(nodes, lambda node: node.tag in tags) if are_cells]
        rows = [[_cell_text(node) or "" for node in line] for line in lines]
        if 1 < len(rows) < sum(map(len, rows)):
            return list(rows)
        cells = [cell for row in rows for cell in row]
        count = len(cells)
        names = f"{parent.attributes.get('id', '')} {parent.attributes.get('class', '')}"
        placed = [node.attributes for line in lines for node in line]
        stated = (
            {len({each.get(name) for each in placed}) for name in _COLUMN_ATTRIBUTES},
            _column_counts(f"{parent.attributes.get('style', '')};{names}"),
            {cols for name in names.split() for cols in self._styled_widths.get(name, ())},
            {isqrt(count)} if isqrt(count) ** 2 == count else set(),
        )
        fitting = (sorted(cols for cols in each if 1 < cols < count and not count % cols) for each in stated)
        cols = next((each[0] for each in fitting if len(each) == 1), count)
        if cols == count and len(set(cells)) < count:  # An alphabet is a keyboard or an index.
            self.unwrapped = max(self.unwrapped, count)
        return [cells[at : at + cols] for at in range(0, count, cols)]


def _runs(children: Sequence[Child]) -> Iterator[tuple[str, list[Child]]]:
    """The children in runs of one kind: "letters", "rows" of letters, "items", a "table", or text ("")."""
    has_text = any(isinstance(each, str) and each.strip() for each in children)
    kinds = [""]
    for each in children:
        kinds.append(_kind_of(each, kinds[-1], has_text))
    only_letters = set(kinds) == {"", "letters"} and not has_text
    for kind, group in groupby(zip(kinds[1:], children, strict=True), lambda pair: pair[0]):
        run = [each for _, each in group]
        filled = [each for each in run if isinstance(each, Node) and _cell_text(each) != ""]
        if kind == "rows":  # and not whole grids side by side
            is_enough = len(filled) > 1 and len(_letters_in(filled[0])) <= 12 * len(filled)
        else:
            is_enough = kind == "table" or len(filled) > 2 or (only_letters and len(filled) > 1)
        yield kind.partition(" ")[0] if is_enough else "", run


def _kind_of(node: Child, current: str, has_text: bool) -> str:
    """Which kind of run it may belong to. Items must be alike, so their kind names the tag and the class."""
    if isinstance(node, str):
        return "" if node.strip() else current
    text = _cell_text(node)
    if node.tag == "tr":
        return "table"
    if has_text and node.tag in _INLINE:
        return ""
    if node.tag == "br" or (text == "" and current in ("rows", "table")):
        return "" if current.startswith("items") else current
    if text is not None and node.tag not in _APART:
        return "letters"
    if _letters_in(node):
        return "rows"
    return f"items {node.tag} {node.attributes.get('class', '').split()[:1]}" if node.tag in _INLINE else ""


def _letters_in(node: Node, wrappers: int = 2) -> list[str]:
    """The cells of an element that holds one row of them and nothing else, however that is wrapped."""
    inner = [each for each in node.children if isinstance(each, Node) or each.strip()]
    if inner and isinstance(inner[-1], Node) and inner[-1].tag == "br":
        inner.pop()
    if node.tag in ("table", "tbody") or any(isinstance(each, str) or each.tag == "br" for each in inner):
        return []
    if len(inner) == 1 and isinstance(inner[0], Node):
        return _letters_in(inner[0], wrappers - 1) if wrappers else []
    cells = [_cell_text(each) for each in inner if isinstance(each, Node) and not _is_hidden(each)]
    return [cell or "" for cell in cells] if any(cells) and None not in cells else []


def _is_hidden(node: Node) -> bool:
    return "hidden" in node.attributes or _HIDDEN.search(node.attributes.get("style", "")) is not None


def _cell_text(node: Child) -> str | None:
    """The text of an element that holds one cell or nothing, however that is wrapped. Otherwise None."""
    for _ in range(_MOST_WRAPPERS):
        if isinstance(node, str):
            return text if _is_cell(text := node.strip()) else None
        if node.tag == "tr" or len(node.children) > _MOST_WRAPPERS:
            return None
        inner = list(filter(_has_content, node.children))
        if len(inner) > 1:
            return None
        node = inner[0] if inner else _attribute_text(node)
    return None


def _has_content(node: Child) -> bool:
    if isinstance(node, str):
        return bool(node.strip())
    return node.tag not in _UNSEEN and bool(node.children or _attribute_text(node))


def _attribute_text(node: Node) -> str:
    """What an element with no content shows: an input's value, or the letter that a picture stands for."""
    if node.attributes.get("type") in ("checkbox", "radio", "hidden", "range", "number", "color"):
        return ""
    if node.tag == "img":
        stem = node.attributes.get("src", "").rpartition("/")[2].partition(".")[0]
        texts = node.attributes.get("alt", ""), stem
        return next((text for text in texts if len(text) == 1 and text.isalpha()), "")
    return next(filter(None, map(node.attributes.get, _TEXT_ATTRIBUTES)), "")


def _is_cell(text: str) -> bool:
    return len(text) < 2 or (len(text) < 16 and (width(text) <= 2 or is_tile(text)))


def _is_label(node: Child) -> bool:
    """Whether it is a `span` that is styled for what it means. Word processors' classes are like `c12`."""
    return (
        isinstance(node, Node)
        and node.tag == "span"
        and node.attributes.get("class", "")[:4].isalpha()
        and _cell_text(node) is None
    )


def _descendants(parent: Node, tag: str) -> Iterator[Node]:
    stack = [parent]
    while stack:
        if (node := stack.pop()).tag == tag:
            yield node
        stack += [each for each in reversed(node.children) if isinstance(each, Node)]


def _span(text: str) -> int:
    return min(max(int(text), 1), _LONGEST_SPAN) if text.isdecimal() and len(text) < 9 else 1


def _column_counts(styles: str) -> set[int]:
    """From `grid-template-columns: repeat(12, 2em)` or `auto auto auto`, `grid-cols-12` and `--cols: 12`."""
    counts = set()
    for tracks, *numbers in _COLUMNS.findall(styles):
        repeated = re.search(r"repeat\(\s*(\d{1,4})", tracks)
        counts.add(int(repeated[1] if repeated else "".join(numbers) or len(tracks.split())))
    return counts
