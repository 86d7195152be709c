"""A web page, a piece of one, or plain XML. No script is run, and nothing is fetched."""

import contextlib
import re
from collections.abc import Iterator
from math import isqrt

from lxml import etree

from wordsolver.errors import InputError, LimitError
from wordsolver.model.graphemes import width
from wordsolver.model.tiles import is_tile
from wordsolver.reading.decoding import tidy
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.office.archive import Element
from wordsolver.reading.sources.office.sheet import Allowance, Flow, Row, cells_in, page_of

# Text that is no part of the page as it is read, or that is the site's and not the puzzle's.
_UNSEEN = {"title", "script", "style", "noscript", "select", "nav", "footer", "rt", "rp", "desc"}
_APART = {"table", "ul", "ol", "dl", "pre", "textarea", "hr", "section", "article", "aside", "header", "svg"}
_APART |= {f"h{level}" for level in range(1, 7)} | {"puzzle", "grid", "board", "words"}
_INLINE = {
    "a",
    "b",
    "i",
    "u",
    "s",
    "em",
    "strong",
    "span",
    "font",
    "code",
    "tt",
    "kbd",
    "small",
    "big",
    "mark",
}
_INLINE |= {"sub", "sup", "del", "ins", "strike", "abbr", "bdi", "bdo", "ruby", "nobr", "wbr", "img", "samp"}
_PREFORMATTED = ("pre", "textarea")

_SPACES = re.compile(r"[ \t\r\n\f]+")
_COLUMN_COUNT = re.compile(r"repeat\(\s*(\d{1,4})\s*,|grid-cols-(\d{1,4})")
_HIDDEN = re.compile(r"display\s*:\s*none")
_KEEPS_SPACES = re.compile(r"white-space\s*:\s*pre")
_ATTRIBUTE_PAIRS_IN_VISIT = 256
_LONGEST_SPAN = 1000  # as browsers have it


def pages(file: File, options: Options) -> Iterator[Page]:
    name, text = file.name, _decoded(file, options)
    markup, allowance = text.encode(errors="replace"), Allowance(name)
    allowance.parse(markup)
    allowance.spend(markup.count(b"\n"))  # the lines of a `pre`
    etree.fromstring(markup, etree.HTMLParser(encoding="utf-8", target=_TagCounter(allowance)))  # type: ignore[call-overload]
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    root = etree.fromstring(markup, parser)
    if any(error.level_name == "FATAL" for error in parser.error_log):
        raise LimitError(f"{name} nests its tags too deeply, or has too long a text; save it as plain text")
    flow = Flow()
    if root is not None:
        _Reader(allowance, text).write(root, flow, verbatim=False)
    rows = flow.finish()
    if root is not None and root.find(".//script") is not None and not _may_hold_puzzle(rows):
        raise InputError(
            f"{name} has no puzzle in its text, and scripts are not run. If a script draws the puzzle, "
            "copy it from the browser, or print the page to PDF"
        )
    yield page_of(name, cells_in(rows))


def _decoded(file: File, options: Options) -> str:
    """A page that was saved again as UTF-8 may still name its old encoding, so that is tried second."""
    named = re.search(rb"charset\s*=\s*[\"']?([\w-]{1,20})", file.head(), re.IGNORECASE)
    if named and not options.encoding:
        try:
            file.data().decode()
        except UnicodeDecodeError:
            with contextlib.suppress(LookupError, UnicodeError):
                # As browsers do, Latin-1 is taken to mean Windows-1252.
                encoding = named[1].decode().lower()
                return tidy(file.data().decode("cp1252" if encoding == "iso-8859-1" else encoding))
    return "".join(file.text())


def _may_hold_puzzle(rows: list[Row]) -> bool:
    """Whether three rows in succession are alike, as a grid's are, or short, as a list's are."""
    shapes = [(len(row), 0 if len(row) != 1 or len(row[0].split()) < 3 else len(row[0])) for row in rows]
    return any(a == b == c != (0, 0) for a, b, c in zip(shapes, shapes[1:], shapes[2:], strict=False))


