"""Opening a PDF, and drawing one of its pages."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

import pypdfium2
import pypdfium2.raw as pdfium

from wordsolver.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_PICTURE_SIDE = 2400  # pixels

# pdfium may not be entered by two threads at once, even for different documents.
_PDFIUM = threading.RLock()


@contextmanager
def opened(data: bytes, name: str) -> Iterator[pypdfium2.PdfDocument]:
    with _PDFIUM:
        try:
            document = pypdfium2.PdfDocument(data)
        except pypdfium2.PdfiumError as error:
            cause = "is a damaged PDF; save or download it again"
            if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
                cause = "is locked with a password; open it and save a copy without"
            raise InputError(f"{name} {cause}") from None
        with document:
            if document.get_formtype() == pdfium.FORMTYPE_ACRO_FORM:
                document.init_forms()  # which draws the fields that the file leaves to the viewer
            yield document


def picture_of(data: bytes, name: str, index: int) -> "Image":
    """A page's pixels. This opens the file again, since answers are drawn on a page after it is read."""
    with opened(data, name) as document, closing(document[index]) as page:
        image: Image = page.render(scale=_PICTURE_SIDE / max(page.get_size())).to_pil().convert("RGB")
        return image
