"""Draws games' screens and trays of dice, for the tests to read back."""

import io
import random
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import reportlab
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from wordsolver.model.tiles import tile_of

FONTS = Path(reportlab.__file__).with_name("fonts")
PLAIN, BOLD = FONTS / "Vera.ttf", FONTS / "VeraBd.ttf"
PITCH = 160


class Look(NamedTuple):
    ground: str
    tile: str | None
    ink: str
    side: float = 0.88  # of a tile; this and the sizes below are shares of the pitch
    letter: float = 0.5
    value_at: tuple[float, float] | None = None
    badges: dict[str, tuple[str, str, str]] | None = None  # for each bonus: its text, fill and ink


def _coloured(texts, fills):
    return {name: (text, fill, "white") for name, text, fill in zip(_NAMES, texts, fills, strict=True)}


_NAMES = ("DL", "TL", "DW", "TW")
LOOKS = {
    "word-hunt": Look("#4b6645", "#e8c58a", "black", letter=0.62),
    "squaredle": Look("#111111", "#333333", "#e0e0e0", value_at=(0.3, 0.3)),
    "strands": Look("white", None, "#222222", letter=0.45),
    "spellcast": Look(
        *("#06111f", "white", "#06111f", 0.78, 0.43, (0.27, 0.27)),
        {
            "DL": ("DL", "#06111f", "#ffff99"),
            "TL": ("TL", "#06111f", "#ffff99"),
            "DW": ("2X", "#06111f", "#ff55ff"),
        },
    ),
    "ruzzle": Look(
        *("#3f8fd0", "#f4f4f4", "#333333", 0.88, 0.55, (0.32, -0.3)),
        _coloured(_NAMES, ("#2f9e23", "#1560a8", "#f5a81c", "#c4161c")),
    ),
    "word-blitz": Look(
        *("#22083c", "#eeeeee", "#222222", 0.86, 0.42, (0.28, -0.28)),
        _coloured(("2L", "3L", "2W", "3W"), ("#74c3d6", "#b98cfa", "#fb3670", "#fdbf53")),
    ),
    "wordament": Look("#b8c8d0", "#f09609", "white", 0.92, 0.6, (-0.32, -0.32)),
}


def cells(board):
    """`board` is rows parted by slashes, of cells parted by spaces. A hole is #."""
    return [[cell.strip("#") for cell in row.split()] for row in board.split("/")]


def centre(row, col):
    return PITCH * (col + 0.9), PITCH * (row + 2.6)


def screen(board, look, font=BOLD):
    """A whole screen, with a score above the board and a button below."""
    rows = cells(board)
    image = Image.new("RGB", (round(PITCH * (len(rows[0]) + 0.8)), PITCH * (len(rows) + 4)), look.ground)
    draw = ImageDraw.Draw(image)

    def write(text, x, y, size, fill):
        draw.text((x, y), text, fill, ImageFont.truetype(font, round(size * PITCH)), anchor="mm")

    write("WORDS: 0   SCORE: 1200", image.width / 2, PITCH * 0.6, 0.25, look.tile or look.ink)
    write("0:58", image.width - PITCH, PITCH * 1.55, 0.4, look.tile or look.ink)
    write("Hint", PITCH, image.height - PITCH * 0.8, 0.35, look.tile or look.ink)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            if cell:
                _draw_tile(draw, write, tile_of(cell), *centre(r, c), look)
    return image


def _draw_tile(draw, write, tile, x, y, look):
    half, text = look.side * PITCH / 2, tile.letters.replace("|", "/")
    if look.tile:
        draw.rounded_rectangle((x - half, y - half, x + half, y + half), PITCH / 9, look.tile)
    write(text, x, y, min(look.letter, 1 / len(text)), look.ink)
    if look.value_at:
        value = tile.value or 1 + (text != "E")
        if look is not LOOKS["wordament"] or tile.value or text in "EAINORST":
            write(str(value), x + look.value_at[0] * PITCH, y + look.value_at[1] * PITCH, 0.17, look.ink)
    if tile.gem:
        draw.regular_polygon((x - 0.27 * PITCH, y + 0.22 * PITCH, 0.09 * PITCH), 6, 30, "#f050f0")
    for bonus in tile.bonuses:
        label, fill, ink = look.badges[bonus]
        at, radius = (x + (0.36 if label == "2X" else -0.36) * PITCH, y - 0.4 * PITCH), 0.17 * PITCH
        draw.circle(at, radius, fill, ink, 3)
        write(label, *at, 0.15, ink)


def dice(board, seed=0, font=BOLD, tray="#1d4f9c", ink="#15306b"):
    """Each die is given a quarter turn at random, and sits a little askew. M, W and Z are underlined."""
    rows, chance = cells(board), random.Random(seed)
    image = Image.new("RGB", (PITCH * (len(rows[0]) + 2), PITCH * (len(rows) + 2)), "#b99b76")
    edge = 0.85 * PITCH
    ImageDraw.Draw(image).rounded_rectangle((edge, edge, image.width - edge, image.height - edge), 30, tray)
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            die = Image.new("RGBA", (PITCH, PITCH))
            draw, middle = ImageDraw.Draw(die), (PITCH / 2, PITCH / 2)
            draw.rounded_rectangle((11, 11, PITCH - 11, PITCH - 11), 24, "#b8b2a0")
            draw.circle(middle, 0.42 * PITCH, "#efe9d8")
            size = PITCH * (0.55 if len(cell) == 1 else 0.42)
            draw.text(middle, cell.title(), ink, ImageFont.truetype(font, size), anchor="mm")
            if cell in ("M", "W", "Z"):
                draw.rectangle((0.32 * PITCH, 0.76 * PITCH, 0.68 * PITCH, 0.79 * PITCH), ink)
            die = die.rotate(90 * chance.randrange(4) + chance.gauss(0, 5), Image.Resampling.BICUBIC)
            image.paste(die, tuple(PITCH * (n + 1) + chance.randint(-7, 7) for n in (c, r)), die)
    return image


def photographed(image, seed=0):
    """From one side, in uneven light, a little out of focus."""
    chance, (width, height) = np.random.default_rng(seed), image.size
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    matrix = cv2.getPerspectiveTransform(
        corners, np.float32(corners + chance.uniform(-0.09, 0.09, (4, 2)) * width)
    )
    pixels = cv2.warpPerspective(np.asarray(image), matrix, image.size, borderMode=cv2.BORDER_REPLICATE)
    pixels = pixels * np.linspace(0.55, 1, width)[:, None] + chance.normal(0, 5, (height, width, 1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).filter(ImageFilter.GaussianBlur(1.3))


def as_jpeg(image, scale=1.0, quality=80):
    file = io.BytesIO()
    image.resize([round(side * scale) for side in image.size], Image.Resampling.LANCZOS).save(
        file, "JPEG", quality=quality
    )
    return file.getvalue()
