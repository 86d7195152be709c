"""A PDF's pages in turn, each as its grids and its other phrases, or else as a picture."""

import itertools
import re
from collections.abc import Sequence

from wordsolver import feedback
from wordsolver.errors import InputError
from wordsolver.reading.page import Options, Page, Token
from wordsolver.reading.sources.pdf.grids import find_grids, rows_of
from wordsolver.reading.sources.pdf.sheet import UNKNOWN, Glyph, Sheet
from wordsolver.reading.sources.pdf.words import (
    is_right_to_left,
    lines_of,
    middle_of,
    phrases_of,
    token_of,
    words_of,
)

# The address, and the time, that a browser prints at the foot and the head of each page.
_PRINTERS_LINE = re.compile(r"^(\w+://|www\.)|^\d+[/.-]\d+[/.-]\d+,? \d+:\d\d")
_FEW_PHRASES = 3  # a header and a footer
_FEW_BULLETS = 50  # glyphs with no name; more are text
_PAGE_BREAK = 400  # points from the top of a page down to a row that is near its foot


def add_pages(sheet: Sheet, directions: list[list[Glyph]], pages: list[Page], options: Options) -> None:
    """Add the sheet's text to `pages`, and its picture too if the text is not all that it shows."""
    page = _text_of(directions, sheet.place, pages)
    has_unnamed = sum(glyph.text == UNKNOWN for glyphs in directions for glyph in glyphs) > _FEW_BULLETS
    is_legible = not any(UNKNOWN in cell.text for grid in page.grids for row in grid for cell in row)
    if options.words_only:
        is_picture = has_unnamed or (len(list(page.tokens)) <= _FEW_PHRASES and sheet.has_artwork())
    else:
        is_picture = not is_legible or (not page.grids and (has_unnamed or sheet.has_artwork()))
    if is_picture:
        pages += [_as_picture(sheet, options), page._replace(grids=())]
    elif has_unnamed:
        pages.append(page._replace(doubts=["skipped text whose font does not name its letters"]))
    else:
        pages.append(page._replace(is_blank=not directions))


def _text_of(directions: list[list[Glyph]], place: str, before: list[Page]) -> Page:
    """The page in the first direction of writing that has a grid, or else in the commonest."""
    readings = []
    for glyphs in directions:
        readings.append(_page_of(_without_overflow(lines_of(glyphs), before), place))
        if readings[-1].grids:
            return readings[-1]
    return readings[0] if readings else Page(place, "point")


def _page_of(lines: list[list[Glyph]], place: str) -> Page:
    grids = find_grids(lines)
    in_grids = {glyph for cells in grids for word in cells.values() for glyph in word}
    rest = filter(None, ([glyph for glyph in line if glyph not in in_grids] for line in lines))
    phrases = [token for line in rest for token in map(token_of, phrases_of(line)) if token.text]
    phrases = [phrase for phrase in phrases if not _PRINTERS_LINE.search(phrase.text)]
    return Page(place, "point", phrases, grids=[_as_read(rows_of(cells)) for cells in grids])


def _as_read(rows: list[list[Token]]) -> list[list[Token]]:
    """The first column of a script that is read from the right is at the right."""
    is_reversed = is_right_to_left("".join(cell.text for cell in rows[len(rows) // 2]))
    return [row[::-1] for row in rows] if is_reversed else rows


def _without_overflow(lines: list[list[Glyph]], before: list[Page]) -> list[list[Glyph]]:
    """The lines without rows that a page break cut off. Those go to the last grid of the page before."""
    if not before or not before[-1].grids or before[-1].placements:
        return lines
    *others, grid = (page := before[-1]).grids
    columns = sorted(cell.box for cell in grid[-1])
    start = next(
        (at for at, line in enumerate(lines[:2]) if _is_row(line, grid[-1])), len(lines)
    )  # after a header
    rows = list(itertools.takewhile(lambda line: _is_row(line, grid[-1]), lines[start:]))
    if (
        not rows
        or rows[0][0].baseline > columns[0].bottom - _PAGE_BREAK
        or len(grid) + len(rows) > 1.5 * len(columns)
        or sum(phrase.box.top > columns[0].bottom for phrase in page.tokens) > 2
    ):
        return lines
    feedback.note(f"{page.place}: the grid goes on over the page, and was read as one")
    more = _as_read([list(map(token_of, words_of(line))) for line in rows])
    before[-1] = page._replace(grids=[*others, [*grid, *more]])
    return lines[start + len(rows) :]


def _is_row(line: list[Glyph], above: Sequence[Token]) -> bool:
    middles, columns = list(map(middle_of, words_of(line))), sorted(cell.box for cell in above)
    return len(middles) == len(columns) and all(
        abs(x - (box.left + box.right) / 2) < line[0].size / 2
        for x, box in zip(middles, columns, strict=True)
    )


def _as_picture(sheet: Sheet, options: Options) -> Page:
    from wordsolver.reading.sources import picture

    lack = f"uses the font {sheet.missing_font}, which is not in the file"
    try:
        page = picture.read_image(sheet.picture, sheet.place, options)
    except InputError as error:
        no_font = InputError(f"{sheet.place} {lack}; install it, or save the PDF again with its fonts")
        return Page(sheet.place, "point", failure=no_font if sheet.missing_font else error)
    doubts = [f"it {lack}, so the letters that were read may be wrong"] * bool(sheet.missing_font)
    return page._replace(doubts=[*page.doubts, *doubts])
