"""A workbook of Excel 97 to 2003."""

import io
from collections.abc import Iterator

import xlrd

from wordsolver.errors import InputError
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.office import sheet
from wordsolver.reading.sources.office.sheet import Allowance

_BYTES_IN_STEP = 4


def pages(file: File, options: Options) -> Iterator[Page]:
    name, data = file.name, file.data()
    allowance = Allowance(name)
    allowance.spend(len(data) // _BYTES_IN_STEP)
    try:
        book = xlrd.open_workbook(
            file_contents=data, logfile=io.StringIO(), formatting_info=True, on_demand=True, ragged_rows=True
        )
        yield from _pages(name, book, allowance)
    except (InputError, MemoryError):
        raise
    except Exception:  # xlrd lets out whatever a damaged file makes it trip on
        raise InputError(
            f"{name} is an old Word file, an encrypted file or a damaged workbook; "
            "save it as .docx, .xlsx or plain text"
        ) from None


def _pages(name: str, book: xlrd.Book, allowance: Allowance) -> Iterator[Page]:
    for number in range(book.nsheets):
        allowance.visit(100)
        table = book.sheet_by_index(number)
        book.unload_sheet(number)
        allowance.spend(sum(1 + table.row_len(row) for row in range(table.nrows)))
        place = sheet.sheet_place(name, table.name)
        if table.visibility:
            sheet.note_hidden_sheet(place)
            continue
        hides_rows = any(row.hidden for row in table.rowinfo_map.values())
        if hides_rows or any(col.hidden for col in table.colinfo_map.values()):
            sheet.note_hidden_cells(place)
        yield sheet.page_of_sheet(place, _cells(book, table, allowance), table.name)


def _cells(book: xlrd.Book, table: xlrd.sheet.Sheet, allowance: Allowance) -> Iterator[tuple[int, int, str]]:
    for row in range(table.nrows):
        for col, (kind, value) in enumerate(zip(table.row_types(row), table.row_values(row), strict=True)):
            if isinstance(value, str):
                allowance.keep(value, bool(value))
                yield row, col, sheet.cell_text(value)
            elif kind == xlrd.XL_CELL_BOOLEAN:
                yield row, col, "TRUE" if value else "FALSE"
            elif kind == xlrd.XL_CELL_ERROR:
                yield row, col, xlrd.error_text_from_code[int(value)]
            else:
                allowance.visit()
                shown = book.format_map[book.xf_list[table.cell_xf_index(row, col)].format_key]
                yield row, col, sheet.number_text(value, shown.format_str or "")
