"""A Word document."""

from collections.abc import Iterator

from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page, Role
from wordsolver.reading.sources.office.archive import Archive, Element, attribute, name_of, opened
from wordsolver.reading.sources.office.sheet import Flow, page_of_rows

# Formatting, struck-out revisions, and a second copy of a text box for older programs.
_UNSEEN = frozenset(("pPr", "rPr", "tblPr", "tblGrid", "sectPr", "del", "moveFrom", "rt", "Fallback"))
_CHARACTERS = {"tab": "\t", "noBreakHyphen": "-"}
_OFF = ("0", "false", "off")


def pages(file: File, options: Options) -> Iterator[Page]:
    with opened(file.name, file.data()) as archive:
        main, flow = archive.linked("", "officeDocument", "word/document.xml"), Flow()
        _Reader(archive, archive.linked(main, "styles", "word/styles.xml")).write(archive.tree(main), flow)
    yield page_of_rows(file.name, flow.finish())


class _Reader:
    def __init__(self, archive: Archive, styles: str) -> None:
        self._allowance = archive.allowance
        # A style's id is in the writer's language, but its name is English.
        self._style_names: dict[str, str] = {}
        self._hidden_styles: set[str] = set()
        for style in archive.each(styles, "style") if styles in archive else ():
            key = attribute(style, "styleId")
            self._style_names[key] = _setting(style, "{*}name") or key
            if _setting(style, "{*}rPr/{*}vanish") not in (None, *_OFF):
                self._hidden_styles.add(key)

    def write(self, parent: Element, flow: Flow) -> None:
        for element in parent:
            self._allowance.spend(3)
            name = name_of(element)
            if name == "t":
                flow.write(element.text)
            elif name in _CHARACTERS:
                flow.write(_CHARACTERS[name])
            elif name == "tr":
                flow.table_row(list(self._cells(element)))
            elif name == "tbl":
                flow.gap()
                self.write(element, flow)
                flow.gap()
            elif name == "txbxContent":
                self.write(element, box := Flow())
                flow.set_aside(box)
            elif name not in _UNSEEN and not self._is_hidden(name, element):
                with flow.as_role(self._role(name, element)):
                    self.write(element, flow)
                    if name in ("p", "br", "cr"):
                        flow.end_line(even_if_blank=_setting(element, "{*}pPr/{*}rPr/{*}vanish") is None)

    def _is_hidden(self, name: str, element: Element) -> bool:
        if name == "r" and (vanish := _setting(element, "{*}rPr/{*}vanish")) is not None:
            return vanish not in _OFF
        styles = self._hidden_styles
        return bool(styles) and _setting(element, f"{{*}}{name}Pr/{{*}}{name}Style") in styles

    def _role(self, name: str, element: Element) -> Role:
        if name != "p":
            return "link" if name == "hyperlink" else ""
        key = _setting(element, "{*}pPr/{*}pStyle") or ""
        style = self._style_names.get(key, key).lower()
        if style.startswith(("heading", "title", "subtitle")):
            return "heading"
        return "item" if style.startswith("list") or element.find("{*}pPr/{*}numPr") is not None else ""

    def _cells(self, row: Element) -> Iterator[Flow]:
        for element in row:
            self._allowance.visit(2)
            name = name_of(element)
            if name == "tc":
                flow = Flow()
                flow.is_tall = element.find("{*}tcPr/{*}vMerge") is not None
                self.write(element, flow)
                yield flow
                yield from self._blanks(int(_setting(element, "{*}tcPr/{*}gridSpan") or 0) - 1)
            elif name == "trPr":
                yield from self._blanks(int(_setting(element, "{*}gridBefore") or 0))
            else:  # a content control may wrap a cell
                yield from self._cells(element)

    def _blanks(self, count: int) -> list[Flow]:
        self._allowance.visit(max(count, 0))
        return [Flow()] * count


def _setting(element: Element, path: str) -> str | None:
    """The value of a property, such as `<w:vanish w:val="0"/>`. None if it is not there."""
    found = element.find(path)
    return None if found is None else attribute(found, "val")
