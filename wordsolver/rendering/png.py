"""Drawings as pixels. PDFium paints the drawing's PDF, so a PNG has the same shapes and fonts."""

import io
import math
from collections.abc import Sequence

import pypdfium2
from PIL.Image import Image

from wordsolver.errors import LimitError
from wordsolver.rendering.drawing import Drawing
from wordsolver.rendering.figures import draw_sheet
from wordsolver.rendering.key import Key
from wordsolver.rendering.pdf import page_of

FORMATS = {"png": "PNG", "jpg": "JPEG", "jpeg": "JPEG", "webp": "WEBP"}
MAX_PIXELS = 80_000_000  # picture viewers, and Pillow, balk at much more
_USUAL_PIXELS = 20_000_000
MAX_SIDE = 16_383  # WebP's limit

# Pixels to a unit of the drawing. The first prints sharply, and at the second letters can still be read.
_BEST_SCALE, _LEAST_SCALE = 3, 0.5


def png_of(keys: Sequence[Key], extension: str = "png") -> bytes:
    """A picture of one key, or a sheet of a book's. It is JPEG or WebP if the extension says so."""
    drawing = draw_sheet(keys)
    width, height = drawing.width, drawing.height
    largest = min(math.sqrt(MAX_PIXELS / (width * height)), (MAX_SIDE - 1) / max(width, height))
    scale = min(max(math.sqrt(_USUAL_PIXELS / (width * height)), 1), _BEST_SCALE, largest)
    if scale < _LEAST_SCALE:
        raise LimitError(f"this is too much to read in one .{extension} picture; save it as .pdf instead")
    return encoded(painted(drawing, scale), extension)


def painted(drawing: Drawing, scale: float, *, is_clear: bool = False) -> Image:
    """The drawing on white, or on nothing."""
    with pypdfium2.PdfDocument(page_of(drawing)) as document:
        bitmap = document[0].render(
            scale, fill_color=(255, 255, 255, 0 if is_clear else 255), rev_byteorder=True
        )
        picture: Image = bitmap.to_pil()
        return picture


def encoded(picture: Image, extension: str) -> bytes:
    if FORMATS[extension] == "WEBP" and max(picture.size) > MAX_SIDE:
        raise LimitError(f"a WebP picture can be {MAX_SIDE:,} pixels a side; save it as .jpg or .png instead")
    file = io.BytesIO()
    # A photo's metadata is left out, as it may say where the photo was taken.
    picture.save(file, FORMATS[extension], quality=88, compress_level=4, exif=b"", comment=b"", xmp=b"")
    return file.getvalue()
