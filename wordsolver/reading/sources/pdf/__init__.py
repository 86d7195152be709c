"""PDF: the text layer by where its glyphs stand, and a page with no usable text as a picture.

sheet (glyphs that show) -> words -> grids -> text (a Page of grids and phrases)
"""

from collections.abc import Iterator
from functools import partial

import pypdfium2

from wordsolver import feedback, limits
from wordsolver.errors import DamageError, LimitError
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.pdf.document import opened, picture_of
from wordsolver.reading.sources.pdf.sheet import Sheet
from wordsolver.reading.sources.pdf.text import add_pages


def pages(file: File, options: Options) -> Iterator[Page]:
    data = file.data()
    found: list[Page] = []
    with opened(data, file.name) as document:
        count = len(document)
        if count > limits.MAX_PAGES:
            raise LimitError(f"{file.name} has {count:,} pages, and the limit is {limits.MAX_PAGES:,}")
        for index in range(count):
            place = f"{file.name}, page {index + 1}" if count > 1 else file.name
            try:
                add_pages(
                    Sheet(document, index, place, partial(picture_of, data, file.name, index)), found, options
                )
            except pypdfium2.PdfiumError:
                damage = DamageError(f"{place} is damaged; save or download the PDF again")
                found.append(Page(place, "point", failure=damage))
            if count > 1:
                feedback.progress("Reading pages", index + 1, count)
    return iter(found)
