"""Draws word searches, and photographs of them, for tests and for measuring."""

import random
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

_DIRECTIONS = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]


def hide(words: Sequence[str], shape: tuple[int, int], seed: int = 0, filler: str = "") -> list[str]:
    """The rows of a grid that holds `words`, among letters of `filler`, which is by default their own."""
    chance = random.Random(seed)
    cells: dict[tuple[int, int], str] = {}
    for word in sorted(("".join(filter(str.isalnum, each)) for each in words), key=len, reverse=True):
        for _ in range(10_000):
            row, col, (down, across) = *map(chance.randrange, shape), chance.choice(_DIRECTIONS)
            placed = {(row + n * down, col + n * across): letter for n, letter in enumerate(word)}
            fits = all(0 <= r < shape[0] and 0 <= c < shape[1] for r, c in placed)
            if fits and all(cells.get(cell, letter) == letter for cell, letter in placed.items()):
                cells |= placed
                break
        else:
            raise ValueError(f"no room for {word}")
    filler = filler or "".join(cells.values())
    return [
        "".join(cells.get((r, c)) or chance.choice(filler) for c in range(shape[1])) for r in range(shape[0])
    ]


def draw_page(
    rows: Sequence[str],
    words: Sequence[str] = (),
    *,
    title: str = "",
    font: Path | str | None = None,
    cell: int = 44,
    letter: float = 0.62,
    ruled: bool = False,
    beside: bool = False,
    colours: tuple[str, str] = ("black", "white"),
) -> Image.Image:
    """A page with the list under the grid, or `beside` it. A space in a row is a hole.

    `cell` is in pixels, and `letter` is the type's size in cells. With no `font`, Pillow's own is used.
    """

    def face(size: float) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
        return ImageFont.truetype(font, size * cell) if font else ImageFont.load_default(size * cell)

    ink, paper = colours
    large, small = face(letter), face(0.5)
    grid_width, grid_height = max(map(len, rows), default=0) * cell, len(rows) * cell
    column = max(map(small.getlength, words), default=0) + cell
    columns = 1 if beside else max(1, int(grid_width // column))
    lines = -(-len(words) // columns)
    left, top = (1.8 * cell + grid_width, 2.2 * cell) if beside else (cell, 2.8 * cell + grid_height)
    width = max(grid_width + 2 * cell, left + columns * column)
    height = max(grid_height + 3 * cell, top + (0.75 * lines + 1) * cell)
    page = Image.new("RGB", (round(width), round(height)), paper)
    pen = ImageDraw.Draw(page)
    pen.text((cell + grid_width / 2, cell), title, ink, face(0.9), "mm")
    for r, row in enumerate(rows):
        for c, text in enumerate(row):
            x, y = (c + 1) * cell, (r + 2) * cell
            pen.text((x + cell / 2, y + cell / 2), text, ink, large, "mm")
            if ruled and text != " ":
                pen.rectangle((x, y, x + cell, y + cell), outline=ink)
    for n, word in enumerate(words):
        pen.text((left + n // lines * column, top + n % lines * 0.75 * cell), word, ink, small)
    return page


def photograph(
    page: Image.Image, seed: int = 0, *, size: tuple[int, int] = (1200, 1600), harshness: float = 1
) -> Image.Image:
    """The page on a table: tilted, bent, seen at an angle, part in shadow, blurred and grainy."""
    chance = np.random.default_rng(seed)
    corners = np.array([(0, 0), (page.width, 0), page.size, (0, page.height)], np.float32)
    seen = (corners - np.divide(page.size, 2)) @ [1, 1j] * np.exp(0.09j * harshness * chance.normal())
    seen += chance.uniform(-1, 1, (4, 2)) @ [1, 1j] * 0.055 * harshness * min(page.size)
    seen *= 0.48 * min(size[0] / abs(seen.real).max(), size[1] / abs(seen.imag).max())
    onto = (np.stack([seen.real, seen.imag], axis=1) + np.divide(size, 2)).astype(np.float32)

    ys, xs = np.mgrid[: page.height, : page.width].astype(np.float32)
    spine = np.exp(-4 * xs / page.width) * float(chance.uniform(0, 0.05) * harshness)
    bent = cv2.remap(
        np.asarray(page),
        xs - spine * page.width * (1 - xs / page.width) * 0.3,
        ys + spine * (ys - page.height / 3),
        cv2.INTER_LINEAR,
        borderMode=cv2.BORDER_REPLICATE,
    )
    view = cv2.warpPerspective(
        bent, cv2.getPerspectiveTransform(corners, onto), size, borderValue=(120, 90, 60)
    )

    ys, xs = np.mgrid[-1:1:64j, -1:1:64j]
    edge = chance.normal() * xs + chance.normal() * ys + 0.3 * np.sin(3 * xs + chance.normal())
    light = 0.92 - 0.08 * (xs**2 + ys**2) - 0.15 * harshness * chance.uniform() * (1 + np.tanh(8 * edge))
    lit = (view * np.float32(0.85) + 35) * cv2.resize(light.astype(np.float32), size)[..., None]
    lit = cv2.GaussianBlur(lit, (0, 0), 0.3 + chance.uniform(0.2, 0.9) * harshness * max(size) / 1600)
    lit += chance.standard_normal((*size[::-1], 1), np.float32) * float(chance.uniform(1, 5) * harshness)
    return Image.fromarray((lit * np.array([1, 0.98, 0.93], np.float32)).clip(0, 255).astype(np.uint8))
