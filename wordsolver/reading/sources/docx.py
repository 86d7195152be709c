"""A Word document."""

from collections.abc import Iterator

from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.office.archive import Element, attribute, name_of, opened
from wordsolver.reading.sources.office.sheet import Allowance, Flow, cells_in, page_of

# Formatting, struck-out revisions, and a second copy of a text box for older programs.
_UNSEEN = frozenset(("pPr", "rPr", "tblPr", "tblGrid", "sectPr", "del", "moveFrom", "rt", "Fallback"))
_CHARACTERS = {"tab": "\t", "noBreakHyphen": "-"}


def pages(file: File, options: Options) -> Iterator[Page]:
    name, data = file.name, file.data()
    with opened(name, data) as archive:
        flow = Flow()
        _write(archive.tree("word/document.xml"), flow, archive.allowance)
    yield page_of(name, cells_in(flow.finish()))


def _write(parent: Element, flow: Flow, allowance: Allowance) -> None:
    for element in parent:
        allowance.spend(2)
        name = name_of(element)
        if name == "t":
            flow.write(element.text)
        elif name in _CHARACTERS:
            flow.write(_CHARACTERS[name])
        elif name == "tr":
            flow.table_row(list(_cells(element, allowance)))
        elif name in ("tbl", "txbxContent"):
            flow.gap()
            _write(element, flow, allowance)
            flow.gap()
        elif name not in _UNSEEN:
            _write(element, flow, allowance)
            if name in ("p", "br", "cr"):
                flow.end_line(even_if_blank=True)


def _cells(row: Element, allowance: Allowance) -> Iterator[Flow]:
    for element in row:
        allowance.visit(2)
        name = name_of(element)
        if name == "tc":
            flow = Flow()
            _write(element, flow, allowance)
            yield flow
            yield from _blanks(element.find("{*}tcPr/{*}gridSpan"), 1, allowance)
        elif name == "trPr":
            yield from _blanks(element.find("{*}gridBefore"), 0, allowance)
        else:  # a content control may wrap a cell
            yield from _cells(element, allowance)


def _blanks(setting: Element | None, less: int, allowance: Allowance) -> list[Flow]:
    count = 0 if setting is None else max(int(attribute(setting, "val", "0")) - less, 0)
    allowance.visit(count)
    return [Flow()] * count
