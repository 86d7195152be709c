"""Finds fonts on this computer that have the characters of a text."""

import functools
import os
import sys
import unicodedata
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

import uharfbuzz
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from wordsolver.errors import InputError

# The stems of font files, regular and bold, the best first. Vera comes with ReportLab, so Latin text
# needs nothing of the system.
_FAVOURITES = (
    ("liberationsans-regular", "liberationsans-bold"),
    ("arial", "arialbd"),
    ("arial", "arial bold"),
    ("notosans-regular", "notosans-bold"),
    ("dejavusans", "dejavusans-bold"),
    ("vera", "verabd"),
    # For Chinese, Japanese and Korean:
    ("msyh", "msyhbd"),
    ("malgun", "malgunbd"),
    ("arial unicode", "arial unicode"),
    ("wqy-microhei", "wqy-microhei"),
    ("droidsansfallbackfull", "droidsansfallbackfull"),
)
_UNPLAIN_STYLES = "italic", "oblique", "serif", "mono", "light", "thin", "black", "condensed", "nastaliq"

_face_names: set[bytes] = set()


def font_for(text: str, is_bold: bool) -> str | None:
    """The name, registered with ReportLab, of the best font that has all of the text."""
    wanted = set(map(ord, text))
    for path in _font_files(is_bold):
        font = _registered(path) if wanted <= _characters(path) else None
        if font and wanted <= font.face.charToGlyph.keys():
            return font.fontName
    return None


def missing_font(character: str) -> InputError:
    name = unicodedata.name(character, "unnamed")
    return InputError(
        f"no TrueType font on this computer has {character} (U+{ord(character):04X}, {name}). Install one, "
        "such as Noto Sans for that script (on Debian: fonts-noto-core, fonts-wqy-microhei or "
        "fonts-symbola), or set WORDSOLVER_FONTS to a font's file or folder, or save as .svg or .html"
    )


def _folders() -> Iterator[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        yield Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")
        yield home / "AppData/Local/Microsoft/Windows/Fonts"
    elif sys.platform == "darwin":
        yield from (Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts")
    else:
        shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
        yield from (Path(folder, "fonts") for folder in shared.split(":"))
        yield from (home / ".local/share/fonts", home / ".fonts")
    yield Path(sys.prefix, "fonts")  # where conda puts them
    yield Path(str(files("reportlab")), "fonts")


def _fonts_in(place: Path) -> list[Path]:
    paths = [place] if place.is_file() else place.rglob("*")
    return sorted(path for path in paths if path.suffix.lower() in (".ttf", ".ttc"))


@functools.cache
def _font_files(is_bold: bool) -> list[Path]:
    """The user's own choice, then the favourites, then the plainest of the others."""
    favourites = [pair[is_bold] for pair in _FAVOURITES]

    def unfitness(path: Path) -> tuple[int, int, bool, bool]:
        stem = path.stem.lower()
        return (
            favourites.index(stem) if stem in favourites else len(favourites),
            sum(style in stem for style in _UNPLAIN_STYLES),
            ("bold" in stem or stem.endswith("bd")) != is_bold,
            "sans" not in stem,
        )

    places = filter(None, os.environ.get("WORDSOLVER_FONTS", "").split(os.pathsep))
    chosen = [path for place in places for path in _fonts_in(Path(place))]
    installed = [path for folder in _folders() for path in _fonts_in(folder)]
    return sorted(chosen, key=unfitness) + sorted(installed, key=unfitness)


@functools.cache
def _characters(path: Path) -> frozenset[int]:
    """Nothing for a font that ReportLab cannot embed: one of bitmaps, colours or PostScript outlines."""
    try:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path))
    except uharfbuzz.HarfBuzzError:
        return frozenset()
    tables = set(face.table_tags)
    # Apple's last resort draws a box for every character.
    is_usable = "glyf" in tables and not tables & {"sbix", "CBDT"} and "lastresort" not in path.stem.lower()
    return frozenset(face.unicodes if is_usable else ())


@functools.cache
def _registered(path: Path) -> TTFont | None:
    try:
        font = TTFont(str(path), str(path))
    except (TTFError, OSError):  # damaged, or its licence forbids embedding
        return None
    # ReportLab takes two versions of a typeface for one, and would set the second's characters as boxes.
    while font.face.name in _face_names:
        font.face.name += b"_"
    _face_names.add(font.face.name)
    pdfmetrics.registerFont(font)
    return font
