"""Lays out a PDF's pages. The puzzles share one set of type sizes, and so do the keys at the back."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordsolver import feedback
from wordsolver.errors import InputError, Remedy
from wordsolver.rendering import labels
from wordsolver.rendering.blocks import LEADING, Slot, paragraph
from wordsolver.rendering.drawing import BLACK, Drawing, Font, Placed, column
from wordsolver.rendering.entries import sections
from wordsolver.rendering.key import Key
from wordsolver.rendering.paper import INCH, PageSetup
from wordsolver.rendering.setting import Setting

_GAP = 18  # between the slots of a page
_KEYS_TO_A_PAGE = (6, 4, 2, 1)
_PLAIN_SIZE, _LARGEST_SIZE = 9, 13  # of text on a page of its own
_THICKER_BOOKS = (150, 300, 500, 700)  # past each of these page counts, the gutter grows by 1/8 inch


class Leaf(NamedTuple):
    """A page, and the names of the entries that start on it."""

    drawing: Drawing
    bookmarks: list[str]


def pages_of(keys: Sequence[Key], page: PageSetup) -> Iterator[Leaf]:
    """A page's drawing has the paper's size, in points."""
    parts = [[Setting(entry, page) for entry in section] for section in sections(keys, page.with_puzzles)]
    folio = Font(max(page.floor, _PLAIN_SIZE), BLACK)
    height = page.height - 2 * page.margin - LEADING * folio.size - _GAP / 2
    # A wider gutter may make more pages, which may need a wider gutter.
    gutter, wanted = -1.0, _gutter(page, len(keys) // page.per_page)
    while gutter < wanted:
        gutter, width = wanted, page.width - 2 * page.margin - wanted
        leaves: list[Leaf] = []
        for section in parts:
            counts = [n for n in _KEYS_TO_A_PAGE if n <= len(section)] if leaves else [page.per_page]
            leaves += _section(section, counts, width, height, page, faces=page.with_puzzles and not leaves)
        wanted = _gutter(page, len(leaves))
    smallest = min(setting.smallest for section in parts for setting in section)
    if smallest < page.floor - 0.01:
        fewer = [Remedy("per_page", None, "with a smaller number")] * (page.per_page > 1)
        message = f"To fit the page, some of the PDF's type is only {smallest:.2g} pt."
        feedback.note(message, remedies=(*fewer, *page.ways_to_more_room()))
    for number, leaf in enumerate(leaves, 1):
        feedback.progress("Drawing", number - 1, len(leaves))
        corner = complex(page.margin + gutter * (number % 2), page.margin)
        foot = corner + (height + _GAP / 2) * 1j
        numbers = paragraph(str(number) * (len(leaves) > 1), folio, width)
        marks = [Placed(corner, leaf.drawing), *(Placed(foot, line) for line in numbers)]
        yield leaf._replace(drawing=Drawing(page.width, page.height, marks))


def _gutter(page: PageSetup, count: int) -> float:
    if page.gutter is not None or not page.with_puzzles:
        return page.gutter or 0
    return INCH / 8 * (1 + bisect_left(_THICKER_BOOKS, count)) + max(INCH / 4 - page.margin, 0)


def _section(
    settings: Sequence[Setting],
    counts: Sequence[int],
    width: float,
    height: float,
    page: PageSetup,
    faces: bool,
) -> list[Leaf]:
    """Pages with the first of the `counts` of slots that holds the entries.

    If `faces`, an entry of two pages starts on a left-hand one, so that its list lies beside its grid.
    """
    for count in counts:
        across = min(max(round(math.sqrt(1.15 * count * width / height)), 1), count)
        wide, high = (width + _GAP) / across, (height + _GAP) / math.ceil(count / across)
        if slot := _slot(settings, wide - _GAP, high - _GAP, page, is_shared=count > 1):
            break
    else:
        raise InputError(
            f"these puzzles do not fit {count} to a page in type of {page.floor} pt or more",
            remedies=(Remedy("per_page", None, "with a smaller number"), *page.ways_to_more_room()),
        )
    letter = min(setting.letter_size(slot) for setting in settings)
    filled: list[tuple[Drawing, str]] = []
    for setting in settings:
        first, *rest = setting.poured(slot, letter)
        if faces and len(settings) > 1 and len(rest) == 1 and len(filled) % 2 == 0:
            heading = "Notes" if filled else labels.GAME_NAMES[setting.entry.key.game]
            title = column(paragraph(heading, setting.title_font(slot), slot.width), 0)
            filled.append((Drawing(width, height, [Placed(0 if filled else height / 3 * 1j, title)]), ""))
        filled += [(first, setting.bookmark), *((each, "") for each in rest)]
    leaves = []
    for start in range(0, len(filled), count):
        drawings, names = zip(*filled[start : start + count], strict=True)
        marks = [Placed(complex(n % across * wide, n // across * high), d) for n, d in enumerate(drawings)]
        leaves.append(Leaf(Drawing(width, height, marks), list(filter(None, names))))
    return leaves


def _slot(
    settings: Sequence[Setting], width: float, height: float, page: PageSetup, is_shared: bool
) -> Slot | None:
    """A slot with the largest text that suits the entries. Only on a page of its own may an entry run on."""
    best = max(min(round(4 + math.sqrt(max(width, 0) * max(height, 0)) / 65), _LARGEST_SIZE), page.floor)
    sizes: list[float] = [*range(best, page.floor - 1, -1)]
    if not is_shared:
        slots = [Slot(width, height, size) for size in sizes if size >= min(best, _PLAIN_SIZE)]
        return max(slots, key=lambda slot: sum(setting.fits(slot) for setting in settings))
    sizes += [page.floor * 0.85**step for step in range(1, 50) if page.may_shrink]
    slots = [Slot(width, height, size) for size in sizes if min(width, height) > 4 * size]
    return next((slot for slot in slots if all(setting.fits(slot) for setting in settings)), None)
