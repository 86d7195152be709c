"""Makes a picture's lines of text level, by its grid if it has one, or else by the text itself."""

import cv2
import numpy as np

from wordsolver.reading.vision import ink
from wordsolver.reading.vision.alphabets import BLANK, TURNED
from wordsolver.reading.vision.grids import PrintedGrid
from wordsolver.reading.vision.letters import Array, chance_of, model, patch_of
from wordsolver.reading.vision.phrases import Phrase, find_phrases

_PIXELS = 6_000_000  # of a levelled picture, at most


def phrases_around(grey: Array, grid: PrintedGrid) -> list[Phrase]:
    """The text outside a grid, the nearest first, as if the page were seen from straight above."""
    cells = grid.cells
    rows, cols = np.indices(grid.filled.shape)
    flat = cols * np.median(abs(cells.across)) + 1j * rows * np.median(abs(cells.down))
    view = cv2.findHomography(_pairs(cells.centres), _pairs(flat))[0]
    level, shown, view, scale = _warped(
        grey, view, flat.mean(), 3 * abs(flat[-1, -1]), 20 / cells.letter_height
    )

    corners = [
        cells.centres + (cells.down * y + cells.across * x) * 0.5
        for y, x in ((-1, -1), (-1, 1), (1, 1), (1, -1))
    ]
    quads = cv2.perspectiveTransform(_pairs(np.stack(corners, axis=-1)[grid.filled]), view).reshape(-1, 4, 2)
    for quad in quads.round().astype(np.int32):
        cv2.fillConvexPoly(shown, quad, 0)
    height = cells.letter_height * scale
    phrases = find_phrases(level, max(0.22 * height, 7), 3 * height, 0.8 * height, shown)
    x, y = quads.mean(axis=(0, 1))
    return sorted(
        phrases, key=lambda each: np.hypot((each.box.left + each.box.right) / 2 - x, each.box.top - y)
    )


def phrases_alone(grey: Array) -> list[Phrase]:
    """The text of a picture that has no grid, whichever way it is turned."""
    side = max(grey.shape)
    middle = complex(*grey.shape[::-1]) / 2
    slope = _slope(grey)
    best: tuple[float, list[Phrase]] = (0, [])
    for angle in (slope, slope + 180):
        view = np.vstack([cv2.getRotationMatrix2D((middle.real, middle.imag), angle, 1), [0, 0, 1]])
        level, shown, _, _ = _warped(grey, view, middle, side, 1)
        phrases = find_phrases(level, 8, side / 6, side / 30, shown)
        if glyphs := [glyph for phrase in phrases for glyph in phrase.glyphs]:
            outputs = model()(np.array([patch_of(glyph) for glyph in glyphs[:: len(glyphs) // 100 + 1]]))
            share = 1 - float(chance_of(outputs, BLANK, TURNED).mean())
            best = max(best, (share, phrases), key=lambda each: each[0])
        if best[0] > 0.9:
            break
    return best[1]


def _slope(grey: Array) -> float:
    """Of the lines of text, in degrees. A letter's nearest neighbour is nearly always on its own line."""
    smooth = ink.smoothed(grey)
    figures = []
    for dark in (smooth, ~smooth):
        blobs = ink.blobs_of(marks := ink.ink_of(dark, max(grey.shape) / 15))
        figures.append(blobs.only(ink.figures_among(blobs, dark, marks)))
    blobs = max(figures, key=lambda each: each.sizes.sum())
    points = (blobs.centres @ np.array([1, 1j]))[:1500]
    if len(points) < 3:
        return 0
    steps = points - points[:, None]
    apart = np.where(steps == 0, np.inf, abs(steps))
    nearest = steps[np.arange(len(points)), apart.argmin(axis=1)]
    rough = np.angle(np.exp(2j * np.angle(nearest)).sum()) / 2
    # At the true slope, the letters pile up on the fewest lines.
    angles = rough + np.radians(np.arange(-12, 12.1, 0.25))
    bins = [(points * np.exp(-1j * angle)).imag * 3 // np.median(blobs.sizes) for angle in angles]
    piling = [(np.unique(each, return_counts=True)[1] ** 2).sum() for each in bins]
    return float(np.degrees(np.median(angles[np.array(piling) >= 0.98 * max(piling)])))


def _pairs(points: Array) -> Array:
    return np.stack([points.real, points.imag], axis=-1).reshape(-1, 1, 2)


def _warped(
    grey: Array, view: Array, middle: complex, reach: float, zoom: float
) -> tuple[Array, Array, Array, float]:
    """What `view` makes of the picture, within `reach` of `middle`.

    With it come a mask that is 0 beyond the picture's edge, the whole mapping, and its scale.
    """
    height, width = grey.shape
    ys, xs = np.mgrid[0:height:9j, 0:width:9j]
    seen = cv2.perspectiveTransform(_pairs(xs + 1j * ys), view).reshape(-1, 2)
    centre = np.array([middle.real, middle.imag])
    seen = seen.clip(centre - reach, centre + reach)
    low, size = seen.min(axis=0) - 8, np.ptp(seen, axis=0) + 16
    scale = min(max(zoom, 1), float(np.sqrt(_PIXELS / size.prod())))
    view = np.array([[scale, 0, -scale * low[0]], [0, scale, -scale * low[1]], [0, 0, 1]]) @ view
    shape = (size * scale).astype(int).tolist()
    level = cv2.warpPerspective(grey, view, shape, borderMode=cv2.BORDER_REPLICATE)
    return level, cv2.warpPerspective(np.ones_like(grey), view, shape, flags=cv2.INTER_NEAREST), view, scale
