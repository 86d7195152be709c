"""The page options of a PDF, checked and turned into points."""

import re
from typing import NamedTuple

from wordsolver.errors import InputError, Remedy, quoted
from wordsolver.model.checks import one_of, text, whole_number
from wordsolver.rendering.file_types import INKS, MOST_PER_PAGE

INCH = 72
_UNITS = {"in": INCH, '"': INCH, "mm": INCH / 25.4, "cm": INCH / 2.54, "pt": 1}
_LENGTH = r'(\d+\.?\d*|\.\d+) *(in|"|mm|cm|pt)?'
_PAPERS = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "b5": "176x250mm",
    "letter": "8.5x11",
    "half-letter": "5.5x8.5",
    "legal": "8.5x14",
    "tabloid": "11x17",
}
_SHORTEST_SIDE, _LONGEST_SIDE = 3 * INCH, 60 * INCH
_LEAST_ROOM = 2 * INCH  # between the margins


class PageSetup(NamedTuple):
    """Lengths are in points."""

    width: float
    height: float
    margin: float
    gutter: float | None  # added to the margin on the bound side; None lets the number of pages decide
    per_page: int
    large_print: bool
    is_black: bool
    with_puzzles: bool
    may_shrink: bool  # whether type may go below the floor, with a note, where nothing else would fit

    @property
    def floor(self) -> int:
        """The smallest type."""
        return 16 if self.large_print else 7

    def ways_to_more_room(self) -> tuple[Remedy, ...]:
        larger = Remedy("paper", None, "for a larger page")
        return (larger, Remedy("large_print", False)) if self.large_print else (larger,)


def page_setup(
    paper: str = "a4",
    margin: float | str | None = None,
    gutter: float | str | None = None,
    per_page: int = 1,
    large_print: bool = False,
    ink: str = "colour",
    with_puzzles: bool = False,
) -> PageSetup:
    width, height = _paper_size(paper)
    edge = INCH / 2 if margin is None else _length("margin", margin)
    extra = None if gutter is None else _length("gutter", gutter)
    if min(width - (extra or 0), height) - 2 * edge < _LEAST_ROOM:
        raise InputError(
            "the margins leave less than 2 inches of the page; a number with no unit is in inches",
            remedies=(Remedy("gutter" if (extra or 0) > edge else "margin", "0.5in"),),
        )
    per_page = whole_number("per_page", per_page, 1, MOST_PER_PAGE)
    is_black = one_of("ink", ink, INKS) == "black"
    # A plain key for an office printer is better small than refused. Any other option is for a press.
    is_plain = (width, height) in map(_paper_size, ("a4", "letter")) and margin is None and gutter is None
    may_shrink = is_plain and not (large_print or is_black or with_puzzles)
    return PageSetup(
        width, height, edge, extra, per_page, bool(large_print), is_black, bool(with_puzzles), may_shrink
    )


def _paper_size(paper: str) -> tuple[float, float]:
    """The width and height of `a4`, `6x9` or `148x210mm`."""
    name = text("the paper", paper).strip().lower()
    match = re.fullmatch(f"{_LENGTH} *[x×] *{_LENGTH}", _PAPERS.get(name, name))
    if not match:
        raise InputError(
            f"unknown paper {quoted(paper)}; give a size such as 6x9 or 148x210mm, or choose from "
            + ", ".join(_PAPERS)
        )
    width = float(match[1]) * _UNITS[match[2] or match[4] or "in"]
    height = float(match[3]) * _UNITS[match[4] or match[2] or "in"]
    if not _SHORTEST_SIDE <= min(width, height) <= max(width, height) <= _LONGEST_SIDE:
        raise InputError(
            f"the sides of the paper must be from 3 to 60 inches, and {quoted(paper)} is "
            f"{width / INCH:.4g} by {height / INCH:.4g}; write millimetres as in 148x210mm"
        )
    return width, height


def _length(name: str, value: float | str) -> float:
    """The points in `0.5in`, `12mm` or `36pt`. A number with no unit is in inches."""
    if isinstance(value, bool) or not (isinstance(value, str) or hasattr(value, "__float__")):
        raise TypeError(f"the {name} must be a number of inches or a string, not {type(value).__name__}")
    match = re.fullmatch(_LENGTH, value.strip().lower() if isinstance(value, str) else f"{float(value):f}")
    if not match:
        raise InputError(
            f"the {name} must be a length from 0 up, such as 0.5in, 12mm or 36pt, not {quoted(str(value))}"
        )
    return float(match[1]) * _UNITS[match[2] or "in"]
