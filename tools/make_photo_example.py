"""Makes docs/images/photo-solved.jpg: a drawn page as if photographed, beside what the command makes of it.

Run it from the project's root: python -m tools.make_photo_example
"""

import string
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tools.letters.pages import draw_page, hide, photograph

WORDS = ["BADGER", "BEETLE", "FALCON", "HERON", "OTTER", "RABBIT", "SALMON", "SQUIRREL", "WEASEL"]
TARGET = Path("docs/images/photo-solved.jpg")

_CROP, _SIZE, _GAP = (0, 140, 1200, 1500), (480, 544), 64


def main() -> None:
    page = draw_page(hide(WORDS, (11, 11), seed=4, filler=string.ascii_uppercase), WORDS, title="Woodland")
    sheet = Image.new("RGB", (2 * _SIZE[0] + _GAP, _SIZE[1]), "white")
    with tempfile.TemporaryDirectory() as folder:
        photograph(page, seed=3, size=(1200, 1600)).save(Path(folder, "page.jpg"), quality=92)
        command = [sys.executable, "-m", "wordsolver", "search", "page.jpg", "--save", "solved.jpg"]
        subprocess.run(command, cwd=folder, check=True)
        for left, name in (0, "page.jpg"), (_SIZE[0] + _GAP, "solved.jpg"):
            with Image.open(Path(folder, name)) as picture:
                sheet.paste(picture.resize(_SIZE, Image.Resampling.LANCZOS, _CROP), (left, 0))
    ImageDraw.Draw(sheet).regular_polygon((sheet.width // 2 - 4, sheet.height // 2, 20), 3, 270, "#656d76")
    sheet.save(TARGET, quality=85, subsampling=0, optimize=True)


if __name__ == "__main__":
    main()
