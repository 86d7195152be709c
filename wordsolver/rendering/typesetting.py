"""Sets a line of any script for a PDF, which has no fallback fonts, shaping or direction of its own."""

import functools
import unicodedata
from itertools import groupby
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfbase.ttfonts import shapeStr

from wordsolver.rendering.fonts import font_for, missing_font
from wordsolver.rendering.labels import is_right_to_left

# Latin, Greek and Cyrillic letters need no shaping, and its ligatures would only hinder a search of the PDF.
_FIRST_SHAPED = "\u0590"
_SELECTORS = dict.fromkeys((0xFE0E, 0xFE0F))
_MIRRORED = str.maketrans("()[]{}<>«»", ")(][}{><»«")


class Run(NamedTuple):
    """Glyphs of one font, from left to right. `width` is in units of the font's size."""

    glyphs: str
    font: str
    width: float


@functools.lru_cache(maxsize=32_768)
def typeset(text: str, is_bold: bool) -> list[Run]:
    """The runs of a line, from left to right."""
    text = unicodedata.normalize("NFC", text).translate(_SELECTORS)
    stretches = [
        [_shaped(*run) for run in _by_font(stretch, is_bold)][:: -1 if is_backwards else 1]
        for is_backwards, stretch in _by_direction(text)
    ]
    return [run for stretch in stretches for run in stretch]


def width_of(text: str, is_bold: bool) -> float:
    """In units of the font's size."""
    return sum(run.width for run in typeset(text, is_bold))


def _by_direction(text: str) -> list[tuple[bool, str]]:
    """The stretches of one direction, from left to right. A line runs as its first letter does."""
    letters = [is_right_to_left(character) for character in text if character.isalpha()]
    if not any(letters):
        return [(False, text)]
    # A space or a sign runs backwards between two backward letters, and otherwise as the line does.
    strong = [(at, c.isalpha() and is_right_to_left(c)) for at, c in enumerate(text) if c.isalnum()]
    backwards = [letters[0]] * len(text)
    for (at, this), (end, following) in zip(strong, [*strong[1:], (len(text), letters[0])], strict=True):
        backwards[at:end] = [this] + [this if this == following else letters[0]] * (end - at - 1)
    for at in range(1, len(text)):
        if _joins(text[at]):
            backwards[at] = backwards[at - 1]
    stretches = [
        (is_backwards, "".join(text[at] for at in run))
        for is_backwards, run in groupby(range(len(text)), backwards.__getitem__)
    ]
    # Shaping turns a stretch round by its letters, so one with none is turned here.
    stretches = [
        (back, s[::-1].translate(_MIRRORED) if back and not any(map(str.isalpha, s)) else s)
        for back, s in stretches
    ]
    return stretches[::-1] if letters[0] else stretches


def _by_font(text: str, is_bold: bool) -> list[tuple[str, str]]:
    """The text in one font if some font has it all, and else in as few pieces as come easily."""
    if font := font_for(text, is_bold):
        return [(text, font)]
    pieces: list[tuple[str, str]] = []
    for character in text:
        if pieces and (font := font_for(pieces[-1][0] + character, is_bold)):
            pieces[-1] = pieces[-1][0] + character, font
        elif font := font_for(character, is_bold):
            pieces.append((character, font))
        elif unicodedata.category(character) != "Cf":
            raise missing_font(character)
    return pieces


def _joins(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")


def _shaped(text: str, font: str) -> Run:
    if len(text) > 1 and any(_joins(c) or (c >= _FIRST_SHAPED and c.isalpha()) for c in text):
        text = shapeStr(text, font, 1, force=True)
    placing = getattr(text, "__shapeData__", None)
    width = sum(glyph.x_advance for glyph in placing) / 1000 if placing else stringWidth(text, font, 1)
    return Run(text, font, width)
