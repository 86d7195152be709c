"""Drawings as SVG.

A picture has no style sheet and no ids, which would clash when a notebook puts several into one document.
"""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby

from wordsolver.model.grid import Grid
from wordsolver.rendering import labels
from wordsolver.rendering.board import draw_board
from wordsolver.rendering.capacity import check_grid
from wordsolver.rendering.drawing import Drawing, Font, Paint, Placed, Shape, Text
from wordsolver.rendering.figures import draw_sheet, on_card
from wordsolver.rendering.key import Key

_FONTS = "Helvetica Neue, Helvetica, Arial, Liberation Sans, sans-serif"


def svg_of(keys: Sequence[Key]) -> str:
    """A picture of one key, or a sheet of a book's."""
    return _document(labels.document_title(keys), draw_sheet(keys))


def grid_svg(grid: Grid) -> str:
    """The grid alone."""
    check_grid(grid)
    rows, cols = grid.shape
    return _document(f"A grid of {rows} by {cols} cells", on_card(draw_board(grid)))


def markup(marks: Iterable[Shape | Text | Placed]) -> str:
    """The elements alone. What holds them must round the lines' ends and corners."""
    return "".join(_elements(marks))


def _document(title: str, drawing: Drawing) -> str:
    width, height = _number(drawing.width), _number(drawing.height)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-family="{_FONTS}" direction="ltr" '
        f'stroke-linecap="round" stroke-linejoin="round">\n'
        f"<title>{escape(title)}</title>{markup(drawing.marks)}\n</svg>\n"
    )


def _elements(marks: Iterable[Shape | Text | Placed]) -> Iterator[str]:
    for font, run in groupby(marks, lambda mark: mark.font if isinstance(mark, Text) else None):
        inner = "".join(map(_element, run))
        yield inner if font is None else f"<g{_font(font)}>{inner}</g>"


def _element(mark: Shape | Text | Placed) -> str:
    if isinstance(mark, Placed):
        scale = f" scale({mark.scale:.4g})" * (mark.scale != 1)
        return f'\n<g transform="translate({_point(mark.at)}){scale}">{markup(mark.drawing.marks)}</g>'
    if isinstance(mark, Text):
        return f'<text x="{_number(mark.at.real)}" y="{_number(mark.at.imag)}">{escape(mark.content)}</text>'
    if not mark.runs:
        return ""
    steps = [
        ("M" if at == 0 else "L" if len(step) == 1 else "C") + " ".join(map(_point, step))
        for run in mark.runs
        for at, step in enumerate(run)
    ]
    fill = _paint("fill", mark.fill) if mark.fill else ' fill="none"'
    line = f'{_paint("stroke", mark.line)} stroke-width="{_number(mark.width)}"' if mark.line else ""
    return f'<path d="{"".join(steps)}"{fill}{line}/>'


def _paint(part: str, paint: Paint) -> str:
    return f' {part}="{paint.colour}"' + f' {part}-opacity="{paint.opacity:g}"' * (paint.opacity < 1)


def _font(font: Font) -> str:
    return (
        f' font-size="{_number(font.size)}" fill="{font.colour}"'
        + ' font-weight="bold"' * font.is_bold
        + f' text-anchor="{font.anchor}"' * (font.anchor != "start")
    )


def _point(point: complex) -> str:
    return f"{_number(point.real)} {_number(point.imag)}"


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
