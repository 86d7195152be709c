"""The typefaces that the model learns from, as Debian packages them, and their glyphs."""

import re
import subprocess
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from wordsolver.reading.vision.letters import Array

# How often a package is drawn from, and the packages. Most puzzles are set in a look-alike of the first.
_TRAINING = {
    8: "liberation2 urw-base35",
    3: "dejavu-core freefont-ttf open-sans roboto-unhinted crosextra-carlito comic-neue inter cmu paratype",
    2: "lato mplus league-spartan quicksand sil-andika courier-prime wine go roboto-slab",
    1: """dejavu-extra comfortaa cabin clear-sans anonymous-pro firacode hack jetbrains-mono inconsolata play
        manrope bebas-neue dosis sora sil-charis linuxlibertine vollkorn oldstandard motoya-l-maruberi
        lemonada ocr-b opendin jura b612 fantasque-sans yanone-kaffeesatz adf-gillius adf-universalis
        averia-sans-gwf humor-sans staypuft national-park gnutypewriter gfs-neohellenic oxygen
        tlwg-purisa-ttf rocknroll yusei-magic junction allerta nanum""",
}
TRAINING = {f"fonts-{name}": share for share, names in _TRAINING.items() for name in names.split()}
# Never trained on: the doubts are calibrated on these.
HELD_OUT = {f"fonts-{name}": 1 for name in ("cantarell", "karla", "crosextra-caladea", "mononoki", "tuffy")}

# Slants are made by shearing. The rest are symbols, ornaments, hairlines or bitmaps.
_UNWANTED = re.compile(
    r"ital|obli|slant|thin|hair|extral|ultral|symbol|dings|d050|z003|math|marlett|_[ik]\.|initial|classical"
    r"|ocrb[efx]|smallcaps|stencil|outline",
    re.IGNORECASE,
)
CAP_HEIGHT = 36  # of a drawn glyph
CANVAS = 96


class Glyph(NamedTuple):
    ink: Array  # cropped to its box, 255 for ink
    baseline: int  # how far under the top of the box


class Face:
    """One font file. With no file, the face that comes with Pillow."""

    def __init__(self, path: Path | None = None) -> None:
        font = ImageFont.truetype(path, 100) if path else ImageFont.load_default(100)
        assert isinstance(font, ImageFont.FreeTypeFont)
        size = 100 * CAP_HEIGHT / -font.getbbox("H", anchor="ls")[1]
        self._font = font.font_variant(size=size, layout_engine=ImageFont.Layout.BASIC)
        self._missing = self._draw("\U0010fffd")
        self._glyphs: dict[str, Glyph | None] = {}

    def glyph(self, text: str) -> Glyph | None:
        """None if the face lacks it."""
        if text not in self._glyphs:
            drawn = self._draw(text)
            missing = drawn and self._missing and np.array_equal(drawn.ink, self._missing.ink)
            self._glyphs[text] = None if missing else drawn
        return self._glyphs[text]

    def _draw(self, text: str) -> Glyph | None:
        canvas = Image.new("L", (CANVAS, CANVAS))
        ImageDraw.Draw(canvas).text((CANVAS // 2, 64), text, 255, self._font, "ms")
        box = canvas.getbbox()
        return Glyph(np.asarray(canvas.crop(box)), 64 - box[1]) if box else None


@cache
def files_of(package: str) -> list[Path]:
    """The usable font files of an installed Debian package."""
    listed = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    if listed.returncode:
        raise SystemExit("Install the fonts first: apt-get install " + " ".join(TRAINING | HELD_OUT))
    paths = {Path(line).resolve() for line in listed.stdout.splitlines() if line.endswith((".ttf", ".otf"))}
    return [path for path in sorted(paths) if _is_wanted(path)]


def _is_wanted(path: Path) -> bool:
    try:
        font = ImageFont.truetype(path, 100)
    except OSError:
        return False
    return not _UNWANTED.search(f"{path.name} {font.getname()}") and font.getbbox("H", anchor="ls")[1] < -30


def faces_of(packages: dict[str, int]) -> list[list[Face]]:
    """The faces of each package, which is repeated as often as its share says."""
    loaded = {package: [Face(path) for path in files_of(package)] for package in packages}
    return [loaded[package] for package, share in packages.items() for _ in range(share) if loaded[package]]
