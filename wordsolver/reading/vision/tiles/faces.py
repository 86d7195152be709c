"""The face of one tile or die, seen from straight above, and the pieces of ink on it."""

from typing import NamedTuple

import cv2
import numpy as np

from wordsolver.reading.vision.ink import resized
from wordsolver.reading.vision.lattice import Cell
from wordsolver.reading.vision.letters import Array, patch_of
from wordsolver.reading.vision.tiles.finding import Site

PITCH = 96  # pixels from one cell to the next, in a view
MIDDLE = 72  # of a view, which takes in a quarter of each neighbour, since badges stick out
_LEAST_CONTRAST = 18


class Viewer:
    """Cuts upright views of one size out of a picture."""

    def __init__(self, rgb: Array, site: Site) -> None:
        self._lattice = site.lattice
        pitch = np.median(abs(site.lattice.steps(*site.lattice.cells.T)[0])) / site.scale
        shrink = min(float(PITCH / pitch), 1)
        self._rgb, self._scale = resized(rgb, shrink), shrink / site.scale

    def view(self, cell: Cell) -> Array:
        centre = (self._lattice.place(*cell) + 0.5 + 0.5j) * self._scale - 0.5 - 0.5j
        down, across = (step * self._scale / PITCH for step in self._lattice.steps(*cell))
        corner = centre - MIDDLE * (down + across)
        matrix = np.array([[across.real, down.real, corner.real], [across.imag, down.imag, corner.imag]])
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(
            self._rgb, matrix, (2 * MIDDLE,) * 2, flags=flags, borderMode=cv2.BORDER_REPLICATE
        )


class Piece(NamedTuple):
    """A connected piece of ink, or several taken as one."""

    mask: Array
    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def size(self) -> int:
        return max(self.width, self.height)

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2


def piece_of(mask: Array) -> Piece:
    left, top, width, height = cv2.boundingRect(mask.view(np.uint8))
    return Piece(mask, left, top, left + width, top + height)


def joined(pieces: list[Piece]) -> Piece:
    return piece_of(np.logical_or.reduce([piece.mask for piece in pieces]))


def pieces_of(ink: Array, level: float) -> list[Piece]:
    """The pieces that are darker than `level`, but for specks and what reaches the edge of the view."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats((ink > level).view(np.uint8), connectivity=8)
    height, width = ink.shape
    return [
        Piece(labels == n, x, y, x + w, y + h)
        for n, (x, y, w, h, area) in enumerate(stats.tolist())
        if n and area >= 5 and x > 0 and y > 0 and x + w < width and y + h < height
    ]


def patch(ink: Array, piece: Piece) -> Array:
    """A piece alone, as the letter model takes it. Small letters need their soft edges kept."""
    near = cv2.dilate(piece.mask.view(np.uint8), np.ones((3, 3), np.uint8))
    alone = (ink.clip(0, 1) * near)[
        max(piece.top - 1, 0) : piece.bottom + 1, max(piece.left - 1, 0) : piece.right + 1
    ]
    return patch_of(1 - alone)


def ink_against(pixels: Array, ground: Array, sample: Array) -> tuple[Array, float]:
    """How far each pixel is from the ground's colour (0) to the ink's (1), and how far apart those two are.

    The ink's colour is that of the pixels of `sample` that are least like the ground.
    """
    apart = np.linalg.norm(sample - ground, axis=1)
    towards = np.median(sample[apart >= np.percentile(apart, 95)], axis=0) - ground
    contrast = float(np.linalg.norm(towards))
    return ((pixels - ground) @ towards / max(contrast, 1) ** 2).astype(np.float32), contrast


def _ink_by_hue(pixels: Array, ground: Array, sample: Array) -> Array | float:
    """As `ink_against`, with brightness left out, since glare adds white. 0 if the ink has no strong hue."""
    pixels, ground, sample = (each - each.mean(axis=-1, keepdims=True) for each in (pixels, ground, sample))
    ink, contrast = ink_against(pixels, ground, sample)
    return ink if contrast > 1.5 * float(np.linalg.norm(ground)) + _LEAST_CONTRAST else 0


class Face:
    """`ink` is 0 on the tile and 1 on its letter, whatever their colours. `letter` is a letter's size."""

    def __init__(self, view: Array, letter: float) -> None:
        self.view, self.letter = view, letter
        pixels = view.astype(np.float32)
        offsets = abs(np.arange(2 * MIDDLE) - MIDDLE)
        ring = np.maximum(offsets, offsets[:, None]) / letter
        outer = np.clip(0.36 * PITCH / letter, 0.62, 0.85)  # as far out as is surely on the tile
        self.ground = np.median(pixels[(ring > 0.45) & (ring < outer)], axis=0)
        ink, self.contrast = ink_against(pixels, self.ground, pixels[ring < 0.45])
        ink = np.maximum(ink, _ink_by_hue(pixels, self.ground, pixels[ring < 0.45]))
        # Shade and highlights are broader than a stroke.
        broad = cv2.getStructuringElement(cv2.MORPH_RECT, (round(0.55 * letter) | 1,) * 2)
        ink = ink - cv2.blur(cv2.morphologyEx(cv2.blur(ink, (3, 3)), cv2.MORPH_OPEN, broad), (5, 5)).clip(
            max=0.4
        )
        self.ink = ink / max(float(np.percentile(ink[ring < 0.45], 97)), 0.3)

    def pieces(self, level: float) -> tuple[Piece | None, list[Piece]]:
        """The piece that is most like the letter in its size and place, if any is, and the others."""
        if self.contrast < _LEAST_CONTRAST:
            return None, []
        pieces = [
            piece
            for piece in pieces_of(self.ink, level)
            if piece.width < PITCH and piece.height < 0.9 * PITCH
        ]

        def unlikeness(piece: Piece) -> float:
            off = np.hypot(0.6 * (piece.x - MIDDLE), piece.y - MIDDLE) / PITCH
            # A bar is an I in the middle of a face, and an underline anywhere else.
            is_bar = piece.mask.sum() < piece.size**2 / 5
            return float((7 if is_bar else 4) * off + 0.2 * is_bar + abs(np.log(piece.size / self.letter)))

        main = min(pieces, key=unlikeness, default=None)
        if main is None or unlikeness(main) > 1.4:
            return None, []
        return main, [piece for piece in pieces if piece is not main]

    def stands_out(self) -> bool:
        """Whether the ground under the letter is a tile: another colour shows where four cells meet."""
        spots = (slice(at - 5, at + 6) for at in (MIDDLE - PITCH // 2, MIDDLE + PITCH // 2))
        first, second = spots
        corners = [self.view[rows, cols] for rows in (first, second) for cols in (first, second)]
        colours = np.median(np.reshape(corners, (4, -1, 3)), axis=1)
        return bool(np.median(np.linalg.norm(colours - self.ground, axis=1)) > _LEAST_CONTRAST)
