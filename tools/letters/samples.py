"""Patches to learn from: a glyph among its neighbours, rules and stray marks, as a poor camera sees it."""

import random
from collections.abc import Sequence

import cv2
import numpy as np

from tools.letters.fonts import CAP_HEIGHT, Face, Glyph
from wordsolver.reading.vision import alphabets
from wordsolver.reading.vision.alphabets import BLANK, FOREIGN, MARKS, PAIRS, SHAPES, TURNED, parts
from wordsolver.reading.vision.letters import LETTER_HEIGHT, SIDE, Array

_SHEET = 128  # the side of the sheet that a sample is drawn on, before it is warped
_MIDDLE = _SHEET // 2
_FINE = 2 * SIDE
_CAPITALS = alphabets.CAPITALS.plain


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


# Hebrew, Arabic, kana, Chinese, Hangul, Thai, Devanagari, Georgian and Armenian, but for plain strokes.
_FOREIGN_SCRIPTS = (
    "אבגדהחטכלמםנעפףצץקרשת",
    _span("ب", "غ") + _span("ف", "ن") + "وي",
    _span("あ", "ん"),
    _span("ア", "ン"),
    "日本人大年中出時行見月分後前生五間上東四今金九学高円子外国家我的是不了在有他水火木花鳥風雨愛語",
    "가나다라마바사아자차카타파하고노도로모보소오조한글물산강별꽃집김방학생",
    _span("ก", "ฮ"),
    _span("क", "ह"),
    _span("ა", "ჰ"),
    "ԱԲԳԴԵԶԹԺԽԾԿՀՁՃՄՆՇՉՊՋՎՐՑՒՔ",
)
# Turned, these are themselves or another letter, unless a line under them shows the way up.
_SYMMETRIC = "CHIMNOSUWXZbcdlnopqsuwxz"
_KINDS: dict[Sequence[str], float] = {
    _CAPITALS: 36,
    _CAPITALS.lower(): 14,
    alphabets.CAPITALS.rare: 6,
    alphabets.ALPHABETS[1].rare: 4,
    "ÑÄÖÜÉÁÍÓÚÇÅ": 2,
    **{each.plain + each.rare: 3.5 for each in alphabets.ALPHABETS[2:]},
    ("Qu", "Qu", *PAIRS): 2,
    (BLANK,): 5,
    (TURNED,): 9,
    (FOREIGN,): 4,
}


