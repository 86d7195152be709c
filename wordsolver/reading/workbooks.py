"""An .xlsx workbook, as tab-separated text for each sheet."""

import io
import warnings
import zipfile
from collections.abc import Iterable

from wordsolver.errors import InputError, LimitError
from wordsolver.reading.files import Source

# openpyxl reads a few megabytes of XML a second and keeps every shared string.
_MOST_XML_BYTES = 1 << 27
_MOST_FIELDS = 20_000_000


def read_sheets(source: Source) -> list[tuple[str, str]]:
    """The title and the text of each visible sheet that holds anything. A line is a row of the sheet."""
    if source.size > _MOST_XML_BYTES:
        raise _too_large(source.name)
    file = io.BytesIO(b"".join(source.chunks()))
    try:
        _check_archive(file, source.name)
        import openpyxl

        with warnings.catch_warnings():
            # They are about styles and extensions, which do not matter here.
            warnings.simplefilter("ignore")
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            sheets = []
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    # Some programs write wrong dimensions, and openpyxl would cut the sheet to them.
                    sheet.reset_dimensions()
                    sheets.append((sheet.title, _text(sheet.iter_rows(values_only=True), source.name)))
    except (InputError, MemoryError):
        raise
    except Exception as error:  # zipfile, zlib, the XML parser and openpyxl each have their own.
        raise InputError(
            f"{source.name} is a damaged archive or workbook ({type(error).__name__}); save it again"
        ) from None
    return [(title, text) for title, text in sheets if text.strip()]


def _check_archive(file: io.BytesIO, name: str) -> None:
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
    # zipfile never inflates a member past its declared size, so this bounds a bomb too.
    if sum(member.file_size for member in members) > _MOST_XML_BYTES:
        raise _too_large(name)
    names = {member.filename for member in members}
    if "word/document.xml" in names:
        raise InputError(f"{name} is a Word document, not text. Copy the puzzle into a text file")
    if "content.xml" in names:
        raise InputError(f"{name} is an OpenDocument file. Save it as .xlsx, CSV or plain text")
    if not any(member.startswith("xl/") for member in names):
        raise InputError(f"{name} is a zip archive, not text or an .xlsx workbook. Unpack it first")


def _too_large(name: str) -> LimitError:
    return LimitError(f"{name} unpacks to more than {_MOST_XML_BYTES:,} bytes; save it as CSV or plain text")


def _text(rows: Iterable[tuple[object, ...]], name: str) -> str:
    lines = []
    fields = size = 0
    for row in rows:
        # A shared string is stored once, however many cells show it.
        fields += len(row) + 10
        size += sum(len(value) for value in row if isinstance(value, str))
        if fields > _MOST_FIELDS or size > _MOST_XML_BYTES:
            raise _too_large(name)
        lines.append("\t".join(map(_field, row)).rstrip("\t"))
    cols = max((line.count("\t") for line in lines), default=0)
    if cols * len(lines) > _MOST_FIELDS:
        raise _too_large(name)
    return "".join(line + "\t" * (cols - line.count("\t")) + "\n" for line in lines)


def _field(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return "" if value is None else " ".join(str(value).split())
