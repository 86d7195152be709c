"""PDF: the text layer by where its glyphs stand, and a page with no usable text as a picture.

sheet (glyphs that show) -> words -> grids -> text (a Page of grids and phrases)

Our own PDFs take a shorter way: sheet -> tagged.
"""

from collections.abc import Iterator
from functools import partial
from itertools import chain

import pypdfium2

from wordsolver import feedback, limits
from wordsolver.errors import DamageError, LimitError
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page
from wordsolver.reading.sources.pdf.document import opened, picture_of
from wordsolver.reading.sources.pdf.sheet import Sheet
from wordsolver.reading.sources.pdf.tagged import EditedError, TaggedPages
from wordsolver.reading.sources.pdf.text import add_pages


def pages(file: File, options: Options) -> Iterator[Page]:
    try:
        return iter(_pages(file, options, TaggedPages()))
    except EditedError:
        return iter(_pages(file, options, None))


def _pages(file: File, options: Options, tagged: TaggedPages | None) -> list[Page]:
    data = file.data()
    found: list[Page] = []
    with opened(data, file.name) as document:
        count = len(document)
        if count > limits.MAX_PAGES:
            raise LimitError(f"{file.name} has {count:,} pages, and the limit is {limits.MAX_PAGES:,}")
        for index in range(count):
            place = f"{file.name}, page {index + 1}" if count > 1 else file.name
            try:
                sheet = Sheet(document, index, place, partial(picture_of, data, file.name, index))
                directions = sheet.glyphs()
                if not (tagged and tagged.take(list(chain(*directions)), len(found), place)):
                    add_pages(sheet, directions, found, options)
            except pypdfium2.PdfiumError:
                damage = DamageError(f"{place} is damaged; save or download the PDF again")
                found.append(Page(place, "point", failure=damage))
            if count > 1:
                feedback.progress("Reading pages", index + 1, count)
    for index, puzzle in reversed(tagged.puzzles() if tagged else []):
        found.insert(index, puzzle)
    return found
