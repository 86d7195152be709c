"""Word processors' files, workbooks and forms."""

import datetime
import io
import subprocess
import sys
import zipfile

import pytest
from document_files import (
    GRID,
    ROWS,
    STRICT_SHEETS,
    WORDS,
    by_openpyxl,
    by_xlwt,
    docx,
    each,
    inline_rows,
    opendocument,
    table,
    xlsx,
    zipped,
)

from wordsolver import Grid, InputError, read_puzzles
from wordsolver.reading.files import File
from wordsolver.reading.page import Options
from wordsolver.reading.sources import pages

SHEET = [*ROWS, [], *([word] for word in WORDS)]
SPACED = [" ".join(row) for row in ROWS]
PARAGRAPH = "<p><r><t>{}</t></r></p>"
DOCX_GRID = f"<tbl>{table(ROWS, cell=f'<tc>{PARAGRAPH}</tc>')}</tbl>"
ODF_ROW, ODF_CELL = "<table-row>{}</table-row>", "<table-cell><p>{}</p></table-cell>"
TO_THE_EDGE = '<table-cell number-columns-repeated="16000"/>'

FIRST_ROW = each(f"<tc>{PARAGRAPH}</tc>", ROWS[0])
MERGED = "<tc><tcPr><vMerge/></tcPr>{}</tc>"
DOCX_LIST, ODF_LIST = each(PARAGRAPH, WORDS), each("<p>{}</p>", WORDS)
ODF_BOX = f"<frame><text-box>{ODF_LIST}</text-box></frame>"


def links(kind, target):
    return f'<Relationships><Relationship Id="a" Type="x/{kind}" Target="{target}"/></Relationships>'


def with_parts(data, parts):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return zipped({name: archive.read(name) for name in archive.namelist()} | parts)


def odf_table(first_row_end="", first_cell=""):
    rows = table(ROWS, ODF_ROW, ODF_CELL).replace("</table-row>", first_row_end + "</table-row>", 1)
    return f"<table>{rows.replace('</table-cell>', first_cell + '</table-cell>', 1)}</table>"


FILES = {
    "docx under another name": zipped(
        {
            "_rels/.rels": links("officeDocument", "/word/document2.xml"),
            "word/document2.xml": f"<document>{DOCX_GRID}{DOCX_LIST}</document>",
        }
    ),
    "docx hidden": docx(
        DOCX_GRID
        + each(
            '<p><r><rPr><vanish/></rPr><t>X</t></r><r><rPr><vanish val="0"/></rPr><t>{}</t></r></p>', WORDS
        )
    ),
    "docx merged cell": docx(
        f"<tbl><tr>{FIRST_ROW}{MERGED.format(DOCX_LIST)}</tr>"
        f"{table(ROWS[1:], '<tr>{}' + MERGED.format('<p/>') + '</tr>', f'<tc>{PARAGRAPH}</tc>')}</tbl>"
    ),
    "docx text box": docx(
        each(PARAGRAPH, SPACED).replace("</p>", f"<r><txbxContent>{DOCX_LIST}</txbxContent></r></p>", 1)
    ),
    "odt merged cell": opendocument(
        "text", odf_table(f'<table-cell number-rows-spanned="5">{ODF_LIST}</table-cell>')
    ),
    "odt text box": opendocument("text", odf_table(first_cell=ODF_BOX)),
    "ods text box": opendocument("spreadsheet", odf_table(first_cell=ODF_BOX)),
    "ods cell of lines": opendocument("spreadsheet", odf_table(f"<table-cell>{ODF_LIST}</table-cell>")),
    "xlsx cell of lines": by_openpyxl([[*ROWS[0], "\n".join(WORDS)], *ROWS[1:]]),
    "xls cell of lines": by_xlwt([["\n".join(WORDS)], *ROWS]),
    "xlsx text box": with_parts(
        xlsx(inline_rows(ROWS)),
        {
            "xl/worksheets/_rels/one.xml.rels": links("drawing", "../drawings/one.xml"),
            "xl/drawings/one.xml": f"<wsDr><txBody>{DOCX_LIST}</txBody></wsDr>",
        },
    ),
    "docx table": docx(DOCX_GRID + each(PARAGRAPH, WORDS)),
    "docx lines": docx(each(PARAGRAPH, [*SPACED, "", *WORDS])),
    "docx revised": docx(
        DOCX_GRID + each("<p><del><r><t>X</t></r></del><ins><r><t>{}</t></r></ins></p>", WORDS)
    ),
    "docx list in a cell": docx(f"<tbl><tr><tc>{DOCX_GRID}</tc><tc>{each(PARAGRAPH, WORDS)}</tc></tr></tbl>"),
    "odt table": opendocument(
        "text", f"<table>{table(ROWS, ODF_ROW, ODF_CELL)}</table>{each('<p>{}</p>', WORDS)}"
    ),
    "odt lines": opendocument("text", each("<p>{}</p>\n ", [*map("<s/>".join, ROWS), "", *WORDS])),
    "ods": opendocument(
        "spreadsheet",
        f"<table>{table(SHEET, ODF_ROW.format('{}' + TO_THE_EDGE), ODF_CELL)}"
        f'<table-row number-rows-repeated="1000000">{TO_THE_EDGE}</table-row></table>',
    ),
    "xlsx": by_openpyxl(SHEET),
    "strict xlsx": xlsx(inline_rows(SHEET), STRICT_SHEETS),
    "xls": by_xlwt(SHEET),
}