class _TagCounter:
    """Charges for the tree before it is built, which takes quadratic time in a tag's attributes."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._allowance.visit(2 + len(attributes) ** 2 // _ATTRIBUTE_PAIRS_IN_VISIT)

    def close(self) -> None:
        pass


class _Reader:
    def __init__(self, allowance: Allowance, source: str) -> None:
        self._allowance = allowance
        self._styled_widths = _column_counts(source)

    def write(self, parent: Element, flow: Flow, *, verbatim: bool) -> None:
        """The content of an element."""
        if not verbatim and (cells := self._letter_boxes(parent)):
            flow.end_line()
            flow.rows += cells
            return
        _write_text(parent.text, flow, verbatim)
        are_items = not verbatim and _are_items(parent)
        for element in parent:
            if _is_seen(element):
                self._write_element(element, flow, verbatim)
            if are_items:
                flow.end_line()
            _write_text(element.tail, flow, verbatim)

    def _write_element(self, element: Element, flow: Flow, verbatim: bool) -> None:
        tag = element.tag
        if tag == "tr":
            flow.table_row([cell for each in element.iterchildren("td", "th") for cell in self._cells(each)])
        elif tag == "br":
            flow.end_line(even_if_blank=True)
        elif tag == "input":
            flow.write(_own_text(element))
        else:
            # Any other tag is a line, as a `word` or a `row` is in XML.
            divide = flow.gap if tag in _APART else (lambda: None) if tag in _INLINE else flow.end_line
            divide()
            if tag == "h1" and next(element.iterancestors("article"), None) is not None:
                flow.write("Title: ")
            keeps = tag in _PREFORMATTED or _KEEPS_SPACES.search(element.get("style", ""))
            self.write(element, flow, verbatim=verbatim or bool(keeps))
            divide()

    def _cells(self, cell: Element) -> list[Flow]:
        span = cell.get("colspan", "")
        count = min(max(int(span), 1), _LONGEST_SPAN) if span.isdecimal() and len(span) < 9 else 1
        self._allowance.visit(count)
        flow = Flow()
        self.write(cell, flow, verbatim=False)
        return [flow, *[Flow()] * (count - 1)]

    def _letter_boxes(self, parent: Element) -> list[Row] | None:
        """The rows of an element that holds nothing but elements of one cell each, as styles lay them out."""
        if len(parent) < 2 or parent.tag in ("table", "tbody", "thead") or (parent.text or "").strip():
            return None
        rows: list[list[str]] = [[]]
        for element in parent:
            self._allowance.spend(2)
            if (element.tail or "").strip() or element.tag in _UNSEEN or len(element) > 2:
                return None
            if element.tag == "br":
                rows.append([])
            elif _is_cell(text := _own_text(element)) and element.tag != "tr" and not _holds_cells(element):
                rows[-1].append(text)
            else:
                return None
        rows = [row for row in rows if row]
        if not any(map(any, rows)) or sum(map(len, rows)) < 2:
            return None
        return list(rows) if len(rows) > 1 else self._wrapped(parent, rows[0])

    def _wrapped(self, parent: Element, cells: list[str]) -> list[Row]:
        """A whole grid in one element is broken into rows by its style. A row has others beside it."""
        beside = parent.getprevious(), parent.getnext()
        if any(each is not None and each.tag == parent.tag and _holds_cells(each) for each in beside):
            return [cells]
        own = _column_counts(f"{parent.get('style', '')} {parent.get('class', '')}")
        fitting = [n for n in own or self._styled_widths if 1 < n < len(cells) and not len(cells) % n]
        side = isqrt(len(cells))
        if side * side == len(cells) and (side in fitting or (not own and len(fitting) != 1)):
            fitting = [side]
        cols = fitting[0] if len(fitting) == 1 else len(cells)
        return [cells[at : at + cols] for at in range(0, len(cells), cols)]


def _column_counts(styles: str) -> set[int]:
    return {int(found[1] or found[2]) for found in _COLUMN_COUNT.finditer(styles)}


def _is_seen(element: Element) -> bool:
    if element.tag == "template":  # where a page keeps the puzzles that it shows later
        return element.find(".//td") is not None
    if element.get("aria-hidden") == "true" and "".join(map(_own_text, element)).isdecimal():
        return False  # the numbers of the rows or the columns
    is_hidden = element.get("hidden") is not None or _HIDDEN.search(element.get("style", ""))
    return element.tag not in _UNSEEN and not is_hidden


def _are_items(parent: Element) -> bool:
    """Whether it holds only like elements with a word or more each, which its style sets apart."""
    if len(parent) < 3 or (parent.text or "").strip() or parent[0].tag not in _INLINE:
        return False
    like = parent[0].tag, parent[0].get("class", "").split()[:1]
    return all(
        (each.tag, each.get("class", "").split()[:1]) == like
        and not (each.tail or "").strip()
        and not _is_cell(_own_text(each))
        for each in parent
    )


def _own_text(element: Element) -> str:
    """The text of an element that may be one cell, however it is wrapped."""
    while len(element) == 1 and not (element.text or "").strip() and not (element[0].tail or "").strip():
        element = element[0]
    if element.tag == "input":
        value = element.get("value", "").strip()
        return value if element.get("type") != "hidden" and _is_cell(value) else ""
    return "too much" if len(element) else (element.text or "").strip()


def _holds_cells(element: Element) -> bool:
    return len(element) > 1 and _is_cell(_own_text(element[0])) and _is_cell(_own_text(element[1]))


def _is_cell(text: str) -> bool:
    return len(text) < 16 and (width(text) <= 2 or is_tile(text))


def _write_text(text: str | None, flow: Flow, verbatim: bool) -> None:
    if not text:
        return
    if verbatim:
        first, *others = text.split("\n")
        flow.write(first)
        for line in others:
            flow.end_line(even_if_blank=True)
            flow.write(line)
    else:
        text = _SPACES.sub(" ", text)
        flow.write(text.lstrip(" ") if flow.is_after_space() else text)
