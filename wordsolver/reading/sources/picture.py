"""Photos, scans and screenshots. The work is done in `reading.vision`, which needs the `photo` extra."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from wordsolver.errors import InputError
from wordsolver.feedback import progress
from wordsolver.reading.files import File
from wordsolver.reading.page import Options, Page

if TYPE_CHECKING:
    from PIL.Image import Image

_EXTRA = ("numpy", "cv2", "PIL", "pillow_heif")


def pages(file: File, options: Options) -> Iterator[Page]:
    """The picture, or each page of a TIFF."""
    with _needing_extra(file.name):
        from wordsolver.reading.vision.decoding import frames_of
        from wordsolver.reading.vision.page import read_page

        frames = frames_of(file.data(), file.name)
    for number, frame in enumerate(frames, 1):
        place = f"{file.name}, page {number}" if len(frames) > 1 else file.name
        try:
            yield read_page(frame.draw, frame.side, place, options)
        except InputError as error:
            yield Page(place, "pixel", failure=error)
        if len(frames) > 1:
            progress(f"Reading {file.name}", number, len(frames))


def read_image(draw: Callable[[], "Image"], place: str, options: Options) -> Page:
    """A picture that another source makes. `draw` is called again if the answers are drawn on it."""
    with _needing_extra(place):
        from wordsolver.reading.vision.page import read_page
    first = [draw()]
    try:
        return read_page(lambda _: first[0] if first else draw(), max(first[0].size), place, options)
    finally:
        first.clear()  # or a book's placements would keep every page's pixels


@contextmanager
def _needing_extra(place: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if (error.name or "").partition(".")[0] not in _EXTRA:
            raise
        command = 'pip install "wordsolver-grid[photo]"'
        raise InputError(f"{place} is a picture, and reading one needs the photo extra: {command}") from None
