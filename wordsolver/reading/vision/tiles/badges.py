"""Bonuses: a disc on a tile's upper corner, with `DL`, `3W`, `2X` or the like in it."""

import colorsys
import math
from functools import cache

import cv2
import numpy as np

from wordsolver.model.tiles import bonus_named
from wordsolver.reading.vision.letters import Array
from wordsolver.reading.vision.tiles.faces import MIDDLE, PITCH, Face, ink_against, joined, patch, pieces_of
from wordsolver.reading.vision.tiles.lettering import Chances, halves, named, signs_of, summed

# The hue of each game's badges, in degrees. It counts for most where the text is too small to be sure of.
_HUES = {
    "ruzzle": {"DL": 115, "TL": 210, "DW": 40, "TW": 355},
    "word-blitz": {"2L": 190, "3L": 265, "2W": 342, "3W": 40},
    "spellcast": {"DL": 60, "TL": 60, "2X": 300, "3X": 300},
}
_FIRST, _SECOND = signs_of("DT23"), signs_of("LWX")
_RADII = range(12, 22)
_ZOOM = 3


def read_badge(face: Face, game: str | None) -> Chances:
    """The chances of the bonuses, and of "" for none."""
    readings = [{"": 1.0}]
    for roundness, x, y, radius in _discs(face):
        texts, colour = _text_in(face.view, x, y, radius)
        bonuses = summed(
            (bonus_named(text) or "", (chance + 0.002) * _fit(text, colour, game))
            for text, chance in texts.items()
        )
        # Any two of a round outline, legible text and a badge's colour make a badge.
        coloured = np.ptp(colour) > 0.35 * colour.max() and any(
            _fit(text, colour, game) > 0.2 for text in texts
        )
        signs = [_ramp(roundness, 0.55, 0.8), 1.5 * _ramp(sum(texts.values()), 0.01, 0.3), 0.9 * coloured]
        likely = _ramp(sum(signs), 1.0, 1.7) if texts else 0
        share = likely / (sum(bonuses.values()) or 1)
        readings.append({"": 1 - likely} | {name: chance * share for name, chance in bonuses.items()})
    return min(readings, key=lambda reading: reading[""])


def _ramp(value: float, low: float, high: float) -> float:
    return float(np.interp(value, (low, high), (0, 1)))


def has_gem(face: Face) -> bool:
    """Whether SpellCast's magenta gem lies in the lower left corner."""
    corner = face.view[MIDDLE + 5 : MIDDLE + PITCH // 3, MIDDLE - PITCH // 3 : MIDDLE - 12].astype(int)
    magenta = np.minimum(corner[..., 0], corner[..., 2]) - corner[..., 1] > 60
    return bool(magenta[:-4, 4:].mean() > 0.15)


@cache
def _ring(radius: int) -> tuple[Array, Array]:
    """Filters that add up the edges on a circle, each as far as it runs along the circle."""
    offsets = np.arange(-radius - 1, radius + 2)
    places = offsets + 1j * offsets[:, None]
    weights = (1 - abs(abs(places) - radius)).clip(0)
    ring = weights * np.exp(2j * np.angle(places)) / weights.sum()
    return ring.real.astype(np.float32), ring.imag.astype(np.float32)


def _discs(face: Face) -> list[tuple[float, int, int, int]]:
    """The roundest outline at each upper corner: the share of a circle that shows, its centre and radius."""
    top = cv2.GaussianBlur(face.view[:MIDDLE].astype(np.float32), (0, 0), 0.8)
    dx, dy = cv2.Sobel(top, -1, 1, 0), cv2.Sobel(top, -1, 0, 1)
    # An edge's direction is held as twice its angle, so that light to dark and dark to light agree.
    strength = (dx * dx + dy * dy).sum(axis=2) + 200 + face.contrast**2 / 80
    cos, sin = (dx * dx - dy * dy).sum(axis=2) / strength, (2 * dx * dy).sum(axis=2) / strength
    scores = np.array(
        [cv2.filter2D(cos, -1, _ring(r)[0]) + cv2.filter2D(sin, -1, _ring(r)[1]) for r in _RADII]
    )
    first, span = MIDDLE - round(0.56 * PITCH), round(0.34 * PITCH)
    discs = []
    for left in (MIDDLE - PITCH // 2 + 1, MIDDLE + PITCH // 2 - 3 - round(0.26 * PITCH)):
        corner = scores[:, first : first + span, left : left + round(0.26 * PITCH)]
        radius, y, x = map(int, np.unravel_index(corner.argmax(), corner.shape))
        discs.append((float(corner.max()), left + x, first + y, _RADII[radius]))
    return [disc for disc in discs if disc[0] > 0.45]


def _text_in(view: Array, x: int, y: int, radius: int) -> tuple[Chances, Array]:
    """The chance of each badge's text in a disc, and the disc's most vivid colour."""
    side = 2 * radius + 1
    disc = cv2.getRectSubPix(view, (side, side), (x, y))
    pixels = cv2.resize(disc, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC).astype(np.float32)
    across, down = np.meshgrid(*[np.linspace(-1, 1, side * _ZOOM)] * 2)
    radii = np.hypot(across, down)
    ground = np.median(pixels[(radii < 0.75) & (abs(down) > 0.45)], axis=0)
    ink, contrast = ink_against(pixels, ground, pixels[(radii < 0.65) & (abs(down) < 0.35)])
    vivid = pixels[radii < 1.05]
    colour = ground if np.ptp(ground) > 50 else vivid[np.ptp(vivid, axis=1).argsort()[-len(vivid) // 30]]
    best = np.zeros((len(_FIRST), len(_SECOND)))
    for level in (0.4, 0.6) if contrast > 15 else ():
        pieces = [
            piece
            for piece in pieces_of(ink * (radii < 0.88), level)
            if abs(piece.y / len(ink) - 0.5) < 0.18 and 0.12 < piece.height / len(ink) < 0.6
        ]
        if pieces and (text := joined(pieces)).width > text.height:
            for first, second in halves(ink, text):
                pair = np.outer(named([patch(ink, first)], _FIRST), named([patch(ink, second)], _SECOND))
                best = np.maximum(best, pair + 1e-9)
    texts = {a + b: float(best[i, j]) for i, a in enumerate(_FIRST) for j, b in enumerate(_SECOND)}
    return {text: chance for text, chance in texts.items() if chance and bonus_named(text)}, colour


def _fit(text: str, colour: Array, game: str | None) -> float:
    """How well a badge's colour suits its text: in the game that was named, or else in any."""
    hue = 360 * colorsys.rgb_to_hsv(*colour.clip(1, 255))[0]
    palettes = [_HUES[game]] if game in _HUES else _HUES.values()
    apart = [abs((hue - hues[text] + 180) % 360 - 180) for hues in palettes if text in hues]
    return math.exp(-((min(apart, default=180) / 16) ** 2)) + 0.004
