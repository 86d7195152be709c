"""An OpenDocument text or spreadsheet, as LibreOffice writes them."""

from collections.abc import Iterator

from wordsolver.errors import InputError
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page, Role
from wordsolver.reading.sources.office import sheet
from wordsolver.reading.sources.office.archive import Element, attribute, name_of, opened
from wordsolver.reading.sources.office.sheet import Allowance, Flow, Row

_UNSEEN = frozenset(("annotation", "note", "tracked-changes", "ruby-text", "title", "desc", "binary-data"))
_BOXES = ("text-box", "custom-shape", "rect")
_ROLES: dict[str, Role] = {"h": "heading", "list-item": "item", "a": "link"}


def pages(file: File, options: Options) -> Iterator[Page]:
    name, data = file.name, file.data()
    with opened(name, data) as archive:
        content = archive.tree("content.xml")
        if (workbook := content.find("{*}body/{*}spreadsheet")) is not None:
            yield from _sheets(name, content, workbook, archive.allowance)
            return
        flow = Flow()
        for body in content.iterfind("{*}body"):
            _write(body, flow, archive.allowance, in_paragraph=False)
    yield sheet.page_of_rows(name, flow.finish())


def _sheets(name: str, content: Element, workbook: Element, allowance: Allowance) -> Iterator[Page]:
    hidden = {
        attribute(style, "name")
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if any(attribute(each, "display") == "false" for each in style.iterfind("{*}table-properties"))
    }
    for table in workbook.iterfind("{*}table"):
        allowance.visit(10)
        title = attribute(table, "name")
        place = sheet.sheet_place(name, title)
        if attribute(table, "style-name") in hidden:
            sheet.note_hidden_sheet(place)
            continue
        cells = _sheet_cells(place, table, allowance)
        page = sheet.page_of_sheet(place, cells, title, _text_boxes(table, allowance))
        if any(attribute(line, "visibility") for line in table.iter("{*}table-row", "{*}table-column")):
            sheet.note_hidden_cells(place)
        yield page


def _sheet_cells(place: str, table: Element, allowance: Allowance) -> Iterator[tuple[int, int, str]]:
    """Empty cells are repeated to the edge of the sheet, so only filled ones are spelled out."""
    top = 0
    for row in table.iter("{*}table-row"):
        allowance.visit()
        height, left = _repeats(row, "rows"), 0
        for cell, flow in _cells(row, allowance):
            width = _repeats(cell, "columns")
            if text := _text_of(flow.rows):  # without its text boxes
                allowance.keep(text, 1, width * height)
                yield from ((top + r, left + c, text) for r in range(height) for c in range(width))
            elif attribute(cell, "formula") and not (len(cell) or attribute(cell, "value-type")):
                raise InputError(f"{place}, row {top + 1}: {sheet.UNCOMPUTED}")
            left += width
        top += height


def _text_boxes(table: Element, allowance: Allowance) -> Iterator[str]:
    for box in table.iter(*(f"{{*}}{name}" for name in _BOXES)):
        flow = Flow()
        _write(box, flow, allowance, in_paragraph=False)
        yield _text_of(flow.rows)


def _text_of(rows: list[Row]) -> str:
    return sheet.cell_text("\n".join(map(" ".join, rows)))


def _repeats(element: Element, what: str) -> int:
    return max(int(attribute(element, f"number-{what}-repeated", "1")), 1)


def _cells(row: Element, allowance: Allowance) -> Iterator[tuple[Element, Flow]]:
    for cell in row.iterchildren("{*}table-cell", "{*}covered-table-cell"):
        allowance.visit(2)
        flow = Flow()
        flow.is_tall = attribute(cell, "number-rows-spanned", "1") != "1"
        _write(cell, flow, allowance, in_paragraph=False)
        yield cell, flow


def _write(parent: Element, flow: Flow, allowance: Allowance, *, in_paragraph: bool) -> None:
    """Text between elements counts only inside a paragraph. Elsewhere it is the file's own indenting."""
    flow.write((in_paragraph and parent.text) or None)
    for element in parent:
        allowance.visit()
        name = name_of(element)
        if name in ("s", "tab"):
            count = max(int(attribute(element, "c", "1")), 1)
            allowance.spend(count)
            flow.write(" " * count if name == "s" else "\t")
        elif name == "table-row":
            _write_row(element, flow, allowance)
        elif name == "table":
            flow.gap()
            _write(element, flow, allowance, in_paragraph=False)
            flow.gap()
        elif name in _BOXES:
            _write(element, box := Flow(), allowance, in_paragraph=False)
            flow.set_aside(box)
        elif name not in _UNSEEN:
            is_title = name == "p" and attribute(element, "style-name") == "Title"
            with flow.as_role("heading" if is_title else _ROLES.get(name, "")):
                _write(element, flow, allowance, in_paragraph=in_paragraph or name in ("p", "h"))
                if name in ("p", "h", "line-break"):
                    flow.end_line(even_if_blank=True)
        flow.write((in_paragraph and element.tail) or None)


def _write_row(row: Element, flow: Flow, allowance: Allowance) -> None:
    cells: list[Flow] = []
    height = _repeats(row, "rows")
    for cell, content in _cells(row, allowance):
        width = _repeats(cell, "columns")
        for text in ["", *(text for line in content.rows for text in line)]:
            allowance.keep(text, 1, width * height)
        cells += [content] * width
    allowance.visit(height)
    for _ in range(height):
        flow.table_row(cells)
