"""Drawings as PDF, by ReportLab: vector shapes, and real text in embedded fonts."""

import io
import json
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from reportlab import rl_config
from reportlab.lib.colors import HexColor
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.textobject import PDFTextObject

from wordsolver.model.parts import TAG
from wordsolver.rendering import labels
from wordsolver.rendering.book import pages_of
from wordsolver.rendering.drawing import BLACK, PAPER, Drawing, Paint, Shape, Text
from wordsolver.rendering.key import Key
from wordsolver.rendering.paper import PageSetup
from wordsolver.rendering.typesetting import typeset

rl_config.useA85 = 0  # keeping a file to ASCII only makes it larger, and takes a fifth of the time

_THINNEST_LINE = 0.5  # in points. A press may lose a thinner one
_GREYS = {BLACK: 0, PAPER: 1}  # as RGB, a press would mix black from all its inks
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def pdf_of(keys: Sequence[Key], page: PageSetup) -> bytes:
    """Pages for print, with a bookmark for each puzzle and key of a book."""
    file = io.BytesIO()
    canvas = _canvas(file, (page.width, page.height))
    canvas.setTitle(labels.document_title(keys))
    for number, (drawing, bookmarks) in enumerate(pages_of(keys, page)):
        for at, name in enumerate(bookmarks if len(keys) > 1 else ()):
            canvas.bookmarkPage(f"{number}.{at}")
            canvas.addOutlineEntry(name, f"{number}.{at}")
        _Painter(canvas, drawing, page).paint()
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def page_of(drawing: Drawing) -> bytes:
    """A PDF of one page that is just the drawing's size."""
    file = io.BytesIO()
    canvas = _canvas(file, (drawing.width, drawing.height), is_compressed=False)
    _Painter(canvas, drawing, None).paint()
    canvas.save()
    return file.getvalue()


def _canvas(file: io.BytesIO, size: tuple[float, float], is_compressed: bool = True) -> Canvas:
    # Naming one of our fonts at the start keeps out Helvetica, which would not be embedded.
    font: Any = typeset("A", False)[0].font  # the stubs take this argument for a number
    canvas = Canvas(
        file, size, pageCompression=is_compressed, invariant=True, initialFontName=font, initialFontSize=16
    )
    canvas.setCreator("wordsolver")
    canvas.setAuthor("")
    canvas.setSubject("")
    return canvas


class _Pen(PDFTextObject):
    _code: list[str]

    def setRise(self, rise: float) -> None:
        # ReportLab merges this with the operator before it. That fails if there is none, as when an Arabic
        # word ends in a vowel mark, and between two marks it leaves the letters after them raised.
        self._code.append("")
        super().setRise(rise)


class _Painter:
    """Paints one page. `page` is None for a picture that was laid out for a screen."""

    def __init__(self, canvas: Canvas, drawing: Drawing, page: PageSetup | None) -> None:
        self._canvas, self._drawing, self._page = canvas, drawing, page
        self._fill = self._line = Paint(BLACK)  # as every page starts

    def paint(self) -> None:
        canvas = self._canvas
        canvas.setLineCap(1)
        canvas.setLineJoin(1)
        for part, run in groupby(self._drawing.flattened(), lambda each: getattr(each[2], "part", False)):
            if part is False:
                for origin, scale, shape in run:
                    if isinstance(shape, Shape) and shape.runs:
                        self._trace(origin, scale, shape)
                continue
            canvas.addLiteral(f"/{TAG} <</{TAG} <{json.dumps(part or ()).encode().hex()}> >> BDC")
            self._write((o, s, text) for o, s, text in run if isinstance(text, Text))
            canvas.addLiteral("EMC")

    def _trace(self, origin: complex, scale: float, shape: Shape) -> None:
        """In a PDF y runs upwards."""
        canvas, height, operators = self._canvas, self._drawing.height, []
        for run in shape.runs:
            for at, step in enumerate(run):
                points = (origin + scale * point for point in step)
                operators += [f"{point.real:.2f} {height - point.imag:.2f}" for point in points]
                operators.append("m" if at == 0 else "l" if len(step) == 1 else "c")
        if shape.fill:
            self._fill_with(shape.fill)
        if shape.line:
            if self._line != shape.line:
                self._line = colour, opacity = shape.line
                if colour in _GREYS:
                    canvas.setStrokeGray(_GREYS[colour])
                else:
                    canvas.setStrokeColor(HexColor(colour))
                canvas.setStrokeAlpha(opacity)
            least = min(_THINNEST_LINE, 2 * scale) if self._page else 0
            canvas.setLineWidth(max(shape.width * scale, least))
        canvas.addLiteral(
            " ".join([*operators, "B" if shape.fill and shape.line else "f" if shape.fill else "S"])
        )

    def _fill_with(self, paint: Paint) -> None:
        if self._fill != paint:
            self._fill = colour, opacity = paint
            if colour in _GREYS:
                self._canvas.setFillGray(_GREYS[colour])
            else:
                self._canvas.setFillColor(HexColor(colour))
            self._canvas.setFillAlpha(opacity)

    def _write(self, texts: Iterable[tuple[complex, float, Text]]) -> None:
        for colour, alike in groupby(texts, lambda each: each[2].font.colour):
            self._fill_with(Paint(colour))
            pen, face = _Pen(self._canvas), None
            for origin, scale, (at, content, font, _) in alike:
                runs = typeset(content, font.is_bold)
                width, size = sum(run.width for run in runs), round(font.size * scale, 2)
                if not self._page:
                    # The layout guessed at the width. A wider font is set smaller, not over a neighbour.
                    size *= min(1.06 * max(labels.ems(content), 1.15) / (width or 1), 1)
                at = origin + scale * at - _ANCHORS[font.anchor] * width * size
                for run in runs:
                    if face != (run.font, size):
                        face = run.font, size
                        pen.setFont(*face)
                    pen.setTextOrigin(round(at.real, 2), round(self._drawing.height - at.imag, 2))
                    pen.textOut(run.glyphs)
                    at += run.width * size
            self._canvas.drawText(pen)
