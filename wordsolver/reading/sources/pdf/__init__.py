"""PDF: the text layer by where its glyphs stand, and a page with no usable text as a picture.

sheet (glyphs that show) -> words -> grids -> puzzles (of one page) -> book (lists overleaf, answer keys)
"""

from collections.abc import Iterator
from functools import partial

import pypdfium2

from wordsolver import feedback, limits
from wordsolver.errors import InputError, LimitError
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.pdf.book import Book
from wordsolver.reading.sources.pdf.document import opened, picture_of
from wordsolver.reading.sources.pdf.sheet import Sheet


def pages(file: File, options: Options) -> Iterator[Page]:
    """A page for each puzzle. If only words are wanted, the text of each sheet."""
    data, book = file.data(), Book(file.name, options)
    with opened(data, file.name) as document:
        count = len(document)
        if count > limits.MAX_PAGES:
            raise LimitError(f"{file.name} has {count:,} pages, and the limit is {limits.MAX_PAGES:,}")
        for index in range(count):
            place = f"{file.name}, page {index + 1}" if count > 1 else file.name
            try:
                book.read(Sheet(document, index, place, partial(picture_of, data, file.name, index)))
            except pypdfium2.PdfiumError:
                raise InputError(f"{place} is damaged; save or download the PDF again") from None
            if count > 1:
                feedback.progress("Reading pages", index + 1, count)
    return iter(book.pages())