def read(data, words=None):
    (puzzle,) = read_puzzles(data, words)
    return puzzle


@pytest.mark.parametrize("name", FILES)
def test_a_puzzle_in_each_form(name):
    puzzle = read(FILES[name])
    assert (puzzle.grid, tuple(puzzle.words)) == (GRID, WORDS)


@pytest.mark.parametrize("name", ["docx table", "odt table", "ods", "xlsx", "xls"])
def test_a_file_that_is_cut_short_is_refused(name):
    with pytest.raises(InputError, match="damaged"):
        read(FILES[name][: len(FILES[name]) // 3])


def test_roles():
    word = with_parts(
        docx(
            '<p><pPr><pStyle val="Titre1"/></pPr><r><t>Farm</t></r></p>'
            "<p><pPr><numPr/></pPr><r><t>Cow</t></r></p><p><hyperlink><r><t>Home</t></r></hyperlink></p>"
        ),
        {"word/styles.xml": '<styles><style styleId="Titre1"><name val="heading 1"/></style></styles>'},
    )
    writer = opendocument(
        "text", "<h>Farm</h><list><list-item><p>Cow</p></list-item></list><p><a>Home</a></p>"
    )
    for data in word, writer:
        (page,) = pages(File(data), Options())
        assert [token.role for token in page.tokens] == ["heading", "item", "link"]


@pytest.mark.parametrize("is_drawn", [True, False])
def test_a_pdf_form_holds_its_letters_in_fields(is_drawn):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(file := io.BytesIO())
    for row, letters in enumerate(ROWS):
        for col, letter in enumerate(letters):
            canvas.acroForm.textfield(letter, x=100 + 30 * col, y=700 - 30 * row, width=26, height=26)
    for row, word in enumerate(WORDS):
        canvas.drawString(100, 500 - 16 * row, word)
    canvas.save()
    puzzle = read(file.getvalue() if is_drawn else file.getvalue().replace(b"/AP <<", b"/XX <<"))
    assert (puzzle.grid, tuple(puzzle.words)) == (GRID, WORDS)


def test_repeated_cells_of_a_spreadsheet():
    twice = '<table-cell number-columns-repeated="2"><p>A</p></table-cell>' + ODF_CELL.format("B")
    rows = f'<table-row number-rows-repeated="2">{twice}</table-row>' + table(["XYZ"], ODF_ROW, ODF_CELL)
    assert read(opendocument("spreadsheet", f"<table>{rows}</table>")).grid == Grid(["AAB", "AAB", "XYZ"])


def test_escapes_runs_and_reading_aids_in_strings():
    strings = "<si><t>_x0043_AT_x000D_</t></si><si><r><t>C</t></r><r><t>OW</t></r><rPh><t>kau</t></rPh></si>"
    words = xlsx(each('<row><c t="s"><v>{}</v></c></row>', [0, 1]), strings=strings)
    assert tuple(read(FILES["xlsx"], words).words) == ("CAT", "COW")


def test_numbers_are_read_as_they_are_shown():
    def show_four_digits(sheet):
        for (cell,) in sheet:
            cell.number_format = "0000"

    words = by_openpyxl([[123], [4567], [890]], show_four_digits)
    assert tuple(read(b"0 1 2 3\n4 5 6 7\n0 8 9 0\n", words).words) == ("0123", "4567", "0890")


def test_a_date_above_the_grid_is_no_word():
    assert tuple(read(by_openpyxl([[datetime.date(2024, 5, 1)], [], *SHEET])).words) == WORDS


def test_hidden_rows_are_read_with_a_note():
    def hide(sheet):
        sheet.row_dimensions[2].hidden = True

    puzzle = read(by_openpyxl(SHEET, hide))
    assert puzzle.grid == GRID
    assert [note.kind for note in puzzle.notes] == ["hidden"]


def test_a_formula_without_a_value_is_refused_only_in_the_puzzle():
    with pytest.raises(InputError, match="row 2: a formula has no value"):
        read(by_openpyxl([ROWS[0], [*"OXY", "=CHAR(69)", *"KD"], *ROWS[2:]]))
    puzzle = read(by_openpyxl([*SHEET, [], ["=COUNTA(A7:A10)"]]))
    assert (puzzle.grid, tuple(puzzle.words)) == (GRID, WORDS)
    assert "formula" in puzzle.notes[0].message


BOMBS = {
    "a row of empty cells": lambda: xlsx("<row>" + "<c/>" * 30_000_000 + "</row>"),
    "a row past the last column": lambda: xlsx("<row>" + "<c/>" * 20_000 + "</row>"),
    "a shared string in every cell": lambda: xlsx(
        ("<row>" + '<c t="s"><v>0</v></c>' * 100 + "</row>") * 100,
        strings=f"<si><t>{'A' * 1_000_000}</t></si>",
    ),
    "nested tags": lambda: b"<div>" * 1_000_000,
    "attributes of one tag": lambda: b"<html><p " + b" ".join(b"a%d" % n for n in range(300_000)) + b">x",
    "nested paragraphs": lambda: docx("<p>" * 1_000_000),
    "spans of columns": lambda: b"<table><tr>" + b"<td colspan=1000>" * 100_000,
    "a span of a billion": lambda: docx(
        '<tbl><tr><tc><tcPr><gridSpan val="999999999"/></tcPr></tc></tr></tbl>'
    ),
    "repeated cells": lambda: opendocument(
        "spreadsheet",
        '<table><table-row number-rows-repeated="1000000">'
        '<table-cell number-columns-repeated="16000"><p>A</p></table-cell></table-row></table>',
    ),
    "repeated spaces": lambda: opendocument("text", '<p>A<s c="9999999999"/></p>'),
    "entities": lambda: zipped(
        {
            "word/document.xml": "<!DOCTYPE d [<!ENTITY e0 'AAAAAAAAAA'>"
            + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(10))
            + "]><d><p><t>&e10;</t></p></d>"
        }
    ),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize("name", BOMBS)
def test_a_small_file_cannot_ask_for_endless_work(name):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))

    command = [sys.executable, "-m", "wordsolver", "read", "-"]
    done = subprocess.run(command, input=BOMBS[name](), capture_output=True, preexec_fn=cap)
    assert done.returncode == 2
    assert done.stderr.startswith(b"wordsolver: error: standard input")
