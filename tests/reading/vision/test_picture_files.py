import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps
from printed_pages import ROWS, rows_of, saved

from tools.letters.pages import draw_page
from wordsolver import InputError, LimitError
from wordsolver.reading.files import File
from wordsolver.reading.puzzles import read_puzzles
from wordsolver.reading.sources import format_of
from wordsolver.reading.vision import decoding

PAGE = draw_page(ROWS, cell=24)


def looks_like_the_page(data):
    [frame] = decoding.frames_of(data, "page")
    drawn = frame.draw()
    return drawn.size == PAGE.size and np.abs(np.asarray(drawn, int) - np.asarray(PAGE)).mean() < 3


@pytest.mark.parametrize("kind", ["JPEG", "WEBP", "HEIF", "AVIF", "TIFF", "GIF", "BMP"])
def test_formats(kind):
    pillow_heif.register_heif_opener()
    data = saved(PAGE, kind)
    assert format_of(File(data)) == "picture"
    assert looks_like_the_page(data)


def test_deep_and_transparent_pictures():
    grey = PAGE.convert("L")
    clear = Image.new("RGBA", PAGE.size)
    clear.putalpha(ImageOps.invert(grey))
    assert looks_like_the_page(saved(clear))
    assert looks_like_the_page(saved(Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)))
    assert looks_like_the_page(saved(PAGE.convert("CMYK"), "JPEG", quality=95))


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
def test_the_cameras_turn_is_followed(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert looks_like_the_page(saved(PAGE.rotate(90, expand=True), kind, exif=exif))


def test_a_tiff_is_a_book_and_a_page_with_no_grid_is_noted():
    others = [Image.new("RGB", (60, 60), "white"), draw_page(ROWS[::-1], cell=24)]
    puzzles = read_puzzles(saved(PAGE, "TIFF", save_all=True, append_images=others))
    assert list(map(rows_of, puzzles)) == [ROWS, ROWS[::-1]]
    assert any("page 2: no grid" in note.message for puzzle in puzzles for note in puzzle.notes)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("kept", [20, 2000])
def test_a_file_that_is_cut_short(kind, kept, tmp_path):
    (path := tmp_path / "cut").write_bytes(saved(PAGE, kind)[:kept])
    with pytest.raises(InputError, match="cut is a damaged image file"):
        read_puzzles(path)


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_too_many_pixels_are_refused_by_the_header_alone(side):
    data = saved(PAGE)
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(LimitError, match="120,000,000 pixels"):
        read_puzzles(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_too_many_pages(monkeypatch):
    monkeypatch.setattr(decoding, "MAX_PAGES", 2)
    with pytest.raises(LimitError, match="limit of 2 pages"):
        read_puzzles(saved(PAGE, "TIFF", save_all=True, append_images=[PAGE, PAGE]))


def test_without_the_extra_the_message_gives_the_command(tmp_path):
    PAGE.save(path := tmp_path / "page.png")
    program = (
        "import runpy, sys; sys.modules['cv2'] = None; runpy.run_module('wordsolver', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", program, "read", path], capture_output=True, text=True)
    assert done.returncode == 2
    assert 'pip install "wordsolver-grid[photo]"' in done.stderr
