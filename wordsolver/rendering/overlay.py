"""Draws the answers on the picture that the puzzle was read from."""

import math
from collections.abc import Sequence
from itertools import islice

from PIL import Image, ImageOps

from wordsolver.model.placement import Placement, Point
from wordsolver.rendering import labels
from wordsolver.rendering.board import swap_badges
from wordsolver.rendering.capacity import drawable
from wordsolver.rendering.drawing import RULE, Drawing, Placed, Shape, Step, Text, column
from wordsolver.rendering.figures import footnotes, legend, on_card
from wordsolver.rendering.key import Key
from wordsolver.rendering.strokes import COLOURS, PITCH, Lattice, colours_for, stroke

_NAMED_WORDS = 4
_BOLDER = 1.4  # a photo is busier than a white card
_STRIP_WIDTH, _STRIP_MARGIN = 440, 10  # of the footnotes, before they are scaled to the picture


def on_picture(key: Key, placement: Placement, extension: str) -> bytes:
    """The user's picture with the answers on it, as JPEG, PNG or WebP."""
    # The app asks only for the strokes, and should not wait for ReportLab and PDFium.
    from wordsolver.rendering.png import encoded, painted

    picture = placement.picture().copy()
    marks = marks_over(key, placement.centres)
    layer = painted(Drawing(*picture.size, marks), 1, is_clear=True)
    picture.paste(layer, (0, 0), layer)
    if key.game == "boggle" and key.listed:
        caption = _caption(key)
        scale = min(picture.size) * 0.45 / max(caption.width, 200)
        picture = _captioned(picture, painted(caption, scale, is_clear=True), placement.centres)
    if notes := footnotes(key, _STRIP_WIDTH):
        strip = _strip(column(notes, 6))
        # A small picture is widened, since smaller letters could not be read.
        picture = _stacked(picture, painted(strip, max(min(picture.size) / strip.width, 1)))
    return encoded(picture, extension)


def marks_over(key: Key, centres: Sequence[Sequence[Point]]) -> list[Shape | Text]:
    """The answers' strokes in a picture's pixels, given the centres of its cells.

    A board's words share cells, and their paths could not be told apart, so only the best is drawn.
    """
    answers = list(islice(key.answers(), 1)) if key.game == "boggle" else drawable(key)
    lattice, surface = Lattice(key.grid.shape[1]), _Surface(centres)
    return [
        surface.laid(mark)
        for answer, colour in zip(answers, colours_for(key.game, answers), strict=True)
        for mark in (*stroke(key.game, lattice, answer, colour), *swap_badges(lattice, answer.swaps))
        if isinstance(mark, Text) or mark.runs
    ]


def _strip(notes: Drawing) -> Drawing:
    width, height = max(notes.width, _STRIP_WIDTH) + 2 * _STRIP_MARGIN, notes.height + 2 * _STRIP_MARGIN
    return Drawing(width, height, [Placed(complex(_STRIP_MARGIN, _STRIP_MARGIN), notes)])


def _stacked(picture: Image.Image, strip: Image.Image) -> Image.Image:
    """The strip goes below the picture, where it hides nothing and moves no cell."""
    both = Image.new("RGB", (max(picture.width, strip.width - 1), picture.height + strip.height), "white")
    both.paste(picture)
    both.paste(strip, (0, picture.height))
    return both


def _caption(key: Key) -> Drawing:
    best = islice(key.answers(), _NAMED_WORDS)
    lines = [(labels.word_label(each.word, each.wildcards), labels.points_label(each)) for each in best]
    return on_card(column(legend(lines, [COLOURS[0], *[RULE] * _NAMED_WORDS]), 0), 8)


def _captioned(picture: Image.Image, caption: Image.Image, centres: Sequence[Sequence[Point]]) -> Image.Image:
    """The caption goes below the board or above it. If neither has room, the picture grows."""
    inset, heights = min(picture.size) // 60, [y for row in centres for _, y in row]
    room = caption.height + 2 * inset
    half_a_cell = (max(heights) - min(heights)) / max(len(centres) - 1, 1) / 2
    below, above = picture.height - max(heights) - half_a_cell, min(heights) - half_a_cell
    if max(below, above) < room:
        picture, below = ImageOps.expand(picture, (0, 0, 0, room), "white"), room
    picture.paste(caption, (inset, picture.height - room + inset if below >= room else inset), caption)
    return picture


class _Surface:
    """Carries points from a drawn grid to a pictured one, by the four cell centres around each.

    That follows perspective and a curved page alike, with no model of either.
    """

    def __init__(self, centres: Sequence[Sequence[Point]]) -> None:
        rows = [[complex(*centre) for centre in row] for row in centres]
        # A single row or column is taken to have square cells.
        if len(rows[0]) == 1:
            across = (rows[1][0] - rows[0][0]) * -1j if len(rows) > 1 else PITCH
            rows = [[row[0], row[0] + across] for row in rows]
        if len(rows) == 1:
            rows.append([centre + (rows[0][1] - rows[0][0]) * 1j for centre in rows[0]])
        self._rows = rows

    def laid(self, mark: Shape | Text) -> Shape | Text:
        start = mark.at if isinstance(mark, Text) else mark.runs[0][0][0]
        scale = sum(abs(self._point(start + way) - self._point(start)) for way in (1, 1j)) / 2
        if isinstance(mark, Text):
            font = mark.font._replace(size=mark.font.size * scale)
            return Text(self._point(mark.at), mark.content, font)
        runs = [[tuple(map(self._point, step)) for step in _in_short_steps(run)] for run in mark.runs]
        is_thin = mark.width < PITCH / 8
        return mark._replace(runs=runs, width=mark.width * scale * (_BOLDER if is_thin else 1))

    def _point(self, point: complex) -> complex:
        rows, x, y = self._rows, point.real / PITCH - 0.5, point.imag / PITCH - 0.5
        row, col = min(max(int(y), 0), len(rows) - 2), min(max(int(x), 0), len(rows[0]) - 2)
        above, below = (line[col] + (x - col) * (line[col + 1] - line[col]) for line in rows[row : row + 2])
        return above + (y - row) * (below - above)


def _in_short_steps(run: Sequence[Step]) -> list[Step]:
    """The run with each straight step cut to a cell's length, so that it can bend."""
    steps = [run[0]]
    for step in run[1:]:
        start = steps[-1][-1]
        pieces = math.ceil(abs(step[0] - start) / PITCH) if len(step) == 1 else 1
        steps += [(start + (step[0] - start) * n / pieces,) for n in range(1, pieces)] + [step]
    return steps