class Sampler:
    """Draws batches. A batch depends on its seed alone."""

    def __init__(self, families: list[list[Face]]) -> None:
        self._families = families
        self._random = random.Random()
        noise = np.random.default_rng(0).standard_normal((512, 512), np.float32)
        self._noise = noise
        self._waves = cv2.GaussianBlur(noise, (0, 0), 9)
        self._waves /= self._waves.std()
        self._ys, self._xs = np.mgrid[:_FINE, :_FINE].astype(np.float32) - (_FINE - 1) / 2

    def batch(self, seed: str, size: int) -> tuple[Array, Array, Array]:
        """Patches, and the numbers of their shapes and marks."""
        self._random.seed(seed)
        kinds = self._random.choices(list(_KINDS), list(_KINDS.values()), k=size)
        patches, letters = zip(*map(self._sample, kinds), strict=True)
        shapes, marks = zip(*map(parts, letters), strict=True)
        return np.stack(patches), np.array([*map(SHAPES.index, shapes)]), np.array([*map(MARKS.index, marks)])

    def _chance(self, share: float) -> bool:
        return self._random.random() < share

    def _sample(self, kind: Sequence[str]) -> tuple[Array, str]:
        pick = self._random.choice
        label, texts = kind[0], kind
        if label in (BLANK, TURNED):
            texts = pick((_CAPITALS,) * 4 + (_CAPITALS.lower(), "ΓΔΛΠΣΨΩБДЖИЛЦЧЫЮЯ23457"))
        elif label == FOREIGN:
            texts = pick(_FOREIGN_SCRIPTS)
        found = self._find(texts)
        if not found:
            return self._sample(_CAPITALS)
        face, text, glyph = found
        underlined = self._chance(0.12 if text in "MWNZ" else 0.01)
        if label == TURNED and text in _SYMMETRIC:
            if text not in "MWNZ":
                return self._sample(kind)
            underlined = True
        sheet = np.zeros((_SHEET, _SHEET), np.uint8)
        if label != BLANK:
            self._write(sheet, glyph, underlined)
        elif self._chance(0.3):
            self._doodle(sheet, face)
        self._surround(sheet, face, texts, glyph)
        ink = self._warped(sheet, glyph, turned=label == TURNED)
        return self._photographed(self._marked(ink)), label if label in (BLANK, TURNED, FOREIGN) else text

    def _find(self, texts: Sequence[str]) -> tuple[Face, str, Glyph] | None:
        text = self._random.choice(texts)
        for _ in range(100):
            face = self._random.choice(self._random.choice(self._families))
            if glyph := face.glyph(text):
                return face, text, glyph
        return None

    def _write(self, sheet: Array, glyph: Glyph, underlined: bool) -> None:
        """A cell's centre lies between the middle of its own ink and the middle of the line."""
        height, width = glyph.ink.shape
        drop = self._random.random() * (height / 2 - glyph.baseline + 0.45 * CAP_HEIGHT)
        _stamp(sheet, glyph.ink, _MIDDLE, _MIDDLE + drop - 3 * underlined)
        if underlined:
            top = round(_MIDDLE + drop + height / 2 + self._random.uniform(-1, 3))
            half = round(width * self._random.uniform(0.3, 0.55)) if self._chance(0.8) else 3
            sheet[top : top + self._random.randint(3, 6), _MIDDLE - half : _MIDDLE + half] = 255

    def _doodle(self, sheet: Array, face: Face) -> None:
        """What is in a cell that has no letter: a sign, a block or a scribble."""
        between = self._random.randint
        if self._chance(0.4) and (sign := face.glyph(self._random.choice(".-*#•_+=~:★♥"))):
            _stamp(sheet, sign.ink, _MIDDLE, _MIDDLE)
        elif self._chance(0.4):
            half = between(14, 34)
            sheet[_MIDDLE - half : _MIDDLE + half, _MIDDLE - half : _MIDDLE + half] = 255
        else:
            points = np.array([[between(10, 118), between(10, 118)] for _ in range(between(3, 9))])
            cv2.polylines(sheet, [points], False, 255, between(1, 5))

    def _surround(self, sheet: Array, face: Face, texts: Sequence[str], glyph: Glyph) -> None:
        uniform = self._random.uniform
        height, width = glyph.ink.shape
        across = max(uniform(1.05, 2.4) * CAP_HEIGHT, width + 3)
        down = max(uniform(1.25, 2.3) * CAP_HEIGHT, height + 5)
        if self._chance(0.55):
            for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)):
                if self._chance(0.85) and (other := face.glyph(self._random.choice(texts))):
                    gap = max(across, (width + other.ink.shape[1]) / 2 + 1)
                    _stamp(sheet, other.ink, _MIDDLE + x * gap, _MIDDLE + y * down)
        half_x, half_y = max(across / 2, width / 2 + 4), max(down / 2, height / 2 + 5)
        if self._chance(0.35):
            self._rule(sheet, half_x, half_y)
        elif self._chance(0.1):
            radius = round(max(half_x, half_y, np.hypot(width, height) / 2 + 3))
            thickness = self._random.choice((2, 3, 5, 16))
            cv2.circle(sheet, (_MIDDLE, _MIDDLE), radius + thickness // 2, uniform(50, 255), thickness)
        if self._chance(0.05) and (value := face.glyph(self._random.choice("1234568"))):
            small = cv2.resize(value.ink, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA)
            x, y = self._random.choice((-1, 1, 1)), self._random.choice((-1, 1))
            _stamp(sheet, small, _MIDDLE + x * (width / 2 + uniform(5, 12)), _MIDDLE + y * uniform(16, 26))

    def _rule(self, sheet: Array, half_x: float, half_y: float) -> None:
        """The lines of a ruled cell, or of the frame beside an edge cell."""
        uniform = self._random.uniform
        thickness, shade = self._random.choice((1, 2, 2, 3, 4, 7, 20)), min(255, round(uniform(60, 350)))
        share, shift = self._random.choice((1, 1, 0.3)), uniform(-2, 2)
        for lines, half in ((sheet, half_y), (sheet.T, half_x)):
            before, after = round(_MIDDLE + shift - half), round(_MIDDLE + shift + half)
            for start in (max(before - thickness, 0), after):
                if self._chance(share):
                    lines[start : start + thickness] = np.maximum(lines[start : start + thickness], shade)

    def _warped(self, sheet: Array, glyph: Glyph, turned: bool) -> Array:
        """Ink from 0 to 1, at twice a patch's size."""
        gauss, uniform = self._random.gauss, self._random.uniform
        tall = 2 * LETTER_HEIGHT / CAP_HEIGHT * float(np.exp(gauss(0.02, 0.13)))
        wide = tall * float(np.exp(gauss(0, 0.12)))
        fit = min(1, (_FINE - 8) / max(wide * glyph.ink.shape[1], tall * glyph.ink.shape[0]))
        angle = gauss(0, 8 if self._chance(0.2) else 2.5)
        if turned:
            angle += self._random.choice((90, 180, 270)) if self._chance(0.85) else uniform(40, 320)
        cos, sin = float(np.cos(np.radians(angle))), float(np.sin(np.radians(angle)))
        xs, ys = self._xs + gauss(0, 2.4), self._ys + gauss(0, 2.4)
        xs, ys = (cos * xs + sin * ys) / (wide * fit), (cos * ys - sin * xs) / (tall * fit)
        xs += ys * (uniform(0.1, 0.3) if self._chance(0.07) else gauss(0, 0.05))
        if self._chance(0.25):  # as a hand would write it
            xs += self._cut(self._waves, _FINE) * uniform(0.5, 2)
            ys += self._cut(self._waves, _FINE) * uniform(0.5, 2)
        ink = cv2.remap(sheet, xs + _MIDDLE, ys + _MIDDLE, cv2.INTER_LINEAR).astype(np.float32) / 255
        if self._chance(0.35):  # bolder or lighter, with round corners
            soft = cv2.GaussianBlur(ink, (0, 0), uniform(0.8, 2))
            ink = np.clip((soft - uniform(0.18, 0.55) * soft.max()) * 5 + 0.5, 0, 1)
        return ink

    def _marked(self, ink: Array) -> Array:
        """Adds what else is on the paper or the screen."""
        between, uniform = self._random.randint, self._random.uniform
        if self._chance(0.04):  # an outline or a drop shadow, of the other shade
            halo = np.roll(cv2.dilate(ink, np.ones((5, 5))), (between(0, 3), between(-1, 2)), (0, 1))
            ink = ink - (halo - ink).clip(0) * uniform(0.2, 1.2)
        if self._chance(0.1):  # the back of the page
            back = np.roll(ink[:, ::-1], (between(8, 56), between(8, 56)), (0, 1))
            ink = np.maximum(ink, cv2.blur(back, (3, 3)) * uniform(0.05, 0.3))
        if self._chance(0.17):  # a pen, a highlighter or a drawing behind
            marks = np.zeros_like(ink)
            for _ in range(between(1, 2)):
                broad = self._chance(0.4)
                centre, axes = (between(-40, 104), between(-40, 104)), (between(20, 120), between(20, 70))
                shade, thickness = (uniform(0.1, 0.5), between(8, 40)) if broad else (uniform(0.2, 0.9), 2)
                cv2.ellipse(marks, centre, axes, between(0, 180), 0, 360, shade, thickness)
            ink = ink + marks * (1 - ink)
        if self._chance(0.12):  # worn print
            ink = ink * np.clip(1 - uniform(0.1, 0.3) * (1 + self._cut(self._waves[::3, ::3], _FINE)), 0.1, 1)
        return ink + self._cut(self._waves, _FINE) * uniform(0, 0.07) * self._chance(0.4)

    def _photographed(self, ink: Array) -> Array:
        uniform = self._random.uniform
        if self._chance(0.4):
            ink = cv2.GaussianBlur(ink, (0, 0), uniform(0.5, 2.3), sigmaY=uniform(0.5, 2.3))
        side = self._random.randint(14, 30) if self._chance(0.4) else self._random.choice((SIDE, _FINE))
        ink = cv2.resize(ink, (side, side), interpolation=cv2.INTER_AREA)
        if self._chance(0.55):
            ink = ink + self._cut(self._noise, side) * uniform(0, 0.55 if side == _FINE else 0.38) ** 2
        if self._chance(0.06):  # speckle
            ink = np.maximum(
                ink, (self._cut(self._noise, side) > uniform(1.9, 3)) * np.float32(uniform(0.4, 1))
            )
        if self._chance(0.1) and side > 19:  # a fax, or a bitmap font
            ink = (ink > uniform(0.3, 0.5) * max(ink.max(), 0.6)).astype(np.float32)
        grey = np.clip(uniform(190, 255) - ink * uniform(130, 210), 0, 255).astype(np.uint8)
        if self._chance(0.25):
            packed = cv2.imencode(".jpg", grey, [cv2.IMWRITE_JPEG_QUALITY, self._random.randint(25, 85)])[1]
            grey = np.asarray(cv2.imdecode(packed, cv2.IMREAD_GRAYSCALE))
        return cv2.resize(
            grey, (SIDE, SIDE), interpolation=cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR
        )

    def _cut(self, texture: Array, side: int) -> Array:
        top, left = (self._random.randrange(len(texture) - side) for _ in range(2))
        return texture[top : top + side, left : left + side]


def _stamp(sheet: Array, ink: Array, x: float, y: float) -> None:
    """Centres `ink` on (x, y). What falls off the sheet is lost."""
    top, left = round(y - ink.shape[0] / 2), round(x - ink.shape[1] / 2)
    ink = ink[max(-top, 0) :, max(-left, 0) :]
    place = sheet[max(top, 0) :, max(left, 0) :][: ink.shape[0], : ink.shape[1]]
    np.maximum(place, ink[: place.shape[0], : place.shape[1]], out=place)
