"""What the page sends, checked and turned into the jobs' terms. Nothing in it can name a file."""

import base64
import io
import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from wordsolver.errors import InputError, LimitError
from wordsolver.feedback import Note
from wordsolver.model.grid import Grid
from wordsolver.model.placement import Placement, Point
from wordsolver.model.provenance import remembering
from wordsolver.model.puzzle import Doubt, Puzzle
from wordsolver.rendering.capacity import MAX_CELLS

if TYPE_CHECKING:
    from PIL.Image import Image

Kind = TypeVar("Kind")

PICTURE_SIDE = 2400  # the page gets, and gives back, the user's picture at no more than this


def parsed(body: bytes) -> dict[str, Any]:
    try:
        return _checked(json.loads(body), dict, "the request")
    except (ValueError, RecursionError):
        raise InputError("the request is not a JSON object") from None


def field(form: Mapping[str, Any], name: str, default: Kind) -> Kind:
    """A field of the default's type."""
    value = form.get(name)
    return default if value is None else _checked(value, type(default), name)


def listed(form: Mapping[str, Any], name: str, kind: type[Kind]) -> list[Kind]:
    return [_checked(item, kind, f"an item of {name}") for item in field(form, name, list[Any]())]


def named_file(body: bytes, name: str | None) -> io.BytesIO:
    """The name is only for messages."""
    file = io.BytesIO(body)
    file.name = (name or "")[:80] or "what you typed"
    return file


def remark(note: Note, is_caution: bool) -> dict[str, Any]:
    """A note as the page takes it, which shows each remedy as a button."""
    remedies = [each._asdict() for each in note.remedies]
    return {"kind": note.kind, "text": note.message, "isCaution": is_caution, "remedies": remedies}


def puzzle_of(sheet: Mapping[str, Any]) -> Puzzle:
    """Without its words. Its `doubts` and `unsure` notes are those that the user has not yet checked."""
    rows = [[_checked(cell, str, "a cell") for cell in row] for row in listed(sheet, "grid", list)]
    doubts = tuple(map(_doubt, listed(sheet, "doubts", dict)))
    notes = tuple(Note("unsure", None, message) for message in listed(sheet, "unsure", str))
    puzzle = Puzzle(check_size(Grid(rows)), (), field(sheet, "title", "") or None, notes, doubts)
    centres = centres_of(sheet) if "picture" in sheet else []
    placement = Placement(lambda: picture_of(sheet), centres) if centres else None
    return remembering(puzzle, placement, number=field(sheet, "number", 1), lost=field(sheet, "lost", 0))


def check_size(grid: Grid) -> Grid:
    rows, cols = grid.shape
    if rows * cols > MAX_CELLS:
        raise LimitError(f"the app shows {MAX_CELLS:,} cells, and this grid has {rows * cols:,}")
    return grid


def centres_of(sheet: Mapping[str, Any]) -> list[list[Point]]:
    """Where the cells are on the puzzle's picture, or nothing if it has none."""
    rows = listed(sheet, "centres", list)
    if rows and list(map(len, rows)) != list(map(len, sheet["grid"])):
        raise InputError("centres must have a point for each cell")
    return [[_point(point) for point in row] for row in rows]


def picture_of(sheet: Mapping[str, Any]) -> "Image":
    from PIL import Image

    try:
        data = base64.b64decode(field(sheet, "picture", "").partition(",")[2])
        picture = Image.open(io.BytesIO(data), formats=["JPEG"])
        if max(picture.size) <= PICTURE_SIDE:
            return picture.convert("RGB")
    except (ValueError, OSError, Image.DecompressionBombError):
        pass
    raise InputError("picture must be the one that the app gave")


def _doubt(form: Mapping[str, Any]) -> Doubt:
    """A cell that the user has not yet checked."""
    others = tuple(listed(form, "others", str))
    return Doubt(field(form, "row", 0), field(form, "col", 0), field(form, "cell", ""), others)


def _point(point: Any) -> Point:
    match point:
        case [int(x) | float(x), int(y) | float(y)] if abs(x) + abs(y) < 10 * PICTURE_SIDE:
            return x, y
    raise InputError("a centre must be a point on the picture")


def _checked(value: Any, kind: type[Kind], name: str) -> Kind:
    if type(value) is not kind:
        raise InputError(f"{name} must be of type {kind.__name__}")
    return value
