"""An Excel workbook.

It is read from its XML, because the libraries fill in every empty cell of a sheet, which no limit can bound.
"""

import re
from collections.abc import Iterator

from wordsolver.errors import InputError
from wordsolver.feedback import note
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.office import sheet
from wordsolver.reading.sources.office.archive import Archive, Element, attribute, name_of, opened

_COLUMNS = 16_384
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_DATE_FORMATS = dict.fromkeys(map(str, range(14, 23)), "yy")  # the built-in ones
_TRUE = ("1", "true")


def pages(file: File, options: Options) -> Iterator[Page]:
    name, data = file.name, file.data()
    with opened(name, data) as archive:
        yield from _Workbook(archive).pages()


class _Workbook:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        main = archive.linked("", "officeDocument", "xl/workbook.xml")
        self._main = archive.tree(main)
        self._parts = {key: part for *keys, part in archive.links(main) for key in keys}  # by id, and by kind
        strings = self._parts.get("sharedStrings", "xl/sharedStrings.xml")
        self._strings = (
            [_rich_text(item) for item in archive.each(strings, "si")] if strings in archive else []
        )
        self._formats = self._number_formats()

    def pages(self) -> Iterator[Page]:
        for entry in self._main.iterfind("{*}sheets/{*}sheet"):
            self._archive.allowance.visit(100)
            title = entry.get("name", "")
            place = sheet.sheet_place(self._archive.name, title)
            if entry.get("state", "visible") != "visible":
                sheet.note_hidden_sheet(place)
                continue
            part = self._parts[attribute(entry, "id")]
            cells = dict(self._cells(place, part))
            _check_formulas(place, cells)
            filled = ((row, col, text or "") for (row, col), text in cells.items())
            yield sheet.page_of_sheet(place, filled, title, self._text_boxes(part))

    def _text_boxes(self, part: str) -> Iterator[str]:
        for _, kind, drawing in self._archive.links(part):
            if kind == "drawing" and drawing in self._archive:
                for box in self._archive.each(drawing, "txBody"):
                    pieces = box.iter("{*}p", "{*}br", "{*}t")
                    text = "".join(each.text or "" if name_of(each) == "t" else "\n" for each in pieces)
                    self._archive.allowance.keep(text, 1)
                    yield sheet.cell_text(text)

    def _number_formats(self) -> dict[str, str]:
        """Each style's format code, by the style's number."""
        if (part := self._parts.get("styles", "xl/styles.xml")) not in self._archive:
            return {}
        styles = self._archive.tree(part)
        codes = _DATE_FORMATS | {
            e.get("numFmtId", ""): e.get("formatCode", "") for e in styles.iter("{*}numFmt")
        }
        used = styles.iterfind("{*}cellXfs/{*}xf")
        return {str(number): codes.get(style.get("numFmtId", ""), "") for number, style in enumerate(used)}

    def _cells(self, place: str, part: str) -> Iterator[tuple[tuple[int, int], str | None]]:
        """The filled cells. A formula that has no value yet is None."""
        row, hides = -1, False
        for line in self._archive.each(part, "row", "col"):
            hides |= line.get("hidden") in _TRUE
            if name_of(line) == "col":
                continue
            row, col = int(line.get("r") or row + 2) - 1, -1
            if len(line) > _COLUMNS:
                raise InputError(
                    f"{place}, row {row + 1}: a sheet has at most {_COLUMNS:,} columns; save it again"
                )
            self._archive.allowance.spend(len(line))
            for cell in line:
                col = _column(address) if (address := cell.get("r")) else col + 1
                if len(cell) and (text := self._value(cell)) != "":
                    self._archive.allowance.keep(text or "", 0)
                    yield (row, col), text
        if hides:
            sheet.note_hidden_cells(place)

    def _value(self, cell: Element) -> str | None:
        kind, last = cell.get("t"), cell[-1]
        if kind == "inlineStr" and name_of(last) == "is":
            return _rich_text(last)
        value = last.text if name_of(last) == "v" else cell.findtext("{*}v")
        if not value:
            is_computed = kind == "str" and cell.find("{*}v") is not None
            return None if cell.find("{*}f") is not None and not is_computed else ""
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "TRUE" if value in _TRUE else "FALSE"
        if kind in (None, "n"):
            return sheet.number_text(float(value), self._formats.get(cell.get("s", ""), ""))
        return _plain(value)


def _column(address: str) -> int:
    number = 0
    for letter in address[:12].rstrip("0123456789")[:3].upper():
        number = number * 26 + ord(letter) - 64
    return max(number - 1, 0)


def _rich_text(item: Element) -> str:
    """A string is one `t` or runs of them. The reading aids of Japanese text are `t`s too, and left out."""
    if len(item) == 1 and not len(item[0]):
        return _plain(item[0].text or "")
    return _plain("".join(part.text or "" for path in ("{*}t", "{*}r/{*}t") for part in item.iterfind(path)))


def _plain(text: str) -> str:
    if "_x" in text:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return sheet.cell_text(text)


def _check_formulas(place: str, cells: dict[tuple[int, int], str | None]) -> None:
    """A lone formula, such as a count of the words, does no harm. One among letters or formulas does."""
    uncomputed = [cell for cell, text in cells.items() if text is None]
    for row, col in uncomputed:
        around = (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)
        if sum(len(cells[near] or "") <= 2 for near in around if near in cells) >= 2:
            raise InputError(f"{place}, row {row + 1}: {sheet.UNCOMPUTED}")
    if uncomputed:
        row = uncomputed[0][0] + 1
        note(f"{place}, row {row}: skipped, because {sheet.UNCOMPUTED}", "skipped", row)
