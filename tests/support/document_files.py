"""Small documents of each format, written by hand so that a test can vary any part."""

import io
import zipfile

from wordsolver import Grid

ROWS = ["CATSMU", "OXYEKD", "WZQAPI", "TBCLNR", "HENVGF"]
GRID = Grid(ROWS)
WORDS = ("CAT", "COW", "SEAL", "HEN")

TRANSITIONAL = "http://schemas.openxmlformats.org/"
SHEETS = f"{TRANSITIONAL}spreadsheetml/2006/main", f"{TRANSITIONAL}officeDocument/2006/relationships"
STRICT_SHEETS = (
    "http://purl.oclc.org/ooxml/spreadsheetml/main",
    "http://purl.oclc.org/ooxml/officeDocument/relationships",
)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return file.getvalue()


def table(rows, row="<tr>{}</tr>", cell="<td>{}</td>"):
    return "".join(row.format("".join(map(cell.format, cells))) for cells in rows)


def each(template, items):
    return "".join(map(template.format, items))


def docx(body):
    space = f"{TRANSITIONAL}wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<document xmlns="{space}"><body>{body}</body></document>'})


def opendocument(kind, body):
    content = f'<document-content xmlns="urn:oasis"><body><{kind}>{body}</{kind}></body></document-content>'
    return zipped({"mimetype": f"application/vnd.oasis.opendocument.{kind}", "content.xml": content})


def xlsx(rows, namespaces=SHEETS, strings=""):
    main, links = namespaces
    link = f'<Relationship Id="a" Type="{links}/worksheet" Target="worksheets/one.xml"/>'
    return zipped(
        {
            "xl/workbook.xml": f'<workbook xmlns="{main}" xmlns:r="{links}">'
            '<sheets><sheet name="Sheet1" r:id="a"/></sheets></workbook>',
            "xl/_rels/workbook.xml.rels": f"<Relationships>{link}</Relationships>",
            "xl/sharedStrings.xml": f'<sst xmlns="{main}">{strings}</sst>',
            "xl/worksheets/one.xml": f'<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>',
        }
    )


def inline_rows(rows):
    return table(rows, "<row>{}</row>", '<c t="inlineStr"><is><t>{}</t></is></c>')


def by_openpyxl(rows, change=lambda sheet: None):
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(list(row))
    change(book.active)
    book.save(file)
    return file.getvalue()


def by_xlwt(rows):
    import xlwt

    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Sheet1")
    for row, cells in enumerate(rows):
        for col, cell in enumerate(cells):
            sheet.write(row, col, cell)
    book.save(file)
    return file.getvalue()
