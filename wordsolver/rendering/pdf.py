"""Drawings as PDF, by ReportLab: vector shapes, and real text in embedded fonts."""

import io
import math
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas

from wordsolver.rendering import labels
from wordsolver.rendering.drawing import Drawing, Shape, Text
from wordsolver.rendering.figures import draw_for_paper
from wordsolver.rendering.key import Key, numbered
from wordsolver.rendering.paper import PageSetup
from wordsolver.rendering.typesetting import typeset

rl_config.useA85 = 0  # keeping a file to ASCII only makes it larger, and takes a fifth of the time

_MARGIN, _GAP = 48, 24  # in points
_LARGEST_SCALE = 1.25  # a small puzzle is not blown up to fill its page
_NON_ZERO = 1  # the rule by which shapes that overlap are filled as one
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def pdf_of(keys: Sequence[Key], page: PageSetup) -> bytes:
    """Answer keys for print, `per_page` to a page, with a bookmark for each puzzle of a book."""
    width, height = size = page.width, page.height
    per_page = page.per_page
    across = round(math.sqrt(per_page * 0.8))
    down = math.ceil(per_page / across)
    wide, high = ((side - 2 * _MARGIN + _GAP) / n for side, n in ((width, across), (height, down)))

    file = io.BytesIO()
    canvas = _canvas(file, size)
    canvas.setTitle(labels.document_title(keys))
    for number, (key, drawing) in enumerate(zip(numbered(keys), draw_for_paper(keys), strict=True)):
        row, col = divmod(number % per_page, across)
        if number and not (row or col):
            canvas.showPage()
        if len(keys) > 1:
            canvas.bookmarkPage(str(number))
            canvas.addOutlineEntry(labels.title_label(key.title or ""), str(number))
        scale = min((wide - _GAP) / drawing.width, (high - _GAP) / drawing.height, _LARGEST_SCALE)
        left = _MARGIN + col * wide + (wide - _GAP - scale * drawing.width) / 2
        _paint(canvas, drawing, left, height - _MARGIN - row * high, scale)
    canvas.save()
    return file.getvalue()


def page_of(drawing: Drawing) -> bytes:
    """A PDF of one page that is just the drawing's size."""
    file = io.BytesIO()
    canvas = _canvas(file, (drawing.width, drawing.height), is_compressed=False)
    _paint(canvas, drawing, 0, drawing.height, 1)
    canvas.save()
    return file.getvalue()


def _canvas(file: io.BytesIO, size: tuple[float, float], is_compressed: bool = True) -> Canvas:
    # Naming one of our fonts at the start keeps out Helvetica, which would not be embedded.
    font: Any = typeset("A", False)[0].font  # the stubs take this argument for a number
    canvas = Canvas(file, size, pageCompression=is_compressed, invariant=True, initialFontName=font)
    canvas.setCreator("wordsolver")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas


def _paint(canvas: Canvas, drawing: Drawing, left: float, top: float, scale: float) -> None:
    """In a PDF y runs upwards, so every y of the drawing is negated."""
    canvas.saveState()
    canvas.transform(scale, 0, 0, scale, left, top)
    canvas.setLineCap(1)
    canvas.setLineJoin(1)
    for is_text, run in groupby(drawing.flattened(), lambda placed: isinstance(placed[1], Text)):
        if is_text:
            _write(canvas, (m._replace(at=origin + m.at) for origin, m in run if isinstance(m, Text)))
        else:
            for origin, mark in run:
                if isinstance(mark, Shape) and mark.runs:
                    _trace(canvas, origin, mark)
    canvas.restoreState()


def _trace(canvas: Canvas, origin: complex, shape: Shape) -> None:
    path = canvas.beginPath()
    for run in shape.runs:
        for at, step in enumerate(run):
            numbers = [n for point in step for n in ((origin + point).real, -(origin + point).imag)]
            (path.moveTo if at == 0 else path.lineTo if len(step) == 1 else path.curveTo)(*numbers)
    if shape.fill:
        canvas.setFillColor(HexColor(shape.fill.colour), shape.fill.opacity)
    if shape.line:
        canvas.setStrokeColor(HexColor(shape.line.colour), shape.line.opacity)
        canvas.setLineWidth(shape.width)
    canvas.drawPath(path, stroke=bool(shape.line), fill=bool(shape.fill), fillMode=_NON_ZERO)


def _write(canvas: Canvas, texts: Iterable[Text]) -> None:
    canvas.setFillAlpha(1)
    pen = canvas.beginText()
    face, colour = None, None
    for at, content, font in texts:
        runs = typeset(content, font.is_bold)
        width = sum(run.width for run in runs)
        # The layout guessed at the width. A font that is wider still is set smaller, not over a neighbour.
        size = font.size * min(1.06 * max(labels.ems(content), 1.15) / (width or 1), 1)
        x = at.real - _ANCHORS[font.anchor] * width * size
        if colour != font.colour:
            pen.setFillColor(HexColor(colour := font.colour))
        for run in runs:
            if face != (run.font, size):
                face = run.font, size
                pen.setFont(*face)
            pen.setTextOrigin(x, -at.imag)
            pen.textOut(run.glyphs)
            x += run.width * size
    canvas.drawText(pen)
