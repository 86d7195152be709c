"""HTML and XML as one simple tree. HTML is parsed as browsers do, by lexbor."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import webencodings
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from wordsolver.reading.decoding import tidy
from wordsolver.reading.files import File
from wordsolver.reading.sources.office.sheet import Allowance

_DEEPEST = 100  # deeper elements are put side by side, as browsers do past 512

# A comment, an element that holds only text, or a tag.
_PIECE = re.compile(
    r"<!(?=--).*?(?:--!?>|\Z)|<(?:[!?]|/[^a-z])[^>]*+|<(script|style|title|textarea|xmp|iframe|noembed|noframes)"
    r"""[\s/>].*?(?=</\1|\Z)|<(/?)([a-z][^\s/>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^>])*+)""",
    re.ASCII | re.DOTALL | re.IGNORECASE,
)
_LESS_THAN = "\ufdd0"  # a code point that is reserved for a program's own use
_ATTRIBUTE = re.compile(r"""[^\s/=]++(?:=(?:"[^"]*+"|'[^']*+')?)?""")
_NEVER_NESTED = {"br", "hr", "img", "input", "link", "meta", "p", "td", "th", "tr", "wbr"}
_FORMATTING = {"b", "big", "code", "em", "font", "i", "nobr", "s", "small", "strike", "strong", "tt", "u"}
_COMPARISONS_IN_STEP, _STEPS_IN_COPY = 32, 4


class Node(NamedTuple):
    tag: str
    attributes: Mapping[str, str]
    children: list["Child"]


Child: TypeAlias = Node | str


def tree_of(file: File, allowance: Allowance) -> Node:
    """The root is named "html" or "xml"."""
    encoding = file.text_encoding(_declared_encoding(file.head()))
    text = tidy(file.data().decode(encoding, "replace"))
    allowance.parse(markup := text.encode(errors="replace"))
    allowance.spend(text.count("\n"))  # the lines of a `pre`
    if text.lstrip().startswith("<?xml") and not re.search(r"(?i)<(html|body|td)\b", text):
        from lxml import etree

        parser = etree.XMLParser(
            encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
        )
        with suppress(etree.LxmlError):  # What is not well formed may still read as HTML.
            return _copied("xml", iter([etree.fromstring(markup.lstrip(), parser)]), allowance)
    if (first := re.search(r"(?i)<tr\b", text)) and not re.search(
        r"(?i)<(table|script)", text[: first.start()]
    ):
        text = f"{text[: first.start()]}<table>{text[first.start() :]}"  # rows that were copied without it
    text = _PIECE.sub(_Meter(allowance).charge, text)
    return _copied(
        "html", iter([LexborHTMLParser(text, options=LexborDocumentOptions.WO_EVENTS).root]), allowance
    )


def _declared_encoding(head: bytes) -> str | None:
    """What a `meta` tag or an XML declaration names. The labels mean what they do in browsers."""
    labels = re.findall(r"""^\s*<\?xml[^>]*encoding=["']([\w-]+)""", head[:200].decode("latin-1"))
    for meta in LexborHTMLParser(head[:4096]).css("meta[charset], meta[http-equiv=content-type i]"):
        label = meta.attributes.get("charset") or meta.attributes.get("content") or ""
        labels.append(re.split(r"(?i)charset\s*=", label)[-1].strip("\"'; "))
    names = (found.codec_info.name for found in map(webencodings.lookup, labels) if found)
    # A page that names UTF-8 or UTF-16 is recognised anyway, unless the name is wrong.
    return next((name for name in names if not name.startswith(("utf", "x-", "replacement"))), None)


class _Meter:
    """Charges in advance for the parts of the standard's algorithm that take quadratic time or memory.

    At each tag the parser may search all the open elements, and copy each formatting element that was left
    open, such as `<b>`. It compares each attribute with the others. Here an element counts as open until it
    is plainly closed, so the estimate errs on the high side.
    """

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._open: list[tuple[str, str]] = []  # names and attributes
        self._formats: Counter[tuple[str, str]] = Counter()
        self._copies = self._foreign = self._page_attributes = 0

    def charge(self, piece: re.Match[str]) -> str:
        """The piece with each inner `<` disguised, so that the parser sees no tag that is not paid for."""
        name, is_end = (piece[3] or "").lower(), bool(piece[2])
        attributes = len(_ATTRIBUTE.findall(piece[4] or piece[0].partition(">")[0]))
        if name in ("html", "body"):  # which gather the attributes of all their tags
            attributes = self._page_attributes = self._page_attributes + attributes
        comparisons = len(self._open) + attributes**2
        self._allowance.spend(4 + comparisons // _COMPARISONS_IN_STEP + self._copies * _STEPS_IN_COPY)
        if is_end and self._open and self._open[-1][0] == name:
            self._count(self._open.pop(), -1)
        elif name and not is_end and (self._foreign or name not in _NEVER_NESTED):
            self._open.append((name, piece[4]))
            self._count(self._open[-1], 1)
        return "<" + piece[0][1:].replace("<", _LESS_THAN)

    def _count(self, tag: tuple[str, str], change: int) -> None:
        if tag[0] in ("svg", "math"):  # in which any tag can nest
            self._foreign += change
        elif tag[0] in _FORMATTING:
            self._formats[tag] += change
            if self._formats[tag] + (change < 0) <= 3:  # The parser keeps at most three that are alike.
                self._copies += change * (1 + len(tag[1]) // 64)


def _copied(kind: str, roots: Iterator[Any], allowance: Allowance) -> Node:
    """A tree of either library as `Node`s."""
    root = Node(kind, {}, [])
    stack = [(root, roots)]
    while stack:
        parent, rest = stack[-1]
        if (child := next(rest, None)) is None:
            stack.pop()
        elif isinstance(child, str):
            parent.children.append(child)
        else:
            allowance.visit(2)
            node, children = _from_xml(child) if kind == "xml" else _from_html(child)
            parent.children.append(node)
            stack.append((node if len(stack) < _DEEPEST else parent, children))
    return root


def _from_html(element: Any) -> tuple[Node, Iterator[Any]]:
    node = Node(element.tag, {name: value or "" for name, value in element.attributes.items()}, [])
    holder = next(iter(element.template_fragments()), element) if node.tag == "template" else element
    return node, (
        each.text_content.replace(_LESS_THAN, "<") if each.is_text_node else each
        for each in holder.iter(include_text=True)
        if each.is_text_node or each.is_element_node
    )


def _from_xml(element: Any) -> tuple[Node, Iterator[Any]]:
    wanted = {name: element.get(name) for name in element.keys()[:20]}
    parts = [element.text, *(part for child in element for part in (child, child.tail))]
    node = Node(str(element.tag).rpartition("}")[2].lower(), wanted, [])
    return node, (part for part in parts if part is not None)
