"""From a picture file to upright pixels."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageOps, ImageStat, UnidentifiedImageError

from wordsolver.errors import InputError, LimitError
from wordsolver.limits import MAX_PAGES, MAX_PIXELS

# Pillow knows many more, and for some of them would run other programs.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "GIF", "BMP", "AVIF", "HEIF")


class Frame(NamedTuple):
    """One page of a picture file, which is decoded only when it is drawn."""

    data: bytes
    number: int
    name: str
    side: int  # the longer one, in pixels

    def draw(self, side: int | None = None) -> Image.Image:
        """In RGB, and turned as the camera said. With `side`, it may be shrunk to no less than that."""
        with _opened(self.data, self.name) as stored:
            stored.seek(self.number)
            if side:
                stored.draft(
                    "RGB", (stored.width * side // self.side + 1, stored.height * side // self.side + 1)
                )
            ImageOps.exif_transpose(stored, in_place=True)
            return _in_rgb(stored, max(1, max(stored.size) // side) if side else 1)


def frames_of(data: bytes, name: str) -> list[Frame]:
    """A TIFF's pages, or the one picture of another file. The limits are checked, and nothing is decoded."""
    frames = []
    with _opened(data, name) as stored:
        for number in range(MAX_PAGES + 1 if stored.format == "TIFF" else 1):
            try:
                stored.seek(number)
            except EOFError:
                break
            if stored.width * stored.height > MAX_PIXELS:
                raise _too_large(name)
            frames.append(Frame(data, number, name, max(stored.size)))
    if len(frames) > MAX_PAGES:
        raise LimitError(f"{name} has more than the limit of {MAX_PAGES:,} pages; split it")
    return frames


def _too_large(name: str) -> LimitError:
    return LimitError(f"{name} has more than the limit of {MAX_PIXELS:,} pixels; crop it or save it smaller")


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    if data[4:8] == b"ftyp":
        from pillow_heif import register_heif_opener

        register_heif_opener()
    Image.init()
    try:
        with warnings.catch_warnings(action="ignore"):  # of odd metadata, and of sizes within our own limit
            yield Image.open(io.BytesIO(data), formats=[each for each in _FORMATS if each in Image.OPEN])
    except (InputError, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise _too_large(name) from None
    except Exception as error:  # each decoder has its own
        cause = "its header cannot be read" if isinstance(error, UnidentifiedImageError) else error
        raise InputError(
            f"{name} is a damaged image file ({str(cause).strip()}); save or copy it again"
        ) from None


def _in_rgb(image: Image.Image, shrink: int) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # more than 8 bits of grey, which Pillow would clip
        levels = np.asarray(image, np.float32)
        image = Image.fromarray((levels * (255 / max(levels.max(), 1e-6))).clip(0, 255).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image = image.reduce(shrink) if shrink > 1 else image
    if mode != "RGBA":
        return image.convert("RGB")
    opacity = image.getchannel("A")
    is_pale_ink = (
        0 < ImageStat.Stat(opacity).mean[0] < 80 and ImageStat.Stat(image.convert("L"), opacity).mean[0] > 190
    )
    ground = Image.new("RGB", image.size, "black" if is_pale_ink else "white")
    ground.paste(image, mask=opacity)
    return ground
